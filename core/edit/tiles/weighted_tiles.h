#pragma once

#include "core/map/tile_data.h"

namespace lozenge {

/// In [0, 1), evenly.
inline double chanceAt(Cell cell, std::uint32_t seed)
{
    std::uint64_t bits = std::uint64_t{static_cast<std::uint32_t>(cell.row)} << 32;
    bits = (bits | static_cast<std::uint32_t>(cell.column)) + (seed + std::uint64_t{1}) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
    return static_cast<double>((bits ^ bits >> 32) * 0xD6E8FEB86659FD93U >> 32) / 0x1p32;
}

/// Tiles to choose among by chance. The choice depends only on the cell and a seed, so a preview is what a click gives.
class WeightedTiles {
public:
    void add(Gid gid, double weight)
    {
        m_sums.push_back(total() + (weight > 0 ? std::min(weight, 1e12) : 0));
        m_gids.push_back(gid);
    }
    double total() const { return m_sums.empty() ? 0 : m_sums.back(); }
    const std::vector<Gid> &gids() const { return m_gids; }

    /// Tiles of weight 0 are chosen only when all have it. There must be at least one tile.
    Gid choose(Cell cell, std::uint32_t seed) const
    {
        const double chance = chanceAt(cell, seed);
        if (total() == 0)
            return m_gids[static_cast<std::size_t>(chance * static_cast<double>(m_gids.size()))];
        const double at = chance * total();
        // Among a few, counting beats searching, whose branches cannot be predicted.
        if (m_sums.size() <= 16)
            return m_gids[std::ranges::count_if(m_sums, [at](double sum) { return sum <= at; })];
        return m_gids[std::ranges::upper_bound(m_sums, at) - m_sums.begin()];
    }

private:
    std::vector<Gid> m_gids;
    std::vector<double> m_sums;
};

} // namespace lozenge
