// What a gid's flags do to its picture, which the file format decides, and what that means on the lattice.
#pragma once

#include "core/geometry/grid_kinds.h"
#include "core/map/tile_data.h"

namespace lozenge {

/// Also on a hexagonal map whose sides have no length, although its cells are diamonds.
constexpr bool flagsTurnBySixths(const GridSpec &spec) { return spec.orientation == Orientation::Hexagonal; }

/// Clockwise, on such a map.
constexpr int sixthsOf(Gid gid) { return ((gid & kFlipDiagonal) != 0 ? 1 : 0) + ((gid & kTurn120) != 0 ? 2 : 0); }

/// A lattice offset in pixels.
inline Vec worldOffset(const Grid &grid, Axial offset) { return grid.stepQ() * offset.q + grid.stepR() * offset.r; }

Affine pictureTurn(double degrees);
Affine pictureMirror(bool leftRight, bool topBottom);

/// The symmetry of the lattice that comes closest to this turn or mirror of the screen.
LatticeMap closestSymmetry(const Grid &grid, const Affine &picture);
/// Whether art in the shape of a cell still fits it afterwards, to within a pixel and a half.
bool keepsOutline(const Grid &grid, const Affine &picture);

/// What a gid's flags do to its picture.
Affine flagEffect(const GridSpec &spec, Gid gid);
/// The gid with flags that do what its own did, and then `picture`.
Gid withEffect(const GridSpec &spec, Gid gid, const Affine &picture);

} // namespace lozenge
