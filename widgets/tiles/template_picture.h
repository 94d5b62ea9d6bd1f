#pragma once

#include "core/edit/terrain/terrain_edits.h"
#include "core/geometry/grid.h"

class QAction;
class QMenu;

namespace lozenge {

/// An item that shows the template's tiles as they lie on a sheet, each in the shape of the grid's cells.
QAction *addTemplateItem(QMenu &menu, const TerrainTemplate &pattern, const Grid &grid);

} // namespace lozenge
