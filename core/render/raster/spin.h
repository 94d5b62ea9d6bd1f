#pragma once

#include "core/render/raster/surface.h"

#include <QTransform>

namespace lozenge {

/// Replaces all of the clip with an opaque picture. `toTarget` only rotates
/// and moves. Unless it is smooth, each pixel takes the one under its centre.
void spinPicture(const Surface &target, const QImage &picture, const QTransform &toTarget, bool smooth);

} // namespace lozenge
