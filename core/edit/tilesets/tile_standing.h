// How a tile stands on the map: the sides that it shows, the cells that it covers, and whether it is in the way.
#pragma once

#include "core/map/map.h"

namespace lozenge {

/// The tile that it shows after each step of a full turn, itself first.
QList<int> facingsOf(const Tileset &tileset, int id, int sides);
/// Each tile in the list gets it, starting from itself, and the first one's footprint, turned. Those that have left the
/// first one's list no longer have facings. A list of one tile takes the facings away.
void setFacings(Map &map, Gid firstGid, const QList<int> &facings);
/// Its facings get the same cells, turned.
void setFootprint(Map &map, Gid firstGid, int id, const std::vector<Axial> &footprint);

/// What lozenge.blocks says, else whether it has collision shapes.
bool blocksWalkers(const Tile *tile);
void setBlocksWalkers(Tile &tile, bool blocks);

} // namespace lozenge
