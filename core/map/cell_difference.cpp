#include "core/map/cell_difference.h"

namespace lozenge {

CellSet differingCells(const TileData &a, const TileData &b)
{
    const TileChunk blank{};
    CellSet cells;
    for (const ChunkKey key : a.changedSince(b)) {
        const TileChunk &first = a.find(key) ? *a.find(key) : blank;
        const TileChunk &second = b.find(key) ? *b.find(key) : blank;
        if (first == second)
            continue;
        BitChunk &bits = cells.edit(key);
        for (std::size_t i = 0; i < first.size(); ++i)
            bits[i / kChunkSide] |= first[i] != second[i] ? 1U << i % kChunkSide : 0;
    }
    return cells;
}

} // namespace lozenge
