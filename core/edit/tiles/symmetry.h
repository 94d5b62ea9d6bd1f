// The turns and mirrors that an edit makes.
#pragma once

#include "core/map/turn_flags.h"

#include <Qt>

namespace lozenge {

/// One turn or mirror of a grid, which may be a turned one.
struct Reorientation {
    LatticeMap lattice;
    Affine picture; ///< What it does to art.
    int steps = 0;  ///< Clockwise; 0 for a mirror.

    static Reorientation turn(const Grid &grid, int steps);
    /// Horizontal exchanges left and right.
    static Reorientation mirror(const Grid &grid, Qt::Orientation orientation);
    /// A turn or, when `steps` is 0, a mirror.
    static Reorientation of(const Grid &grid, int steps, Qt::Orientation orientation)
    {
        return steps != 0 ? turn(grid, steps) : mirror(grid, orientation);
    }
};

/// What happens to the world when the cell `held` of one grid goes to `at` on another, and its neighbours go round it.
Affine latticeMotion(const Grid &from, Axial held, const Grid &to, Axial at, LatticeMap lattice = {});
/// Whether the two turn and mirror alike, as nearly as hexagons of whole pixels are regular.
bool turnAlike(const Affine &a, const Affine &b);

} // namespace lozenge
