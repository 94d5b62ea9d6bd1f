#pragma once

#include "core/formats/file_io.h"
#include "core/formats/map_file.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QDirIterator>
#include <QTemporaryDir>

namespace lozenge::test {

/// A copy of a folder of tests/cases, to change at will.
class CaseFolder {
public:
    explicit CaseFolder(const QString &name = QStringLiteral("every-feature"))
    {
        const QDir original(casePath(name, {}));
        for (QDirIterator files(original.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QString file = files.next();
            write(original.relativeFilePath(file), readFile(file).value_or(QByteArray()));
        }
    }

    QString path(const QString &name) const { return m_folder.filePath(name); }
    QByteArray read(const QString &name) const { return readFile(path(name)).value_or(QByteArray()); }
    /// Returns the path.
    QString write(const QString &name, const QByteArray &bytes) const
    {
        QDir().mkpath(QFileInfo(path(name)).path());
        return writeFile(path(name), bytes) ? path(name) : QString();
    }
    Map open(const QString &name) const
    {
        const Result<Map> map = loadMap(path(name));
        if (!map)
            QTest::qFail(qPrintable(map.error().message()), __FILE__, __LINE__);
        return map.value_or(Map());
    }
    /// The bytes of the saved file, or the error's message.
    QByteArray saved(const Map &map, const QString &name, const SaveOptions &options = {}) const
    {
        const Result<> result = saveMap(map, path(name), options);
        return result ? read(name) : result.error().message().toUtf8();
    }

private:
    QTemporaryDir m_folder;
};

inline QList<Gid> cellsOf(const Layer &layer, CellRect area)
{
    QList<Gid> gids(area.area());
    layer.cells.read(area, {gids.data(), static_cast<std::size_t>(gids.size())});
    return gids;
}

/// A 2x2 map around this text, which starts on line 2.
inline QByteArray tmxAround(const QByteArray &inside, const QByteArray &size = R"(width="2" height="2")")
{
    return R"(<map orientation="orthogonal" tilewidth="16" tileheight="16" )" + size + ">\n" + inside + "\n</map>\n";
}

} // namespace lozenge::test
