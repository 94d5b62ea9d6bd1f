#pragma once

#include "core/render/raster/surface.h"

namespace lozenge {

/// paintRow() for any mode, by the formulas of the W3C's "Compositing and Blending".
void blendRow(QRgb *target, const QRgb *source, int count, Blending ink);

} // namespace lozenge
