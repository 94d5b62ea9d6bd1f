#pragma once

#include <QDateTime>
#include <QFileInfo>
#include <QMap>

namespace lozenge {

/// Enough of a file's state to notice that something else wrote it.
struct DiskStamp {
    qint64 size = -1;    ///< -1 when there is no such file.
    qint64 modified = 0; ///< Milliseconds since 1970.

    static DiskStamp of(const QString &path)
    {
        const QFileInfo info(path);
        return info.exists() ? DiskStamp{info.size(), info.lastModified().toMSecsSinceEpoch()} : DiskStamp{};
    }
    bool exists() const { return size >= 0; }
    friend bool operator==(DiskStamp, DiskStamp) = default;
};

/// By path.
using DiskStamps = QMap<QString, DiskStamp>;

} // namespace lozenge
