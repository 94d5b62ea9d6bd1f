#pragma once

#include "core/render/raster/surface.h"

namespace lozenge {

/// The text's box, with whatever of the text spills out of it.
WorldRect textExtent(const ObjectText &text, WorldRect box);
/// `toWorld` is from the frame that `box` is in.
void drawObjectText(const Surface &surface, const ObjectText &text, WorldRect box, const Affine &toWorld,
                    double opacity);

} // namespace lozenge
