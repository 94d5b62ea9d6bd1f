#pragma once

#include "core/edit/tiles/weighted_tiles.h"
#include "core/map/cell_set.h"
#include "core/map/map.h"
#include "core/map/terrain_layout.h"
#include "core/project/brush.h"

#include <map>

namespace lozenge {

/// Null unless the map has that tileset, set and terrain.
const TerrainSet *findTerrainSet(const Map &map, TerrainChoice choice);

/// The tiles of one terrain set by their marks, with the flips and turns that its tileset allows.
class TerrainTiles {
public:
    /// findTerrainSet() must know the choice.
    TerrainTiles(const Map &map, TerrainChoice choice);

    /// With its flags applied. Empty for a tile that has no marks in this set.
    std::optional<TerrainMarks> marksOf(Gid gid) const;
    /// In an overlay, gid 0 is the tile without marks.
    const std::map<TerrainMarks, WeightedTiles> &kinds() const { return m_kinds; }
    const WeightedTiles *find(const TerrainMarks &marks) const;
    /// Whether some tiles leave sites bare, as roads do, so that the set can end in empty cells.
    bool isOverlay() const { return m_overlay; }
    /// The fewest transitions that lead from one terrain to the other; large when none do.
    int distance(int from, int to) const { return m_distances[from * m_count + to]; }
    int terrainCount() const { return m_count - 1; }
    /// Makes the cells all of one terrain, if there is such a tile. Those that are so already keep their variant.
    /// Terrain 0 empties the cells that hold tiles of this set.
    void paintPlain(TileData &data, const CellSet &cells, int terrain, std::uint32_t seed) const;

private:
    void addTransformed(const Map &map, TileTransformations allowed, const std::map<Gid, double> &weights);
    void measureDistances();

    TerrainLayout m_layout;
    std::array<LatticeMap, 16> m_flagSymmetries;
    std::unordered_map<Gid, TerrainMarks> m_marks;
    std::map<TerrainMarks, WeightedTiles> m_kinds;
    int m_count = 1;
    std::vector<int> m_distances;
    bool m_overlay = false;
};

} // namespace lozenge
