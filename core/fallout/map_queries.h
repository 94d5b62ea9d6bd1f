// What the game would make of a Fallout map.
#pragma once

#include "core/fallout/records.h"
#include "core/map/cell_set.h"
#include "core/map/view.h"

namespace lozenge::fallout {

/// An object that the game would put on a hex.
struct ObjectOnHex {
    const Object *object = nullptr;
    int hex = 0;
    Word pid = 0;
    Word flags = 0;

    bool blocks() const;
};
/// Of its object layers. What is made from them holds for as long as they are shared.
std::vector<ObjectList> objectListsOn(const Map &map, int elevation);
/// Without spatial scripts and hidden objects. They point into the map.
std::vector<ObjectOnHex> objectsOn(const Map &map, int elevation);
/// The hexes that these objects take up, as cells of falloutHexGrid().
CellSet hexesBlockedBy(std::span<const ObjectOnHex> objects);
/// The hexes that nobody can enter. Doors count as shut.
CellSet blockedHexes(const Map &map, int elevation);

/// The roof squares that the game hides for someone under `square`: all that are joined to it by their edges.
CellSet connectedRoof(const Layer &roof, Cell square);

/// The grids of one elevation as a view shows them. One whose layer is missing is where it would be, and its
/// `layer` is null.
struct ElevationGrids {
    PlacedLayer floor;
    PlacedLayer hexes;
    PlacedLayer roof;
};
ElevationGrids elevationGrids(const Map &map, const View &view);

/// The roof that is seen at this point of the view, and the one that the game hides for someone standing there.
CellSet roofAround(const ElevationGrids &grids, WorldPoint point);

/// The squares of that roof, and those around it on which walls and doors stand.
CellSet buildingAround(const Map &map, const View &view, WorldPoint point);

/// The hexes within `radius` of `middle` set off a spatial script.
struct ScriptReach {
    Cell middle;
    int radius = 0;
};
std::vector<ScriptReach> scriptReaches(const Map &map, int elevation);

} // namespace lozenge::fallout
