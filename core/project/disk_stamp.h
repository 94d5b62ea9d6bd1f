#pragma once

#include <QDateTime>
#include <QFileInfo>
#include <QMap>

namespace lozenge {

/// Enough of a file's state to notice that something else wrote it.
struct DiskStamp {
    qint64 size = -1;    ///< -1 when there is no such file.
    qint64 modified = 0; ///< Milliseconds since 1970.
    /// Likewise, as the system dates any change, which no program can put back. 0 when it is not known.
    qint64 touched = 0;

    static DiskStamp of(const QString &path)
    {
        const QFileInfo info(path);
        if (!info.exists())
            return {};
        return {info.size(), info.lastModified().toMSecsSinceEpoch(), info.metadataChangeTime().toMSecsSinceEpoch()};
    }
    bool exists() const { return size >= 0; }
    friend bool operator==(DiskStamp a, DiskStamp b)
    {
        return a.size == b.size && a.modified == b.modified && (a.touched == b.touched || !a.touched || !b.touched);
    }
};

/// By path.
using DiskStamps = QMap<QString, DiskStamp>;

/// The same for every spelling of a file, through links too. The file need not exist.
inline QString fileIdentity(const QString &path)
{
    const QFileInfo info(path);
    const QString real = info.canonicalFilePath();
    if (!real.isEmpty() || path.isEmpty())
        return real;
    const QString folder = QFileInfo(info.absolutePath()).canonicalFilePath();
    return folder.isEmpty() ? info.absoluteFilePath() : folder + u'/' + info.fileName();
}

} // namespace lozenge
