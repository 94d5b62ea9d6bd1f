// What stands in for art that could not be read.
#pragma once

#include "core/map/picture.h"
#include "core/render/art/cell_shape.h"

namespace lozenge {

/// The cell's outline, hatched. It is meant to be stretched over the shape's box.
Picture cellPlaceholder(const CellShape &shape);
Picture boxPlaceholder();

} // namespace lozenge
