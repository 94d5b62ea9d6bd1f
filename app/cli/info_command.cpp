#include "app/cli/command.h"
#include "app/cli/world_commands.h"
#include "core/base/tr.h"
#include "core/exports/grid_words.h"
#include "core/map/view.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace lozenge::cli {
namespace {

qint64 countFilledCells(const Layer &layer)
{
    qint64 count = 0;
    for (const ChunkKey key : layer.cells.keys())
        count += std::ranges::count_if(*layer.cells.find(key), [](Gid gid) { return gid != 0; });
    return count;
}

QJsonArray describeLayers(const std::vector<Layer> &layers)
{
    constexpr std::array kKinds{"tiles", "objects", "image", "group"};
    QJsonArray list;
    for (const Layer &layer : layers) {
        QJsonObject entry{{"id", layer.id},
                          {"name", layer.name},
                          {"kind", kKinds[static_cast<std::size_t>(layer.kind)]},
                          {"visible", layer.visible}};
        if (layer.kind == LayerKind::Tiles)
            entry["cells"] = countFilledCells(layer);
        else if (layer.kind == LayerKind::Objects)
            entry["objects"] = layer.objects.size();
        else if (layer.kind == LayerKind::Image)
            entry["image"] = layer.image.file.written;
        else
            entry["layers"] = describeLayers(layer.children);
        list.append(entry);
    }
    return list;
}

QJsonObject describeMap(const Map &map)
{
    QJsonArray tilesets;
    for (const MapTileset &entry : map.tilesets) {
        tilesets.append(QJsonObject{{"name", entry.tileset->name},
                                    {"firstgid", qint64{entry.firstGid}},
                                    {"tiles", entry.tileset->tileCount()},
                                    {"source", entry.tileset->source.written},
                                    {"missing", !entry.tileset->loadError.isEmpty()}});
    }
    const CellRect extent = map.extent();
    QJsonObject info{{"orientation", orientationName(map.spec.orientation)},
                     {"infinite", map.infinite},
                     {"left", extent.left},
                     {"top", extent.top},
                     {"width", extent.width()},
                     {"height", extent.height()},
                     {"tilewidth", map.spec.cellWidth},
                     {"tileheight", map.spec.cellHeight},
                     {"elevations", static_cast<int>(elevationsOf(map).size())},
                     {"tilesets", tilesets},
                     {"layers", describeLayers(map.layers)}};
    for (const auto &[name, value] : gridFields(map.spec))
        info[QLatin1StringView(name)] = QJsonValue::fromVariant(value);
    return info;
}

QString layerLines(const QJsonArray &layers, const QString &indent)
{
    QString text;
    for (const QJsonValue layer : layers) {
        QString content = Tr::tr("group");
        if (!layer["cells"].isUndefined())
            content = Tr::tr("tiles, %1 filled").arg(layer["cells"].toInteger());
        else if (!layer["objects"].isUndefined())
            content = Tr::tr("objects, %1").arg(layer["objects"].toInteger());
        else if (!layer["image"].isUndefined())
            content = Tr::tr("image %1").arg(layer["image"].toString());
        text += indent + oneLine(layer["name"].toString() + ": " + content)
            + (layer["visible"].toBool() ? QString() : Tr::tr(", hidden")) + u'\n'
            + layerLines(layer["layers"].toArray(), indent + "  ");
    }
    return text;
}

QString infoText(const Map &map, const QJsonObject &info)
{
    QString grid = Tr::tr("%1, cells of %2x%3 pixels")
                       .arg(info["orientation"].toString())
                       .arg(map.spec.cellWidth)
                       .arg(map.spec.cellHeight);
    for (const auto &[name, value] : gridFields(map.spec))
        grid += QStringLiteral(", %1 %2").arg(name, value.toString());
    const CellRect extent = map.extent();
    QString size = Tr::tr("%1x%2 cells").arg(extent.width()).arg(extent.height());
    if (map.infinite)
        size = Tr::tr("infinite; %1 in use from %2,%3").arg(size).arg(extent.left).arg(extent.top);
    QString text = Tr::tr("Grid: %1\nSize: %2\n").arg(grid, size);
    if (const int elevations = info["elevations"].toInt(); elevations > 0)
        text += Tr::tr("Elevations: %1\n").arg(elevations);
    text += Tr::tr("Tilesets:\n");
    for (const QJsonArray tilesets = info["tilesets"].toArray(); const QJsonValue tileset : tilesets) {
        const QString source = tileset["source"].toString();
        const QString line = tileset["missing"].toBool()
            ? Tr::tr("%1: missing").arg(source)
            : Tr::tr("%1: %2 tiles, %3")
                  .arg(tileset["name"].toString(), QString::number(tileset["tiles"].toInt()),
                       source.isEmpty() ? Tr::tr("embedded") : source);
        text += Tr::tr("  %1, first gid %2\n").arg(oneLine(line), QString::number(tileset["firstgid"].toInteger()));
    }
    return text + Tr::tr("Layers, bottom first:\n") + layerLines(info["layers"].toArray(), "  ");
}

int runInfo(const QCommandLineParser &parser)
{
    if (isWorldFile(parser.positionalArguments().constFirst()))
        return describeWorld(parser);
    const Result<Map> map = openMap(parser.positionalArguments().constFirst(), parser);
    if (!map)
        return fail(map.error());
    const QJsonObject info = describeMap(*map);
    print(parser.isSet("json") ? QString::fromUtf8(QJsonDocument(info).toJson()) : infoText(*map, info));
    return kDone;
}

} // namespace

Command infoCommand()
{
    return {
        "info",
        "MAP|WORLD [--json]",
        QT_TRANSLATE_NOOP("lozenge::Tr", "Describe a map's grid, tilesets and layers, or where a world's maps are."),
        1,
        1,
        {{"json", Tr::tr("Print JSON.")}, gameDataOption()},
        runInfo};
}

} // namespace lozenge::cli
