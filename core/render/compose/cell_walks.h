// The two ways of going over the cells in view: cell by cell when they are large, pixel by pixel when they are small.
#pragma once

#include "core/geometry/grid.h"
#include "core/map/tile_data.h"
#include "core/render/raster/pixel_math.h"
#include "core/render/raster/surface.h"

#include <bit>

namespace lozenge {

/// How many cells from `place` on are sure to be in its chunk, when each step is one of these two.
inline int stepsInChunk(int place, int evenStep, int oddStep)
{
    const int inside = place & (kChunkSide - 1);
    const int forward = std::max(evenStep, oddStep);
    const int backward = -std::min(evenStep, oddStep);
    const auto steps = [](int room, int step) { return step <= 0 ? kChunkSide : step == 1 ? room : room / step; };
    return std::min(steps(kChunkSide - 1 - inside, forward), steps(inside, backward)) + 1;
}

inline void prefetchChunk(const TileChunk &chunk)
{
    constexpr std::size_t kGidsInCacheLine = 16;
    for (std::size_t i = 0; i < chunk.size(); i += kGidsInCacheLine)
        prefetch(&chunk[i]);
}

/// Finds the chunks that a walk keeps coming back to. A slanting walk defeats the processor's own prefetching, so each
/// is fetched whole when it is first met.
class ChunkFinder {
public:
    explicit ChunkFinder(const TileData &tiles) : m_tiles(tiles) {}

    const TileChunk *find(ChunkKey key)
    {
        Known &known = m_known[(key.x + 13 * key.y) & 63];
        if (known.key == key)
            return known.chunk;
        known = {key, m_tiles.find(key)};
        if (known.chunk)
            prefetchChunk(*known.chunk);
        return known.chunk;
    }

private:
    struct Known {
        ChunkKey key{kMaxCoordinate, 0};
        const TileChunk *chunk = nullptr;
    };

    const TileData &m_tiles;
    std::array<Known, 64> m_known;
};

/// Bit n is set when gid n of a chunk's row is not 0.
inline std::uint32_t filledInRow(const Gid *row)
{
    std::uint32_t filled = 0;
    for (int i = 0; i < kChunkSide; i += 4)
        filled |= Quad::load(row + i).nonzeroBits() << i;
    return filled;
}

/// Reads `count` gids, taking the two steps in turn, and returns a bit for each that is not 0. Knowing those first
/// keeps a sparse layer from costing a mispredicted branch for each tile.
inline std::uint32_t gatherGids(const Gid *first, int step, int nextStep, int count, std::array<Gid, kChunkSide> &gids)
{
    if (count == kChunkSide && step == 1 && nextStep == 1) {
        std::memcpy(gids.data(), first, sizeof gids);
        return filledInRow(first);
    }
    std::uint32_t filled = 0;
    for (int i = 0, index = 0; i < count; ++i, index += step, std::swap(step, nextStep)) {
        gids[i] = first[index];
        filled |= (gids[i] != 0 ? 1U : 0U) << i;
    }
    return filled;
}

/// Calls visit(gid, centre, cell), in draw order, for the tiles whose cells' centres lie in the area.
template <class Visit>
void forEachTile(const Grid &grid, CellRect limits, const TileData &tiles, WorldRect centres, Visit visit)
{
    ChunkFinder chunks(tiles);
    const Axial along = grid.drawOrder().along;
    const Vec stride = grid.centre(along) - grid.centre(Axial{});
    for (const CellRun run : grid.runs(centres.intersected(grid.bounds(limits)))) {
        // Where rows or columns are shifted, a run takes two kinds of step in turn.
        const Cell first = grid.toCell(run.first);
        const Cell second = grid.toCell(run.first + along);
        const Cell third = grid.toCell(run.first + along * 2);
        const Cell pair{third.column - first.column, third.row - first.row};
        const Cell even{second.column - first.column, second.row - first.row};
        const Cell odd{pair.column - even.column, pair.row - even.row};
        const auto cellAt = [&](int n) {
            return Cell{first.column + (n >> 1) * pair.column + (n & 1) * even.column,
                        first.row + (n >> 1) * pair.row + (n & 1) * even.row};
        };
        const WorldPoint start = grid.centre(run.first);
        for (int n = 0, count = 0; n < run.count; n += count) {
            const Cell cell = cellAt(n);
            count = std::min({run.count - n, kChunkSide, stepsInChunk(cell.column, even.column, odd.column),
                              stepsInChunk(cell.row, even.row, odd.row)});
            const TileChunk *chunk = chunks.find(ChunkKey::of(cell));
            if (!chunk)
                continue;
            const int evenStep = even.row * kChunkSide + even.column;
            const int oddStep = odd.row * kChunkSide + odd.column;
            std::array<Gid, kChunkSide> gids;
            const int step = (n & 1) == 0 ? evenStep : oddStep;
            std::uint32_t filled =
                gatherGids(&(*chunk)[indexInChunk(cell)], step, evenStep + oddStep - step, count, gids);
            const CellRect whole = ChunkKey::of(cell).cells();
            const bool inside = whole.intersected(limits) == whole;
            for (; filled != 0; filled &= filled - 1) {
                const int i = std::countr_zero(filled);
                if (withoutFlags(gids[i]) != 0 && (inside || limits.contains(cellAt(n + i))))
                    visit(gids[i], start + stride * (n + i), cellAt(n + i));
            }
        }
    }
}

/// Pixels side by side that all show one square page of a plane of texels.
struct PageRun {
    ChunkKey page;
    QRgb *target = nullptr;
    int count = 0;
    /// The first pixel's texel within the page, and the step to the next, with 32 bits of fraction.
    qint64 u = 0;
    qint64 v = 0;
    qint64 stepU = 0;
    qint64 stepV = 0;
};

/// Calls visit(PageRun) for all of the clip. Pages are 2 to the `PageShift` texels a side. The arithmetic is in whole
/// numbers, so each pixel shows the same texel whatever the clip, and pages join exactly.
template <int PageShift, class Visit>
void forEachPageRun(const Surface &surface, const Affine &texelToWorld, Visit visit)
{
    constexpr qint64 kSide = qint64{1} << (32 + PageShift);
    const Vec whole{std::floor(surface.origin.x), std::floor(surface.origin.y)};
    const Affine toTexel = texelToWorld.inverted();
    const WorldPoint zero = toTexel(WorldPoint{} + (surface.origin - whole + Vec{0.5, 0.5}) / surface.scale);
    const Vec across = toTexel.xAxis / surface.scale;
    const Vec down = toTexel.yAxis / surface.scale;
    const auto fixed = [](double value) { return static_cast<qint64>(std::clamp(value * 0x1p32, -0x1p61, 0x1p61)); };
    const auto moved = [](qint64 from, qint64 step, qint64 times) {
        return static_cast<qint64>(static_cast<quint64>(from)
                                   + static_cast<quint64>(step) * static_cast<quint64>(times));
    };
    const auto room = [](qint64 place, qint64 step) {
        return step == 0 ? kSide : (step > 0 ? (kSide - 1 - place) / step : place / -step) + 1;
    };
    const qint64 stepU = fixed(across.x);
    const qint64 stepV = fixed(across.y);
    const qint64 left = static_cast<qint64>(whole.x) + surface.clip.left;
    for (int y = surface.clip.top; y < surface.clip.bottom; ++y) {
        const qint64 row = static_cast<qint64>(whole.y) + y;
        qint64 u = moved(moved(fixed(zero.x), fixed(down.x), row), stepU, left);
        qint64 v = moved(moved(fixed(zero.y), fixed(down.y), row), stepV, left);
        for (int x = surface.clip.left; x < surface.clip.right;) {
            const ChunkKey page{static_cast<int>(u >> (32 + PageShift)), static_cast<int>(v >> (32 + PageShift))};
            const qint64 inU = u & (kSide - 1);
            const qint64 inV = v & (kSide - 1);
            const auto count =
                static_cast<int>(std::min<qint64>({surface.clip.right - x, room(inU, stepU), room(inV, stepV)}));
            visit(PageRun{page, surface.row(y) + x, count, inU, inV, stepU, stepV});
            x += count;
            u = moved(u, stepU, count);
            v = moved(v, stepV, count);
        }
    }
}

} // namespace lozenge
