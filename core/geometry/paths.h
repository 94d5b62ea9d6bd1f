#pragma once

#include "grid.h"

#include <functional>

namespace lozenge {

struct PathSearch {
    std::vector<Axial> cells; ///< Both ends included; empty when no path was found.
    bool gaveUp = false;      ///< The budget ran out first, so there may be a path all the same.
};

/// A path that crosses the fewest edges, through cells that are open; of those, one that keeps near the straight line.
/// `from` need not be open. It looks at no more than about `budget` cells.
PathSearch shortestPath(const Grid &grid, Axial from, Axial to, const std::function<bool(Axial)> &isOpen, int budget);

double lengthAlong(std::span<const WorldPoint> points);
/// The point reached after this many pixels of a line that is not empty. It stops at the ends.
WorldPoint pointAlong(std::span<const WorldPoint> points, double distance);

} // namespace lozenge
