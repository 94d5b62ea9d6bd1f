// The files of one export, in memory.
#pragma once

#include "core/exports/engines/stage.h"

#include <QDir>
#include <QMap>

#include <functional>
#include <mutex>

namespace lozenge::engines {

/// Files by their path within the export's folder. Several maps may add to it at once.
class Bundle {
public:
    explicit Bundle(const QString &folder) : m_folder(folder) {}

    const QDir &folder() const { return m_folder; }
    /// Calls `make` unless the file is there, or on its way.
    void add(const QString &name, const std::function<QByteArray()> &make);
    /// Once all have been added.
    const QMap<QString, QByteArray> &files() const { return m_files; }

private:
    QDir m_folder;
    std::mutex m_mutex;
    QMap<QString, QByteArray> m_files;
};

/// Art in slots of one size, row by row.
struct Sheet {
    struct Slot {
        const Still *still = nullptr; ///< Null for a gap.
        WorldPoint corner;            ///< The slot's top-left, in the frame of the still's box.
    };

    QSize slotSize;
    int columns = 1;
    QColor tint = Qt::white;
    std::vector<Slot> places;

    /// As nearly square as this many slots make it.
    static Sheet toHold(QSize slotSize, std::size_t count);
    QSize size() const;
    QPoint cellOf(std::size_t slot) const;
};

/// What one map puts into the bundle. A file that maps share is named after where it comes from and how it is laid out,
/// so that new pixels replace the old in place, while a new layout never reaches a map that was exported for the old.
class MapFiles {
public:
    /// `name` is the map's own file in the bundle, and `source` its place in the project, which may be empty.
    MapFiles(Bundle &bundle, const Map &map, QString name, QString source);

    const QString &name() const { return m_name; }
    /// Every file that the map needs.
    const QStringList &used() const { return m_used; }
    void add(const QString &name, const std::function<QByteArray()> &make);
    /// Adds a file of our own that helps the engine, and returns its name.
    QString addScript(const QString &name);
    /// Adds `folder`/TITLE-KEY.`suffix`, and returns its name.
    QString addShared(const QString &folder, const QString &title, const QByteArray &key, const QString &suffix,
                      const std::function<QByteArray()> &make);
    QString addImage(const QImage &image, const QColor &tint = Qt::white);
    QString addSheet(const QString &title, const Sheet &sheet);

    /// From the map's file to one in the bundle, or to any absolute path.
    QString link(const QString &name) const;
    /// Stands for a file of the project, wherever that and the export are moved together.
    QByteArray keyOf(const FileRef &file) const;
    /// With files as text that leads from the map, and maps under their exported suffix.
    Properties exported(Properties properties, bool ofTileset = false);
    /// The files that properties name, and that are not copied.
    const QStringList &leftBehind() const { return m_leftBehind; }

private:
    QByteArray keyOf(const QImage &image) const;

    Bundle &m_bundle;
    QString m_name;
    QString m_source;
    QStringList m_used;
    QSet<QString> m_added;
    QStringList m_leftBehind;
    QHash<qint64, const ImageRef *> m_images; ///< By cache key.
    QHash<qint64, QByteArray> m_imageKeys;
};

/// Gives each name once, adding a number where it has to.
class UniqueNames {
public:
    QString take(const QString &wanted);

private:
    QHash<QString, int> m_lastNumbers;
};

/// MD5, in hexadecimal. It tells versions apart; it proves nothing.
QByteArray digestOf(QByteArrayView bytes);

} // namespace lozenge::engines
