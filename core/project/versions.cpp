#include "core/project/versions.h"

#include "core/base/tr.h"
#include "core/formats/file_io.h"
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

namespace {

Result<> addVersion(const QString &root, const QString &path, qint64 modified, const QByteArray &content)
{
    constexpr qint64 kMostBytes = qint64{512} << 20;
    const QString folder = root + u'/' + storageKey(path);
    if (!makePrivateFolder(folder))
        return failure(Tr::tr("the folder could not be made"), folder);
    const QString newest = savedVersions(root, path).value(0).file;
    const qint64 number = QFileInfo(newest).baseName().section(u'-', 0, 0).toLongLong() + 1;
    const QString name = QStringLiteral("/%1-%2.").arg(number, 9, 10, QChar(u'0')).arg(modified);
    if (Result<> written = writeFile(folder + name + QFileInfo(path).suffix(), content); !written)
        return written;
    qint64 bytes = 0;
    int count = 0;
    for (const SavedVersion &version : savedVersions(root, path)) {
        bytes += QFileInfo(version.file).size();
        ++count;
        if (count > kVersionsKept || (count > 2 && bytes > kMostBytes))
            QFile::remove(version.file);
    }
    return {};
}

} // namespace

Result<> keepVersion(const QString &root, const QString &path, const QString &bytesFrom)
{
    const QString source = bytesFrom.isEmpty() ? path : bytesFrom;
    if (!QFileInfo(source).isFile())
        return {};
    const QString newest = savedVersions(root, path).value(0).file;
    return readFile(source).and_then([&](const QByteArray &bytes) -> Result<> {
        if (QFileInfo(newest).size() == bytes.size() && readFile(newest).value_or(QByteArray()) == bytes)
            return {};
        return addVersion(root, path, DiskStamp::of(source).modified, bytes);
    });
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
