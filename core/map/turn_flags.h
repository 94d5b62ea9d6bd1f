// What a gid's two turning flags mean, which the file format decides and not the lattice.
#pragma once

#include "core/geometry/grid_kinds.h"
#include "core/map/tile_data.h"

namespace lozenge {

/// Also on a hexagonal map whose sides have no length, although its cells are diamonds.
constexpr bool flagsTurnBySixths(const GridSpec &spec) { return spec.orientation == Orientation::Hexagonal; }

/// Clockwise, on such a map.
constexpr int sixthsOf(Gid gid) { return ((gid & kFlipDiagonal) != 0 ? 1 : 0) + ((gid & kTurn120) != 0 ? 2 : 0); }

} // namespace lozenge
