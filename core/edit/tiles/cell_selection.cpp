#include "core/edit/tiles/cell_selection.h"

#include "core/base/tr.h"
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
    document.selectCells(Tr::tr("Select None"), {});
}

std::optional<TileBlock> selectedBlock(ToolContext &context, bool allLayers, bool toChange)
{
    std::vector<int> layers = workingLayers(context, allLayers, !toChange);
    if (layers.empty())
        requirePaintable(context);
    if (layers.empty() || context.document.selection().cells.empty())
        return std::nullopt;
    return TileBlock::of(context.map(), std::move(layers), context.document.selection().cells);
}

void deleteSelectedCells(ToolContext &context, bool allLayers, const QString &text)
{
    if (const std::optional<TileBlock> block = selectedBlock(context, allLayers, true)) {
        context.document.run(text, changing([block](Map &map) { eraseCells(map, block->layerIds, block->cells); }));
    }
}

} // namespace lozenge
