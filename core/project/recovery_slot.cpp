#include "core/project/recovery_slot.h"

#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/formats/tiled/tiled_file.h"
#include "core/map/game.h"
#include "core/project/private_folder.h"
#include "core/project/shared_values.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

#include <ranges>

namespace lozenge {
namespace {

constexpr int kCopiesKept = 2;

/// Each copy has a note of its own, written before it, so the two always agree.
QString noteOf(const QString &copy) { return copy.chopped(3) + "json"; }

/// An edited tileset that the map uses is inside the copy. Any other edited file lies beside it.
QString sideFileOf(const QString &copy, qsizetype index, bool isTemplate)
{
    return copy.chopped(4) + QStringLiteral("-%1.").arg(index) + (isTemplate ? "tx" : "tsx");
}

QByteArray printNote(const WorkOrigin &origin, const QStringList &inside, const QStringList &beside)
{
    QJsonObject stamps;
    for (const auto [path, stamp] : origin.stamps.asKeyValueRange())
        stamps.insert(path, QJsonArray{stamp.size, stamp.modified, stamp.touched});
    return QJsonDocument(QJsonObject{{"path", origin.path},
                                     {"title", origin.title},
                                     {"isTileset", origin.isTileset},
                                     {"stamps", stamps},
                                     {"unsavedTilesets", QJsonArray::fromStringList(inside)},
                                     {"sideFiles", QJsonArray::fromStringList(beside)}})
        .toJson();
}

/// Without its note a copy is still worth having: it comes back as an untitled map.
RecoveredWork withNote(Map map, const QString &copy)
{
    const QJsonObject note = QJsonDocument::fromJson(readFile(noteOf(copy)).value_or(QByteArray())).object();
    RecoveredWork work{
        std::move(map),
        {note["path"].toString(), note["title"].toString(Tr::tr("Untitled")), {}, note["isTileset"].toBool()},
        QFileInfo(copy).lastModified()};
    const QJsonObject stamps = note["stamps"].toObject();
    for (const QString &path : stamps.keys()) {
        const QJsonValue stamp = stamps[path];
        work.origin.stamps.insert(path, {stamp[0].toInteger(-1), stamp[1].toInteger(), stamp[2].toInteger()});
    }
    const QStringList inside = note["unsavedTilesets"].toVariant().toStringList();
    for (const MapTileset &entry : work.map.tilesets) {
        if (note.isEmpty() ? tiled::cameFromRecoveryCopy(*entry.tileset) : inside.contains(entry.tileset->source.path))
            work.edited.emplace_back(entry.tileset);
    }
    for (const auto &[index, path] : std::views::enumerate(note["sideFiles"].toVariant().toStringList())) {
        if (const Result<Tileset> tileset = loadTileset(sideFileOf(copy, index, false)))
            work.edited.push_back(respelled(Cow(*tileset), {path, {}}));
        else if (const auto source = loadTemplate(sideFileOf(copy, index, true)))
            work.edited.push_back(respelled(*source, {path, {}}));
    }
    return work;
}

void removeCopy(const QString &copy)
{
    QFile::remove(copy);
    const QFileInfo info(copy);
    for (const QFileInfo &part : info.dir().entryInfoList({info.baseName() + u'*'}, QDir::Files))
        QFile::remove(part.filePath());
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

Result<> RecoverySlot::write(const Map &map, const std::vector<SharedValue> &edited, const WorkOrigin &origin,
                             Progress *progress)
{
    if (!QFile::exists(m_folder))
        m_lock.unlock();
    if (!m_lock.isLocked() && !(makePrivateFolder(m_folder) && m_lock.tryLock()))
        return failure(Tr::tr("the folder could not be made"), m_folder);
    const QStringList older = copies();
    const qint64 number = QFileInfo(older.value(0)).baseName().toLongLong() + 1;
    const QString copy = m_folder + QStringLiteral("/%1.tmx").arg(number, 9, 10, QChar(u'0'));
    QStringList inside;
    QStringList beside;
    for (const SharedValue &value : edited) {
        const QString identity = fileIdentity(fileOf(value).path);
        const auto entry = std::ranges::find(
            map.tilesets, identity, [](const MapTileset &each) { return fileIdentity(each.tileset->source.path); });
        if (entry != map.tilesets.end()) {
            inside.append(entry->tileset->source.path);
            continue;
        }
        if (Result<> saved = saveValue(value, sideFileOf(copy, beside.size(), value.index() == 1)); !saved)
            return saved;
        beside.append(fileOf(value).path);
    }
    if (Result<> noted = writeFile(noteOf(copy), printNote(origin, inside, beside)); !noted)
        return noted;
    if (Result<> saved = saveMap(map, copy, {.selfContained = true, .editedTilesets = inside, .progress = progress});
        !saved)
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
            if (work.map.game) // Its data may lie beside the original.
                work.map.game = work.map.game->foundAnew(work.map, work.origin.path, options.gameFolders);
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
