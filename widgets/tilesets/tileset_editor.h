#pragma once

namespace lozenge {

class Editor;
class PropertiesPanel;
class Workspace;

/// Opens a window on the focused tileset, for its tiles' properties, animations and collision shapes. Its edits are
/// steps in the map's history.
void showTilesetEditor(Workspace &workspace, PropertiesPanel &properties);

/// Fills the tab of a tileset that was opened by itself with the same editor.
void showTilesetInTab(Workspace &workspace, Editor &editor, PropertiesPanel &properties);

} // namespace lozenge
