// Neighbours, distances, lines, rings and draw order, all on the lattice.
#include "grid.h"

#include <cstdlib>
#include <limits>

namespace lozenge {
namespace {

constexpr std::array<Axial, 4> kFourWays{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
constexpr std::array<Axial, 6> kSixWays{{{1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}}};

std::array<WorldPoint, 4> cornersOf(WorldRect area)
{
    return {{{area.left, area.top}, {area.right, area.top}, {area.right, area.bottom}, {area.left, area.bottom}}};
}

struct Interval {
    double low = -kMaxCoordinate;
    double high = kMaxCoordinate;

    /// Keeps the n for which start + n * step lies in [from, to].
    void keep(double start, double step, double from, double to)
    {
        if (step == 0) {
            if (start < from || start > to)
                high = low - 1;
            return;
        }
        const double a = (from - start) / step;
        const double b = (to - start) / step;
        low = std::max(low, std::min(a, b));
        high = std::min(high, std::max(a, b));
    }
};

} // namespace

std::span<const Axial> Grid::directions() const
{
    return m_hexagon ? std::span<const Axial>(kSixWays) : std::span<const Axial>(kFourWays);
}

int Grid::distance(Axial from, Axial to) const
{
    const auto [q, r] = to - from;
    return m_hexagon ? std::max({std::abs(q), std::abs(r), std::abs(q + r)}) : std::abs(q) + std::abs(r);
}

std::vector<Axial> Grid::line(Axial from, Axial to) const
{
    const Axial way = to - from;
    const int steps = m_hexagon ? distance(from, to) : std::max(std::abs(way.q), std::abs(way.r));
    // Only the lattice matters here, so any well-shaped cell will do to round on.
    const Grid rounder = m_hexagon ? hexagons({}, {true, 6, 4, 2}, {}, {}) : Grid().translated({-0.5, -0.5});
    const Vec whole = rounder.centre(way) - rounder.centre(Axial{});
    std::vector<Axial> cells{from};
    for (int i = 1; i <= steps; ++i)
        cells.push_back(from + rounder.pick(WorldPoint{} + whole * i / steps).axial);
    return cells;
}

std::vector<Axial> Grid::ring(Axial middle, int radius) const
{
    if (radius <= 0)
        return {middle};
    const std::span<const Axial> ways = directions();
    std::vector<Axial> cells;
    for (std::size_t side = 0; side < ways.size(); ++side) {
        const Axial along = ways[(side + 1) % ways.size()] - ways[side];
        for (int i = 0; i < radius; ++i)
            cells.push_back(middle + ways[side] * radius + along * i);
    }
    return cells;
}

std::vector<CellRun> Grid::runs(WorldRect centres) const
{
    std::vector<CellRun> found;
    if (centres.empty())
        return found;
    const Vec nextLine = centre(m_order.nextLine) - m_centre;
    const Vec along = centre(m_order.along) - m_centre;
    double firstLine = std::numeric_limits<double>::max();
    double lastLine = -firstLine;
    for (const WorldPoint corner : cornersOf(centres)) {
        const double position = cross(corner - m_centre, along) / cross(nextLine, along);
        firstLine = std::min(firstLine, position);
        lastLine = std::max(lastLine, position);
    }
    for (int m = -floorToCoordinate(-firstLine), end = floorToCoordinate(lastLine); m <= end; ++m) {
        const WorldPoint start = m_centre + nextLine * m;
        Interval span;
        span.keep(start.x, along.x, centres.left, centres.right);
        span.keep(start.y, along.y, centres.top, centres.bottom);
        const int first = -floorToCoordinate(-span.low);
        const int last = floorToCoordinate(span.high);
        if (span.low <= span.high && first <= last)
            found.push_back({m_order.nextLine * m + m_order.along * first, last - first + 1});
    }
    return found;
}

CellRect Grid::visibleRange(WorldRect area) const
{
    if (area.empty())
        return {};
    CellRect range;
    for (const WorldPoint corner : cornersOf(area))
        range = range.united(CellRect::of(pick(corner).cell));
    // Between two corners, interlocking cells can reach one address further; staggering adds another.
    const int margin = m_hexagon || m_addressing.shifted != Addressing::Shifted::None ? 2 : 0;
    return {range.left - margin, range.top - margin, range.right + margin, range.bottom + margin};
}

std::int64_t Grid::drawKey(Axial cell) const
{
    const auto key = [](int major, int minor) { return std::int64_t{major} * (std::int64_t{1} << 32) + minor; };
    if (m_warp) {
        const WorldPoint point = centre(cell);
        return key(floorToCoordinate(point.y), floorToCoordinate(point.x));
    }
    if (m_order.byAddress)
        return key(toCell(cell).row, toCell(cell).column);
    const auto [major, minor] = LatticeMap{m_order.nextLine, m_order.along}.inverted()(cell);
    return key(major, minor);
}

} // namespace lozenge
