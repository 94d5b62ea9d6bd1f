#pragma once

#include "core/edit/tiles/tile_block.h"

namespace lozenge {

class Workspace;

/// Puts it on the system's clipboard. It becomes text only when another program asks for it.
void copyToClipboard(TileBlock block);
/// May have to ask another program, so call it when the clipboard changes.
bool clipboardHasBlock();
/// Calls `use` with what this or another editor copied, or tells the user why it cannot be read.
void readClipboard(Workspace &workspace, const std::function<void(const TileBlock &)> &use);

/// The selected objects or, when the tool or the selection is for cells, those cells with their objects.
std::optional<TileBlock> selectionAsBlock(Workspace &workspace, bool allLayers, bool toChange);
/// When both cells and objects are selected, the tool says which is meant.
bool actsOnObjects(const Workspace &workspace);

} // namespace lozenge
