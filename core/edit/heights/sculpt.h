// Shaping a stack's ground. What fails says why, and leaves the map as it was.
#pragma once

#include "core/map/cell_set.h"
#include "core/map/stack.h"

class QImage;

namespace lozenge {

/// The level that a cell's column is to have, given the one that it has, which is -1 for an empty column.
using LevelRule = std::function<int(Cell cell, int level)>;

/// Moves the tops of these columns. The ground under a building moves as one. `from` is as in Heights::surface(), and
/// `land`, if not 0, is the block for empty columns.
Result<> sculptColumns(Map &map, int stackId, const CellSet &cells, const LevelRule &rule, int from = kMaxLevels,
                       Gid land = 0);
/// The mean level of each column and its neighbours. It refers to the heights.
LevelRule smoothing(const Heights &heights, const Grid &grid, int from = kMaxLevels);

/// Puts one block there or, with gid 0, takes it away. What stood there goes to the new ground.
Result<> setBlock(Map &map, int stackId, Cell cell, int level, Gid gid);
/// Puts a ramp on the column at this level, up to a neighbour that is one higher. On a ramp, it turns to the next one.
Result<> placeRamp(Map &map, int stackId, Cell cell, int level);

/// The cells that water on this level reaches from `start`: those with ground below it and no land on it. Empty when
/// there are more than `budget`.
std::optional<CellSet> basinAt(const Map &map, const Heights &heights, Cell start, int level,
                               std::int64_t budget = INT64_MAX);
/// Fills these columns with water, from their ground up to the level. `water`, if not 0, is its block.
Result<> fillWater(Map &map, int stackId, const CellSet &basin, int level, Gid water = 0);
/// Takes the water of this level, and any above it, out of these columns.
void drainWater(Map &map, int stackId, const CellSet &basin, int level);

inline constexpr int kUsualImportedLevels = 12;
/// Black is level 0, and white the last of `levels`. The image is stretched over the map's columns and rows; on an
/// infinite map each pixel is a cell.
Result<> importHeights(Map &map, int stackId, const QImage &image, int levels);

} // namespace lozenge
