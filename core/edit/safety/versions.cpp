#include "core/edit/safety/versions.h"

#include "core/edit/safety/disk_stamp.h"
#include "core/edit/safety/private_folder.h"

#include <QCryptographicHash>

namespace lozenge {

QString storageKey(const QString &path)
{
    const QFileInfo info(path);
    const QString real = info.exists() ? info.canonicalFilePath() : info.absoluteFilePath();
    return QString::fromLatin1(QCryptographicHash::hash(real.toUtf8(), QCryptographicHash::Sha256).toHex().left(24));
}

void keepVersion(const QString &root, const QString &path)
{
    constexpr qint64 kMostBytes = qint64{512} << 20;
    const DiskStamp stamp = DiskStamp::of(path);
    const QString folder = root + u'/' + storageKey(path);
    if (!QFileInfo(path).isFile() || !makePrivateFolder(folder))
        return;
    QFile::copy(path,
                QStringLiteral("%1/%2.%3").arg(folder, QString::number(stamp.modified), QFileInfo(path).suffix()));
    qint64 bytes = 0;
    int count = 0;
    for (const SavedVersion &version : savedVersions(root, path)) {
        bytes += QFileInfo(version.file).size();
        if (++count > kVersionsKept || (count > 2 && bytes > kMostBytes))
            QFile::remove(version.file);
    }
}

QList<SavedVersion> savedVersions(const QString &root, const QString &path)
{
    QList<SavedVersion> versions;
    for (const QFileInfo &entry : QDir(root + u'/' + storageKey(path)).entryInfoList(QDir::Files)) {
        bool isStamp = false;
        const qint64 modified = entry.baseName().toLongLong(&isStamp);
        if (isStamp)
            versions.append({entry.filePath(), QDateTime::fromMSecsSinceEpoch(modified)});
    }
    std::ranges::sort(versions, std::greater{}, &SavedVersion::time);
    return versions;
}

} // namespace lozenge
