#pragma once

#include "core/edit/terrain/terrain_tiles.h"
#include "core/edit/tiles/ink.h"

#include <deque>

namespace lozenge {

/// Chooses tiles for painted corners and edges. Where no tile has what a cell needs, it changes that cell's other
/// marks as little as it can and mends the neighbours in turn, which is how sand comes between grass and water.
class TerrainSolver {
public:
    TerrainSolver(const TerrainTiles &tiles, const TerrainLayout &layout, const PaintTarget &target, TileData &cells,
                  int terrain, std::uint32_t seed);

    /// The cell gets a tile of the set, whatever it holds now. Others that are not of the set are left alone.
    void claim(Axial cell);
    void paint(Axial cell, const TerrainLayout::Site &site);
    /// Writes the tiles, and returns the claimed cells for which the set has none.
    std::vector<Axial> settle();

private:
    enum class Firmness : std::uint8_t { Unknown, Kept, Derived, Painted };
    struct Wish {
        TerrainMarks marks{};
        std::array<Firmness, 8> firmness{};
        int depth = 0; ///< Corrections between it and a painted cell.
        bool claimed = false;
        bool queued = false;
    };
    struct AxialHash {
        std::size_t operator()(Axial cell) const noexcept { return ChunkKeyHash{}({cell.q, cell.r}); }
    };
    using Kind = std::pair<const TerrainMarks, WeightedTiles>;

    std::optional<TerrainMarks> marksAt(Axial cell) const;
    Wish &wishFor(Axial cell, int depth);
    void require(Axial cell, int index, std::uint8_t terrain, Firmness firmness, int depth);
    /// Null when no tile has the painted marks.
    const Kind *bestKind(const Wish &wish) const;
    bool settleCell(Axial cell, const Wish &wish);

    const TerrainTiles &m_tiles;
    const TerrainLayout &m_layout;
    const PaintTarget &m_target;
    TileData &m_cells;
    std::uint8_t m_terrain;
    std::uint32_t m_seed;
    std::unordered_map<Axial, Wish, AxialHash> m_wishes;
    std::deque<Axial> m_queue;
};

} // namespace lozenge
