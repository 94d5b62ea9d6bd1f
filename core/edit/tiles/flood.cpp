#include "core/edit/tiles/flood.h"

#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/named_tiles.h"

#include <deque>

namespace lozenge {
namespace {

/// A chunk's rows with a border of one cell all round: bit c + 1 of word r + 1 is its cell (c, r).
using BorderedBits = std::array<std::uint64_t, kChunkSide + 2>;

/// Who is whose neighbour in file cells, for whole rows at once.
class RowNeighbours {
public:
    explicit RowNeighbours(const Grid &grid)
    {
        for (int i = 0; i < 4; ++i) {
            const Cell cell{i & 1, i >> 1};
            for (const Axial way : grid.directions()) {
                const Cell next = grid.toCell(grid.toAxial(cell) + way);
                m_columns[cell.row][next.row - cell.row + 1][next.column - cell.column + 1] |= 0x5555555555555555U
                    << (cell.column ^ 1);
            }
        }
    }

    /// The cells of row + down that touch these cells of `row`.
    std::uint64_t touching(std::uint64_t bits, int row, int down) const
    {
        const auto &columns = m_columns[row & 1][down + 1];
        return (bits & columns[0]) >> 1 | (bits & columns[1]) | (bits & columns[2]) << 1;
    }

private:
    /// By row parity, row step and column step: the columns that have a neighbour there.
    std::array<std::array<std::array<std::uint64_t, 3>, 3>, 2> m_columns{};
};

struct FloodChunk {
    BitChunk open{};
    BitChunk taken{};
    bool queued = false;
};

/// Spreads within the chunk by sweeping down and up, and returns every cell that the result touches.
BorderedBits spreadWithin(FloodChunk &chunk, const RowNeighbours &neighbours)
{
    // A whole chunk is joined up on every grid.
    if (chunk.open == kFullBitChunk)
        chunk.taken = kFullBitChunk;
    BorderedBits touched{};
    BitChunk done{};
    for (int sweep = 0; done != chunk.taken; ++sweep) {
        for (int i = 0; i < kChunkSide; ++i) {
            const int row = sweep % 2 == 0 ? i : kChunkSide - 1 - i;
            while (done[row] != chunk.taken[row]) {
                done[row] = chunk.taken[row];
                for (int next = row - 1; next <= row + 1; ++next) {
                    touched[next + 1] |= neighbours.touching(std::uint64_t{done[row]} << 1, row, next - row);
                    if (next >= 0 && next < kChunkSide)
                        chunk.taken[next] |= static_cast<std::uint32_t>(touched[next + 1] >> 1) & chunk.open[next];
                }
            }
        }
    }
    return touched;
}

/// The part of the border that lies in the chunk `right` and `down` from this one.
BitChunk spillInto(const BorderedBits &touched, int right, int down)
{
    const auto columns = [right](std::uint64_t bits) {
        return static_cast<std::uint32_t>(right < 0 ? bits << (kChunkSide - 1) : bits >> (1 + right * kChunkSide));
    };
    BitChunk bits{};
    if (down < 0)
        bits.back() = columns(touched.front());
    else if (down > 0)
        bits.front() = columns(touched.back());
    else
        std::transform(touched.begin() + 1, touched.end() - 1, bits.begin(), columns);
    return bits;
}

template <class Test>
BitChunk bitsWhere(const TileChunk &chunk, Test test)
{
    BitChunk bits{};
    for (std::size_t row = 0; row < bits.size(); ++row) {
        std::uint32_t word = 0;
        for (std::size_t column = 0; column < kChunkSide; ++column)
            word |= static_cast<std::uint32_t>(test(chunk[row * kChunkSide + column])) << column;
        bits[row] = word;
    }
    return bits;
}

} // namespace

TileMatch TileMatch::withVariants(const Map &map, Gid gid)
{
    TileMatch match(gid);
    const TileRef tile = map.tileRef(gid);
    if (!tile)
        return match;
    QList<Gid> gids = variantsOf(map, gid);
    for (const TerrainSet &set : tile.tileset().terrainSets) {
        const TerrainMarks marks = set.marks.value(tile.id);
        if (marks == TerrainMarks{})
            continue;
        // Ground of one kind is the same however it is flipped.
        const auto count = std::ranges::count(marks, std::ranges::max(marks));
        if (count + std::ranges::count(marks, 0) == 8 && count >= (set.type == TerrainSetType::Mixed ? 8 : 4))
            match.m_ignoredFlags = kGidFlags;
        for (const int id : set.marks.keys(marks))
            gids.append(tile.entry->firstGid + static_cast<Gid>(id));
        break;
    }
    constexpr qint64 kMaxSpan = 1 << 20;
    gids.removeIf([&](Gid other) { return std::abs(qint64{other} - withoutFlags(gid)) > kMaxSpan; });
    if (gids.size() == 1)
        return match;
    match.m_firstVariant = std::ranges::min(gids);
    match.m_isVariant.resize(std::ranges::max(gids) - match.m_firstVariant + 2);
    for (const Gid variant : std::as_const(gids))
        match.m_isVariant[variant - match.m_firstVariant] = 1;
    return match;
}

BitChunk TileMatch::operator()(const TileChunk *chunk) const
{
    if (!chunk)
        return matchesEmpty() ? kFullBitChunk : BitChunk{};
    if (m_isVariant.empty())
        return bitsWhere(*chunk, [wanted = m_gid](Gid gid) { return gid == wanted; });
    // The table ends with a 0, which stands for everything outside it.
    const Gid last = static_cast<Gid>(m_isVariant.size() - 1);
    const Gid first = (m_firstVariant | (m_gid & kGidFlags)) & ~m_ignoredFlags;
    return bitsWhere(*chunk, [&](Gid gid) { return m_isVariant[std::min((gid & ~m_ignoredFlags) - first, last)]; });
}

BitChunk FloodArea::open(ChunkKey key) const
{
    const BitChunk *allowed = within ? within->find(key) : &kFullBitChunk;
    if (!allowed || key.cells().intersected(bounds).empty())
        return {};
    BitChunk bits = match(cells.find(key));
    const BitChunk inside = bitsWithin(key, bounds);
    for (std::size_t row = 0; row < bits.size(); ++row)
        bits[row] &= inside[row] & (*allowed)[row];
    return bits;
}

std::optional<CellSet> FloodArea::flood(const Grid &grid, Cell start, std::int64_t budget) const
{
    const RowNeighbours neighbours(grid);
    std::unordered_map<ChunkKey, FloodChunk, ChunkKeyHash> chunks;
    std::deque<ChunkKey> queue;
    const auto seed = [&](ChunkKey key, const BitChunk &bits) {
        const auto [place, isNew] = chunks.try_emplace(key);
        FloodChunk &chunk = place->second;
        if (isNew)
            chunk.open = open(key);
        const BitChunk before = chunk.taken;
        for (std::size_t row = 0; row < bits.size(); ++row)
            chunk.taken[row] |= bits[row] & chunk.open[row];
        if (chunk.taken != before && !std::exchange(chunk.queued, true))
            queue.push_back(key);
    };
    seed(ChunkKey::of(start), bitsWithin(ChunkKey::of(start), CellRect::of(start)));
    for (; !queue.empty(); queue.pop_front()) {
        if (std::ssize(chunks) > budget / (kChunkSide * kChunkSide))
            return std::nullopt;
        const ChunkKey key = queue.front();
        chunks[key].queued = false;
        const BorderedBits touched = spreadWithin(chunks[key], neighbours);
        for (const int i : {0, 1, 2, 3, 5, 6, 7, 8}) {
            if (const BitChunk spill = spillInto(touched, i % 3 - 1, i / 3 - 1); spill != BitChunk{})
                seed({key.x + i % 3 - 1, key.y + i / 3 - 1}, spill);
        }
    }
    CellSet taken;
    for (const auto &[key, chunk] : chunks) {
        if (chunk.taken != BitChunk{})
            taken.edit(key) = chunk.taken;
    }
    return taken;
}

CellSet FloodArea::everywhere() const
{
    CellSet found;
    const auto search = [&](ChunkKey key, CellRect = {}) {
        if (const BitChunk bits = open(key); bits != BitChunk{})
            found.edit(key) = bits;
    };
    if (match.matchesEmpty())
        forEachChunkPart(bounds, search);
    else
        std::ranges::for_each(cells.keys(), search);
    return found;
}

CellRect floodBounds(const Map &map, const Layer &layer, CellRect visible, Cell start)
{
    if (!map.infinite)
        return map.extent();
    if (layer.cells.at(start) != 0)
        return {-kMaxCoordinate, -kMaxCoordinate, kMaxCoordinate, kMaxCoordinate};
    // Far-apart chunks must not turn one click into billions of cells.
    constexpr int kReach = 2048;
    const CellRect nearby{start.column - kReach, start.row - kReach, start.column + kReach, start.row + kReach};
    return layer.cells.usedCells().united(visible).united(CellRect::of(start)).intersected(nearby);
}

} // namespace lozenge
