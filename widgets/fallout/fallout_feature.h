#pragma once

namespace lozenge {

class PropertiesPanel;
class Workspace;
struct Map;

void installFallout(Workspace &workspace, PropertiesPanel &properties);
/// Once game folders are named, a new and empty Fallout map has the game's tiles in place of the starter art.
void fitToNamedGame(Map &map);

} // namespace lozenge
