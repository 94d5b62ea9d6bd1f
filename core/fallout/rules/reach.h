// Where the player and the screen can get to. All sets are of cells of falloutHexGrid().
#pragma once

#include "core/fallout/layout.h"
#include "core/map/cell_set.h"

#include <array>

namespace lozenge::fallout {

/// The part of a 640 by 480 screen that shows the map.
inline constexpr Vec kGameView{640, 380};

struct Reach {
    /// From the start, and on by stairs, ladders and elevators. Doors open, locked ones too, critters step aside, and
    /// an exit grid ends the walk. Scripts are not run.
    std::array<CellSet, kElevations> walked;
    /// The hexes on which the player comes to each elevation.
    std::array<std::vector<Cell>, kElevations> arrivals;

    /// Whether the player can stand on this hex or, for what is used and not walked on, beside it.
    bool reaches(int elevation, Cell hex, bool beside) const;
};
Reach playerReach(const Map &map);

/// The hexes on which the screen's centre can be, once it has been on one of `from`.
CellSet scrollReach(const Map &map, int elevation, std::span<const Cell> from);
/// The outlines, in the unturned world, of all that the screen shows from these centres.
std::vector<std::vector<WorldPoint>> seenFrom(const CellSet &centres);
/// The scroll blockers that keep the screen's centre within these hexes. Scrolling skips hexes, so a rim is not enough.
CellSet scrollFence(const CellSet &inside);

} // namespace lozenge::fallout
