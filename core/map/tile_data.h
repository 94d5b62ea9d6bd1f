#pragma once

#include "core/map/chunk_table.h"

#include <span>

namespace lozenge {

/// A cell's value exactly as TMX stores it: a tile's number in the map, and four flag bits. 0 is empty.
using Gid = std::uint32_t;

inline constexpr Gid kFlipHorizontal = 0x80000000;
inline constexpr Gid kFlipVertical = 0x40000000;
inline constexpr Gid kFlipDiagonal = 0x20000000; ///< On hexagonal maps: 60 degrees clockwise.
inline constexpr Gid kTurn120 = 0x10000000;      ///< Only on hexagonal maps.
inline constexpr Gid kGidFlags = 0xF0000000;

constexpr Gid withoutFlags(Gid gid) { return gid & ~kGidFlags; }

using TileChunk = std::array<Gid, std::size_t{kChunkSide} * kChunkSide>;

constexpr std::size_t indexInChunk(Cell cell)
{
    return static_cast<std::size_t>((cell.row & (kChunkSide - 1)) << kChunkShift | (cell.column & (kChunkSide - 1)));
}

/// The cells of one tile layer. It has no edges; the map decides which cells count.
class TileData : public ChunkTable<TileChunk> {
public:
    Gid at(Cell cell) const
    {
        const TileChunk *chunk = find(ChunkKey::of(cell));
        return chunk ? (*chunk)[indexInChunk(cell)] : 0;
    }
    /// Copies nothing when the cell already has this value.
    void set(Cell cell, Gid gid);
    /// Row by row; the span holds area.area() values.
    void read(CellRect area, std::span<Gid> gids) const;
    void write(CellRect area, std::span<const Gid> gids);
    /// The smallest rectangle around the cells that are not empty.
    CellRect usedCells() const;
};

/// Reads nearby cells quickly by remembering the last chunk. The data must not change meanwhile.
class TileReader {
public:
    explicit TileReader(const TileData &data) : m_data(&data), m_chunk(data.find(m_key)) {}

    Gid at(Cell cell)
    {
        if (const ChunkKey key = ChunkKey::of(cell); key != m_key) {
            m_key = key;
            m_chunk = m_data->find(key);
        }
        return m_chunk ? (*m_chunk)[indexInChunk(cell)] : 0;
    }

private:
    const TileData *m_data;
    ChunkKey m_key;
    const TileChunk *m_chunk;
};

} // namespace lozenge
