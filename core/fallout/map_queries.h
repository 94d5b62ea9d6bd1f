// What the game would make of a Fallout map.
#pragma once

#include "core/map/cell_set.h"
#include "core/map/view.h"

namespace lozenge::fallout {

/// The hexes that nobody can enter, as cells of falloutHexGrid(). Doors count as shut.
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

/// The hexes within `radius` of `middle` set off a spatial script.
struct ScriptReach {
    Cell middle;
    int radius = 0;
};
std::vector<ScriptReach> scriptReaches(const Map &map, int elevation);

} // namespace lozenge::fallout
