// Samples that show a feature.
#pragma once

#include "core/map/map.h"

namespace lozenge {

/// A side-scroller: backdrops at five rates, two players, and carts that move half as fast again as the ground.
Map makeRailway();
inline constexpr CellRect kRailwayCloseUp{16, 1, 48, 19};

/// A staggered town whose walkers are sorted by depth with its houses.
Map makeCity();
inline constexpr CellRect kCityCloseUp{3, 12, 19, 50};

/// Walls and woods on hexes, which the example rules grow from a plan.
Map makeStronghold();

} // namespace lozenge
