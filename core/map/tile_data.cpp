#include "core/map/tile_data.h"

#include <cstring>

namespace lozenge {
namespace {

template <class Value>
std::span<Value> rowOfPart(std::span<Value> gids, CellRect area, CellRect part, int row)
{
    const std::int64_t start = std::int64_t{row - area.top} * area.width() + (part.left - area.left);
    return gids.subspan(static_cast<std::size_t>(start), static_cast<std::size_t>(part.width()));
}

bool allEmpty(std::span<const Gid> gids)
{
    Gid any = 0;
    for (const Gid gid : gids)
        any |= gid;
    return any == 0;
}

} // namespace

void TileData::set(Cell cell, Gid gid)
{
    if (at(cell) != gid)
        edit(ChunkKey::of(cell))[indexInChunk(cell)] = gid;
}

void TileData::read(CellRect area, std::span<Gid> gids) const
{
    forEachChunkPart(area, [&](ChunkKey key, CellRect part) {
        const TileChunk *chunk = find(key);
        for (int row = part.top; row < part.bottom; ++row) {
            const std::span<Gid> out = rowOfPart(gids, area, part, row);
            if (chunk)
                std::memcpy(out.data(), &(*chunk)[indexInChunk({part.left, row})], out.size_bytes());
            else
                std::memset(out.data(), 0, out.size_bytes());
        }
    });
}

void TileData::write(CellRect area, std::span<const Gid> gids)
{
    forEachChunkPart(area, [&](ChunkKey key, CellRect part) {
        TileChunk *chunk = find(key) ? &edit(key) : nullptr;
        for (int row = part.top; row < part.bottom; ++row) {
            const std::span<const Gid> in = rowOfPart(gids, area, part, row);
            if (!chunk && allEmpty(in))
                continue;
            if (!chunk)
                chunk = &edit(key);
            std::memcpy(&(*chunk)[indexInChunk({part.left, row})], in.data(), in.size_bytes());
        }
    });
}

CellRect TileData::usedCells() const
{
    CellRect used;
    for (const ChunkKey key : keys()) {
        const CellRect cells = key.cells();
        if (used.united(cells) == used)
            continue;
        const TileChunk &chunk = *find(key);
        for (int row = cells.top; row < cells.bottom; ++row) {
            CellRect line{cells.left, row, cells.right, row + 1};
            while (!line.empty() && chunk[indexInChunk({line.left, row})] == 0)
                ++line.left;
            while (!line.empty() && chunk[indexInChunk({line.right - 1, row})] == 0)
                --line.right;
            if (!line.empty())
                used = used.united(line);
        }
    }
    return used;
}

} // namespace lozenge
