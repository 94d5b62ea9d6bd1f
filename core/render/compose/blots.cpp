#include "core/render/compose/blots.h"

#include "core/render/compose/cell_walks.h"

#include <bit>
#include <map>

namespace lozenge {
namespace {

struct ColorTotal {
    std::array<qint64, 4> channels{};
    int samples = 0;

    void add(QRgb pixel)
    {
        for (std::size_t i = 0; i < 4; ++i)
            channels[i] += pixel >> (8 * i) & 255;
        ++samples;
    }
    qint64 alpha() const { return channels[3]; }
    QRgb dividedBy(double count) const
    {
        count = std::max(count, static_cast<double>(alpha()) / 255);
        QRgb color = 0;
        for (std::size_t i = 0; i < 4; ++i)
            color |= static_cast<QRgb>(floorPixel(static_cast<double>(channels[i]) / count + 0.5)) << (8 * i);
        return color;
    }
};

/// The mean of the art over each cell that it touches, from the tile's own.
std::map<Axial, QRgb> meansByCell(const TileArt &art, const CellShape &shape, const Grid &grid)
{
    constexpr double kSamplesInCell = 128;
    constexpr double kMostSamples = 1 << 14;
    const WorldRect box = art.box.united(shape.box);
    // An odd step does not fall in with the stripes and checks of pixel art.
    const double wanted = std::sqrt(std::max(shape.area / kSamplesInCell, box.width() * box.height() / kMostSamples));
    const double step = floorPixel(wanted) | 1;
    const Pixels pixels = art.texture->pixels();
    const WorldPoint centre = grid.centre(Axial{});
    std::map<Axial, ColorTotal> totals;
    ColorTotal &own = totals[{}];
    int opaque = 0;
    ColorTotal visible;
    for (int row = 0, rows = floorPixel(box.height() / step + 0.5); row < rows; ++row) {
        for (int column = 0, columns = floorPixel(box.width() / step + 0.5); column < columns; ++column) {
            const Vec point{box.left + (column + 0.5) * step, box.top + (row + 0.5) * step};
            const QRgb pixel = pixels.sample(art.box, WorldPoint{} + point);
            if (shape.distanceOutside(point) <= 0)
                own.add(pixel);
            else if (pixel != 0)
                totals[grid.pick(centre + point).axial].add(pixel);
            if (pixel != 0)
                visible.add(pixel);
            opaque += qAlpha(pixel) == 255 ? 1 : 0;
        }
    }
    // Solid ground must stay solid, although its edges never follow the outline exactly.
    const double perCell = shape.area / (step * step);
    const auto strongest = std::ranges::max_element(totals, {}, [](const auto &entry) { return entry.second.alpha(); });
    const bool solid = opaque > 0.9 * visible.samples && opaque > 0.9 * std::min<double>(perCell, own.samples);
    std::map<Axial, QRgb> means;
    for (const auto &[cell, total] : totals) {
        const double samples = solid && cell == strongest->first ? 1
            : cell == Axial{}                                    ? std::max(own.samples, 1)
                                                                 : perCell;
        if (const QRgb color = total.dividedBy(samples); qAlpha(color) >= (cell == Axial{} ? 1 : solid ? 24 : 8))
            means[cell] = color;
    }
    return means;
}

} // namespace

Blots::Blots(TileCatalog &catalog, const Grid &grid) : m_catalog(catalog), m_grid(grid)
{
    const WorldRect reach = catalog.reach().translated(grid.centre(Cell{}) - WorldPoint{});
    const CellRect cells = grid.visibleRange(reach);
    const auto farthest = [](int low, int high) { return std::min(std::max(-low, high), TileCatalog::kMaxReach); };
    m_reach = {farthest(cells.left, cells.right), farthest(cells.top, cells.bottom)};
}

Blots::Blot Blots::measure(const TileArt &art) const
{
    const std::map<Axial, QRgb> means = meansByCell(art, m_catalog.shape(), m_grid);
    Blot blot;
    for (const auto &[way, color] : means) {
        const Cell even = m_grid.toCell(m_grid.toAxial({0, 0}) + way);
        const Cell odd = m_grid.toCell(m_grid.toAxial({1, 1}) + way);
        if (std::abs(even.column) > m_reach.column || std::abs(even.row) > m_reach.row)
            continue;
        blot.color = pixelOver(color, blot.color);
        if (means.size() > 1 || way != Axial{})
            blot.spots.push_back({{even, Cell{odd.column - 1, odd.row - 1}}, color});
    }
    return blot;
}

const Blots::Blot &Blots::learn(Gid gid)
{
    const TileArt &art = m_catalog.art(gid).at(0);
    std::unique_lock lock(m_mutex);
    auto known = m_byArt.find(&art);
    if (known == m_byArt.end()) {
        lock.unlock();
        Blot measured = measure(art);
        lock.lock();
        known = m_byArt.try_emplace(&art, std::move(measured)).first;
    }
    const Blot &blot = known->second;
    m_blots.set(gid, &blot);
    m_ownColors.set(gid, blot.spots.empty() ? blot.color : 0);
    return blot;
}

template <bool Tinted>
void Blots::paintPart(const Surface &surface, Cell corner, const TileChunk &chunk, CellRect part, QRgb factor)
{
    const bool byColumn = m_grid.addressing().shifted == Addressing::Shifted::Columns;
    const PixelBox clip = surface.clip;
    QRgb *const bits = surface.bits;
    const qsizetype stride = surface.stride;
    const auto lay = [&](int x, int y, QRgb color) {
        if (x < clip.left || x >= clip.right || y < clip.top || y >= clip.bottom)
            return;
        if constexpr (Tinted)
            color = pixelProduct(color, factor);
        QRgb &pixel = bits[y * stride + x];
        pixel = qAlpha(color) == 255 ? color : pixelOver(color, pixel);
    };
    const auto layAny = [&](Gid gid, int x, int y, std::size_t parity) {
        const Blot &blot = blotOf(gid);
        if (blot.spots.empty())
            lay(x, y, blot.color);
        for (const Spot &spot : blot.spots)
            lay(x + spot.offset[parity].column, y + spot.offset[parity].row, spot.color);
    };
    const auto placesBetween = [](int from, int to) {
        const auto below = [](int place) {
            return static_cast<std::uint32_t>((quint64{1} << std::clamp(place, 0, kChunkSide)) - 1);
        };
        return below(to) & ~below(from);
    };
    const int chunkLeft = part.left & -kChunkSide;
    const int left = chunkLeft - corner.column;
    const std::uint32_t wanted = placesBetween(part.left - chunkLeft, part.right - chunkLeft);
    const std::uint32_t inClip = placesBetween(clip.left - left, clip.right - left);
    for (int row = part.top; row < part.bottom; ++row) {
        const Gid *gids = &chunk[indexInChunk({0, row})];
        std::uint32_t filled = filledInRow(gids) & wanted;
        const int y = row - corner.row;
        // Most of the work is rows of solid ground, which only have to be looked up.
        if (!Tinted && (filled & inClip) == ~0U && y >= clip.top && y < clip.bottom) {
            std::array<QRgb, kChunkSide> colors;
            QRgb common = Blending::kWhite;
            for (std::size_t i = 0; i < colors.size(); ++i)
                common &= colors[i] = m_ownColors.value(gids[i]);
            if (qAlpha(common) == 255) {
                std::ranges::copy(colors, bits + y * stride + left);
                continue;
            }
        }
        for (; filled != 0; filled &= filled - 1) {
            const int place = std::countr_zero(filled);
            if (const QRgb color = m_ownColors.value(gids[place]); color != 0)
                lay(left + place, y, color);
            else if (withoutFlags(gids[place]) != 0)
                layAny(gids[place], left + place, y, (byColumn ? place : row) & 1);
        }
    }
}

void Blots::paint(const Surface &surface, Cell corner, const TileData &tiles, CellRect limits, QRgb factor)
{
    const PixelBox clip = surface.clip;
    const CellRect area{corner.column + clip.left - m_reach.column - 1, corner.row + clip.top - m_reach.row - 1,
                        corner.column + clip.right + m_reach.column + 1, corner.row + clip.bottom + m_reach.row + 1};
    forEachChunkPart(area.intersected(limits), [&](ChunkKey key, CellRect part) {
        const TileChunk *chunk = tiles.find(key);
        if (const TileChunk *next =
                part.right < area.right && part.height() > 8 ? tiles.find({key.x + 1, key.y}) : nullptr)
            prefetchChunk(*next);
        if (chunk && factor == Blending::kWhite)
            paintPart<false>(surface, corner, *chunk, part, factor);
        else if (chunk)
            paintPart<true>(surface, corner, *chunk, part, factor);
    });
}

} // namespace lozenge
