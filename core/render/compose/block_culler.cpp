#include "core/render/compose/block_culler.h"

#include "core/geometry/blocks.h"

#include <set>

namespace lozenge {
namespace {

/// How far a point is outside the faces of a block; negative inside.
double distanceOutsideBlock(const CellShape &shape, int step, Vec point)
{
    double distance = std::max(shape.box.left - point.x, point.x - shape.box.right);
    for (const CellShape::Side &side : shape.sides)
        distance = std::max(distance, dot(side.normal, point) - side.distance - std::max(0.0, side.normal.y * step));
    return distance;
}

template <class Chunk>
void storeChunk(ChunkTable<Chunk> &table, ChunkKey key, const Chunk &chunk)
{
    static const Chunk blank{};
    if (const Chunk *old = table.find(key); (old ? *old : blank) != chunk)
        table.slot(key) = chunk == blank ? Cow<Chunk>() : Cow(chunk);
}

} // namespace

BlockCuller::BlockCuller(TileCatalog &catalog, const Grid &grid)
    : m_catalog(catalog), m_parityByColumn(grid.addressing().shifted == Addressing::Shifted::Columns)
{
    for (const int edge : frontEdges(grid)) {
        const auto from = [&](int parity) {
            const Cell to = grid.toCell(grid.toAxial({parity, parity}) + grid.directions()[edge]);
            return Cell{to.column - parity, to.row - parity};
        };
        m_fronts.push_back({from(0), from(1)});
    }
}

BlockCuller::Fit BlockCuller::fitOf(Gid gid, int step)
{
    const auto [known, isNew] = m_fits.try_emplace({gid, step});
    if (!isNew || withoutFlags(gid) == 0)
        return known->second;
    const TileArt &tile = m_catalog.art(gid);
    const CellShape &shape = m_catalog.shape();
    const WorldRect faces{shape.box.left, shape.box.top, shape.box.right, shape.box.bottom + step};
    Fit fit{true, true};
    for (const TileArt::Frame &frame : tile.frames.empty() ? std::vector{TileArt::Frame{&tile}} : tile.frames) {
        const WorldRect box = frame.art->box;
        const WorldRect all = box.united(faces);
        const Pixels pixels = frame.art->texture->pixels();
        const auto pixelsFrom = [](double edge, double to) { return floorPixel(to - edge); };
        for (int y = pixelsFrom(box.top, all.top); y <= pixelsFrom(box.top, all.bottom) && (fit.solid || fit.confined);
             ++y) {
            for (int x = pixelsFrom(box.left, all.left); x <= pixelsFrom(box.left, all.right); ++x) {
                const Vec point{box.left + x + 0.5, box.top + y + 0.5};
                const int alpha = qAlpha(pixels.sample(box, WorldPoint{} + point));
                const double outside = distanceOutsideBlock(shape, step, point);
                fit = {fit.solid && (alpha == 255 || outside > -0.01), fit.confined && (alpha == 0 || outside < 1)};
            }
        }
    }
    return known->second = fit;
}

void BlockCuller::measureChunk(Level &level, ChunkKey key)
{
    BitChunk solid{};
    BitChunk confined{};
    const CellRect cells = key.cells().intersected(level.limits);
    const TileChunk *chunk = level.tiles.find(key);
    std::array<std::pair<Gid, Fit>, 64> recent{};
    for (int row = cells.top; chunk && row < cells.bottom; ++row) {
        for (int column = cells.left; column < cells.right; ++column) {
            const Gid gid = (*chunk)[indexInChunk({column, row})];
            auto &[known, fit] = recent[gid % recent.size()];
            if (std::exchange(known, gid) != gid)
                fit = fitOf(gid, level.step);
            solid[row & (kChunkSide - 1)] |= std::uint32_t{fit.solid} << (column & (kChunkSide - 1));
            confined[row & (kChunkSide - 1)] |= std::uint32_t{fit.confined} << (column & (kChunkSide - 1));
        }
    }
    storeChunk(level.solid, key, solid);
    storeChunk(level.confined, key, confined);
}

void BlockCuller::cullChunk(Level &level, ChunkKey key) const
{
    const TileChunk *tiles = level.tiles.find(key);
    const BitChunk *above = level.solidAbove.find(key);
    const BitChunk *confined = level.confined.find(key);
    if (!tiles || !above || !confined) {
        if (level.exposed.find(key) != tiles)
            level.exposed.slot(key) = TileData(level.tiles).slot(key);
        return;
    }
    std::array<const BitChunk *, 9> around{};
    for (int i = 0; i < 9; ++i)
        around[i] = level.solid.find({key.x + i % 3 - 1, key.y + i / 3 - 1});
    // Bit n says whether the cell at this offset from column n of the row is solid.
    const auto solidAt = [&](int row, Cell offset) {
        const int other = row + offset.row + kChunkSide;
        const auto word = [&](int side) -> std::uint64_t {
            const BitChunk *chunk = around[(other >> kChunkShift) * 3 + side];
            return chunk ? (*chunk)[other & (kChunkSide - 1)] : 0;
        };
        return static_cast<std::uint32_t>(offset.column >= 0
                                              ? (word(2) << kChunkSide | word(1)) >> offset.column
                                              : (word(1) << kChunkSide | word(0)) >> (kChunkSide + offset.column));
    };
    TileChunk exposed{};
    for (int row = 0; row < kChunkSide; ++row) {
        const std::uint32_t odd = m_parityByColumn ? 0xAAAAAAAAU : (row & 1) != 0 ? ~0U : 0;
        std::uint32_t hidden = (*above)[row] & (*confined)[row];
        for (const std::array<Cell, 2> &front : m_fronts)
            hidden &= (solidAt(row, front[0]) & ~odd) | (solidAt(row, front[1]) & odd);
        for (std::uint32_t shown = ~hidden; shown != 0; shown &= shown - 1) {
            const std::size_t index = indexInChunk({std::countr_zero(shown), row});
            exposed[index] = (*tiles)[index];
        }
    }
    storeChunk(level.exposed, key, exposed);
}

const BlockCuller::Level &BlockCuller::update(int layerId, const TileData &tiles, const CellSet &solidAbove,
                                              CellRect limits, int step)
{
    Level &level = m_levels[layerId];
    if (level.limits != limits || level.step != step)
        level = {};
    level.limits = limits;
    level.step = step;
    const CellSet solidBefore = level.solid;
    const std::vector<ChunkKey> changed = tiles.changedSince(std::exchange(level.tiles, tiles));
    for (const ChunkKey key : changed)
        measureChunk(level, key);
    std::set<ChunkKey> stale(changed.begin(), changed.end());
    stale.insert_range(solidAbove.changedSince(std::exchange(level.solidAbove, solidAbove)));
    for (const ChunkKey key : level.solid.changedSince(solidBefore)) {
        for (int i = 0; i < 9; ++i)
            stale.insert({key.x + i % 3 - 1, key.y + i / 3 - 1});
    }
    for (const ChunkKey key : stale)
        cullChunk(level, key);
    return level;
}

void BlockCuller::trim(const Map &map)
{
    std::erase_if(m_levels, [&](const auto &entry) { return !map.findLayer(entry.first); });
}

} // namespace lozenge
