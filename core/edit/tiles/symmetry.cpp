#include "core/edit/tiles/symmetry.h"

namespace lozenge {

Reorientation Reorientation::turn(const Grid &grid, int steps)
{
    return {grid.turn(steps), pictureTurn(360.0 * steps / grid.sides()), floorMod(steps, grid.sides())};
}

Reorientation Reorientation::mirror(const Grid &grid, Qt::Orientation orientation)
{
    const Affine picture = pictureMirror(orientation == Qt::Horizontal, orientation == Qt::Vertical);
    return {closestSymmetry(grid, picture), picture, 0};
}

Affine latticeMotion(const Grid &from, Axial held, const Grid &to, Axial at, LatticeMap lattice)
{
    return Affine{worldOffset(to, lattice.qTo), worldOffset(to, lattice.rTo), to.centre(at) - WorldPoint{}}
    * Affine{from.stepQ(), from.stepR(), from.centre(held) - WorldPoint{}}.inverted();
}

bool turnAlike(const Affine &a, const Affine &b)
{
    return length(a.xAxis - b.xAxis) + length(a.yAxis - b.yAxis) < 0.06;
}

} // namespace lozenge
