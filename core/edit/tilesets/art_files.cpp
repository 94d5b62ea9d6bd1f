#include "core/edit/tilesets/art_files.h"

#include "core/edit/tilesets/tileset_edits.h"
#include "core/formats/map_file.h"
#include "core/map/templates.h"

#include "core/map/file_references.h"
#include <QDir>
#include <QFileInfo>

#include <ranges>

namespace lozenge {
namespace {

/// Only tilesets with an image for which `wanted` holds are copied.
void changeImagesOf(Map &map, const std::function<bool(const ImageRef &)> &wanted,
                    const std::function<void(ImageRef &)> &change)
{
    const auto visit = [&](const ImageRef &image, const PartPlace &) -> std::optional<ImageRef> {
        if (!wanted(image))
            return {};
        ImageRef changed = image;
        change(changed);
        return changed;
    };
    if (std::optional<Map> changed = walkParts(map, {.image = visit}))
        map = std::move(*changed);
}

Result<> relocateOne(Map &map, const ArtFile &file, const QString &path, const LoadOptions &options)
{
    switch (file.kind) {
    case ArtFile::Kind::Template:
        return loadTemplate(path, options).transform([&](const SharedTemplate &found) {
            replaceTemplate(map, file.path, found);
        });
    case ArtFile::Kind::Tileset:
        return loadTileset(path, options).transform([&](const Tileset &found) {
            for (const MapTileset &entry : map.tilesets) {
                if (entry.tileset->source.path == file.path)
                    replaceTileset(map, entry.firstGid, found);
            }
        });
    case ArtFile::Kind::Image:
        break;
    }
    return loadImageFile(path).transform([&, before = map.tilesets](const ImageRef &) {
        changeImagesOf(
            map, [&file](const ImageRef &image) { return image.file.path == file.path; },
            [&path](ImageRef &image) { pointAtFile(image, path); });
        // A sheet that was found with another width has still to be renumbered.
        for (const auto [entry, old] : std::views::zip(map.tilesets, before)) {
            if (entry.tileset->numberedColumns() != old.tileset->numberedColumns()
                && old.tileset->numberedColumns() > 0)
                entry.tileset.edit().image.declaredSize = old.tileset->image.declaredSize;
        }
    });
}

} // namespace

std::vector<ArtFile> artFilesOf(const Map &map)
{
    std::vector<ArtFile> files;
    for (const auto &[use, file, unread] : filesOf(map)) {
        using enum ArtFile::Kind;
        if (use != FileUse::Property)
            files.push_back({use == FileUse::Tileset        ? Tileset
                                 : use == FileUse::Template ? Template
                                                            : Image,
                             file.path, unread});
    }
    std::ranges::stable_sort(files, {}, &ArtFile::kind);
    return files;
}

Result<ImageRef> loadImageFile(const QString &path)
{
    ImageRef image;
    image.file.path = QFileInfo(path).absoluteFilePath();
    return loadPixels(image).transform([&image] {
        image.declaredSize = image.pixels.size();
        return image;
    });
}

void pointAtFile(ImageRef &image, const QString &path)
{
    if (path == image.file.path && !image.pixels.isNull())
        return;
    image = {.file = {path, {}},
             .declaredSize = image.declaredSize,
             .transparent = image.transparent,
             .foreign = image.foreign};
    if (!path.isEmpty() && loadPixels(image))
        image.declaredSize = image.pixels.size();
}

void setClearColor(ImageRef &image, const QColor &color)
{
    if (image.file.path.isEmpty() && image.embedded.isEmpty())
        return;
    ImageRef changed = image;
    changed.transparent = color.isValid() ? QColor(color.rgb()) : color;
    if (changed.transparent != image.transparent && image.unsavedName.isEmpty() && loadPixels(changed))
        image = changed;
}

Result<Map> relocate(Map map, const ArtFile &file, const QString &path, const LoadOptions &options)
{
    if (const Result<> done = relocateOne(map, file, path, options); !done)
        return std::unexpected(done.error());
    const QDir oldFolder = QFileInfo(file.path).dir();
    const QDir newFolder = QFileInfo(path).dir();
    for (const ArtFile &other : artFilesOf(map)) {
        const QString candidate = QDir::cleanPath(newFolder.filePath(oldFolder.relativeFilePath(other.path)));
        // One that cannot be read there either just stays missing.
        if (other.missing && QFileInfo::exists(candidate))
            std::ignore = relocateOne(map, other, candidate, options);
    }
    return map;
}

Result<Map> withTilesetInFile(Map map, Gid firstGid, const QString &path)
{
    return saveTileset(*findTileset(map, firstGid), path)
        .and_then([&path] { return loadTileset(path); })
        .transform([&](const Tileset &written) {
            replaceTileset(map, firstGid, written);
            return map;
        });
}

} // namespace lozenge
