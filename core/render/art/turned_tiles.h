// What a tile looks like from another side.
#pragma once

#include "core/map/map.h"

namespace lozenge {

/// The tile that the gid's lozenge.facings names for this many steps, or else the gid.
Gid facingOf(const Map &map, Gid gid, int turn);
/// As facingOf(); a tile with no facings gives way to the one in its terrain set that has its marks turned.
Gid turnedTile(const Map &map, Gid gid, int turn, int sides);
std::vector<Axial> footprintOfGid(const Map &map, Gid gid);

} // namespace lozenge
