// Quick access to many nearby cells, by remembering the last chunk.
#pragma once

#include "core/map/cell_set.h"
#include "core/map/tile_data.h"

namespace lozenge {

/// Edits of more cells than this get no live preview of their tiles, and are applied in the background.
inline constexpr std::int64_t kLargeEdit = std::int64_t{1} << 16;

inline constexpr BitChunk kFullBitChunk = [] {
    BitChunk bits{};
    bits.fill(~0U);
    return bits;
}();

/// The table must not be copied, or changed in another way, while this is in use.
template <class Chunk>
class ChunkCursor {
public:
    explicit ChunkCursor(ChunkTable<Chunk> &table) : m_table(&table) {}

    Chunk &at(Cell cell)
    {
        if (const ChunkKey key = ChunkKey::of(cell); !m_chunk || key != m_key) {
            m_key = key;
            m_chunk = &m_table->edit(key);
        }
        return *m_chunk;
    }

private:
    ChunkTable<Chunk> *m_table;
    ChunkKey m_key;
    Chunk *m_chunk = nullptr;
};

class TileWriter : ChunkCursor<TileChunk> {
public:
    using ChunkCursor::ChunkCursor;
    Gid &operator[](Cell cell) { return at(cell)[indexInChunk(cell)]; }
};

class CellSetWriter : ChunkCursor<BitChunk> {
public:
    using ChunkCursor::ChunkCursor;
    void insert(Cell cell) { at(cell)[cell.row & (kChunkSide - 1)] |= 1U << (cell.column & (kChunkSide - 1)); }
};

class CellSetReader {
public:
    explicit CellSetReader(const CellSet &cells) : m_cells(&cells), m_chunk(cells.find(m_key)) {}

    bool contains(Cell cell)
    {
        if (const ChunkKey key = ChunkKey::of(cell); key != m_key) {
            m_key = key;
            m_chunk = m_cells->find(key);
        }
        return m_chunk && ((*m_chunk)[cell.row & (kChunkSide - 1)] >> (cell.column & (kChunkSide - 1)) & 1) != 0;
    }

private:
    const CellSet *m_cells;
    ChunkKey m_key;
    const BitChunk *m_chunk;
};

/// Remembers the answers of a function of gids. A map uses few, so most calls are one comparison.
template <class Function>
class GidCache {
public:
    explicit GidCache(Function function) : m_function(std::move(function)) {}

    /// For 0 it gives a default value.
    auto operator()(Gid gid)
    {
        auto &[known, answer] = m_answers[(gid ^ gid >> 23) % m_answers.size()];
        if (known != gid) {
            known = gid;
            answer = gid == 0 ? Answer{} : m_function(gid);
        }
        return answer;
    }

private:
    using Answer = std::invoke_result_t<Function &, Gid>;

    Function m_function;
    std::array<std::pair<Gid, Answer>, 512> m_answers{};
};

/// The tiles in these cells, each where move(cell, gid) says and as what it says. A gid of 0 drops it.
template <class Move>
TileData movedTiles(const TileData &data, const CellSet &cells, Move move)
{
    TileData moved;
    TileWriter writer(moved);
    TileReader reader(data);
    cells.forEach([&](Cell cell) {
        const Gid gid = reader.at(cell);
        if (gid == 0)
            return;
        if (const auto [to, turned] = move(cell, gid); turned != 0)
            writer[to] = turned;
    });
    return moved;
}

/// The cells of one chunk that lie in the area.
BitChunk bitsWithin(ChunkKey key, CellRect area);
CellSet cellsOf(CellRect area);
/// Every cell of the chunks that exist.
CellSet cellsOfChunks(const TileData &data);
CellSet clippedTo(CellSet cells, CellRect area);
/// Chunks that are covered whole share one copy.
void setCells(TileData &data, const CellSet &cells, Gid gid);

} // namespace lozenge
