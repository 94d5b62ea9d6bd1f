#include "core/map/terrain_layout.h"

#include "core/map/conventions.h"
#include "core/map/turn_flags.h"

namespace lozenge {
namespace {

/// Across each edge of the set's cell, on the grid's own lattice.
std::vector<Axial> terrainWays(const Grid &grid, int sides)
{
    std::vector<Axial> ways(grid.directions().begin(), grid.directions().end());
    if (sides < grid.sides()) {
        const Axial downRight = grid.hexagon()->pointy ? Axial{0, 1} : Axial{1, 0};
        ways = {{1, -1}, downRight, {-1, 1}, downRight * -1};
    }
    std::ranges::transform(ways, ways.begin(), grid.turn(grid.turnSteps()));
    return ways;
}

} // namespace

bool isSixSided(const TerrainSet &set) { return intProperty(set.properties, kSidesProperty) == 6; }

TerrainLayout::TerrainLayout(const Grid &grid, const TerrainSet &set)
{
    const int sides = isSixSided(set) ? 6 : 4;
    if (sides > grid.sides())
        return;
    m_mixed = set.type == TerrainSetType::Mixed && sides == 4;
    const std::vector<Axial> ways = terrainWays(grid, sides);
    const auto cornerIndex = [&](int side) { return sides == 6 ? side : (2 * side + 7) % 8; };
    const auto edgeIndex = [&](int side) { return sides == 6 ? side : 2 * side; };
    for (int side = 0; side < sides; ++side) {
        const Axial toward = ways[(side + sides - 1) % sides] + ways[side];
        m_corners.push_back(sides == grid.sides() ? grid.corners()[(side + grid.turnSteps()) % sides]
                                                  : worldOffset(grid, toward) / 2);
        if (set.type != TerrainSetType::Edge) {
            Site site{cornerIndex(side), side, true, toward, m_corners.back(), {}};
            Axial at;
            for (int corner = side; site.shares.empty() || at != Axial{}; corner = (corner + sides / 2 + 1) % sides) {
                site.shares.push_back({at, cornerIndex(corner)});
                at = at + ways[corner];
            }
            m_sites.push_back(std::move(site));
        }
        if (set.type == TerrainSetType::Edge || m_mixed) {
            const std::vector<Share> shares{{{}, edgeIndex(side)}, {ways[side], edgeIndex((side + sides / 2) % sides)}};
            m_sites.push_back({edgeIndex(side), side, false, ways[side], worldOffset(grid, ways[side]) / 2, shares});
        }
    }
}

std::vector<Axial> TerrainLayout::neighbours() const
{
    std::vector<Axial> found;
    for (const Site &site : m_sites) {
        for (const Share &share : site.shares) {
            if (share.at != Axial{} && std::ranges::find(found, share.at) == found.end())
                found.push_back(share.at);
        }
    }
    return found;
}

const TerrainLayout::Site &TerrainLayout::nearest(Vec offset) const
{
    // By how far the point is outside each patch, since plain distances mislead on squashed cells.
    return *std::ranges::min_element(m_sites, {}, [&](const Site &site) {
        const std::vector<Vec> points = patch(site);
        double outside = 0;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec edge = points[(i + 1) % points.size()] - points[i];
            outside = std::max(outside, cross(offset - points[i], edge) / length(edge));
        }
        return outside;
    });
}

std::vector<Vec> TerrainLayout::patch(const Site &site) const
{
    const std::size_t sides = m_corners.size();
    const Vec corner = m_corners[site.side];
    const Vec next = m_corners[(site.side + 1) % sides];
    const Vec previous = m_corners[(site.side + sides - 1) % sides];
    const double reach = m_mixed ? 1.0 / 3 : 0.5;
    if (site.isCorner)
        return {{}, corner + (previous - corner) * reach, corner, corner + (next - corner) * reach};
    if (m_mixed)
        return {{}, corner + (next - corner) * reach, next + (corner - next) * reach};
    return {{}, corner, next};
}

TerrainMarks TerrainLayout::filled(int terrain) const
{
    TerrainMarks marks{};
    for (const Site &site : m_sites)
        marks[site.index] = static_cast<std::uint8_t>(terrain);
    return marks;
}

std::optional<TerrainMarks> TerrainLayout::moved(const TerrainMarks &marks, LatticeMap symmetry) const
{
    TerrainMarks result{};
    for (const Site &site : m_sites) {
        const auto target = std::ranges::find(m_sites, symmetry(site.toward), &Site::toward);
        if (target == m_sites.end() || target->isCorner != site.isCorner)
            return std::nullopt;
        result[target->index] = marks[site.index];
    }
    return result;
}

} // namespace lozenge
