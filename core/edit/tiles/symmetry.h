// Turns and mirrors: of the lattice, of pictures, and the flag bits that stand for the latter.
#pragma once

#include "core/geometry/grid.h"
#include "core/geometry/grid_kinds.h"
#include "core/map/tile_data.h"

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

/// A lattice offset in pixels.
inline Vec worldOffset(const Grid &grid, Axial offset) { return grid.stepQ() * offset.q + grid.stepR() * offset.r; }

/// What happens to the world when the cell `held` of one grid goes to `at` on another, and its neighbours go round it.
Affine latticeMotion(const Grid &from, Axial held, const Grid &to, Axial at, LatticeMap lattice = {});
/// Whether the two turn and mirror alike, as nearly as hexagons of whole pixels are regular.
bool turnAlike(const Affine &a, const Affine &b);

/// The symmetry of the lattice that comes closest to this turn or mirror of the screen.
LatticeMap closestSymmetry(const Grid &grid, const Affine &picture);
/// Whether art in the shape of a cell still fits it afterwards, to within a pixel and a half.
bool keepsOutline(const Grid &grid, const Affine &picture);

/// What a gid's flags do to its picture.
Affine flagEffect(const GridSpec &spec, Gid gid);
/// The gid with flags that do what its own did, and then `picture`.
Gid withEffect(const GridSpec &spec, Gid gid, const Affine &picture);

} // namespace lozenge
