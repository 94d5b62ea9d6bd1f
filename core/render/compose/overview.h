// Tile layers from afar: a pyramid of mean colours, indexed by column and row.
#pragma once

#include "core/render/compose/blots.h"

#include <list>

namespace lozenge {

/// One of the layers that are flattened into an overview.
struct OverviewLayer {
    int id = 0;
    QRgb factor = Ink::kWhite;
    Cell offset; ///< From the first layer's cells.
    TileData tiles;
};

class Overviews {
public:
    static constexpr std::size_t kMaxBytes = std::size_t{64} << 20;

    Overviews(TileCatalog &catalog, const Grid &grid) : m_blots(catalog, grid), m_toWorld(CellShape(grid).fromAddress)
    {
    }

    /// The whole columns and rows nearest to a displacement.
    Cell cellsAcross(Vec way) const;
    void draw(const Surface &surface, std::span<const OverviewLayer> layers, CellRect limits, BlendMode mode);
    /// Past kMaxBytes, frees what was used longest ago. Call between frames.
    void trim();

private:
    static constexpr int kPageShift = 7;
    static constexpr int kPageSide = 1 << kPageShift;
    static constexpr int kLevels = 24;

    /// At level n, a texel is the mean of 2^n by 2^n cells. A page exists wherever there may be something to see.
    struct Page {
        std::vector<QRgb> texels; ///< Empty until needed, and again when freed.
        CellRect used;            ///< Texels outside it are clear.
        CellRect stale;
        qint64 lastUse = 0;
    };
    struct Pyramid {
        std::vector<OverviewLayer> layers;
        CellRect limits;
        CellRect bounds;
        std::array<std::unordered_map<ChunkKey, Page, ChunkKeyHash>, kLevels> levels;
        qint64 lastUse = 0;
    };

    Pyramid &pyramidFor(std::span<const OverviewLayer> layers, CellRect limits);
    static void markStale(Pyramid &pyramid, CellRect cells);
    /// Null where there is nothing.
    Page *freshPage(Pyramid &pyramid, int level, ChunkKey key);
    void paintCells(const Pyramid &pyramid, const Surface &surface, Cell corner);
    void shrinkChildren(Pyramid &pyramid, int level, ChunkKey key, const Surface &surface);
    void release(Page &page);

    Blots m_blots;
    Affine m_toWorld;
    std::list<Pyramid> m_pyramids;
    std::vector<QRgb> m_scratch;
    std::size_t m_bytes = 0;
    qint64 m_clock = 0;
};

} // namespace lozenge
