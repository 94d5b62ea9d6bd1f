#pragma once

#include "core/map/map.h"

namespace lozenge::starter {

/// Blocks for a stack with this step: Grass, Heath, Earth, Sand, Rock, Snow, Paving, Planks and Water, and ramps.
/// Each fills its cell's outline and sides exactly, so they join in any order of drawing.
Tileset blocksTileset(const GridSpec &spec, int step);

} // namespace lozenge::starter
