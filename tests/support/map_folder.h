#pragma once

#include "core/formats/map_file.h"

#include <QTemporaryDir>

namespace lozenge::test {

/// A temporary folder with map.tmx, its external tileset tiles.tsx and tiles.png, as another program would write
/// them. The map has one tile layer, "ground" (id 1), and the tileset has 16 tiles.
class MapFolder {
public:
    explicit MapFolder(int side = 8);

    QString path(const QString &name = QStringLiteral("map.tmx")) const { return m_folder.filePath(name); }
    QString tilesetPath() const { return path(QStringLiteral("tiles.tsx")); }
    /// These two replace the file by renaming. Only the first cell has a tile.
    void writeMap(Gid firstCell) const;
    void writeTileset(const QString &name) const;
    /// Fails the test if it cannot be read.
    Map load(const QString &name = QStringLiteral("map.tmx")) const;

private:
    QTemporaryDir m_folder;
    int m_side;
};

QByteArray bytesOnDisk(const QString &path);
/// By renaming, and dated later than the file that it replaces.
void replaceOnDisk(const QString &path, const QByteArray &bytes);
/// The first cell of the first layer.
Gid firstCellOf(const Map &map);

#ifdef Q_OS_UNIX
/// While it lives, this process cannot write a file past this size, as on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(qint64 bytes);
    ~FileSizeLimit();
    Q_DISABLE_COPY_MOVE(FileSizeLimit)

private:
    quint64 m_before = 0;
};
#endif

} // namespace lozenge::test
