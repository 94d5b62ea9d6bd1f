#pragma once

#include "core/render/art/tile_catalog.h"

namespace lozenge {

/// Tiles at one pixel a cell. Art that is larger than its cell colours each cell that it covers, by its share.
class Blots {
public:
    /// `grid` is the view's, turned.
    Blots(TileCatalog &catalog, const Grid &grid);

    /// The most columns and rows between a tile and a cell that it colours.
    Cell reach() const { return m_reach; }
    /// Lays the tiles on a surface whose pixel (x, y) is the cell `corner` + (x, y).
    void paint(const Surface &surface, Cell corner, const TileData &tiles, CellRect limits, QRgb factor);

private:
    struct Spot {
        std::array<Cell, 2> offset; ///< From a tile in an even and in an odd row or column.
        QRgb color = 0;
    };
    /// Either one colour on the tile's own cell, or a range of spots.
    struct Blot {
        QRgb color = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        bool known = false;
    };

    Blot learn(Gid gid);
    template <bool Tinted>
    void paintPart(const Surface &surface, Cell corner, const TileChunk &chunk, CellRect part, QRgb factor);

    TileCatalog &m_catalog;
    Grid m_grid;
    Cell m_reach;
    GidTable<Blot> m_blots;
    GidTable<QRgb> m_ownColors; ///< Blot::color, apart, for speed.
    std::vector<Spot> m_spots;
    std::unordered_map<const TileArt *, Blot> m_byArt;
};

} // namespace lozenge
