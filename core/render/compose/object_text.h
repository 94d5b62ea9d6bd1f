#pragma once

#include "core/render/raster/surface.h"

namespace lozenge {

/// Text is cut off at its box. Only that of an object without a size may spill out of the box that it is given.
WorldRect textExtent(const Object &object, WorldRect box);
/// The object's size, grown until all of its text shows.
Vec sizeShowingText(const Object &object);
/// `toWorld` is from the frame that `box` is in.
void drawObjectText(const Surface &surface, const Object &object, WorldRect box, const Affine &toWorld, double opacity);

} // namespace lozenge
