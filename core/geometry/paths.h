#pragma once

#include "grid.h"

#include <functional>

namespace lozenge {

struct PathSearch {
    std::vector<Axial> cells; ///< Both ends included; empty when no path was found.
    bool gaveUp = false;      ///< The budget ran out first, so there may be a path all the same.
    std::vector<int> levels;  ///< One for each cell.
};

/// A path that crosses the fewest edges, through cells that are open; of those, one that keeps near the straight line.
/// `from` need not be open. It looks at no more than about `budget` cells.
PathSearch shortestPath(const Grid &grid, Axial from, Axial to, const std::function<bool(Axial)> &isOpen, int budget);

/// Ground to stand on. A cell with a bridge has two.
struct Footing {
    Axial cell;
    int level = 0;

    friend constexpr bool operator==(Footing, Footing) = default;
};
/// The level on which a step to a neighbouring cell ends, or nothing when it cannot be taken. A step that can be taken
/// can also be taken back.
using StepRule = std::function<std::optional<int>(Footing from, Axial to)>;
/// As above, over ground of uneven height.
PathSearch shortestPath(const Grid &grid, Footing from, Footing to, const StepRule &step, int budget);

double lengthAlong(std::span<const WorldPoint> points);
/// The point reached after this many pixels of a line that is not empty. It stops at the ends.
WorldPoint pointAlong(std::span<const WorldPoint> points, double distance);

} // namespace lozenge
