#include "core/edit/heights/carried_columns.h"

#include "core/edit/heights/columns.h"
#include "core/edit/tiles/buildings.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/cell_shapes.h"
#include "core/map/footprint.h"

namespace lozenge {
namespace {

/// The block with the stack's layers exchanged for those of `flat` that have tiles in its cells.
TileBlock standingPartOf(TileBlock block, const FlatStack &flat)
{
    std::erase_if(block.layerIds, [&](int id) { return !flat.map.findLayer(id); });
    const Buildings buildings(flat.map);
    for (const int id : flat.standingIds()) {
        const TileData &tiles = flat.map.findLayer(id)->cells;
        if (holdsTiles(tiles, buildings.withOwners(tiles, block.cells)))
            block.layerIds.push_back(id);
    }
    block.source = flat.map;
    return block;
}

std::vector<int> tileLayersOfStack(const Map &map, int stackId)
{
    std::vector<int> ids;
    for (const StackPart &part : partsOf(*map.findLayer(stackId))) {
        if (part.visible && part.layer->kind == LayerKind::Tiles)
            ids.push_back(part.layer->id);
    }
    return ids;
}

/// Fills the empty columns like the lowest one that borders on them.
void closeHole(Map &map, int stackId, const CellSet &hole)
{
    const Grid grid = map.grid();
    ColumnEditor editor(map, stackId);
    std::pair<int, Cell> lowest{kMaxLevels, {}};
    rimOf(grid, hole, false).forEach([&](Cell cell) {
        for (const Axial way : grid.directions()) {
            const Cell next = grid.toCell(grid.toAxial(cell) + way);
            if (const int level = editor.heights().surface(next, 0); level >= 0 && level < lowest.first)
                lowest = {level, next};
        }
    });
    for (int level = 0; level <= lowest.first && lowest.first < kMaxLevels; ++level) {
        const Gid gid = editor.heights().at(lowest.second, level);
        hole.forEach([&](Cell cell) { editor.setBlock(cell, level, gid); });
    }
    editor.finish();
}

} // namespace

FlatOptions flatAround(CellRect cells)
{
    constexpr int kReach = 2 * kMaxFootprintReach;
    return {.area = CellRect{cells.left - kReach, cells.top - kReach, cells.right + kReach, cells.bottom + kReach}};
}

TileBlock withoutLevelGround(TileBlock block, int stackId)
{
    const FlatStack flat(block.source, stackId, flatAround(block.cells.bounds()));
    TileReader levels(flat.levels());
    std::optional<Gid> first;
    bool isLevel = true;
    block.cells.forEach([&](Cell cell) {
        first = first.value_or(levels.at(cell));
        isLevel = isLevel && levels.at(cell) == first;
    });
    if (!isLevel)
        return block;
    TileBlock things = standingPartOf(block, flat);
    return things.layerIds.empty() && things.objects.isEmpty() ? block : things;
}

TileBlock surfaceOfBlock(TileBlock block, int stackId)
{
    const FlatStack flat(block.source, stackId, flatAround(block.cells.bounds()));
    block = standingPartOf(std::move(block), flat);
    if (block.layerIds.empty() && block.objects.isEmpty())
        block.layerIds = {flat.blocksId()};
    return block;
}

bool holdsColumns(const TileBlock &block)
{
    return std::ranges::any_of(block.layerIds, [&](int id) {
        return block.source.findLayer(id)->className == kLevelClass && stackAround(block.source, id);
    });
}

void vacate(Map &map, int stackId, const TileBlock &block, const CellSet &cells)
{
    if (stackId != 0 && !holdsColumns(block)) {
        FlatStack flat(map, stackId, flatAround(cells.bounds()));
        eraseCells(flat.map, block.layerIds, cells);
        map = flat.draped();
        return;
    }
    eraseCells(map, block.layerIds, cells);
    if (stackId != 0)
        closeHole(map, stackId, cells);
}

Result<std::vector<int>> makeRoomForColumns(Map &map, int stackId, const TileBlock &block, Cell at)
{
    eraseCells(map, tileLayersOfStack(map, stackId), CellShift(block.source, block.held, map, at)(block.cells));
    std::vector<int> ids = block.layerIds;
    for (const Layer *stack : block.source.allLayers()) {
        for (const StackPart &part : partsOf(*stack)) {
            const auto own = std::ranges::find(block.layerIds, part.layer->id);
            if (own == block.layerIds.end() && part.layer->objects.empty())
                continue;
            const QString kind = part.kind();
            const Layer &like = part.holdsBlocks ? blocksLayer(map, stackId, part.level)
                                                 : standingLayer(map, stackId, part.level, part.layer->kind, kind);
            if (own != block.layerIds.end())
                ids[own - block.layerIds.begin()] = like.id;
        }
    }
    // Layers beside the stack go on those like them.
    TileBlock beside = block;
    std::erase_if(beside.layerIds, [&](int id) { return stackAround(block.source, id) != nullptr; });
    return layersForBlock(map, beside, stackId, placeLayer(map, {}, stackId).elevation)
        .transform([&](const auto &found) {
            for (std::size_t i = 0; i < found.size(); ++i)
                ids[std::ranges::find(block.layerIds, beside.layerIds[i]) - block.layerIds.begin()] = found[i];
            return ids;
        });
}

void settleOnColumns(Map &map, int stackId, const CellSet &cells)
{
    const Heights heights = heightsOf(map, stackId);
    moveToLevels(
        map, stackId, [](int) { return true; },
        [&](const Object &, Cell cell, int level) {
            return cells.contains(cell) ? std::max(0, heights.surface(cell, level)) : level;
        });
    dropEmptyLevels(*map.findLayer(stackId));
}

} // namespace lozenge
