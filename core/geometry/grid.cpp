// Construction, picking and turning. Walks over the lattice are in grid_walks.cpp.
#include "grid.h"

namespace lozenge {

Grid::Grid()
    : m_centre{0.5, 0.5}, m_stepQ{1, 0}, m_stepR{0, 1}, m_corners{{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}}
{
}

Grid Grid::parallelograms(WorldPoint corner, Vec stepQ, Vec stepR, Addressing addressing, DrawOrder order)
{
    const Vec diagonal = (stepQ + stepR) / 2;
    Grid grid;
    grid.m_origin = corner;
    grid.m_centre = corner + diagonal;
    grid.m_stepQ = stepQ;
    grid.m_stepR = stepR;
    grid.m_corners = {-diagonal, stepQ - diagonal, diagonal, stepR - diagonal};
    grid.m_addressing = addressing;
    grid.m_order = order;
    return grid;
}

Grid Grid::hexagons(WorldPoint centre, Hexagon shape, Addressing addressing, DrawOrder order)
{
    const double half = shape.across / 2;
    const double shoulder = shape.side / 2;
    const double end = shoulder + shape.tip;
    const double pitch = shape.side + shape.tip;
    Grid grid;
    grid.m_origin = grid.m_centre = centre;
    if (shape.pointy) {
        grid.m_stepQ = {shape.across, 0};
        grid.m_stepR = {half, pitch};
        grid.m_corners = {Vec{0, -end}, Vec{half, -shoulder}, Vec{half, shoulder}};
    } else {
        grid.m_stepQ = {pitch, half};
        grid.m_stepR = {0, shape.across};
        grid.m_corners = {Vec{shoulder, -half}, Vec{end, 0}, Vec{shoulder, half}};
    }
    for (std::size_t i = 0; i < 3; ++i)
        grid.m_corners[i + 3] = -grid.m_corners[i];
    grid.m_hexagon = shape;
    grid.m_addressing = addressing;
    grid.m_order = order;
    return grid;
}

LatticePoint Grid::toLattice(WorldPoint point) const
{
    // Dividing last keeps a point on an edge exactly on a whole number.
    const Vec offset = point - m_origin;
    const double area = cross(m_stepQ, m_stepR);
    return {cross(offset, m_stepR) / area, cross(m_stepQ, offset) / area};
}

Pick::BoxTest Grid::testBox(Vec fromCentre) const
{
    const Hexagon shape = m_hexagon.value_or(Hexagon{});
    const double half = shape.across / 2;
    const double pitch = shape.side + shape.tip;
    const double lengthwise = (shape.pointy ? fromCentre.y : fromCentre.x) + (shape.side / 2 + shape.tip);
    const int band = floorToCoordinate(lengthwise / pitch);
    const double depth = lengthwise - band * pitch;
    const double crosswise = (shape.pointy ? fromCentre.x : fromCentre.y) + half * (1 - band);
    const int slot = floorToCoordinate(crosswise / shape.across);
    const double sideways = crosswise - slot * shape.across;

    Pick::BoxTest test;
    test.box = shape.pointy ? Axial{slot, band} : Axial{band, slot};
    test.inside = shape.pointy ? Vec{sideways, depth} : Vec{depth, sideways};
    test.reach = std::abs(sideways - half) * shape.tip;
    test.limit = depth * half;
    // Below a flat-topped hexagon's lower left edge lies its neighbour, which therefore owns that edge.
    const bool neighbourOwnsEdge = !shape.pointy && shape.tip > 0 && sideways >= half;
    test.outside = neighbourOwnsEdge ? test.reach >= test.limit : test.reach > test.limit;
    return test;
}

Pick Grid::pick(WorldPoint point) const
{
    Pick pick;
    pick.fromOrigin = point - m_origin;
    pick.lattice = toLattice(point);
    if (m_hexagon) {
        const Pick::BoxTest test = testBox(m_warp ? m_warp->inverted().linear(pick.fromOrigin) : pick.fromOrigin);
        pick.axial = test.box;
        if (test.outside) {
            const int farHalf = (m_hexagon->pointy ? test.inside.x : test.inside.y) >= m_hexagon->across / 2 ? 1 : 0;
            pick.axial = test.box + (m_hexagon->pointy ? Axial{farHalf, -1} : Axial{-1, farHalf});
        }
        pick.boxTest = test;
    } else {
        pick.axial = {floorToCoordinate(pick.lattice.q), floorToCoordinate(pick.lattice.r)};
    }
    pick.cell = toCell(pick.axial);
    return pick;
}

std::vector<WorldPoint> Grid::outline(Axial cell) const
{
    std::vector<WorldPoint> points;
    points.reserve(corners().size());
    for (const Vec corner : corners())
        points.push_back(centre(cell) + corner);
    return points;
}

WorldRect Grid::cellBox() const
{
    WorldRect box;
    for (const Vec corner : corners())
        box = box.united(WorldRect::of({corner.x, corner.y}));
    return box;
}

WorldRect Grid::bounds(CellRect cells) const
{
    if (cells.empty())
        return {};
    // Staggering can push the cell next to a corner further out than the corner's own.
    const auto ends = [](int from, int to) {
        return std::array{from, std::min(from + 1, to - 1), std::max(from, to - 2), to - 1};
    };
    WorldRect centres;
    for (const int row : ends(cells.top, cells.bottom)) {
        for (const int column : ends(cells.left, cells.right))
            centres = centres.united(WorldRect::of(centre(Cell{column, row})));
    }
    const WorldRect box = cellBox();
    return {centres.left + box.left, centres.top + box.top, centres.right + box.right, centres.bottom + box.bottom};
}

LatticeMap Grid::turn(int steps) const
{
    const LatticeMap step{{0, 1}, {-1, m_hexagon ? 1 : 0}};
    LatticeMap whole;
    for (int i = floorMod(steps, sides()); i > 0; --i)
        whole = step * whole;
    return whole;
}

Grid Grid::turned(int steps) const
{
    Grid grid = *this;
    grid.m_turnSteps = floorMod(m_turnSteps + floorMod(steps, sides()), sides());
    grid.m_addressing.matrix = m_addressing.matrix * turn(steps).inverted();
    return grid;
}

WorldPoint Grid::carry(WorldPoint point, int steps) const
{
    if (steps == 0)
        return point;
    const Axial cell = pick(point).axial;
    return point + (centre(turn(steps)(cell)) - centre(cell));
}

WorldPoint Grid::turnPoint(WorldPoint unturned) const
{
    return m_warp ? (*m_warp)(unturned) : carry(unturned, m_turnSteps);
}

WorldPoint Grid::unturnPoint(WorldPoint turned) const
{
    return m_warp ? m_warp->inverted()(turned) : carry(turned, -m_turnSteps);
}

Affine Grid::turnAffine() const
{
    if (m_warp || m_turnSteps == 0)
        return m_warp.value_or(Affine{});
    const LatticeMap whole = turn(m_turnSteps);
    const Vec pivot = m_centre - WorldPoint{};
    const Affine turnedSteps{centre(whole.qTo) - m_centre, centre(whole.rTo) - m_centre, pivot};
    return turnedSteps * Affine{m_stepQ, m_stepR, pivot}.inverted();
}

Grid Grid::warped(const Affine &warp) const
{
    if (warp == Affine{})
        return *this;
    Grid grid = *this;
    grid.m_origin = warp(m_origin);
    grid.m_centre = warp(m_centre);
    grid.m_stepQ = warp.linear(m_stepQ);
    grid.m_stepR = warp.linear(m_stepR);
    for (Vec &corner : grid.m_corners)
        corner = warp.linear(corner);
    grid.m_warp = warp * m_warp.value_or(Affine{});
    return grid;
}

Grid Grid::translated(Vec by) const
{
    Grid grid = *this;
    grid.m_origin = m_origin + by;
    grid.m_centre = m_centre + by;
    return grid;
}

} // namespace lozenge
