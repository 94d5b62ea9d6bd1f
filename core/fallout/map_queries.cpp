#include "core/fallout/map_queries.h"

#include "core/fallout/mapping/fields.h"
#include "core/fallout/mapping/square_sets.h"
#include "core/fallout/rules/switches.h"
#include "core/map/conventions.h"
#include <QHash>

namespace lozenge::fallout {

bool ObjectOnHex::blocks() const
{
    return topByte(pid) >= ObjectType::Critter && topByte(pid) <= ObjectType::Wall && !(flags & kNoBlockFlag);
}

std::vector<ObjectList> objectListsOn(const Map &map, int elevation)
{
    std::vector<ObjectList> lists;
    for (const PlacedLayer &placed : placeLayers(map, {})) {
        if (placed.elevation == elevation && placed.layer->kind == LayerKind::Objects)
            lists.push_back(placed.layer->objects);
    }
    return lists;
}

std::vector<ObjectOnHex> objectsOn(const Map &map, int elevation)
{
    const HexPlaces places;
    QHash<QString, Word> knownFlags;
    std::vector<ObjectOnHex> found;
    for (const PlacedLayer &placed : placeLayers(map, {})) {
        if (placed.elevation != elevation)
            continue;
        for (const Object &object : placed.layer->objects) {
            const Property *flags = named(object.properties, names().flags);
            const QString text = flags ? flags->text() : QString();
            auto known = knownFlags.constFind(text);
            if (known == knownFlags.cend())
                known = knownFlags.insert(text, flagsIn(object.properties));
            const ObjectOnHex each{&object, places.placeAt(object.position).hex, wordOf(object.properties, names().pid),
                                   *known};
            if (isPid(each.pid) && each.hex >= 0 && object.visible && !(each.flags & kHiddenFlag))
                found.push_back(each);
        }
    }
    return found;
}

CellSet hexesBlockedBy(std::span<const ObjectOnHex> objects)
{
    const Grid grid = falloutHexGrid();
    CellSet blocked;
    for (const ObjectOnHex &each : objects) {
        if (!each.blocks())
            continue;
        blocked.insert(cellOfHex(each.hex));
        for (const Axial step : grid.directions().first(each.flags & kMultiHexFlag ? 6 : 0)) {
            if (const Cell next = grid.toCell(grid.toAxial(cellOfHex(each.hex)) + step); hexNumbers(next).index >= 0)
                blocked.insert(next);
        }
    }
    return blocked;
}

CellSet blockedHexes(const Map &map, int elevation) { return hexesBlockedBy(objectsOn(map, elevation)); }

CellSet connectedRoof(const Layer &roof, Cell square)
{
    const Grid grid = falloutRoofGrid();
    SquareSet closed = parseSquareSet(textProperty(roof.properties, names().cellFlags[1])).value_or(SquareSet());
    CellSet connected;
    for (std::vector<Cell> open{square}; !open.empty();) {
        const Cell cell = open.back();
        open.pop_back();
        const int number = squareNumbers(cell).index;
        const Gid gid = number < 0 ? 0 : roof.cells.at(cell);
        if (gid == 0 || gid == kEmptyTile + 1 || closed[number])
            continue;
        closed[number] = true;
        connected.insert(cell);
        for (const Axial step : grid.directions())
            open.push_back(grid.toCell(grid.toAxial(cell) + step));
    }
    return connected;
}

ElevationGrids elevationGrids(const Map &map, const View &view)
{
    ElevationGrids grids;
    grids.floor = grids.hexes = grids.roof = placeLayer(map, view, 0);
    grids.hexes.grid = falloutHexGrid().warped(grids.floor.grid.turnAffine());
    grids.hexes.limits = {0, 0, kFalloutHexes, kFalloutHexes};
    grids.roof.shift = grids.roof.offset = kFalloutRoofOffset;
    for (const PlacedLayer &placed : placeLayers(map, view)) {
        if (placed.elevation != view.elevation)
            continue;
        if (placed.grid.hexagon())
            grids.hexes = placed;
        else if (placed.layer->kind == LayerKind::Tiles && placed.layer->className == kRoofClass)
            grids.roof = placed;
        else if (placed.layer->kind == LayerKind::Tiles && !grids.floor.layer)
            grids.floor = placed;
    }
    return grids;
}

CellSet roofAround(const ElevationGrids &grids, WorldPoint point)
{
    if (!grids.roof.layer)
        return {};
    CellSet around = connectedRoof(*grids.roof.layer, grids.roof.pick(point).cell);
    if (const Cell above = squareOfHex(grids.hexes.pick(point).cell); !around.contains(above))
        around.unite(connectedRoof(*grids.roof.layer, above));
    return around;
}

CellSet buildingAround(const Map &map, const View &view, WorldPoint point)
{
    const CellSet roof = roofAround(elevationGrids(map, view), point);
    const Grid floor = map.grid();
    const Grid hexes = falloutHexGrid();
    CellSet building = roof;
    for (const ObjectOnHex &each : objectsOn(map, view.elevation)) {
        if (topByte(each.pid) != ObjectType::Wall && !isDoor(each.object->properties))
            continue;
        const Cell square = floor.pick(hexes.centre(cellOfHex(each.hex))).cell;
        CellSet around;
        around.insert({square.column - 1, square.row - 1, square.column + 2, square.row + 2});
        around.intersect(roof);
        if (!around.empty() && map.contains(square))
            building.insert(square);
    }
    return building;
}

std::vector<ScriptReach> scriptReaches(const Map &map, int elevation)
{
    const HexPlaces places;
    std::vector<ScriptReach> reaches;
    for (const PlacedLayer &placed : placeLayers(map, {.elevation = elevation})) {
        if (!placed.visible)
            continue;
        for (const Object &object : placed.layer->objects) {
            if (const int hex = object.className == names().spatialClass ? places.placeAt(object.position).hex : -1;
                hex >= 0)
                reaches.push_back(
                    {cellOfHex(hex), std::clamp(wordOf(object.properties, names().radius), 0, kFalloutHexes)});
        }
    }
    return reaches;
}

} // namespace lozenge::fallout
