#include "core/inspect/trace_rows.h"

#include "core/base/tr.h"
#include "core/map/conventions.h"
#include "core/render/scene.h"

namespace lozenge {
namespace {

QString nameOfTile(const Map &map, Gid gid)
{
    const TileRef ref = map.tileRef(gid);
    const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
    const QString name = tile ? textProperty(tile->properties, kNameProperty) : QString();
    return name.isEmpty() ? Tr::tr("tile %1").arg(ref.id) : name;
}

QString nameOfHit(const Map &map, const Layer &layer, const Hit &hit)
{
    if (hit.objectIndex < 0 || hit.objectIndex >= layer.objects.size())
        return hit.gid != 0 ? nameOfTile(map, hit.gid) : layer.name;
    const Object &object = layer.objects[hit.objectIndex];
    if (!object.name.isEmpty())
        return object.name;
    if (object.gid != 0)
        return nameOfTile(map, object.gid);
    return object.className.isEmpty() ? Tr::tr("object") : object.className;
}

} // namespace

QString decimalText(double value, int decimals)
{
    const QString digits = QString::number(std::abs(value), 'f', decimals);
    const bool zero = std::ranges::all_of(digits, [](QChar c) { return c == u'0' || c == u'.'; });
    return value < 0 && !zero ? u'−' + digits : digits;
}

QString briefText(double value, int decimals)
{
    QString text = decimalText(value, decimals);
    while (text.contains(u'.') && (text.endsWith(u'0') || text.endsWith(u'.')))
        text.chop(1);
    return text;
}

QString pairText(Vec pair) { return briefText(pair.x) + ", " + briefText(pair.y); }

QString cellText(Cell cell) { return decimalText(cell.column, 0) + ", " + decimalText(cell.row, 0); }

TraceRow cellRow(const QString &label, Cell cell, std::function<WorldPoint(Cell)> centre)
{
    TraceRow row{Stage::System, label, {}, {{decimalText(cell.column, 0)}, {decimalText(cell.row, 0)}}};
    row.locate = [centre = std::move(centre)](std::span<const double> typed) -> std::optional<WorldPoint> {
        if (typed.size() != 2 || typed[0] != std::floor(typed[0]) || typed[1] != std::floor(typed[1]))
            return {};
        return centre({floorToCoordinate(typed[0]), floorToCoordinate(typed[1])});
    };
    return row;
}

Trace measureTo(const Inspection &inspection, WorldPoint second)
{
    const Grid &grid = inspection.layer.grid;
    const Pick other = inspection.layer.pick(second);
    const Vec way = second - inspection.world;
    TraceRow pin = cellRow(Tr::tr("Second pin"), other.cell,
                           [shifted = inspection.layer.shiftedGrid()](Cell typed) { return shifted.centre(typed); });
    pin.stage = Stage::Measure;
    return {pin,
            {Stage::Measure,
             Tr::tr("Distance"),
             {},
             {{Tr::tr("%1 across edges").arg(grid.distance(inspection.pick.axial, other.axial))}},
             Tr::tr("%1 px, by %2").arg(briefText(length(way)), pairText(way))}};
}

Trace describeHits(const Map &map, std::span<const Hit> hits)
{
    Trace rows;
    for (const Hit &hit : hits) {
        const Layer *layer = map.findLayer(hit.layerId);
        if (!layer)
            continue;
        const QString name = nameOfHit(map, *layer, hit);
        const QString text = hit.objectId != 0
            ? Tr::tr("%1 #%2 · %3").arg(name, QString::number(hit.objectId), layer->name)
            : Tr::tr("%1 at %2 · %3").arg(name, cellText(hit.cell), layer->name);
        rows.push_back({Stage::Seen, rows.empty() ? Tr::tr("Seen") : QString(), {}, {{text}}});
    }
    if (rows.empty())
        rows.push_back({Stage::Seen, Tr::tr("Seen"), {}, {{Tr::tr("nothing")}}});
    return rows;
}

} // namespace lozenge
