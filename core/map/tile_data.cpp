#include "core/map/tile_data.h"

#include <QVarLengthArray>

#include <cstring>

namespace lozenge {
namespace {

template <class Value>
std::span<Value> rowOfPart(std::span<Value> gids, CellRect area, CellRect part, int row)
{
    const std::int64_t start = std::int64_t{row - area.top} * area.width() + (part.left - area.left);
    return gids.subspan(static_cast<std::size_t>(start), static_cast<std::size_t>(part.width()));
}

bool allEmpty(std::span<const Gid> row)
{
    static constexpr std::array<Gid, kChunkSide> kEmpty{};
    return std::memcmp(row.data(), kEmpty.data(), row.size_bytes()) == 0;
}

void copyRow(std::span<const Gid> row, Gid *to)
{
    // With a constant size it is a few instructions and no call.
    if (row.size() == kChunkSide)
        std::memcpy(to, row.data(), kChunkSide * sizeof(Gid));
    else
        std::memcpy(to, row.data(), row.size_bytes());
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
                copyRow({&(*chunk)[indexInChunk({part.left, row})], out.size()}, out.data());
            else
                std::memset(out.data(), 0, out.size_bytes());
        }
    });
}

void TileData::write(CellRect area, std::span<const Gid> gids)
{
    struct Target {
        CellRect part;
        TileChunk *chunk;
    };
    // Row by row across the chunks, as reading the source in order is several times quicker.
    QVarLengthArray<Target, 64> targets;
    forEachChunkPart({area.left, area.top, area.left + 1, area.bottom}, [&](ChunkKey /*key*/, CellRect rows) {
        const CellRect band{area.left, rows.top, area.right, rows.bottom};
        targets.clear();
        forEachChunkPart(
            band, [&](ChunkKey key, CellRect part) { targets.append({part, find(key) ? &edit(key) : nullptr}); });
        for (int row = band.top; row < band.bottom; ++row) {
            for (auto &[part, chunk] : targets) {
                const std::span<const Gid> in = rowOfPart(gids, area, part, row);
                if (!chunk && allEmpty(in))
                    continue;
                if (!chunk)
                    chunk = &edit(ChunkKey::of({part.left, row}));
                copyRow(in, &(*chunk)[indexInChunk({part.left, row})]);
            }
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
