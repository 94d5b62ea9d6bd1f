// Commands on the selected cells. Each is one undo step, and tells the user when it cannot be done.
#pragma once

#include "core/edit/tiles/tile_block.h"

namespace lozenge {

/// Every cell of the map or, when it is infinite, the rectangle in use.
void selectAllCells(ToolContext &context);
void invertCellSelection(ToolContext &context);
/// Cells and objects.
void selectNothing(Document &document);

/// Whether the current layer has the map's grid, on which cells are selected. If not, tells the user and offers the
/// fix.
bool requireTileGrid(ToolContext &context);
/// These cells on the working layers, with their objects. With `toChange`, locked layers are left out.
TileBlock workingBlock(const ToolContext &context, CellSet cells, bool allLayers, bool toChange);
/// What floats, else the block of the selected cells.
std::optional<TileBlock> selectedBlock(ToolContext &context, bool allLayers, bool toChange);
/// `text` names the undo step.
void deleteSelectedCells(ToolContext &context, bool allLayers, const QString &text);

} // namespace lozenge
