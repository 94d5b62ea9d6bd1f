#include "core/map/turn_flags.h"

#include "core/geometry/camera.h"

namespace lozenge {

Affine pictureTurn(double degrees) { return {rotated({1, 0}, degrees), rotated({0, 1}, degrees), {}}; }

Affine pictureMirror(bool leftRight, bool topBottom)
{
    return {{leftRight ? -1.0 : 1.0, 0}, {0, topBottom ? -1.0 : 1.0}, {}};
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
