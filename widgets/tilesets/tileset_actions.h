#pragma once

namespace lozenge {

class PropertiesPanel;
class Workspace;

/// Importing art, the Tilesets menu, the tileset editor, image layers, and watching the files of all these.
void installTilesets(Workspace &workspace, PropertiesPanel &properties);

} // namespace lozenge
