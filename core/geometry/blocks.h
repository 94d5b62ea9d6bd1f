// Ground of uneven height: blocks on levels, and which face of which block is seen at a point.
#pragma once

#include "grid.h"

#include <functional>

namespace lozenge {

/// The top of a block on level k is its cell's outline, k * step pixels further up. Its sides reach one step down.
struct Blocks {
    double step = 0;
    int levels = 0; ///< Blocks may be on levels 0 to levels - 1.
    std::function<bool(Cell cell, int level)> has;
};

/// The frontmost face that holds the point. The pick's lattice position is where that face is met, on the level
/// ground below it. On a miss `level` is -1, and the cell is the one on level 0. `ray` gets every place that was
/// tried, front first.
Pick pickBlock(const Grid &grid, const Blocks &blocks, WorldPoint point, std::vector<Pick> *ray = nullptr);

/// The edges, as indices into Grid::directions(), whose sides face the viewer.
std::vector<int> frontEdges(const Grid &grid);
/// The front edge straight below a point that is this far right of the cell's centre.
int frontEdgeAt(const Grid &grid, double x);
/// The polygon of the face that was picked. On a miss, or on level ground, the cell's outline.
std::vector<WorldPoint> faceOutline(const Grid &grid, double step, const Pick &pick);

/// An edge as the line y = slope * x + rise, from the cell's centre.
struct EdgeLine {
    double slope = 0;
    double rise = 0;
};
/// The edges that face away. Straight above a point, the outline is at the greatest y of these.
std::vector<EdgeLine> backEdgeLines(const Grid &grid);

} // namespace lozenge
