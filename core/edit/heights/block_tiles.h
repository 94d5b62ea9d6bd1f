// What a map's tilesets say about blocks.
#pragma once

#include "core/map/stack.h"

namespace lozenge {

/// Whether the tile names a side tile, or the stack already has it as a block.
bool isBlockTile(const Map &map, const Heights &heights, Gid gid);
/// The tile that fills the column under this one: its lozenge.side, else `under` if that is not 0, else itself.
Gid sideTileOf(const Map &map, Gid gid, Gid under = 0);
bool isWaterTile(const Map &map, Gid gid);
/// The step on the unturned lattice in which a ramp rises. Empty for other tiles.
std::optional<Axial> rampRise(const Map &map, Gid gid);

/// These three take the map's own blocks, and add the starter blocks when it has no such tile.
Gid ensureLandTile(Map &map, int step);
Gid ensureWaterTile(Map &map, int step);
/// Of the same ground as `like`, if there is one.
Gid ensureRampTile(Map &map, int step, Axial rise, Gid like);

} // namespace lozenge
