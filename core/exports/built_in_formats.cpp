#include "core/exports/built_in_formats.h"

#include "core/base/tr.h"
#include "core/exports/csv_export.h"
#include "core/exports/lua_export.h"
#include "core/exports/png_export.h"
#include "core/exports/standalone_map.h"
#include "core/fallout/fallout_format.h"
#include "core/formats/tiled/tiled_file.h"
#include "core/geometry/camera.h"

#include "core/exports/map_picture.h"
#include "core/formats/image_file.h"
#include <algorithm>

namespace lozenge {
namespace {

bool hasUnreadTemplate(const Layer *layer)
{
    for (const Object &object : layer->objects) {
        if (object.source && !object.source->loadError.isEmpty())
            return true;
    }
    return false;
}

QStringList notEmbedded(const Map &map, const QString &)
{
    QStringList sentences;
    for (const MapTileset &entry : map.tilesets) {
        if (!entry.tileset->loadError.isEmpty())
            sentences.append(
                Tr::tr("The tileset %1 could not be read, so it is not embedded.").arg(entry.tileset->source.written));
    }
    if (std::ranges::any_of(map.allLayers(), hasUnreadTemplate))
        sentences.append(Tr::tr("A template could not be read, so its objects lack its values."));
    return sentences;
}

Result<> writeEmbedded(const Map &map, const QString &path, const SaveOptions &options)
{
    Map whole = standaloneMap(map);
    if (tiled::isJsonName(path)) { // Phaser reads no compressed cells.
        for (Layer *layer : whole.allLayers())
            layer->encoding = CellEncoding::Csv;
    }
    return tiled::storeMap(whole, path, {.progress = options.progress});
}

FileFormat embeddedFormat(const QString &name, const QString &help, const QStringList &suffixes)
{
    return {.id = suffixes.first() + "-embedded",
            .name = name,
            .help = help,
            .isExport = true,
            .embeds = true,
            .suffixes = suffixes,
            .write = writeEmbedded,
            .losses = notEmbedded};
}

FileFormat luaFormat()
{
    return {.id = "lua",
            .name = Tr::tr("Lua"),
            .help = Tr::tr("A table in the shape of Tiled's, for LÖVE's loaders"),
            .isExport = true,
            .embeds = true,
            .suffixes = {"lua"},
            .write = [](const Map &map, const QString &path,
                        const SaveOptions &options) { return exportLua(map, path, options.progress); },
            .losses = notEmbedded};
}

FileFormat csvFormat()
{
    const auto write = [](const Map &map, const QString &path, const SaveOptions &options) {
        const bool local = options.values.value("local-ids").toBool();
        return exportCsv(map, path, local ? CsvNumbering::WithinTileset : CsvNumbering::AcrossTilesets,
                         options.progress);
    };
    const auto firstCell = [](const Map &map, const QString &) {
        const CellRect extent = map.extent();
        return extent.left == 0 && extent.top == 0
            ? QStringList()
            : QStringList{Tr::tr("The first value is that of cell %1,%2.").arg(extent.left).arg(extent.top)};
    };
    return {.id = "csv",
            .name = Tr::tr("CSV"),
            .help = Tr::tr("Tile numbers, a file for each tile layer"),
            .isExport = true,
            .suffixes = {"csv"},
            .options = {{"local-ids", Tr::tr("Number each tile within its own tileset"), false}},
            .write = write,
            .losses = firstCell,
            .targets = csvFiles};
}

PngOptions pngOptionsOf(const SaveOptions &options)
{
    return {options.view, options.values.value("scale", 1.0).toDouble(), options.values.value("size").toInt(),
            options.classColors};
}

Result<QString> describePng(const Map &map, const SaveOptions &options)
{
    const Result<QSize> size = pngSize(map, pngOptionsOf(options));
    if (!size)
        return failure(Tr::tr("A side would have more than %L1 pixels. Lower the scale.").arg(kLongestPngSide));
    const QString pixels = Tr::tr("%L1 × %L2 pixels.").arg(size->width()).arg(size->height());
    if (!elevationsOf(map).empty())
        return pixels + u' ' + Tr::tr("Elevation %1, with roofs and turn as in the view.").arg(options.view.elevation);
    return options.view.turn == 0 ? pixels : QString(pixels + u' ' + Tr::tr("Turned as in the view."));
}

FileFormat pngFormat()
{
    return {.id = "png",
            .name = Tr::tr("PNG"),
            .help = Tr::tr("A picture of the visible layers, of any size"),
            .isExport = true,
            .suffixes = {"png"},
            .options = {{"scale", Tr::tr("Scale"), 1.0, Camera::kMaxZoom}},
            .write =
                [](const Map &map, const QString &path, const SaveOptions &options) {
                    return exportPng(map, path, pngOptionsOf(options), options.progress);
                },
            .preview = describePng};
}

} // namespace

void addBuiltInFormats()
{
    addFormat(fallout::fileFormat());
    addFormat(embeddedFormat(Tr::tr("TMJ"), Tr::tr("JSON with tilesets and templates inside, for Phaser and others"),
                             {"tmj", "json"}));
    addFormat(embeddedFormat(Tr::tr("TMX"), Tr::tr("XML with tilesets and templates inside"), {"tmx"}));
    addFormat(luaFormat());
    addFormat(csvFormat());
    addFormat(pngFormat());
    setMapPainter(pictureOfMapFile);
}

} // namespace lozenge
