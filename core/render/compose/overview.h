// Tile layers from afar: a pyramid of mean colours, indexed by column and row.
#pragma once

#include "core/render/compose/blots.h"

#include <QRegion>

#include <list>

namespace lozenge {

/// One of the layers that are flattened into an overview.
struct OverviewLayer {
    int id = 0;
    QRgb factor = Blending::kWhite;
    Cell offset; ///< From the first layer's cells.
    TileData tiles;
};

/// How much of the overviews is made in one go. The rest waits for later calls.
enum class Pace : std::uint8_t {
    Whole, ///< All, however long it takes.
    Frame, ///< All if that is quick, and else nothing: a rougher picture stands in.
    Slice  ///< A few milliseconds' worth.
};

class Overviews {
public:
    static constexpr std::size_t kMaxBytes = std::size_t{64} << 20;

    Overviews(TileCatalog &catalog, const Grid &grid) : m_blots(catalog, grid), m_toWorld(CellShape(grid).fromAddress)
    {
    }

    /// The whole columns and rows nearest to a displacement.
    Cell cellsAcross(Vec way) const;
    /// Makes what these parts of one surface show. False when some is left to make.
    bool prepare(const Surface &surface, const QRegion &parts, std::span<const OverviewLayer> layers, CellRect limits,
                 Pace pace);
    /// Only within the parts last prepared. Several threads may draw at once.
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
        CellRect stale;           ///< All that is used, while there are no texels.
        qint64 lastUse = 0;
    };
    struct Pyramid {
        std::vector<OverviewLayer> layers;
        CellRect limits;
        CellRect bounds;
        std::array<std::unordered_map<ChunkKey, Page, ChunkKeyHash>, kLevels> levels;
        std::optional<int> shownLevel; ///< Empty while there is none to show.
        double draftBlock = 1;         ///< The side, in pixels, of the blocks that are shown instead.
        qint64 lastUse = 0;
    };

    struct PagePlace {
        int level = 0;
        ChunkKey key;
    };

    Pyramid *findPyramid(std::span<const OverviewLayer> layers, CellRect limits);
    Pyramid &pyramidFor(std::span<const OverviewLayer> layers, CellRect limits);
    static void markStale(Pyramid &pyramid, CellRect cells);
    Affine texelToWorld(int level) const;
    std::vector<PagePlace> pagesUnder(const Pyramid &pyramid, int level, const Surface &surface,
                                      const QRegion &parts) const;
    /// Null where there is nothing.
    Page *usePage(Pyramid &pyramid, PagePlace place) const;
    /// Calls visit(child's place, the texels that it fills) for the children that the stale part of a page needs.
    template <class Visit>
    static void forEachChild(PagePlace place, CellRect stale, Visit visit);
    /// Of bringing a page up to date, in cells of one layer.
    qint64 costOf(Pyramid &pyramid, PagePlace place) const;
    void planJobs(Pyramid &pyramid, PagePlace place, qint64 &budget, std::vector<PagePlace> &jobs) const;
    /// False when there was nothing to do.
    bool refreshSome(Pyramid &pyramid, std::span<const PagePlace> places, Pace pace);
    Page *freshPage(Pyramid &pyramid, PagePlace place);
    void paintCells(const Pyramid &pyramid, const Surface &surface, Cell corner);
    Surface covered(const Surface &surface, const Pyramid &pyramid) const;
    void drawPages(const Surface &surface, const Pyramid &pyramid, int level, BlendMode mode) const;
    void drawDraft(const Surface &surface, const Pyramid &pyramid, BlendMode mode);
    void release(Page &page);

    Blots m_blots;
    Affine m_toWorld;
    std::list<Pyramid> m_pyramids;
    std::atomic<std::size_t> m_bytes = 0;
    qint64 m_clock = 0;
};

} // namespace lozenge
