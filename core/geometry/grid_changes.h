// What becomes of a grid's description when its map is cut or converted.
#pragma once

#include "grid_kinds.h"

namespace lozenge {

/// The grid on which the picture stays the same when `first` becomes cell (0, 0). Only the stagger index can differ.
GridSpec respecFrom(GridSpec spec, Cell first);

enum class DiamondLayout : std::uint8_t { None, Diamond, Staggered };

/// How a grid of diamonds is addressed; None for any other.
DiamondLayout diamondLayout(const GridSpec &spec);
/// The same diamonds in the other layout. Empty when there is none: staggered cells have even sizes.
std::optional<GridSpec> otherDiamondLayout(GridSpec spec);

} // namespace lozenge
