#include "blocks.h"

#include <limits>

namespace lozenge {
namespace {

/// Positive for an edge that faces the viewer, negative for one that faces away, and 0 for an upright one.
double towardsViewer(const Grid &grid, int edge)
{
    const double across = grid.corners()[edge].x - grid.corners()[(edge + 1) % grid.sides()].x;
    return cross(grid.stepQ(), grid.stepR()) < 0 ? -across : across;
}

EdgeLine lineOfEdge(const Grid &grid, int edge)
{
    const Vec from = grid.corners()[edge];
    const Vec way = grid.corners()[(edge + 1) % grid.sides()] - from;
    return {way.y / way.x, from.y - from.x * way.y / way.x};
}

/// Just past where a line that runs up the screen from `point` leaves the cell.
WorldPoint beyondBackEdge(const Grid &grid, Axial cell, WorldPoint point)
{
    const WorldPoint centre = grid.centre(cell);
    double edgeY = std::numeric_limits<double>::lowest();
    for (int edge = 0; edge < grid.sides(); ++edge) {
        if (towardsViewer(grid, edge) < 0) {
            const auto [slope, rise] = lineOfEdge(grid, edge);
            edgeY = std::max(edgeY, centre.y + slope * (point.x - centre.x) + rise);
        }
    }
    return {point.x, std::min(edgeY, point.y) - 1e-9 - (std::abs(point.x) + std::abs(point.y)) * 1e-15};
}

} // namespace

// What is seen at a point is, at height z, over the ground z pixels further down the screen. The higher is the nearer,
// so the ray is followed from the top level down: at each level one top, then the sides of the cells that it passes.
Pick pickBlock(const Grid &grid, const Blocks &blocks, WorldPoint point, std::vector<Pick> *ray)
{
    const auto meets = [&](Pick &pick, int level, Face face) {
        pick.level = level;
        pick.face = face;
        if (ray)
            ray->push_back(pick);
        return blocks.has(pick.cell, level);
    };
    if (blocks.levels == 0)
        return grid.pick(point);
    const LatticePoint lattice = grid.toLattice(point);
    const bool inRange = std::abs(lattice.q) + std::abs(lattice.r) < kMaxCoordinate;
    for (int level = inRange ? blocks.levels - 1 : -1; level >= 0; --level) {
        // A point on an edge counts as a hair below it and to the right, so it cannot slip between two corners.
        WorldPoint ground{point.x + 1e-8, point.y + level * blocks.step + 1e-6};
        const double foot = ground.y - blocks.step;
        Pick pick = grid.pick(ground);
        if (meets(pick, level, Face::Top))
            return pick;
        while ((ground = beyondBackEdge(grid, pick.axial, ground)).y > foot) {
            pick = grid.pick(ground);
            if (meets(pick, level, Face::Side))
                return pick;
        }
    }
    return grid.pick(point);
}

std::vector<int> frontEdges(const Grid &grid)
{
    std::vector<int> edges;
    for (int edge = 0; edge < grid.sides(); ++edge) {
        if (towardsViewer(grid, edge) > 0)
            edges.push_back(edge);
    }
    return edges;
}

int frontEdgeAt(const Grid &grid, double x)
{
    return std::ranges::min(frontEdges(grid), {}, [&](int edge) {
        const auto [slope, rise] = lineOfEdge(grid, edge);
        return slope * x + rise;
    });
}

std::vector<WorldPoint> faceOutline(const Grid &grid, double step, const Pick &pick)
{
    std::vector<WorldPoint> top = grid.outline(pick.axial);
    for (WorldPoint &corner : top)
        corner.y -= std::max(pick.level, 0) * step;
    if (pick.face != Face::Side)
        return top;
    const int edge = frontEdgeAt(grid, grid.origin().x + pick.fromOrigin.x - grid.centre(pick.axial).x);
    const WorldPoint from = top[edge];
    const WorldPoint to = top[(edge + 1) % grid.sides()];
    return {from, to, to + Vec{0, step}, from + Vec{0, step}};
}

std::vector<EdgeLine> backEdgeLines(const Grid &grid)
{
    std::vector<EdgeLine> lines;
    for (int edge = 0; edge < grid.sides(); ++edge) {
        if (towardsViewer(grid, edge) < 0)
            lines.push_back(lineOfEdge(grid, edge));
    }
    return lines;
}

} // namespace lozenge
