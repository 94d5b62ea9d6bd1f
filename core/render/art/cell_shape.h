#pragma once

#include "core/geometry/grid.h"

namespace lozenge {

/// What drawing needs to know about the cells of a grid. Points are measured from a cell's centre.
struct CellShape {
    /// Inside it, dot(normal, point) <= distance. Side i is the edge in the grid's direction i.
    struct Side {
        Vec normal;
        double distance = 0;
    };

    explicit CellShape(const Grid &grid);
    /// How far outside the outline the point is; negative inside.
    double distanceOutside(Vec point) const;
    /// The point on the way from the centre through `point` that is just inside the outline, where art that fills
    /// the cell is sure to have a pixel.
    Vec rimTowards(Vec point) const;

    std::vector<Vec> corners;
    std::vector<Side> sides;
    WorldRect box;
    double area = 0;
    double spacing = 0;   ///< The least distance between two lines of cells.
    bool upright = false; ///< The outline is its box.
    /// From (column, row), with fractions, to the world. On a jagged grid it is off by a quarter of a cell.
    Affine fromAddress;
    bool jagged = false;
};

} // namespace lozenge
