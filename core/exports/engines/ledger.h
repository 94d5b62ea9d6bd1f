// What earlier exports wrote to a folder, and from what. It is kept in that folder.
#pragma once

#include "core/base/result.h"

#include <QDir>
#include <QHash>
#include <QMap>

#include <mutex>

namespace lozenge::engines {

/// Paths lead from the folder.
struct Ledger {
    struct Entry {
        QString source;
        QString settings;
        QMap<QString, QByteArray>
            inputs; ///< With their digests, and those of `files`. Empty when they do not tell all.
        QStringList files;
        QStringList notes;
    };

    static constexpr QLatin1StringView kFileName{".lozenge-export.json"};

    /// One that is missing or damaged is empty, under which no file counts as ours.
    static Ledger read(const QDir &folder);
    QByteArray bytes() const;

    QMap<QString, QByteArray> digests; ///< Of each file as we wrote it.
    QMap<QString, Entry> entries;      ///< By the file of the map or world.
};

/// The digests of files as they are now. Each is read once. For any thread.
class DiskDigests {
public:
    explicit DiskDigests(const QDir &folder) : m_folder(folder.path()) {}
    /// Empty when there is nothing of that name, and "?" when it cannot be read.
    QByteArray of(const QString &name);

private:
    QString m_folder;
    std::mutex m_mutex;
    QHash<QString, QByteArray> m_known;
};

} // namespace lozenge::engines
