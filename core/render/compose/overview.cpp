#include "core/render/compose/overview.h"

#include "core/render/compose/cell_walks.h"
#include "core/render/raster/resample.h"

namespace lozenge {
namespace {

CellRect movedCells(CellRect cells, int columns, int rows)
{
    return {cells.left + columns, cells.top + rows, cells.right + columns, cells.bottom + rows};
}

CellRect coarser(CellRect texels)
{
    return {texels.left >> 1, texels.top >> 1, (texels.right + 1) >> 1, (texels.bottom + 1) >> 1};
}

} // namespace

Cell Overviews::cellsAcross(Vec way) const
{
    const Vec cells = m_toWorld.inverted().linear(way);
    return {floorToCoordinate(cells.x + 0.5), floorToCoordinate(cells.y + 0.5)};
}

void Overviews::markStale(Pyramid &pyramid, CellRect cells)
{
    pyramid.bounds = pyramid.bounds.united(cells);
    for (int level = 0; level < kLevels; ++level, cells = coarser(cells)) {
        bool grew = level == 0; // Level 1 is made from the cells, so it can be fresh while level 0 is stale.
        for (int y = cells.top >> kPageShift; y <= (cells.bottom - 1) >> kPageShift; ++y) {
            for (int x = cells.left >> kPageShift; x <= (cells.right - 1) >> kPageShift; ++x) {
                Page &page = pyramid.levels[level][{x, y}];
                const CellRect part =
                    movedCells(cells, -x * kPageSide, -y * kPageSide).intersected({0, 0, kPageSide, kPageSide});
                const CellRect stale = page.stale.united(part);
                grew = grew || stale != page.stale || page.used.united(part) != page.used;
                page.stale = stale;
                page.used = page.used.united(part);
            }
        }
        if (!grew && level > 1)
            return;
    }
}

Overviews::Pyramid &Overviews::pyramidFor(std::span<const OverviewLayer> layers, CellRect limits)
{
    const auto alike = [](const OverviewLayer &a, const OverviewLayer &b) {
        return a.id == b.id && a.factor == b.factor && a.offset == b.offset;
    };
    auto pyramid = std::ranges::find_if(m_pyramids, [&](const Pyramid &known) {
        return known.limits == limits && std::ranges::equal(known.layers, layers, alike);
    });
    if (pyramid == m_pyramids.end()) {
        pyramid = m_pyramids.insert(m_pyramids.end(), Pyramid{{layers.begin(), layers.end()}, limits});
        for (OverviewLayer &layer : pyramid->layers)
            layer.tiles = {};
    }
    const Cell reach{m_blots.reach().column + 1, m_blots.reach().row + 1};
    for (std::size_t i = 0; i < layers.size(); ++i) {
        for (const ChunkKey key : layers[i].tiles.changedSince(pyramid->layers[i].tiles)) {
            const CellRect cells =
                movedCells(key.cells().intersected(limits), layers[i].offset.column, layers[i].offset.row);
            if (!cells.empty()) {
                markStale(*pyramid,
                          {cells.left - reach.column, cells.top - reach.row, cells.right + reach.column,
                           cells.bottom + reach.row});
            }
        }
        pyramid->layers[i].tiles = layers[i].tiles;
    }
    pyramid->lastUse = m_clock;
    return *pyramid;
}

void Overviews::paintCells(const Pyramid &pyramid, const Surface &surface, Cell corner)
{
    for (int y = surface.clip.top; y < surface.clip.bottom; ++y)
        std::fill_n(surface.row(y) + surface.clip.left, surface.clip.width(), 0);
    for (const OverviewLayer &layer : pyramid.layers) {
        m_blots.paint(surface, {corner.column - layer.offset.column, corner.row - layer.offset.row}, layer.tiles,
                      pyramid.limits, layer.factor);
    }
}

void Overviews::shrinkChildren(Pyramid &pyramid, int level, ChunkKey key, const Surface &surface)
{
    constexpr int kHalf = kPageSide / 2;
    for (const int y : {0, 1}) {
        for (const int x : {0, 1}) {
            const PixelBox part = surface.clip.intersected({x * kHalf, y * kHalf, (x + 1) * kHalf, (y + 1) * kHalf});
            Page *child = part.empty() ? nullptr : freshPage(pyramid, level - 1, {2 * key.x + x, 2 * key.y + y});
            if (!child)
                continue;
            const QRgb *first = &child->texels[2 * ((part.top - y * kHalf) * kPageSide + part.left - x * kHalf)];
            fillHalved(surface.clipped(part), {first, kPageSide, 2 * part.width(), 2 * part.height()});
            // A nearly empty page is quick to make again, and scattered chunks would need thousands.
            if (child->used.area() < kPageSide * kPageSide / 16)
                release(*child);
        }
    }
}

Overviews::Page *Overviews::freshPage(Pyramid &pyramid, int level, ChunkKey key)
{
    const auto found = pyramid.levels[level].find(key);
    if (found == pyramid.levels[level].end())
        return nullptr;
    Page &page = found->second;
    page.lastUse = m_clock;
    if (page.texels.empty()) {
        page.texels.resize(std::size_t{kPageSide} * kPageSide);
        m_bytes += page.texels.size() * sizeof(QRgb);
        page.stale = page.used;
    }
    if (page.stale.empty())
        return &page;
    const CellRect stale = std::exchange(page.stale, {});
    const Surface surface{page.texels.data(), kPageSide, {stale.left, stale.top, stale.right, stale.bottom}};
    if (level == 0) {
        paintCells(pyramid, surface, {key.x * kPageSide, key.y * kPageSide});
    } else if (level == 1) {
        const int width = 2 * stale.width();
        const int height = 2 * stale.height();
        m_scratch.resize(std::size_t{4} * kPageSide * kPageSide);
        paintCells(pyramid, {m_scratch.data(), width, {0, 0, width, height}},
                   {2 * (key.x * kPageSide + stale.left), 2 * (key.y * kPageSide + stale.top)});
        fillHalved(surface, {m_scratch.data(), width, width, height});
    } else {
        shrinkChildren(pyramid, level, key, surface);
    }
    return &page;
}

void Overviews::draw(const Surface &surface, std::span<const OverviewLayer> layers, CellRect limits, BlendMode mode)
{
    Pyramid &pyramid = pyramidFor(layers, limits);
    if (pyramid.bounds.empty())
        return;
    // Texels are 0.9 to 1.7 pixels across. Finer ones would cost more to make than they show.
    const double cellSide = std::sqrt(std::abs(cross(m_toWorld.xAxis, m_toWorld.yAxis))) * surface.scale;
    const int level = std::clamp(floorPixel(0.8 - std::log2(cellSide)), 0, kLevels - 1);
    const double cells = 1 << level;
    const CellRect used = pyramid.bounds;
    const WorldRect bounds = boundsOf(
        m_toWorld, WorldRect{1.0 * used.left, 1.0 * used.top, 1.0 * used.right, 1.0 * used.bottom}.grown(cells));

    std::array<QRgb, std::size_t{4} * kPageSide> line;
    const auto drawRun = [&](PageRun run) {
        const Page *page = freshPage(pyramid, level, run.page);
        if (!page)
            return;
        const QRgb *texels = page->texels.data();
        while (run.count > 0) {
            const int count = std::min(run.count, static_cast<int>(line.size()));
            for (int i = 0; i < count; ++i, run.u += run.stepU, run.v += run.stepV)
                line[i] = texels[(run.v >> 32 << kPageShift) + (run.u >> 32)];
            paintRow(run.target, line.data(), count, {Ink::kWhite, mode});
            run.target += count;
            run.count -= count;
        }
    };
    forEachPageRun<kPageShift>(surface.clipped(surface.cover(bounds).grown(1)),
                               m_toWorld * Affine{{cells, 0}, {0, cells}, {}}, drawRun);
}

void Overviews::release(Page &page)
{
    m_bytes -= page.texels.size() * sizeof(QRgb);
    page.texels = std::vector<QRgb>();
}

void Overviews::trim()
{
    // An old pyramid also keeps an old version of its cells alive.
    constexpr std::size_t kPyramidsKept = 4;
    ++m_clock;
    const auto forEachPage = [](Pyramid &pyramid, const auto &visit) {
        for (auto &level : pyramid.levels) {
            for (auto &entry : level)
                visit(entry.second);
        }
    };
    m_pyramids.sort([](const Pyramid &a, const Pyramid &b) { return a.lastUse > b.lastUse; });
    while (m_pyramids.size() > kPyramidsKept && m_pyramids.back().lastUse + 4 < m_pyramids.front().lastUse) {
        forEachPage(m_pyramids.back(), [this](Page &page) { release(page); });
        m_pyramids.pop_back();
    }
    if (m_bytes <= kMaxBytes)
        return;
    std::vector<Page *> pages;
    for (Pyramid &pyramid : m_pyramids)
        forEachPage(pyramid, [&](Page &page) { pages.push_back(&page); });
    std::ranges::sort(pages, {}, &Page::lastUse);
    for (auto page = pages.begin(); page != pages.end() && m_bytes > kMaxBytes * 7 / 8; ++page)
        release(**page);
}

} // namespace lozenge
