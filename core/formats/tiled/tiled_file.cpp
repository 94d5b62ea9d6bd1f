#include "core/formats/tiled/tiled_file.h"

#include "core/base/tr.h"
#include "core/formats/image_file.h"
#include "core/formats/tiled/parts.h"
#include "core/formats/tiled/syntax/printer.h"

#include <QFileInfo>

namespace lozenge {
namespace tiled {
namespace {

/// The one place where this folder's exceptions become results.
template <class Work>
auto guarded(const QString &path, Work work) -> Result<decltype(work())>
{
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Error &error) {
        return failure(error.cause, error.file.isEmpty() ? path : error.file, error.line);
    } catch (const std::bad_alloc &) {
        return failure(Tr::tr("there is not enough memory"), path);
    }
}

template <class T>
T valueOrThrow(Result<T> result)
{
    if (!result)
        throw Error(result.error());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

void printTo(Target &target, const QString &path, std::string_view tag, const ForeignData &form,
             const std::function<void(Draft &)> &describe)
{
    valueOrThrow(writeFile(path, [&](const ByteSink &sink) {
        const ByteSink unlessCancelled = [&](QByteArrayView bytes) {
            stopIfCancelled(target.progress);
            return sink(bytes);
        };
        return guarded(path, [&] { printFile(target, unlessCancelled, tag, form, describe); });
    }));
}

/// Art that is only in memory needs a file, and so does embedded art in JSON.
bool needsFile(const ImageRef &image, const QString &owner)
{
    return image.embedded.isEmpty() ? image.file.empty() && !image.unsavedName.isEmpty() : isJsonName(owner);
}

void giveFile(ImageRef &image, const QString &owner)
{
    if (!needsFile(image, owner))
        return;
    if (image.unsavedName.isEmpty())
        image.unsavedName = QFileInfo(owner).completeBaseName() + "-image.png";
    image.file = valueOrThrow(storeImage(image, QFileInfo(owner).absolutePath()));
    image.declaredSize = image.pixels.isNull() ? image.declaredSize : image.pixels.size();
    image.embedded.clear();
}

Tileset withArtInFiles(Tileset tileset, const QString &owner)
{
    giveFile(tileset.image, owner);
    if (std::ranges::any_of(std::as_const(tileset.tiles),
                            [&](const Tile &tile) { return needsFile(tile.image, owner); })) {
        for (Tile &tile : tileset.tiles)
            giveFile(tile.image, owner);
    }
    return tileset;
}

Map withArtInFiles(Map map, const QString &path, const std::function<void(const ImageRef &)> &stored)
{
    const auto tell = [&stored](const ImageRef &image) {
        if (stored && !image.unsavedName.isEmpty())
            stored(image);
    };
    for (MapTileset &entry : map.tilesets) {
        if (entry.tileset->source.empty()) {
            entry.tileset = Cow(withArtInFiles(*entry.tileset, path));
            tell(entry.tileset->image);
        }
    }
    for (Layer *layer : map.allLayers()) {
        giveFile(layer->image, path);
        tell(layer->image);
    }
    return map;
}

Result<Tileset> openTileset(const QString &path, const LoadOptions &options)
{
    return guarded(path, [&] { return *std::get<0>(Loader(options).openShared(path, false)); });
}

Result<> storeTileset(const Tileset &tileset, const QString &path)
{
    return guarded(path, [&] {
        if (!tileset.loadError.isEmpty())
            throw Error{Tr::tr("a tileset that could not be read cannot be saved")};
        const Tileset written = withArtInFiles(tileset, path);
        Target target(path, isJsonName(path));
        printTo(target, path, "tileset", written.foreign, [&](Draft &root) { writeTilesetFile(root, written); });
    });
}

} // namespace

bool isJsonName(const QString &path)
{
    static const std::vector<FileFormat> known = fileFormats();
    if (const auto format = std::ranges::find_if(known, [&](const FileFormat &each) { return each.hasSuffixOf(path); });
        format != known.end())
        return format->suffixes.contains(u"json");
    return guarded(path, [&] { return parseSyntax(readTiledFile(path))->isJson(); }).value_or(false);
}

std::optional<FileKind> kindOfContent(const QString &path)
{
    const LoadOptions options;
    for (const auto &[kind, tag] :
         {std::pair{FileKind::Map, "map"}, {FileKind::Tileset, "tileset"}, {FileKind::Template, "template"}}) {
        bool fits = false;
        // Other programs' JSON has "layers" too.
        const auto look = [&](const Element &root) { fits = kind != FileKind::Map || root.has("tilewidth"); };
        if (guarded(path, [&] { Loader(options).readRoot(path, readTiledFile(path), tag, look); }) && fits)
            return kind;
    }
    return {};
}

Result<Map> parseMap(QByteArray bytes, const QString &path, const LoadOptions &options)
{
    return guarded(path, [&] {
        Loader loader(options);
        Map map;
        loader.readRoot(path, std::move(bytes), "map", [&](Element &root) { map = readMap(root, loader); });
        return map;
    });
}

Result<Map> openMap(const QString &path, const LoadOptions &options)
{
    return guarded(path, [&] {
        return valueOrThrow(
            parseMap(readTiledFile(options.bytesFrom.isEmpty() ? path : options.bytesFrom), path, options));
    });
}

Result<> printMap(const Map &map, const QString &path, const ByteSink &sink)
{
    return guarded(path, [&] {
        Target target(path, isJsonName(path));
        MapJob job{map};
        printFile(target, sink, "map", map.foreign, [&](Draft &root) { writeMap(root, job); });
    });
}

Result<> printTileset(const Tileset &tileset, const QString &path, const ByteSink &sink)
{
    return guarded(path, [&] {
        Target target(path, isJsonName(path));
        printFile(target, sink, "tileset", tileset.foreign, [&](Draft &root) { writeTilesetFile(root, tileset); });
    });
}

Result<> printTemplate(const ObjectTemplate &objectTemplate, const QString &path, const ByteSink &sink)
{
    return guarded(path, [&] {
        if (objectTemplate.tileset && objectTemplate.tileset->tileset->source.empty())
            throw Error{Tr::tr("a template can only use a tileset that has a file of its own")};
        Target target(path, isJsonName(path));
        printFile(target, sink, "template", objectTemplate.foreign,
                  [&](Draft &root) { writeTemplate(root, objectTemplate); });
    });
}

bool isJsonForm(const ForeignData &form) { return form && form->json; }

Result<> storeMap(const Map &map, const QString &path, const SaveOptions &options)
{
    return guarded(path, [&] {
        if (const QString fault = limitFault(map); !fault.isEmpty())
            throw Error{Tr::tr("it could not be opened again: %1").arg(fault)};
        const Map written = options.selfContained ? map : withArtInFiles(map, path, options.artStored);
        Target target(path, !options.selfContained && isJsonName(path));
        target.recovery = options.selfContained;
        target.progress = options.progress;
        MapJob job{written};
        for (const MapTileset &entry : written.tilesets) {
            if (options.selfContained && options.editedTilesets.contains(entry.tileset->source.path))
                job.inside.push_back(entry.tileset.get());
        }
        printTo(target, path, "map", written.foreign, [&](Draft &root) { writeMap(root, job); });
    });
}

Result<> storeTemplate(const ObjectTemplate &objectTemplate, const QString &path)
{
    return writeFile(path, [&](const ByteSink &sink) { return printTemplate(objectTemplate, path, sink); });
}

std::vector<FileFormat> fileFormats()
{
    std::vector<FileFormat> found;
    for (const bool json : {false, true}) {
        const auto add = [&](FileKind kind, const QString &id, const QString &name) -> FileFormat & {
            found.push_back({.id = id, .name = name, .kind = kind, .suffixes = {id, json ? "json" : "xml"}});
            return found.back();
        };
        FileFormat &map =
            add(FileKind::Map, json ? "tmj" : "tmx", json ? Tr::tr("Tiled JSON map") : Tr::tr("Tiled map"));
        map.read = openMap;
        map.write = storeMap;
        map.losses = losses;
        FileFormat &tileset =
            add(FileKind::Tileset, json ? "tsj" : "tsx", json ? Tr::tr("Tiled JSON tileset") : Tr::tr("Tiled tileset"));
        tileset.readTileset = openTileset;
        tileset.writeTileset = storeTileset;
        add(FileKind::Template, json ? "tj" : "tx", json ? Tr::tr("Tiled JSON template") : Tr::tr("Tiled template"));
    }
    return found;
}

} // namespace tiled

Result<std::shared_ptr<const ObjectTemplate>> loadTemplate(const QString &path, const LoadOptions &options)
{
    return tiled::guarded(path, [&] { return std::get<1>(tiled::Loader(options).openShared(path, true)); });
}

} // namespace lozenge
