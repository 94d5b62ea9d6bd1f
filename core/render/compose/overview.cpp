#include "core/render/compose/overview.h"

#include "core/base/parallel.h"
#include "core/render/compose/cell_walks.h"
#include "core/render/raster/resample.h"

#include <set>

namespace lozenge {
namespace {

/// Work is counted in cells of one layer, each of which takes about 4 ns.
constexpr qint64 kJobCost = 1 << 17;
constexpr qint64 kSliceCost = 1 << 20;
constexpr qint64 kFrameCost = 5 << 20;
constexpr double kDraftSamples = 400'000;

PixelBox boxOfTexels(CellRect texels) { return {texels.left, texels.top, texels.right, texels.bottom}; }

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

Overviews::Pyramid *Overviews::findPyramid(std::span<const OverviewLayer> layers, CellRect limits)
{
    const auto alike = [](const OverviewLayer &a, const OverviewLayer &b) {
        return a.id == b.id && a.factor == b.factor && a.offset == b.offset;
    };
    const auto found = std::ranges::find_if(m_pyramids, [&](const Pyramid &known) {
        return known.limits == limits && std::ranges::equal(known.layers, layers, alike);
    });
    return found == m_pyramids.end() ? nullptr : &*found;
}

Overviews::Pyramid &Overviews::pyramidFor(std::span<const OverviewLayer> layers, CellRect limits)
{
    Pyramid *pyramid = findPyramid(layers, limits);
    if (!pyramid) {
        pyramid = &m_pyramids.emplace_back(Pyramid{{layers.begin(), layers.end()}, limits});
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

Affine Overviews::texelToWorld(int level) const
{
    const double cells = 1 << level;
    return m_toWorld * Affine{{cells, 0}, {0, cells}, {}};
}

std::vector<Overviews::PagePlace> Overviews::pagesUnder(const Pyramid &pyramid, int level, const Surface &surface,
                                                        const QRegion &parts) const
{
    const Affine toWorld = texelToWorld(level) * Affine{{kPageSide, 0}, {0, kPageSide}, {}};
    CellRect used = pyramid.bounds;
    for (int halvings = 0; halvings < level + kPageShift; ++halvings)
        used = coarser(used);
    std::set<ChunkKey> keys;
    for (const QRect part : parts) {
        const WorldRect seen = surface.clipped(PixelBox::of(part)).world(1);
        const WorldRect box = boundsOf(toWorld.inverted(), seen);
        const CellRect range = used.intersected(
            {floorPixel(box.left), floorPixel(box.top), floorPixel(box.right) + 1, floorPixel(box.bottom) + 1});
        for (int y = range.top; y < range.bottom; ++y) {
            for (int x = range.left; x < range.right; ++x) {
                if (!boundsOf(toWorld, {1.0 * x, 1.0 * y, x + 1.0, y + 1.0}).intersected(seen).empty())
                    keys.insert({x, y});
            }
        }
    }
    std::vector<PagePlace> places;
    places.reserve(keys.size());
    for (const ChunkKey key : keys)
        places.push_back({level, key});
    return places;
}

Overviews::Page *Overviews::usePage(Pyramid &pyramid, PagePlace place) const
{
    const auto found = pyramid.levels[place.level].find(place.key);
    if (found == pyramid.levels[place.level].end())
        return nullptr;
    found->second.lastUse = m_clock;
    return &found->second;
}

template <class Visit>
void Overviews::forEachChild(PagePlace place, CellRect stale, Visit visit)
{
    constexpr int kHalf = kPageSide / 2;
    for (const int y : {0, 1}) {
        for (const int x : {0, 1}) {
            const CellRect part = stale.intersected({x * kHalf, y * kHalf, (x + 1) * kHalf, (y + 1) * kHalf});
            if (!part.empty())
                visit(PagePlace{place.level - 1, {2 * place.key.x + x, 2 * place.key.y + y}}, part);
        }
    }
}

qint64 Overviews::costOf(Pyramid &pyramid, PagePlace place) const
{
    const Page *page = usePage(pyramid, place);
    if (!page || page->stale.empty())
        return 0;
    const qint64 memory = page->texels.empty() ? qint64{kPageSide} * kPageSide : 0;
    if (place.level <= 1)
        return memory + (page->stale.area() << 2 * place.level) * std::ssize(pyramid.layers);
    qint64 cost = memory + page->stale.area();
    forEachChild(place, page->stale, [&](PagePlace child, CellRect) { cost += costOf(pyramid, child); });
    return cost;
}

void Overviews::planJobs(Pyramid &pyramid, PagePlace place, qint64 &budget, std::vector<PagePlace> &jobs) const
{
    const qint64 cost = budget > 0 ? costOf(pyramid, place) : 0;
    if (place.level > 1 && cost > kJobCost) {
        forEachChild(place, usePage(pyramid, place)->stale,
                     [&](PagePlace child, CellRect) { planJobs(pyramid, child, budget, jobs); });
    } else if (cost > 0) {
        jobs.push_back(place);
        budget -= cost;
    }
}

bool Overviews::refreshSome(Pyramid &pyramid, std::span<const PagePlace> places, Pace pace)
{
    qint64 budget = pace == Pace::Slice ? kSliceCost : std::numeric_limits<qint64>::max();
    std::vector<PagePlace> jobs;
    for (const PagePlace place : places)
        planJobs(pyramid, place, budget, jobs);
    // What has no deadline leaves the other cores to the window.
    if (pace == Pace::Whole)
        std::ranges::for_each(jobs, [&](PagePlace place) { freshPage(pyramid, place); });
    else
        forEachInParallel(jobs.size(), [&](std::size_t job) { freshPage(pyramid, jobs[job]); });
    return !jobs.empty();
}

Overviews::Page *Overviews::freshPage(Pyramid &pyramid, PagePlace place)
{
    Page *page = usePage(pyramid, place);
    if (!page || page->stale.empty())
        return page;
    if (page->texels.empty()) {
        page->texels.resize(std::size_t{kPageSide} * kPageSide);
        m_bytes += page->texels.size() * sizeof(QRgb);
    }
    const CellRect stale = std::exchange(page->stale, {});
    const Surface surface{page->texels.data(), kPageSide, boxOfTexels(stale)};
    const Cell corner{place.key.x * kPageSide, place.key.y * kPageSide};
    if (place.level == 0) {
        paintCells(pyramid, surface, corner);
    } else if (place.level == 1) {
        const int width = 2 * stale.width();
        const int height = 2 * stale.height();
        thread_local std::vector<QRgb> cells(std::size_t{4} * kPageSide * kPageSide);
        paintCells(pyramid, {cells.data(), width, {0, 0, width, height}},
                   {2 * (corner.column + stale.left), 2 * (corner.row + stale.top)});
        fillHalved(surface, {cells.data(), width, width, height});
    } else {
        forEachChild(place, stale, [&](PagePlace childPlace, CellRect part) {
            Page *child = freshPage(pyramid, childPlace);
            if (!child)
                return;
            const QRgb *first = &child->texels[2 * part.top % kPageSide * kPageSide + 2 * part.left % kPageSide];
            fillHalved(surface.clipped(boxOfTexels(part)), {first, kPageSide, 2 * part.width(), 2 * part.height()});
            // A nearly empty page is quick to make again, and scattered chunks would need thousands.
            if (child->used.area() < kPageSide * kPageSide / 16)
                release(*child);
        });
    }
    return page;
}

Surface Overviews::covered(const Surface &surface, const Pyramid &pyramid) const
{
    const CellRect used = pyramid.bounds;
    const WorldRect cells{1.0 * used.left, 1.0 * used.top, 1.0 * used.right, 1.0 * used.bottom};
    const WorldRect bounds = boundsOf(m_toWorld, cells.grown(1 << pyramid.shownLevel.value_or(0)));
    return surface.clipped(surface.cover(bounds).grown(1));
}

bool Overviews::prepare(const Surface &surface, const QRegion &parts, std::span<const OverviewLayer> layers,
                        CellRect limits, Pace pace)
{
    Pyramid &pyramid = pyramidFor(layers, limits);
    // Texels are 0.9 to 1.7 pixels across. Finer ones would cost more to make than they show.
    const double cellSide = std::sqrt(std::abs(cross(m_toWorld.xAxis, m_toWorld.yAxis))) * surface.scale;
    const int wanted = std::clamp(floorPixel(0.8 - std::log2(cellSide)), 0, kLevels - 1);
    if (pace == Pace::Slice)
        return !refreshSome(pyramid, pagesUnder(pyramid, wanted, surface, parts), pace);
    for (int level = wanted; level < std::min(wanted + 3, kLevels); ++level) {
        const std::vector<PagePlace> places = pagesUnder(pyramid, level, surface, parts);
        qint64 cost = 0;
        for (const PagePlace place : places)
            cost += costOf(pyramid, place);
        if (pace == Pace::Frame && cost > kFrameCost)
            continue;
        while (refreshSome(pyramid, places, pace)) {
        }
        pyramid.shownLevel = level;
        return level == wanted;
    }
    pyramid.shownLevel.reset();
    const auto samples = static_cast<double>(covered(surface, pyramid).clip.area() * std::ssize(layers));
    pyramid.draftBlock = std::max(1.0, std::ceil(std::sqrt(samples / kDraftSamples)));
    return false;
}

void Overviews::draw(const Surface &surface, std::span<const OverviewLayer> layers, CellRect limits, BlendMode mode)
{
    const Pyramid *pyramid = findPyramid(layers, limits);
    if (!pyramid || pyramid->bounds.empty())
        return;
    const Surface part = covered(surface, *pyramid);
    if (part.clip.empty())
        return;
    if (pyramid->shownLevel)
        drawPages(part, *pyramid, *pyramid->shownLevel, mode);
    else
        drawDraft(part, *pyramid, mode);
}

void Overviews::drawPages(const Surface &surface, const Pyramid &pyramid, int level, BlendMode mode) const
{
    const auto &pages = pyramid.levels[level];
    const Affine toWorld = texelToWorld(level);
    // A slanting row of pixels meets a new cache line at each step, so those of a later row are fetched meanwhile.
    const Vec later = toWorld.inverted().linear({0, 6 / surface.scale});
    const int ahead = toWorld.xAxis.y == 0 ? 0 : floorPixel(later.y + 0.5) * kPageSide + floorPixel(later.x + 0.5);
    std::array<QRgb, std::size_t{4} * kPageSide> line;
    forEachPageRun<kPageShift>(surface, toWorld, [&](PageRun run) {
        const auto page = pages.find(run.page);
        if (page == pages.end() || page->second.texels.empty())
            return;
        const QRgb *texels = page->second.texels.data();
        while (run.count > 0) {
            const int count = std::min(run.count, static_cast<int>(line.size()));
            for (int i = 0; i < count; ++i, run.u += run.stepU, run.v += run.stepV) {
                const qint64 index = (run.v >> 32 << kPageShift) + (run.u >> 32);
                line[i] = texels[index];
                if (ahead != 0)
                    prefetch(&texels[(index + ahead) & (kPageSide * kPageSide - 1)]);
            }
            paintRow(run.target, line.data(), count, {Blending::kWhite, mode});
            run.target += count;
            run.count -= count;
        }
    });
}

/// Gives each block of pixels the colour of the one cell under its centre.
void Overviews::drawDraft(const Surface &surface, const Pyramid &pyramid, BlendMode mode)
{
    const double scale = surface.scale / pyramid.draftBlock;
    const WorldRect seen = surface.world();
    const Vec first{std::floor(seen.left * scale), std::floor(seen.top * scale)};
    const int width = floorPixel(seen.right * scale - first.x) + 1;
    const int height = floorPixel(seen.bottom * scale - first.y) + 1;
    std::vector<QRgb> pixels(static_cast<std::size_t>(width) * height);
    const Surface blocks{pixels.data(), width, {0, 0, width, height}, scale, first};
    std::vector<std::pair<QRgb *, const Gid *>> samples;
    samples.reserve(pixels.size());
    for (const OverviewLayer &layer : pyramid.layers) {
        const Affine toWorld = m_toWorld * Affine{.shift = {1.0 * layer.offset.column, 1.0 * layer.offset.row}};
        samples.clear();
        forEachPageRun<kChunkShift>(blocks, toWorld, [&](PageRun run) {
            const TileChunk *chunk =
                run.page.cells().intersected(pyramid.limits).empty() ? nullptr : layer.tiles.find(run.page);
            for (int i = 0; chunk && i < run.count; ++i, run.u += run.stepU, run.v += run.stepV)
                samples.emplace_back(run.target + i, &(*chunk)[(run.v >> 32 << kChunkShift) + (run.u >> 32)]);
        });
        // Each sample is far from the last in memory.
        constexpr std::size_t kAhead = 16;
        for (std::size_t i = 0; i < samples.size(); ++i) {
            prefetch(samples[std::min(i + kAhead, samples.size() - 1)].second);
            if (const auto [pixel, gid] = samples[i]; *gid != 0)
                *pixel = pixelOver(pixelProduct(m_blots.colorOf(*gid), layer.factor), *pixel);
        }
    }
    drawStretched(surface, {pixels.data(), width, width, height}, blocks.world(), {Blending::kWhite, mode});
}

void Overviews::release(Page &page)
{
    m_bytes -= page.texels.size() * sizeof(QRgb);
    page.texels = std::vector<QRgb>();
    page.stale = page.used;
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
