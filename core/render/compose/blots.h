#pragma once

#include "core/render/art/tile_catalog.h"

namespace lozenge {

/// Tiles at one pixel a cell. Art that is larger than its cell colours each cell that it covers, by its share.
/// Several threads may paint at once.
class Blots {
public:
    /// `grid` is the view's, turned.
    Blots(TileCatalog &catalog, const Grid &grid);

    /// The most columns and rows between a tile and a cell that it colours.
    Cell reach() const { return m_reach; }
    /// Lays the tiles on a surface whose pixel (x, y) is the cell `corner` + (x, y).
    void paint(const Surface &surface, Cell corner, const TileData &tiles, CellRect limits, QRgb factor);
    /// The colour of a tile, were all of it on its own cell.
    QRgb colorOf(Gid gid) { return withoutFlags(gid) == 0 ? 0 : blotOf(gid).color; }

private:
    struct Spot {
        std::array<Cell, 2> offset; ///< From a tile in an even and in an odd row or column.
        QRgb color = 0;
    };
    struct Blot {
        QRgb color = 0;          ///< Of all its spots, gathered on one cell.
        std::vector<Spot> spots; ///< None when it lies on its own cell only.
    };

    const Blot &blotOf(Gid gid)
    {
        const Blot *known = m_blots.value(gid);
        return known ? *known : learn(gid);
    }
    const Blot &learn(Gid gid);
    Blot measure(const TileArt &art) const;
    template <bool Tinted>
    void paintPart(const Surface &surface, Cell corner, const TileChunk &chunk, CellRect part, QRgb factor);

    TileCatalog &m_catalog;
    Grid m_grid;
    Cell m_reach;
    std::mutex m_mutex;
    GidTable<const Blot *> m_blots;
    GidTable<QRgb> m_ownColors; ///< Of the blots with no spots; apart, for speed.
    std::unordered_map<const TileArt *, Blot> m_byArt;
};

} // namespace lozenge
