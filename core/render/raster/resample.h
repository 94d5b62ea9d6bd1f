// Drawing pixels at another size or angle.
#pragma once

#include "core/render/raster/surface.h"

namespace lozenge {

struct Repeat {
    bool x = false;
    bool y = false;
};

/// Each pixel takes the source pixel under its centre, so art that joins in the world joins at every scale.
void drawStretched(const Surface &surface, Pixels source, WorldRect box, Blending ink, Repeat repeat = {});
/// Likewise, under any map from the source's pixels to the world.
void drawWarped(const Surface &surface, Pixels source, const Affine &toWorld, Blending ink);
/// Replaces all of the clip, by bilinear sampling. The source's edges continue outside the box.
void fillSmoothly(const Surface &surface, Pixels source, WorldRect box);
/// Replaces all of the clip with means of two by two pixels. The source is twice its size, or one pixel less.
void fillHalved(const Surface &surface, Pixels source);

} // namespace lozenge
