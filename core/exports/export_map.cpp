#include "core/exports/export_map.h"

#include "core/base/tr.h"
#include "core/exports/lua_export.h"
#include "core/exports/map_references.h"
#include "core/exports/standalone_map.h"
#include "core/formats/map_file.h"

#include <QFileInfo>
#include <QSet>

namespace lozenge {
namespace {

constexpr std::array kExportSuffixes{"tmj", "tmx", "lua", "csv", "png"};

/// Phaser reads no compressed cells.
Map withPlainCells(Map map)
{
    for (Layer *layer : map.allLayers())
        layer->encoding = CellEncoding::Csv;
    return map;
}

bool hasUnreadTemplate(const Layer *layer)
{
    for (const Object &object : layer->objects) {
        if (object.source && !object.source->loadError.isEmpty())
            return true;
    }
    return false;
}

} // namespace

std::optional<ExportFormat> exportFormatOf(const QString &path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    for (std::size_t i = 0; i < kExportSuffixes.size(); ++i) {
        if (suffix == QLatin1StringView(kExportSuffixes[i]))
            return static_cast<ExportFormat>(i);
    }
    return suffix == u"json" ? std::optional(ExportFormat::Tmj) : std::nullopt;
}

QString suffixOf(ExportFormat format) { return kExportSuffixes[static_cast<std::size_t>(format)]; }

QStringList exportTargets(const Map &map, const QString &path)
{
    return exportFormatOf(path) == ExportFormat::Csv ? csvFiles(map, path) : QStringList{path};
}

QStringList ownFilesAmong(const QStringList &targets, const Map &map, const QString &mapPath)
{
    QStringList found = targets;
    found.removeIf([](const QString &target) { return !QFileInfo::exists(target); });
    if (found.isEmpty())
        return {};
    QSet<QString> own;
    for (const QString &file : filesUsedBy(map) + QStringList{mapPath})
        own.insert(QFileInfo(file).canonicalFilePath().toCaseFolded());
    found.removeIf(
        [&](const QString &target) { return !own.contains(QFileInfo(target).canonicalFilePath().toCaseFolded()); });
    return found;
}

QStringList exportCaveats(const Map &map, const QString &path)
{
    const std::optional<ExportFormat> format = exportFormatOf(path);
    QStringList caveats;
    if (format == ExportFormat::Csv) {
        if (const CellRect extent = map.extent(); extent.left != 0 || extent.top != 0)
            caveats.append(Tr::tr("The first value is that of cell %1,%2.").arg(extent.left).arg(extent.top));
    } else if (format != ExportFormat::Png) {
        for (const MapTileset &entry : map.tilesets) {
            if (!entry.tileset->loadError.isEmpty())
                caveats.append(Tr::tr("The tileset %1 could not be read, so it is not embedded.")
                                   .arg(entry.tileset->source.written));
        }
        if (std::ranges::any_of(map.allLayers(), hasUnreadTemplate))
            caveats.append(Tr::tr("A template could not be read, so its objects lack its values."));
    }
    return caveats;
}

Result<> exportMap(const Map &map, const ExportRequest &request, Progress *progress)
{
    const std::optional<ExportFormat> format = exportFormatOf(request.path);
    if (!format)
        return failure(Tr::tr("the name has to end in .tmj, .json, .tmx, .lua, .csv or .png"), request.path);
    switch (*format) {
    case ExportFormat::Png:
        return exportPng(map, request.path, request.png, progress);
    case ExportFormat::Csv:
        return exportCsv(map, request.path, request.numbering, progress);
    case ExportFormat::Lua:
        return exportLua(map, request.path, progress);
    case ExportFormat::Tmj:
    case ExportFormat::Tmx:
        break;
    }
    SaveOptions options;
    options.progress = progress;
    return saveMap(standaloneMap(format == ExportFormat::Tmj ? withPlainCells(map) : map), request.path, options);
}

} // namespace lozenge
