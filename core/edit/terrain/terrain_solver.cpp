#include "core/edit/terrain/terrain_solver.h"

namespace lozenge {

TerrainSolver::TerrainSolver(const TerrainTiles &tiles, const TerrainLayout &layout, const PaintTarget &target,
                             TileData &cells, int terrain, std::uint32_t seed)
    : m_tiles(tiles), m_layout(layout), m_target(target), m_cells(cells), m_terrain(static_cast<std::uint8_t>(terrain)),
      m_seed(seed)
{
}

std::optional<TerrainMarks> TerrainSolver::marksAt(Axial cell) const
{
    return m_tiles.marksOf(m_cells.at(m_target.grid.toCell(cell)));
}

TerrainSolver::Wish &TerrainSolver::wishFor(Axial cell, int depth)
{
    const auto [place, isNew] = m_wishes.try_emplace(cell);
    Wish &wish = place->second;
    if (!isNew)
        return wish;
    wish.depth = depth;
    if (const std::optional<TerrainMarks> own = marksAt(cell)) {
        wish.marks = *own;
        wish.firmness.fill(Firmness::Kept);
        return wish;
    }
    for (const TerrainLayout::Site &site : m_layout.sites()) {
        for (const TerrainLayout::Share &share : std::span(site.shares).subspan(1)) {
            if (const std::optional<TerrainMarks> theirs = marksAt(cell + share.at)) {
                wish.marks[site.index] = (*theirs)[share.index];
                wish.firmness[site.index] = Firmness::Kept;
                break;
            }
        }
    }
    return wish;
}

void TerrainSolver::claim(Axial cell) { wishFor(cell, 0).claimed = true; }

void TerrainSolver::paint(Axial cell, const TerrainLayout::Site &site)
{
    for (const TerrainLayout::Share &share : site.shares)
        require(cell + share.at, share.index, m_terrain, Firmness::Painted, 0);
}

void TerrainSolver::require(Axial cell, int index, std::uint8_t terrain, Firmness firmness, int depth)
{
    Wish &wish = wishFor(cell, depth);
    wish.marks[index] = terrain;
    wish.firmness[index] = firmness;
    if (!std::exchange(wish.queued, true))
        m_queue.push_back(cell);
}

const TerrainSolver::Kind *TerrainSolver::bestKind(const Wish &wish) const
{
    constexpr int kImpossible = 1 << 24;
    const auto siteCost = [&](int index, int offered) {
        const int wanted = wish.marks[index];
        switch (wish.firmness[index]) {
        case Firmness::Unknown:
            return offered == 0 ? 0 : 2 + 2 * std::min(m_tiles.distance(m_terrain, offered), 3);
        case Firmness::Kept:
            return 64 * m_tiles.distance(wanted, offered);
        case Firmness::Derived:
            if (offered == wanted)
                return 0;
            return m_tiles.distance(m_terrain, offered) < m_tiles.distance(m_terrain, wanted) ? 1 << 10 : 1 << 16;
        case Firmness::Painted:
            break;
        }
        return offered == wanted ? 0 : kImpossible;
    };
    if (const auto exact = m_tiles.kinds().find(wish.marks); exact != m_tiles.kinds().end())
        return &*exact;
    const Kind *best = nullptr;
    int bestCost = kImpossible;
    for (const Kind &kind : m_tiles.kinds()) {
        int cost = kind.second.total() > 0 ? 0 : 1;
        for (auto site = m_layout.sites().begin(); site != m_layout.sites().end() && cost < bestCost; ++site)
            cost += siteCost(site->index, kind.first[site->index]);
        if (cost < bestCost) {
            bestCost = cost;
            best = &kind;
        }
    }
    return best;
}

bool TerrainSolver::settleCell(Axial cell, const Wish &wish)
{
    const Cell address = m_target.grid.toCell(cell);
    const std::optional<TerrainMarks> present = marksAt(cell);
    const bool mayStart = wish.claimed || (m_tiles.isOverlay() && wish.depth == 0 && m_cells.at(address) == 0);
    if (!m_target.allows(address) || (!present && (!mayStart || m_terrain == 0)))
        return true;
    if (m_terrain == 0 && !m_tiles.isOverlay()) {
        m_cells.set(address, wish.claimed ? 0 : m_cells.at(address));
        return true;
    }
    const Kind *kind = bestKind(wish);
    if (!kind)
        return !wish.claimed;
    if (kind->first != present)
        m_cells.set(address, kind->second.choose(address, m_seed));

    // A mark is changed once, and after that only towards the painted terrain, so this comes to an end.
    if (kind->first == TerrainMarks{} || wish.depth > m_tiles.terrainCount() + 2)
        return true;
    for (const TerrainLayout::Site &site : m_layout.sites()) {
        const std::uint8_t got = kind->first[site.index];
        const std::uint8_t wanted = wish.marks[site.index];
        const bool closer = m_tiles.distance(m_terrain, got) < m_tiles.distance(m_terrain, wanted);
        if (got == wanted || (wish.firmness[site.index] == Firmness::Derived && !closer))
            continue;
        for (const TerrainLayout::Share &share : site.shares)
            require(cell + share.at, share.index, got, Firmness::Derived, wish.depth + 1);
    }
    return true;
}

std::vector<Axial> TerrainSolver::settle()
{
    std::vector<Axial> unmatched;
    for (; !m_queue.empty(); m_queue.pop_front()) {
        const Axial cell = m_queue.front();
        Wish &wish = m_wishes[cell];
        wish.queued = false;
        if (!settleCell(cell, wish))
            unmatched.push_back(cell);
    }
    return unmatched;
}

} // namespace lozenge
