// What is not in cells, when a map is turned, mirrored or converted.
#pragma once

#include "core/edit/tiles/tile_turner.h"

namespace lozenge {

/// `to` still has the objects of `from`. They go where `world` takes them, and shapes keep covering the same cells:
/// one that can no longer be a box or an ellipse becomes a polygon. Art and text stay upright. `turner` may be null.
void carryObjects(const Map &from, Map &to, const Affine &world, TileTurner *turner);
/// Image layers move with their middles.
void carryImages(Map &map, const Affine &world);

} // namespace lozenge
