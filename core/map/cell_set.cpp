#include "core/map/cell_set.h"

namespace lozenge {
namespace {

std::size_t rowInChunk(int row) { return static_cast<std::size_t>(row & (kChunkSide - 1)); }

template <class Combine>
void combineChunks(CellSet &set, const CellSet &other, const std::vector<ChunkKey> &keys, Combine combine)
{
    const BitChunk none{};
    for (const ChunkKey key : keys) {
        BitChunk bits = set.find(key) ? *set.find(key) : none;
        const BitChunk &theirs = other.find(key) ? *other.find(key) : none;
        for (std::size_t row = 0; row < bits.size(); ++row)
            bits[row] = combine(bits[row], theirs[row]);
        set.slot(key) = bits == none ? Cow<BitChunk>() : Cow(bits);
    }
}

} // namespace

bool CellSet::contains(Cell cell) const
{
    const BitChunk *chunk = find(ChunkKey::of(cell));
    return chunk && ((*chunk)[rowInChunk(cell.row)] >> (cell.column & (kChunkSide - 1)) & 1) != 0;
}

void CellSet::insert(CellRect cells)
{
    forEachChunkPart(cells, [&](ChunkKey key, CellRect part) {
        const std::uint32_t bits = ~0U >> (kChunkSide - part.width()) << (part.left & (kChunkSide - 1));
        BitChunk &chunk = edit(key);
        for (int row = part.top; row < part.bottom; ++row)
            chunk[rowInChunk(row)] |= bits;
    });
}

void CellSet::unite(const CellSet &other)
{
    combineChunks(*this, other, other.keys(), [](std::uint32_t a, std::uint32_t b) { return a | b; });
}

void CellSet::subtract(const CellSet &other)
{
    combineChunks(*this, other, keys(), [](std::uint32_t a, std::uint32_t b) { return a & ~b; });
}

void CellSet::intersect(const CellSet &other)
{
    combineChunks(*this, other, keys(), [](std::uint32_t a, std::uint32_t b) { return a & b; });
}

bool CellSet::empty() const
{
    return !anyChunk([](const BitChunk &chunk) { return chunk != BitChunk{}; });
}

std::int64_t CellSet::count() const
{
    std::int64_t total = 0;
    for (const ChunkKey key : keys()) {
        for (const std::uint32_t bits : *find(key))
            total += std::popcount(bits);
    }
    return total;
}

CellRect CellSet::bounds() const
{
    CellRect box;
    for (const ChunkKey key : keys()) {
        const CellRect cells = key.cells();
        int row = cells.top;
        for (const std::uint32_t bits : *find(key)) {
            if (bits != 0)
                box = box.united(
                    {cells.left + std::countr_zero(bits), row, cells.right - std::countl_zero(bits), row + 1});
            ++row;
        }
    }
    return box;
}

} // namespace lozenge
