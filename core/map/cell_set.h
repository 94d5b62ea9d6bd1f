#pragma once

#include "core/map/chunk_table.h"

#include <bit>

namespace lozenge {

/// One word a row; bit n is the chunk's column n.
using BitChunk = std::array<std::uint32_t, kChunkSide>;

/// A set of cells, one bit each. Cheap to copy.
class CellSet : public ChunkTable<BitChunk> {
public:
    bool contains(Cell cell) const;
    void insert(Cell cell) { insert(CellRect::of(cell)); }
    void insert(CellRect cells);
    void unite(const CellSet &other);
    void subtract(const CellSet &other);
    void intersect(const CellSet &other);

    bool empty() const;
    std::int64_t count() const;
    CellRect bounds() const;

    /// Calls visit(Cell), chunk by chunk.
    template <class Visit>
    void forEach(Visit visit) const
    {
        for (const ChunkKey key : keys()) {
            const CellRect cells = key.cells();
            int row = cells.top;
            for (std::uint32_t bits : *find(key)) {
                for (; bits != 0; bits &= bits - 1)
                    visit(Cell{cells.left + std::countr_zero(bits), row});
                ++row;
            }
        }
    }
};

} // namespace lozenge
