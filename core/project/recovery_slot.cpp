#include "core/project/recovery_slot.h"

#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "core/formats/file_io.h"
#include "core/project/external_tilesets.h"
#include "core/project/private_folder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

namespace lozenge {
namespace {

constexpr int kCopiesKept = 2;

/// Each copy has a note of its own, written before it, so the two always agree.
QString noteOf(const QString &copy) { return copy.chopped(3) + "json"; }

QByteArray printNote(const WorkOrigin &origin, const QStringList &unsaved)
{
    QJsonObject stamps;
    for (const QString &path : unsaved + QStringList{origin.path}) {
        if (origin.stamps.contains(path))
            stamps.insert(path, QJsonArray{origin.stamps[path].size, origin.stamps[path].modified});
    }
    return QJsonDocument(QJsonObject{{"path", origin.path},
                                     {"title", origin.title},
                                     {"stamps", stamps},
                                     {"unsavedTilesets", QJsonArray::fromStringList(unsaved)}})
        .toJson();
}

/// Without its note a copy is still worth having: it comes back as an untitled map.
RecoveredWork withNote(Map map, const QString &copy)
{
    const QJsonObject note = QJsonDocument::fromJson(readFile(noteOf(copy)).value_or(QByteArray())).object();
    WorkOrigin origin{note["path"].toString(), note["title"].toString(Tr::tr("Untitled")), {}};
    const QJsonObject stamps = note["stamps"].toObject();
    for (const QString &path : stamps.keys())
        origin.stamps.insert(path, {stamps[path][0].toInteger(-1), stamps[path][1].toInteger()});
    QStringList unsaved =
        note.isEmpty() ? unsavedTilesets(map, {}) : note["unsavedTilesets"].toVariant().toStringList();
    return {std::move(map), std::move(origin), QFileInfo(copy).lastModified(), std::move(unsaved)};
}

void removeCopy(const QString &copy)
{
    QFile::remove(copy);
    QFile::remove(noteOf(copy));
}

} // namespace

RecoverySlot::RecoverySlot(const QString &folder) : m_folder(folder), m_lock(folder + "/lock")
{
    // Age never frees a living editor's lock, as the system holds it too. It frees one whose owner cannot be told:
    // a lock cut short by the crash, or one made under another host name.
    m_lock.setStaleLockTime(2000);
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
    QStringList paths;
    for (const QFileInfo &entry : QDir(m_folder).entryInfoList({"*.tmx"}, QDir::Files, QDir::Name | QDir::Reversed))
        paths.append(entry.filePath());
    return paths;
}

Result<> RecoverySlot::write(const Map &map, const Map &onDisk, const WorkOrigin &origin, Progress *progress)
{
    if (!QFile::exists(m_folder))
        m_lock.unlock();
    if (!m_lock.isLocked() && !(makePrivateFolder(m_folder) && m_lock.tryLock()))
        return failure(Tr::tr("the folder could not be made"), m_folder);
    const QStringList older = copies();
    const qint64 number = QFileInfo(older.value(0)).baseName().toLongLong() + 1;
    const QString copy = m_folder + QStringLiteral("/%1.tmx").arg(number, 9, 10, QChar(u'0'));
    if (Result<> noted = writeFile(noteOf(copy), printNote(origin, unsavedTilesets(map, onDisk))); !noted)
        return noted;
    if (Result<> saved = saveMap(map, copy, {.onDisk = &onDisk, .selfContained = true, .progress = progress}); !saved)
        return saved;
    for (const QString &stale : older.mid(kCopiesKept - 1))
        removeCopy(stale);
    return {};
}

Result<RecoveredWork> RecoverySlot::read(const LoadOptions &options) const
{
    Error problem{Tr::tr("there is no recovery copy"), m_folder};
    LoadOptions asCopy = options;
    asCopy.selfContained = true;
    for (const QString &copy : copies()) {
        Result<Map> map = loadMap(copy, asCopy);
        if (map) {
            RecoveredWork work = withNote(std::move(*map), copy);
            fallout::attachArt(work.map, work.origin.path, options); // The game's data may lie beside the original.
            return work;
        }
        problem = map.error();
    }
    return std::unexpected(problem);
}

void RecoverySlot::discard()
{
    if (!m_lock.isLocked())
        return;
    // Oldest first, so that a crash in here cannot leave an outdated copy as the only one.
    for (QStringList left = copies(); !left.isEmpty();)
        removeCopy(left.takeLast());
    m_lock.unlock();
    QDir(m_folder).removeRecursively();
}

} // namespace lozenge
