// Tiles that cover several cells: the property lozenge.footprint.
#pragma once

#include "core/geometry/grid.h"

namespace lozenge {

struct Tile;

/// Cells further than this from the tile's own, along q or r, are left out of a footprint.
inline constexpr int kMaxFootprintReach = 15;

/// The cells that a tile covers, from its own, on the unturned lattice. Its own cell is always the first, and the
/// only one when `tile` is null or has no footprint.
std::vector<Axial> footprintOf(const Tile *tile);

/// From the centre of the tile's own cell to that of its footprint, where its art stands. `grid` may be turned.
Vec footprintCentre(const Grid &grid, std::span<const Axial> footprint);

} // namespace lozenge
