#include "core/project/saving.h"

#include "core/formats/format_table.h"
#include "core/formats/map_file.h"
#include "core/map/gids.h"
#include "core/map/templates.h"
#include "core/project/document.h"
#include "core/project/project.h"
#include "core/project/recovery_slot.h"
#include "core/project/versions.h"

#include <ranges>

namespace lozenge {
namespace {

/// Calls change(image) for each image that exists only in memory and belongs in the map's own file.
void forEachUnsavedImage(Map &map, const std::function<void(ImageRef &)> &change)
{
    const auto isUnsaved = [](const ImageRef &image) { return image.file.empty() && !image.unsavedName.isEmpty(); };
    for (MapTileset &entry : map.tilesets) {
        if (entry.tileset->source.empty() && isUnsaved(entry.tileset->image))
            change(entry.tileset.edit().image);
    }
    for (Layer *layer : map.allLayers()) {
        if (isUnsaved(layer->image))
            change(layer->image);
    }
}

/// The file among these that `loaded` was read from, as a later version of `loaded`.
std::optional<std::pair<Cow<Tileset>, Cow<Tileset>>> versionsOf(const Cow<Tileset> &loaded,
                                                                const std::vector<SharedFile> &files)
{
    for (const SharedFile &file : files) {
        if (file.value.index() != 0 || fileIdentity(file.path()) != fileIdentity(loaded->source.path))
            continue;
        Cow<Tileset> old = loaded;
        old.edit().renumberings = std::get<0>(file.onDisk)->renumberings;
        return std::pair(old, std::get<0>(respelled(file.value, loaded->source)));
    }
    return {};
}

/// Null when the file needs no change.
Result<FileBatch::Writer> renumberTemplate(const QString &path, const std::vector<SharedFile> &files,
                                           const std::shared_ptr<Library> &library)
{
    return loadTemplate(path, {.library = library}).transform([&](const SharedTemplate &loaded) -> FileBatch::Writer {
        const auto versions = loaded->tileset ? versionsOf(loaded->tileset->tileset, files) : std::nullopt;
        if (!versions)
            return {};
        ObjectTemplate old = *loaded;
        old.tileset->tileset = versions->first;
        const SharedTemplate moved = withTilesetVersion(std::make_shared<ObjectTemplate>(old), versions->second);
        if (moved->object.gid == loaded->object.gid)
            return {};
        return [moved](const QString &to) { return saveTemplate(*moved, to); };
    });
}

Result<FileBatch::Writer> renumberMap(const QString &path, const std::vector<SharedFile> &files,
                                      const std::shared_ptr<Library> &library)
{
    return loadMap(path, {.library = library, .keepsFirstGids = true}).transform([&](Map map) -> FileBatch::Writer {
        const Map before = map;
        bool usesAny = false;
        for (std::size_t index = 0; index < map.tilesets.size(); ++index) {
            if (const auto versions = versionsOf(map.tilesets[index].tileset, files)) {
                usesAny = true;
                map.tilesets[index].tileset = versions->first;
                updateTileset(map, index, versions->second);
            }
        }
        if (!usesAny
            || (map.layers == before.layers
                && std::ranges::equal(map.tilesets, before.tilesets, {}, &MapTileset::firstGid, &MapTileset::firstGid)))
            return {};
        return [map](const QString &to) { return saveMap(map, to); };
    });
}

} // namespace

std::vector<SharedFile> unsavedFilesOf(const Document &document)
{
    const Library &library = document.library();
    std::vector<SharedFile> files = library.unsettled();
    std::erase_if(files, [](const SharedFile &file) { return !file.edited; });
    if (files.empty())
        return files;
    QSet<QString> used;
    for (const QString &path : sharedFilesOf(document.ownMap()))
        used.insert(library.identify(path));
    std::erase_if(files, [&](const SharedFile &file) {
        return !used.contains(library.identify(file.path())) && !library.hasEditsBy(&document, file.path());
    });
    return files;
}

bool outdatesMaps(const SharedFile &file)
{
    if (file.value.index() != 0)
        return false;
    const Tileset &now = *std::get<0>(file.value);
    Tileset old = *std::get<0>(file.onDisk);
    old.image.pixels = {}; // So that it counts its tiles as its file does.
    return now.renumberings != old.renumberings || now.idLimit() > old.idLimit();
}

Renumbering planRenumbering(const std::vector<SharedFile> &files, const QStringList &candidates, Progress &progress)
{
    const auto library = std::make_shared<Library>(); // Apart from the project's, so that it sees the disk alone.
    Renumbering plan;
    for (const auto [index, path] : std::views::enumerate(candidates)) {
        if (!advance(&progress, static_cast<double>(index) / static_cast<double>(candidates.size())))
            break;
        const DiskStamp stamp = DiskStamp::of(path);
        const QString suffix = QFileInfo(path).suffix().toLower();
        const Result<FileBatch::Writer> writer = kindOfFile(path) == FileKind::Template
            ? renumberTemplate(path, files, library)
            : renumberMap(path, files, library);
        if (writer && *writer)
            plan.batch.write(path, stamp, *writer);
        else if (!writer && suffix != u"json" && suffix != u"xml")
            plan.unreadable.append(path);
    }
    return plan;
}

SaveOutcome carryOut(const SavePlan &plan, Progress *progress)
{
    SaveOutcome outcome;
    const auto write = [&](const QString &path, const std::function<Result<>()> &save) {
        std::ignore = keepVersion(plan.versions, path); // A full disk there must not keep work from being saved here.
        outcome.result = save();
        if (outcome.result)
            outcome.written.insert(path, DiskStamp::of(path));
        return outcome.result.has_value();
    };
    const Result<FileBatch> undo = plan.renumbering.commit(plan.versions, progress);
    if (!undo)
        return {std::unexpected(undo.error())};
    for (const SharedValue &value : plan.shared) {
        if (!write(fileOf(value).path, [&] { return saveValue(value, fileOf(value).path); }))
            break;
    }
    if (!outcome.result && outcome.written.isEmpty())
        std::ignore = undo->commit({});
    else
        for (const QString &path : plan.renumbering.paths())
            outcome.written.insert(path, DiskStamp::of(path));
    if (!outcome.result || !plan.map)
        return outcome;
    const auto noteArt = [&outcome](const ImageRef &image) {
        outcome.storedArt.insert(image.pixels.cacheKey(), image.file);
    };
    write(plan.path, [&] { return saveMap(*plan.map, plan.path, {.progress = progress, .artStored = noteArt}); });
    return outcome;
}

void noteOutcome(Document &document, const SavePlan &plan, const SaveOutcome &outcome, qint64 revision)
{
    for (const SharedValue &value : plan.shared) {
        if (const auto stamp = outcome.written.find(fileOf(value).path); stamp != outcome.written.end())
            document.library().noteWritten(value, *stamp);
    }
    if (!outcome.result || !plan.map)
        return;
    document.markSaved(plan.path, *plan.map, revision);
    if (outcome.storedArt.isEmpty())
        return;
    document.rewriteHistory([&outcome](Map &map) {
        forEachUnsavedImage(map,
                            [&](ImageRef &image) { image.file = outcome.storedArt.value(image.pixels.cacheKey()); });
    });
}

std::unique_ptr<Document> restoredDocument(RecoveredWork work, const std::shared_ptr<Project> &project)
{
    Library &library = *project->library();
    std::vector<SharedEdit> edits;
    // The gids of the copy count in its own tilesets, so those take their places with nothing renumbered.
    const auto recovered = [&edits](Cow<Tileset> &tileset) {
        for (const SharedEdit &edit : edits) {
            if (edit.after.index() == 0 && fileOf(edit.after).path == tileset->source.path)
                tileset = std::get<0>(respelled(edit.after, tileset->source));
        }
    };
    for (SharedValue value : work.edited) {
        const QString path = fileOf(value).path;
        if (value.index() == 0) {
            std::ignore = library.tileset(path);
        } else {
            std::ignore = library.objectTemplate(path);
            ObjectTemplate source = *std::get<1>(value);
            if (source.tileset)
                recovered(source.tileset->tileset);
            value = std::make_shared<const ObjectTemplate>(std::move(source));
        }
        if (const std::optional<SharedFile> file = library.find(path))
            edits.push_back({file->onDisk, succeeding(file->onDisk, value)});
    }
    for (MapTileset &entry : work.map.tilesets)
        recovered(entry.tileset);
    const bool isTileset = work.origin.isTileset && !work.map.tilesets.empty();
    auto document = isTileset ? Document::ofTileset(work.map.tilesets.front().tileset, project)
                              : std::make_unique<Document>(std::move(work.map), work.origin.path, project);
    document->setUntitledName(work.origin.title);
    if (!isTileset)
        document->markUnsaved();
    library.edit(document.get(), edits);
    for (const auto [path, stamp] : work.origin.stamps.asKeyValueRange())
        library.assume(path, stamp);
    return document;
}

} // namespace lozenge
