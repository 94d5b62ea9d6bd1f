#include "core/project/library.h"

#include "core/base/tr.h"
#include "core/formats/map_file.h"
#include "core/map/gids.h"
#include "core/map/match_tiles.h"
#include "core/map/templates.h"

#include <ranges>

namespace lozenge {
namespace {

bool isRenumbered(const SharedValue &shown, const SharedValue &onDisk)
{
    return shown.index() == 1 && std::get<1>(shown)->object.gid != std::get<1>(onDisk)->object.gid;
}

void dropObjects(Map &map, const QSet<int> &ids)
{
    if (ids.isEmpty())
        return;
    for (Layer *layer : map.allLayers()) {
        const ObjectList all = std::exchange(layer->objects, {});
        for (int index = 0; index < all.size(); ++index) {
            if (!ids.contains(all[index].id))
                layer->objects.append(all.shared(index));
        }
    }
}

Result<> readAgain(const SharedValue &value, Library &library)
{
    const LoadOptions options{.library = library.shared_from_this()};
    const auto nothing = [](const auto &) {};
    const QString &path = fileOf(value).path;
    return value.index() == 0 ? loadTileset(path, options).transform(nothing)
                              : loadTemplate(path, options).transform(nothing);
}

} // namespace

QStringList sharedFilesOf(const Map &map)
{
    QStringList paths;
    for (const MapTileset &entry : map.tilesets)
        paths.append(entry.tileset->source.path);
    for (const SharedTemplate &source : templatesOf(map))
        paths.append(source->file.path);
    paths.removeAll(QString());
    paths.removeDuplicates();
    return paths;
}

SharedReading Library::file(const QString &path, const std::function<SharedReading()> &read)
{
    const QString key = identify(path);
    const DiskStamp stamp = DiskStamp::of(path);
    std::unique_lock lock(m_mutex);
    const auto isKnown = [&] { return m_entries.contains(key) && m_entries[key].stamp == stamp; };
    if (!isKnown()) {
        lock.unlock();
        SharedReading fresh = read();
        const QString cause = loadErrorOf(fresh.value);
        lock.lock();
        if (!m_entries.contains(key)) {
            m_entries.insert(key, {fresh.value, fresh.value, {}, stamp, false, fresh, stamp, cause});
            QMetaObject::invokeMethod(this, &Library::fileJoined, Qt::QueuedConnection);
        } else if (Entry &entry = m_entries[key]; !isKnown()) {
            if (fresh.value.index() != entry.value.index())
                return fresh;
            if (cause.isEmpty() || !loadErrorOf(entry.onDisk.value).isEmpty())
                entry.onDisk.value = succeeding(entry.onDisk.value, fresh.value);
            entry.onDisk.warnings = std::move(fresh.warnings);
            entry.stamp = stamp;
            entry.cause = cause;
            entry.unpublished = entry.hasChanged = true;
        }
    }
    return m_entries[key].onDisk;
}

Result<Cow<Tileset>> Library::tileset(const QString &path)
{
    return loadTileset(path, {.library = shared_from_this()}).transform([this](const Tileset &read) {
        return std::get<0>(present(Cow(read)));
    });
}

Result<SharedTemplate> Library::objectTemplate(const QString &path)
{
    return loadTemplate(path, {.library = shared_from_this()}).transform([this](const SharedTemplate &read) {
        return std::get<1>(present(read));
    });
}

/// For a value from the clipboard, or from a load that had no library.
void Library::join(const SharedValue &value)
{
    const QString &path = fileOf(value).path;
    if (const auto *source = std::get_if<SharedTemplate>(&value); source && (*source)->tileset)
        present((*source)->tileset->tileset);
    const std::scoped_lock lock(m_mutex);
    const SharedValue shared = withPresentArt(value);
    const DiskStamp stamp = DiskStamp::of(path);
    m_entries.insert(identify(path), {shared, shared, {}, stamp, false, {shared, {}}, stamp, loadErrorOf(value)});
    QMetaObject::invokeMethod(this, &Library::fileJoined, Qt::QueuedConnection);
}

SharedValue Library::present(const SharedValue &held)
{
    const FileRef &file = fileOf(held);
    if (file.path.isEmpty() || namesMatchTiles(file) || (!loadErrorOf(held).isEmpty() && !mayLookFor(file.path)))
        return held;
    if (!find(file.path))
        join(held);
    const std::optional<SharedFile> known = find(file.path);
    if (!known || known->value.index() != held.index() || isSameValue(held, known->value))
        return held;
    return respelled(known->value, file);
}

SharedValue Library::withPresentArt(SharedValue value) const
{
    if (auto *tileset = std::get_if<Cow<Tileset>>(&value)) {
        m_images.share(*tileset);
        return value;
    }
    const SharedTemplate &source = std::get<SharedTemplate>(value);
    const FileRef file = source->tileset ? source->tileset->tileset->source : FileRef();
    const auto entry = m_entries.find(identify(file.path));
    if (entry == m_entries.end() || entry->value.index() != 0)
        return value;
    return withTilesetVersion(source, std::get<0>(respelled(entry->value, file)));
}

void Library::conform(Map &map, const Map *upToDate)
{
    for (std::size_t index = 0; index < map.tilesets.size(); ++index) {
        Cow<Tileset> tileset = map.tilesets[index].tileset;
        if (!tileset->source.empty()) {
            dropObjects(map, updateTileset(map, index, std::get<0>(present(tileset))));
        } else if (!upToDate || !std::ranges::contains(upToDate->tilesets, tileset.get(), [](const MapTileset &entry) {
                       return entry.tileset.get();
                   })) {
            m_images.share(map.tilesets[index].tileset);
        }
    }
    mendFirstGids(map);
    std::unordered_map<SharedTemplate, SharedTemplate> versions;
    for (Layer *layer : map.allLayers()) {
        m_images.share(layer->image);
        const Layer *known = upToDate && !layer->objects.empty() ? upToDate->findLayer(layer->id) : nullptr;
        for (const int index : layer->objects.changedSince(known ? known->objects : ObjectList())) {
            const SharedTemplate source = index < layer->objects.size() ? layer->objects[index].source : nullptr;
            if (!source)
                continue;
            SharedTemplate &version = versions[source];
            if (!version)
                version = std::get<1>(present(source));
            if (version != source)
                inheritFrom(map, layer->objects.edit(index), version);
        }
    }
}

SharedFile Library::describe(const Entry &entry) const
{
    // A tileset's images are kept up to date in place. A template follows its tileset only as it is handed out.
    SharedFile file{entry.value.index() == 0 ? entry.value : withPresentArt(entry.value), entry.onDisk.value,
                    entry.baseStamp};
    file.edited = !entry.edits.empty() || isRenumbered(file.value, entry.value);
    if (entry.stamp != entry.baseStamp && !entry.unpublished) {
        file.trouble = entry.cause.isEmpty() ? SharedFile::Trouble::Conflict : SharedFile::Trouble::Unreadable;
        file.cause = entry.cause;
    }
    return file;
}

std::optional<SharedFile> Library::find(const QString &path) const
{
    const QString key = identify(path);
    const std::scoped_lock lock(m_mutex);
    const auto entry = m_entries.find(key);
    return entry == m_entries.end() ? std::nullopt : std::optional(describe(*entry));
}

std::vector<SharedFile> Library::unsettled() const
{
    const std::scoped_lock lock(m_mutex);
    std::vector<SharedFile> files;
    for (const Entry &entry : m_entries) {
        if (SharedFile file = describe(entry); file.edited || file.trouble != SharedFile::Trouble::None)
            files.push_back(std::move(file));
    }
    // Tilesets first, as templates count in them.
    std::ranges::sort(files, {}, [](const SharedFile &file) { return std::pair(file.value.index(), file.path()); });
    return files;
}

bool Library::hasEditsBy(Author author, const QString &path) const
{
    const QString key = identify(path);
    const std::scoped_lock lock(m_mutex);
    const auto hasThem = [author](const Entry &entry) {
        return std::ranges::contains(entry.edits | std::views::keys, author);
    };
    return path.isEmpty() ? std::ranges::any_of(m_entries, hasThem) : hasThem(m_entries.value(key));
}

void Library::dropEditsIfUndone(Entry &entry) const
{
    const SharedValue value = withPresentArt(entry.value);
    if (entry.cause.isEmpty() && isSameValue(value, withPresentArt(entry.onDisk.value))) {
        entry.value = entry.base = entry.onDisk.value;
        entry.baseStamp = entry.stamp;
        entry.edits.clear();
        entry.insists = false;
    } else if (!entry.insists && isSameValue(value, withPresentArt(entry.base))) {
        entry.edits.clear();
        entry.unpublished = true;
    }
}

void Library::edit(Author author, const std::vector<SharedEdit> &edits)
{
    for (const SharedEdit &edit : edits) {
        present(edit.before);
        const std::scoped_lock lock(m_mutex);
        const auto entry = m_entries.find(identify(fileOf(edit.after).path));
        if (entry == m_entries.end() || entry->value.index() != edit.after.index())
            continue;
        const SharedValue before = withPresentArt(entry->value);
        entry->value = replayed(withPresentArt(edit.before), withPresentArt(edit.after), before);
        if (entry->edits.empty() || entry->edits.back().first != author)
            entry->edits.push_back({author, {before, {}}});
        entry->edits.back().second.after = entry->value;
        entry->hasChanged = true;
        dropEditsIfUndone(*entry);
    }
    if (!edits.empty() && !publish())
        emit changed();
}

void Library::discardEdits(Author author)
{
    if (!hasEditsBy(author))
        return;
    std::unique_lock lock(m_mutex);
    for (Entry &entry : m_entries) {
        if (std::erase_if(entry.edits, [author](const auto &edit) { return edit.first == author; }) == 0)
            continue;
        entry.value = entry.base;
        for (const SharedEdit &edit : entry.edits | std::views::values)
            entry.value =
                replayed(withPresentArt(edit.before), withPresentArt(edit.after), withPresentArt(entry.value));
        if (entry.edits.empty()) {
            entry.insists = false;
            entry.unpublished = true;
        }
    }
    lock.unlock();
    if (!publish())
        emit changed();
}

void Library::keepMine(Author author, const QString &path)
{
    std::unique_lock lock(m_mutex);
    const auto entry = m_entries.find(identify(path));
    if (entry == m_entries.end())
        return;
    entry->insists = !entry->cause.isEmpty();
    entry->hasChanged = true;
    entry->baseStamp = entry->stamp;
    entry->edits.push_back({author, {entry->value, entry->value}});
    lock.unlock();
    emit changed();
}

void Library::assume(const QString &path, DiskStamp stamp)
{
    std::unique_lock lock(m_mutex);
    if (const auto entry = m_entries.find(identify(path)); entry != m_entries.end() && !entry->edits.empty())
        entry->baseStamp = stamp;
    lock.unlock();
    emit changed();
}

void Library::noteWritten(const SharedValue &value, DiskStamp stamp)
{
    std::unique_lock lock(m_mutex);
    const auto entry = m_entries.find(identify(fileOf(value).path));
    if (entry == m_entries.end() || entry->value.index() != value.index())
        return;
    entry->onDisk = {value, {}};
    entry->stamp = entry->baseStamp = stamp;
    entry->base = value;
    entry->cause.clear();
    entry->insists = entry->unpublished = false;
    if (entry->edits.empty())
        entry->value = value;
    dropEditsIfUndone(*entry);
    lock.unlock();
    emit changed();
}

std::vector<Error> Library::refresh()
{
    std::vector<Error> errors = m_images.refresh();
    std::unique_lock lock(m_mutex);
    const QHash<QString, Entry> entries = m_entries;
    lock.unlock();
    for (const Entry &entry : entries) {
        if (DiskStamp::of(fileOf(entry.value).path) != entry.stamp)
            std::ignore = readAgain(entry.value, *this);
    }
    return errors;
}

bool Library::publish()
{
    const bool hasNewArt = m_images.takeChanged();
    bool any = hasNewArt;
    std::unique_lock lock(m_mutex);
    for (Entry &entry : m_entries) {
        if (hasNewArt && entry.value.index() == 0) {
            for (SharedValue *value : {&entry.value, &entry.base, &entry.onDisk.value})
                *value = withPresentArt(*value);
            std::erase_if(entry.onDisk.warnings, [this](const Error &warning) {
                ImageRef image{.file = {warning.file, {}}};
                m_images.share(image);
                return !image.pixels.isNull();
            });
        }
        if (!std::exchange(entry.unpublished, false))
            continue;
        any = true;
        if (entry.edits.empty() && (entry.cause.isEmpty() || !loadErrorOf(entry.value).isEmpty())) {
            entry.value = entry.base = entry.onDisk.value;
            entry.baseStamp = entry.stamp;
        }
    }
    lock.unlock();
    if (any)
        emit changed();
    return any;
}

QStringList Library::paths() const
{
    const std::scoped_lock lock(m_mutex);
    QStringList paths;
    for (const Entry &entry : m_entries)
        paths.append(fileOf(entry.value).path);
    return paths + m_images.paths();
}

void Library::keepOnly(const QStringList &paths)
{
    QSet<QString> wanted;
    for (const QString &path : paths)
        wanted.insert(identify(path));
    const std::scoped_lock lock(m_mutex);
    // One that has had another value stays, or an old copy of it in the clipboard could join as the file's.
    m_entries.removeIf([&](const auto &entry) { return !wanted.contains(entry.key()) && !entry->hasChanged; });
    m_images.trim();
    m_identify.forget();
}

} // namespace lozenge
