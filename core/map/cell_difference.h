#pragma once

#include "core/map/cell_set.h"
#include "core/map/tile_data.h"

namespace lozenge {

/// Takes time in proportion to the chunks that the two do not share.
CellSet differingCells(const TileData &a, const TileData &b);

} // namespace lozenge
