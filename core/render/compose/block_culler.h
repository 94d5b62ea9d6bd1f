// Most blocks of a hill are buried. Leaving them out makes a frame cost what the surface does.
#pragma once

#include "core/map/cell_set.h"
#include "core/render/art/tile_catalog.h"

#include <map>

namespace lozenge {

class BlockCuller {
public:
    /// One layer of blocks.
    struct Level {
        TileData exposed; ///< Without the blocks that others hide wholly.
        CellSet solid;    ///< The blocks that hide all that is behind their faces.

    private:
        friend BlockCuller;
        TileData tiles;
        CellSet confined; ///< The blocks with nothing outside their faces.
        CellSet solidAbove;
        CellRect limits;
        int step = 0;
    };

    /// `grid` is the view's, turned.
    BlockCuller(TileCatalog &catalog, const Grid &grid);

    /// Takes time in proportion to what has changed since the last call for this layer.
    const Level &update(int layerId, const TileData &tiles, const CellSet &solidAbove, CellRect limits, int step);
    /// Forgets the layers that are gone.
    void trim(const Map &map);

private:
    struct Fit {
        bool solid = false;
        bool confined = false;
    };

    Fit fitOf(Gid gid, int step);
    void measureChunk(Level &level, ChunkKey key);
    void cullChunk(Level &level, ChunkKey key) const;

    TileCatalog &m_catalog;
    /// To each neighbour in front, from a cell in an even and in an odd row or column.
    std::vector<std::array<Cell, 2>> m_fronts;
    bool m_parityByColumn;
    std::map<std::pair<Gid, int>, Fit> m_fits;
    std::map<int, Level> m_levels;
};

} // namespace lozenge
