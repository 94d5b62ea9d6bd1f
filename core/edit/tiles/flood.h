// Areas of like tiles, found 32 cells at a time.
#pragma once

#include "core/map/cell_set.h"
#include "core/map/map.h"

namespace lozenge {

/// The cell values that count as one tile.
class TileMatch {
public:
    explicit TileMatch(Gid gid) : m_gid(gid) {}
    /// Also the tiles that have the same name as this one, or the same marks in a terrain set.
    static TileMatch withVariants(const Map &map, Gid gid);

    BitChunk operator()(const TileChunk *chunk) const;
    bool matchesEmpty() const { return m_gid == 0; }

private:
    Gid m_gid;
    Gid m_firstVariant = 0;
    Gid m_ignoredFlags = 0;
    std::vector<std::uint8_t> m_isVariant;
};

struct FloodArea {
    TileData cells;
    TileMatch match;
    CellRect bounds;
    std::optional<CellSet> within;

    /// The matching cells that are joined to `start` by shared edges. Empty if it has to give up, after looking at
    /// chunks of more than `budget` cells in all.
    std::optional<CellSet> flood(const Grid &grid, Cell start, std::int64_t budget = INT64_MAX) const;
    /// All matching cells, joined or not.
    CellSet everywhere() const;

private:
    BitChunk open(ChunkKey key) const;
};

/// How far a flood may spread on this layer. An infinite map has no edge, so the cells in use and those in view
/// stand in for one.
CellRect floodBounds(const Map &map, const Layer &layer, CellRect visible, Cell start);

} // namespace lozenge
