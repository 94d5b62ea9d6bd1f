// Samples made of blocks.
#pragma once

#include "core/map/map.h"

namespace lozenge {

/// A diamond tactics map: a river gorge with a waterfall, and a bridge that walkers cross and pass under.
Map makeGorge();
/// Flat hexes that rise from the sea to snow.
Map makeHighland();

/// Leaves a new map that has hills with one mound, to show what its blocks look like. Returns the box around it.
WorldRect paintHillVignette(Map &map);

} // namespace lozenge
