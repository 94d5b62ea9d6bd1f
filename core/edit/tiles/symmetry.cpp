#include "core/edit/tiles/symmetry.h"

#include "core/geometry/camera.h"
#include "core/map/turn_flags.h"

namespace lozenge {
namespace {

Affine pictureTurn(double degrees) { return {rotated({1, 0}, degrees), rotated({0, 1}, degrees), {}}; }

Affine pictureMirror(bool leftRight, bool topBottom)
{
    return {{leftRight ? -1.0 : 1.0, 0}, {0, topBottom ? -1.0 : 1.0}, {}};
}

} // namespace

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

LatticeMap closestSymmetry(const Grid &grid, const Affine &picture)
{
    const bool mirrors = cross(picture.xAxis, picture.yAxis) < 0;
    LatticeMap best;
    double bestLikeness = -grid.sides();
    for (int steps = 0; steps < grid.sides(); ++steps) {
        const LatticeMap candidate = grid.turn(steps) * (mirrors ? LatticeMap{{0, 1}, {1, 0}} : LatticeMap{});
        double likeness = 0;
        for (const Axial way : grid.directions()) {
            const Vec wanted = picture.linear(worldOffset(grid, way));
            const Vec got = worldOffset(grid, candidate(way));
            likeness += dot(wanted, got) / (length(wanted) * length(got));
        }
        if (likeness > bestLikeness) {
            bestLikeness = likeness;
            best = candidate;
        }
    }
    return best;
}

bool keepsOutline(const Grid &grid, const Affine &picture)
{
    return std::ranges::all_of(grid.corners(), [&](Vec corner) {
        return std::ranges::any_of(grid.corners(),
                                   [&](Vec other) { return length(picture.linear(corner) - other) < 1.5; });
    });
}

Affine flagEffect(const GridSpec &spec, Gid gid)
{
    const Affine mirror = pictureMirror(gid & kFlipHorizontal, gid & kFlipVertical);
    if (flagsTurnBySixths(spec))
        return pictureTurn(60 * sixthsOf(gid)) * mirror;
    return gid & kFlipDiagonal ? mirror * Affine{{0, 1}, {1, 0}, {}} : mirror;
}

Gid withEffect(const GridSpec &spec, Gid gid, const Affine &picture)
{
    const Affine wanted = picture * flagEffect(spec, gid);
    // Off hexagons the fourth bit means nothing, and is kept. On them, a half turn is written as both mirrors.
    const Gid kept = flagsTurnBySixths(spec) ? withoutFlags(gid) : gid & (kTurn120 | ~kGidFlags);
    for (const Gid turns : {Gid{0}, kFlipDiagonal, kTurn120}) {
        for (const Gid mirrors : {Gid{0}, kFlipHorizontal, kFlipVertical, kFlipHorizontal | kFlipVertical}) {
            const Affine effect = flagEffect(spec, turns | mirrors);
            if (length(effect.xAxis - wanted.xAxis) + length(effect.yAxis - wanted.yAxis) < 0.01)
                return kept | turns | mirrors;
        }
    }
    return gid;
}

} // namespace lozenge
