#include "core/edit/tiles/cell_selection.h"

#include "core/base/tr.h"
#include "core/edit/heights/carried_columns.h"
#include "core/edit/objects/object_store.h"
#include "core/edit/tiles/carried_tiles.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/tile_layers.h"

namespace lozenge {
namespace {

CellSet everyCell(const Map &map)
{
    // Between far-apart chunks lie more cells than could be listed, so there the chunks stand for the map.
    constexpr std::int64_t kMostCells = std::int64_t{1} << 28;
    const CellRect extent = map.extent();
    if (extent.area() <= kMostCells)
        return cellsOf(extent);
    CellSet cells;
    for (const Layer *layer : map.allLayers())
        cells.unite(cellsOfChunks(layer->cells));
    return clippedTo(std::move(cells), extent);
}

} // namespace

void selectAllCells(ToolContext &context)
{
    context.document.selectObjects({});
    context.document.selectCells(Tr::tr("Select All"), everyCell(context.map()));
}

void invertCellSelection(ToolContext &context)
{
    CellSet cells = everyCell(context.map());
    cells.subtract(context.document.selection().cells);
    context.document.selectCells(Tr::tr("Invert Selection"), std::move(cells));
}

void selectNothing(Document &document)
{
    document.selectObjects({});
    Selection nothing = document.selection();
    nothing.cells = {};
    nothing.floating.reset();
    document.apply(Tr::tr("Select None"), document.map(), std::move(nothing));
}

bool requireTileGrid(ToolContext &context)
{
    const Layer *layer = context.document.currentLayer();
    return (layer && layer->kind != LayerKind::Image && !hasOwnGrid(*layer)) || requirePaintable(context);
}

TileBlock workingBlock(const ToolContext &context, CellSet cells, bool allLayers, bool toChange)
{
    TileBlock block = TileBlock::of(context.map(), workingLayers(context, allLayers, !toChange), std::move(cells));
    block.objects = objectsOnCells(block.source, workingObjectLayers(context, allLayers, !toChange), block.cells);
    block.document = &context.document;
    return block;
}

std::optional<TileBlock> selectedBlock(ToolContext &context, bool allLayers, bool toChange)
{
    if (const FloatingTiles *floating = FloatingTiles::in(context, allLayers))
        return floating->block(context);
    TileBlock block = workingBlock(context, context.document.selection().cells, allLayers, toChange);
    if (block.layerIds.empty() && block.objects.isEmpty()) {
        requirePaintable(context);
        return std::nullopt;
    }
    if (const PlacedLayer current = context.currentLayer(); current.heights && !allLayers)
        block = withoutLevelGround(std::move(block), current.stackId);
    return block.cells.empty() ? std::nullopt : std::optional(std::move(block));
}

void deleteSelectedCells(ToolContext &context, bool allLayers, const QString &text)
{
    if (const FloatingTiles *floating = FloatingTiles::in(context, allLayers)) {
        context.document.run(text, changing([gone = *floating](Map &map) { map = gone.mapWithout(); }));
    } else if (const std::optional<TileBlock> block = selectedBlock(context, allLayers, true)) {
        context.document.run(text, changing([block, stackId = context.currentLayer().stackId](Map &map) {
                                 removeObjects(map, block->objects);
                                 vacate(map, stackId, *block, block->cells);
                             }));
    }
}

} // namespace lozenge
