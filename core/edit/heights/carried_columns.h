// Moving, copying and deleting on a stack.
#pragma once

#include "core/edit/heights/flat_stack.h"
#include "core/edit/tiles/tile_block.h"

namespace lozenge {

/// Takes in these cells and any building that touches them.
FlatOptions flatAround(CellRect cells);

/// For a block of a stack's layers. From level ground with something on it, it is left with only those things, as a
/// FlatStack has them. Otherwise it stays whole columns.
TileBlock withoutLevelGround(TileBlock block, int stackId);
/// What stands on its columns or, where nothing does, their top blocks.
TileBlock surfaceOfBlock(TileBlock block, int stackId);
bool holdsColumns(const TileBlock &block);

/// Takes the block's tiles out of these cells of the map that it came from. Columns sink to the ground around them.
/// `stackId` is 0 when the current layer is no stack.
void vacate(Map &map, int stackId, const TileBlock &block, const CellSet &cells);
/// Empties the columns on which the block lands, and gives the layers for placeBlock().
Result<std::vector<int>> makeRoomForColumns(Map &map, int stackId, const TileBlock &block, Cell at);
/// Puts the objects in these cells on the ground that is there now, and drops the levels that are empty.
void settleOnColumns(Map &map, int stackId, const CellSet &cells);

} // namespace lozenge
