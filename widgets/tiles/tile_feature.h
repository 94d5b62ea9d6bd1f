#pragma once

namespace lozenge {

class Workspace;

/// The tile tools, the Tiles and Terrain panels, the clipboard, and the commands that reshape the map.
void installTiles(Workspace &workspace);

} // namespace lozenge
