#include "core/edit/tiles/tile_block.h"

#include "core/edit/tiles/buildings.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/tile_layers.h"
#include "core/edit/tiles/tile_turner.h"

namespace lozenge {
namespace {

void placeTiles(Map &map, const PaintTarget &target, int layerId, TileData incoming, InkOutcome &outcome)
{
    const Buildings buildings(map);
    std::vector<std::pair<Cell, Gid>> ruled;
    buildings.cellsWithRules(incoming).forEach([&](Cell cell) { ruled.emplace_back(cell, incoming.at(cell)); });
    for (const auto &[cell, gid] : ruled)
        incoming.set(cell, 0);
    TileData &data = map.findLayer(layerId)->cells;
    buildings.touching(data, cellsOfChunks(incoming)).forEach([&](Cell cell) {
        const Gid gid = incoming.at(cell);
        if (const QString problem =
                gid == 0 ? QString() : buildings.obstacle(map, layerId, target.elevation, gid, cell);
            !problem.isEmpty())
            outcome.refuse(target, cell, problem);
    });
    layOver(data, std::move(incoming));
    for (const auto &[cell, gid] : ruled)
        buildings.build(map, target, layerId, gid, cell, outcome);
}

} // namespace

bool holdsTiles(const TileData &data, const CellSet &cells)
{
    return std::ranges::any_of(cells.keys(), [&](ChunkKey key) {
        const TileChunk *chunk = data.find(key);
        const BitChunk &bits = *cells.find(key);
        for (int i = 0; chunk && i < kChunkSide * kChunkSide; ++i) {
            if ((*chunk)[i] != 0 && (bits[i / kChunkSide] >> i % kChunkSide & 1) != 0)
                return true;
        }
        return false;
    });
}

TileBlock TileBlock::of(Map source, std::vector<int> layerIds, CellSet cells)
{
    const CellRect box = cells.bounds();
    const Cell middle{box.left + (box.width() - 1) / 2, box.top + (box.height() - 1) / 2};
    return {std::move(source), std::move(layerIds), std::move(cells), middle};
}

template <class Visit>
void CellShift::forEachRun(const CellSet &cells, Visit visit) const
{
    if (m_from.matrix != m_to.matrix || m_from.shifted != m_to.shifted) {
        cells.forEach([&](Cell cell) { visit(cell, (*this)(cell), 1U); });
        return;
    }
    // Between like grids, every second cell of a row moves alike, and mostly all of them do.
    const auto visitRow = [&](Cell from, Cell to, std::uint32_t bits) {
        const int room = kChunkSide - (to.column & (kChunkSide - 1));
        if (const std::uint32_t near = bits & ~0U >> (kChunkSide - room))
            visit(from, to, near);
        if (room < kChunkSide && bits >> room != 0)
            visit(Cell{from.column + room, from.row}, Cell{to.column + room, to.row}, bits >> room);
    };
    for (const ChunkKey key : cells.keys()) {
        Cell from{key.cells().left, key.cells().top};
        for (const std::uint32_t bits : *cells.find(key)) {
            const Cell even = (*this)(from);
            Cell odd = (*this)(Cell{from.column + 1, from.row});
            --odd.column;
            visitRow(from, even, even == odd ? bits : bits & 0x55555555U);
            visitRow(from, odd, even == odd ? 0 : bits & 0xAAAAAAAAU);
            ++from.row;
        }
    }
}

CellSet CellShift::operator()(const CellSet &cells) const
{
    CellSet moved;
    ChunkCursor<BitChunk> cursor(moved);
    forEachRun(cells, [&](Cell, Cell to, std::uint32_t bits) {
        cursor.at(to)[to.row & (kChunkSide - 1)] |= bits << (to.column & (kChunkSide - 1));
    });
    return moved;
}

TileData CellShift::operator()(const TileData &data, const CellSet &cells, CellRect limits,
                               GidTranslator translate) const
{
    TileData moved;
    TileWriter writer(moved);
    GidCache translated(std::move(translate));
    forEachRun(cells, [&](Cell from, Cell to, std::uint32_t bits) {
        const TileChunk *chunk = data.find(ChunkKey::of(from));
        const CellRect kept = limits.intersected({to.column, to.row, to.column + kChunkSide, to.row + 1});
        if (!chunk || kept.empty())
            return;
        const Gid *in = &(*chunk)[indexInChunk(from)];
        Gid *out = &writer[to];
        for (bits &= ~0U >> (kChunkSide - kept.width()) << (kept.left - to.column); bits != 0; bits &= bits - 1)
            out[std::countr_zero(bits)] = translated(in[std::countr_zero(bits)]);
    });
    return moved;
}

CellRect CellShift::around(CellRect cells) const
{
    CellRect box;
    for (const int row : {cells.top, cells.bottom - 1}) {
        for (const int column : {cells.left, cells.right - 1})
            box = box.united(CellRect::of((*this)(Cell{column, row})));
    }
    return {box.left - 2, box.top - 2, box.right + 2, box.bottom + 2};
}

void layOver(TileData &data, TileData top)
{
    for (const ChunkKey key : top.keys()) {
        const TileChunk &upper = *top.find(key);
        if (!data.find(key) || std::ranges::count(upper, Gid{0}) == 0) {
            data.slot(key) = top.slot(key);
            continue;
        }
        TileChunk &lower = data.edit(key);
        std::ranges::transform(upper, lower, lower.begin(),
                               [](Gid over, Gid under) { return over != 0 ? over : under; });
    }
}

void eraseCells(Map &map, const std::vector<int> &layerIds, const CellSet &cells)
{
    const Buildings buildings(map);
    for (const int id : layerIds) {
        TileData &data = map.findLayer(id)->cells;
        setCells(data, buildings.withOwners(data, cells), 0);
    }
}

InkOutcome placeBlock(Map &map, const TileBlock &block, const PaintTarget &target, const std::vector<int> &layerIds,
                      Cell at)
{
    const CellShift shift(block.source, block.held, map, at);
    const Buildings buildings(block.source);
    InkOutcome outcome;
    for (std::size_t i = 0; i < layerIds.size(); ++i) {
        if (layerIds[i] == 0)
            continue;
        const TileData &from = block.source.findLayer(block.layerIds[i])->cells;
        TileData incoming = shift(from, buildings.withOwners(from, block.cells), target.limits, {block.source, map});
        placeTiles(map, target, layerIds[i], std::move(incoming), outcome);
    }
    return outcome;
}

Result<std::vector<int>> layersForBlock(Map &map, const TileBlock &block, int layerId, int elevation)
{
    const Buildings buildings(block.source);
    std::vector<const Layer *> models;
    for (const int id : block.layerIds) {
        if (const Layer *layer = block.source.findLayer(id);
            holdsTiles(layer->cells, buildings.withOwners(layer->cells, block.cells)))
            models.push_back(layer);
    }
    const std::vector<int> found = layersLike(map, layerId, elevation, models);
    std::vector<int> ids(block.layerIds.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (found[i] == 0)
            return failure(closedLayerMessage(*models[i]));
        *(ids.begin() + (std::ranges::find(block.layerIds, models[i]->id) - block.layerIds.begin())) = found[i];
    }
    return ids;
}

TileBlock reorientedBlock(TileBlock block, int viewTurn, const Reorientation &change)
{
    const Map before = block.source;
    const Grid grid = before.grid().turned(viewTurn);
    // The middle of the box around the cells, doubled so that it is whole.
    const auto twiceTheMiddle = [&](LatticeMap lattice) {
        CellRect box;
        block.cells.forEach([&](Cell cell) {
            const Axial at = lattice(grid.toAxial(cell));
            box = box.united(CellRect::of({at.q, at.r}));
        });
        return Axial{box.left + box.right, box.top + box.bottom};
    };
    const Axial back = twiceTheMiddle({}) - twiceTheMiddle(change.lattice);
    const auto moved = [&](Cell cell) { return change.lattice(grid.toAxial(cell)) + Axial{back.q / 2, back.r / 2}; };
    const Buildings buildings(before);
    GidCache turner(TileTurner(before, grid, change, TileTurner::Purpose::Stamp));
    CellSet cells;
    CellSetWriter writer(cells);
    block.cells.forEach([&](Cell cell) { writer.insert(grid.toCell(moved(cell))); });
    for (const int id : block.layerIds) {
        TileData &data = block.source.findLayer(id)->cells;
        data = movedTiles(data, buildings.withOwners(data, block.cells), [&](Cell cell, Gid gid) {
            const auto [turned, shift] = turner(gid);
            return std::pair(grid.toCell(moved(cell) + shift), turned);
        });
    }
    block.source = reorientedObjects(block.copiedObjects(), viewTurn, change, grid.toCell(moved(block.held))).source;
    block.cells = std::move(cells);
    return block;
}

} // namespace lozenge
