#pragma once

#include "core/edit/terrain/terrain_edits.h"
#include "core/geometry/grid.h"

#include <QPixmap>

namespace lozenge {

/// The template's tiles as they lie on a sheet, each in the shape of the grid's cells with its terrain filled in.
QPixmap templatePicture(const TerrainTemplate &pattern, const Grid &grid, QSize size, double pixelRatio);

} // namespace lozenge
