#include "core/project/versions.h"

#include "core/project/disk_stamp.h"
#include "core/project/private_folder.h"

#include <QCryptographicHash>

namespace lozenge {

QString storageKey(const QString &path)
{
    const QFileInfo info(path);
    const QString real = info.exists() ? info.canonicalFilePath() : info.absoluteFilePath();
    return QString::fromLatin1(QCryptographicHash::hash(real.toUtf8(), QCryptographicHash::Sha256).toHex().left(24));
}

// A version is named "NUMBER-TIME.suffix". The number gives the order, since a file that another program put back
// may be dated earlier than all the rest.

void keepVersion(const QString &root, const QString &path)
{
    constexpr qint64 kMostBytes = qint64{512} << 20;
    const DiskStamp stamp = DiskStamp::of(path);
    const QString folder = root + u'/' + storageKey(path);
    if (!QFileInfo(path).isFile() || !makePrivateFolder(folder))
        return;
    const SavedVersion newest = savedVersions(root, path).value(0);
    if (QFileInfo(newest.file).size() == stamp.size && newest.time.toMSecsSinceEpoch() == stamp.modified)
        return;
    const qint64 number = QFileInfo(newest.file).baseName().section(u'-', 0, 0).toLongLong() + 1;
    QFile::copy(path,
                folder + QStringLiteral("/%1-%2.").arg(number, 9, 10, QChar(u'0')).arg(stamp.modified)
                    + QFileInfo(path).suffix());
    qint64 bytes = 0;
    int count = 0;
    for (const SavedVersion &version : savedVersions(root, path)) {
        bytes += QFileInfo(version.file).size();
        ++count;
        if (count > kVersionsKept || (count > 2 && bytes > kMostBytes))
            QFile::remove(version.file);
    }
}

QList<SavedVersion> savedVersions(const QString &root, const QString &path)
{
    QList<SavedVersion> versions;
    const QDir folder(root + u'/' + storageKey(path));
    for (const QFileInfo &entry : folder.entryInfoList(QDir::Files, QDir::Name | QDir::Reversed)) {
        bool isVersion = false;
        const qint64 modified = entry.baseName().section(u'-', 1).toLongLong(&isVersion);
        if (isVersion)
            versions.append({entry.filePath(), QDateTime::fromMSecsSinceEpoch(modified)});
    }
    return versions;
}

} // namespace lozenge
