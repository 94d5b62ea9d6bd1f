#include "core/edit/tiles/cell_access.h"

namespace lozenge {

BitChunk bitsWithin(ChunkKey key, CellRect area)
{
    BitChunk bits{};
    const CellRect part = key.cells().intersected(area);
    for (int row = part.top; !part.empty() && row < part.bottom; ++row)
        bits[row & (kChunkSide - 1)] = ~0U >> (kChunkSide - part.width()) << (part.left & (kChunkSide - 1));
    return bits;
}

CellSet cellsOf(CellRect area)
{
    const Cow<BitChunk> full(kFullBitChunk);
    CellSet cells;
    forEachChunkPart(area, [&](ChunkKey key, CellRect part) {
        cells.slot(key) = part == key.cells() ? full : Cow(bitsWithin(key, area));
    });
    return cells;
}

CellSet cellsOfChunks(const TileData &data)
{
    const Cow<BitChunk> full(kFullBitChunk);
    CellSet cells;
    for (const ChunkKey key : data.keys())
        cells.slot(key) = full;
    return cells;
}

CellSet clippedTo(CellSet cells, CellRect area)
{
    for (const ChunkKey key : cells.keys()) {
        if (key.cells().intersected(area) == key.cells())
            continue;
        BitChunk bits = bitsWithin(key, area);
        std::ranges::transform(bits, *cells.find(key), bits.begin(), std::bit_and{});
        cells.slot(key) = bits == BitChunk{} ? Cow<BitChunk>() : Cow(bits);
    }
    return cells;
}

void setCells(TileData &data, const CellSet &cells, Gid gid)
{
    Cow<TileChunk> whole;
    for (const ChunkKey key : cells.keys()) {
        const BitChunk &bits = *cells.find(key);
        if (gid == 0 && !data.find(key))
            continue;
        if (bits == kFullBitChunk) {
            if (gid != 0 && !whole.get())
                whole.edit().fill(gid);
            data.slot(key) = whole;
            continue;
        }
        TileChunk &chunk = data.edit(key);
        for (std::size_t row = 0; row < bits.size(); ++row) {
            for (std::uint32_t left = bits[row]; left != 0; left &= left - 1)
                chunk[row * kChunkSide + std::countr_zero(left)] = gid;
        }
    }
}

} // namespace lozenge
