// The menu commands of the tile tools.
#pragma once

namespace lozenge {

class SelectTool;
class TileSettings;
class Workspace;

/// Flipping, turning, random mode, brush size and stamp slots.
void addStampActions(TileSettings &settings);
/// Cut, copy, paste, delete and select, for cells and for objects.
void addClipboardActions(TileSettings &settings);
/// Resize, shift, crop, convert, turn and mirror.
void addReshapeActions(Workspace &workspace);

bool usesObjectTool(const Workspace &workspace);
/// Null when the current tool does not select cells.
SelectTool *currentSelectTool(const Workspace &workspace);

} // namespace lozenge
