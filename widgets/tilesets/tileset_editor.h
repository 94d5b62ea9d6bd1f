#pragma once

namespace lozenge {

class PropertiesPanel;
class Workspace;

/// Opens a window on the focused tileset, for its tiles' properties, animations and collision shapes. Its edits are
/// steps in the map's history.
void showTilesetEditor(Workspace &workspace, PropertiesPanel &properties);

} // namespace lozenge
