#include "core/edit/safety/recovery_slot.h"

#include "core/edit/safety/private_folder.h"
#include "core/formats/file_io.h"
#include "core/map/tr.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

namespace lozenge {
namespace {

constexpr int kCopiesKept = 2;

QString originFile(const QString &folder) { return folder + "/origin.json"; }

QByteArray originToJson(const WorkOrigin &origin)
{
    return QJsonDocument(QJsonObject{{"path", origin.path},
                                     {"title", origin.title},
                                     {"size", origin.stamp.size},
                                     {"modified", origin.stamp.modified}})
        .toJson();
}

WorkOrigin originFromJson(const QByteArray &text)
{
    const QJsonObject json = QJsonDocument::fromJson(text).object();
    return {json["path"].toString(),
            json["title"].toString(Tr::tr("Untitled")),
            {json["size"].toInteger(-1), json["modified"].toInteger()}};
}

} // namespace

RecoverySlot::RecoverySlot(const QString &folder) : m_folder(folder), m_lock(folder + "/lock")
{
    m_lock.setStaleLockTime(0); // Only the death of its owner frees a lock, never its age.
}

std::unique_ptr<RecoverySlot> RecoverySlot::create(const QString &root)
{
    return std::make_unique<RecoverySlot>(root + u'/' + QUuid::createUuid().toString(QUuid::WithoutBraces));
}

std::vector<std::unique_ptr<RecoverySlot>> RecoverySlot::abandoned(const QString &root)
{
    constexpr int kSecondsToLockNewFolder = 60;
    std::vector<std::unique_ptr<RecoverySlot>> found;
    for (const QFileInfo &entry : QDir(root).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        auto slot = std::make_unique<RecoverySlot>(entry.filePath());
        const bool hasWork = !slot->copies().isEmpty();
        const bool justMade = entry.lastModified().secsTo(QDateTime::currentDateTime()) < kSecondsToLockNewFolder;
        if (QUuid::fromString(entry.fileName()).isNull() || (!hasWork && justMade) || !slot->m_lock.tryLock())
            continue;
        if (hasWork)
            found.push_back(std::move(slot));
        else
            slot->discard();
    }
    return found;
}

QStringList RecoverySlot::copies() const
{
    return QDir(m_folder).entryList({"*.tmx"}, QDir::Files, QDir::Name | QDir::Reversed);
}

Result<> RecoverySlot::write(const Map &map, const Map &onDisk, const WorkOrigin &origin, Progress *progress)
{
    if (!QFile::exists(m_folder))
        m_lock.unlock();
    if (!m_lock.isLocked() && !(makePrivateFolder(m_folder) && m_lock.tryLock()))
        return failure(Tr::tr("the folder could not be made"), m_folder);
    if (Result<> noted = writeFile(originFile(m_folder), originToJson(origin)); !noted)
        return noted;
    const QStringList older = copies();
    const QString name =
        QStringLiteral("/%1.tmx").arg(older.value(0).section(u'.', 0, 0).toLongLong() + 1, 9, 10, QChar(u'0'));
    if (Result<> saved =
            saveMap(map, m_folder + name, {.onDisk = &onDisk, .selfContained = true, .progress = progress});
        !saved)
        return saved;
    for (const QString &stale : older.mid(kCopiesKept - 1))
        QFile::remove(m_folder + u'/' + stale);
    return {};
}

Result<RecoveredWork> RecoverySlot::read(const LoadOptions &options) const
{
    Error problem{Tr::tr("there is no recovery copy"), m_folder};
    for (const QString &name : copies()) {
        const QString path = m_folder + u'/' + name;
        Result<Map> map = loadMap(path, options);
        if (map)
            return RecoveredWork{std::move(*map), originFromJson(readFile(originFile(m_folder)).value_or(QByteArray())),
                                 QFileInfo(path).lastModified()};
        problem = map.error();
    }
    return tl::unexpected(problem);
}

void RecoverySlot::discard()
{
    if (!m_lock.isLocked())
        return;
    // Oldest first, so that a crash in here cannot leave an outdated copy as the only one.
    for (QStringList names = copies(); !names.isEmpty();)
        QFile::remove(m_folder + u'/' + names.takeLast());
    m_lock.unlock();
    QDir(m_folder).removeRecursively();
}

} // namespace lozenge
