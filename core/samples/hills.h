// Samples made of blocks.
#pragma once

#include "core/map/map.h"

namespace lozenge {

/// A diamond tactics map: a river gorge with a waterfall, and a bridge that walkers cross and pass under.
Map makeGorge();
/// Flat hexes that rise from the sea to snow.
Map makeHighland();

} // namespace lozenge
