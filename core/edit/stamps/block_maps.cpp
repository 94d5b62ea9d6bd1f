#include "core/edit/stamps/block_maps.h"

#include "core/base/tr.h"
#include "core/edit/tiles/buildings.h"
#include "core/edit/tiles/cell_access.h"
#include "core/formats/image_file.h"
#include "core/formats/tiled/tiled_file.h"
#include "core/map/conventions.h"

#include <QDir>

#include <ranges>

namespace lozenge {
namespace {

/// Paths in such a text are absolute, or start from the root.
QString clipboardPath() { return QDir::rootPath() + Tr::tr("clipboard") + ".tmx"; }

Map blankLike(Map map)
{
    map.layers.clear();
    map.tilesets.clear();
    map.className.clear();
    map.foreign = {};
    map.properties.removeIf([](const Property &property) { return property.name != kOriginProperty; });
    map.nextLayerId = map.nextObjectId = 1;
    return map;
}

Result<Map> withBlockAt(Map map, const TileBlock &block, Cell at)
{
    // Rules about ground are for the map that it ends up on.
    const Buildings buildings(block.source);
    const CellShift shift(block.source, block.held, map, at);
    const std::vector<int> layers = layersForBlock(map, block, 0, 0).value();
    int top = 0;
    for (const auto [from, to] : std::views::zip(block.layerIds, layers)) {
        if (to == 0)
            continue;
        const TileData &cells = block.source.findLayer(from)->cells;
        TileData moved =
            shift(cells, buildings.withOwners(cells, block.cells), placeLayer(map, {}, to).limits, {block.source, map});
        map.findLayer(to)->cells = std::move(moved);
        top = to;
    }
    return dropCopies(map, block.copiedObjects(), at, top, 0).transform([&map](const QSet<int> &) { return map; });
}

/// So that another program finds it, or has it.
void makeFindable(ImageRef &image)
{
    image.file.written = image.file.path;
    if (image.file.empty() && !image.unsavedName.isEmpty()) {
        image.embedded = encodeImage(image);
        image.unsavedName.clear();
    }
}

CellSet occupiedCellsOf(const TileData &data)
{
    CellSet cells;
    for (const ChunkKey key : data.keys()) {
        const TileChunk &chunk = *data.find(key);
        BitChunk &bits = cells.edit(key);
        for (int i = 0; i < kChunkSide * kChunkSide; ++i)
            bits[i / kChunkSide] |= (chunk[i] != 0 ? 1U : 0U) << i % kChunkSide;
    }
    return cells;
}

} // namespace

Result<Map> croppedMapOf(const TileBlock &block)
{
    const Buildings buildings(block.source);
    CellSet cells = cellsUnderObjects(block.source, block.objects);
    for (const int id : block.layerIds)
        cells.unite(buildings.withOwners(block.source.findLayer(id)->cells, block.cells));
    CellRect box = cells.bounds();
    if (box.area() > kLargeEdit)
        return failure(Tr::tr("That is too large for a stamp."));
    Map map = blankLike(block.source);
    // An odd shift would stagger it the other way.
    const Addressing::Shifted shifted = map.grid().addressing().shifted;
    box.left &= shifted == Addressing::Shifted::Columns ? ~1 : ~0;
    box.top &= shifted == Addressing::Shifted::Rows ? ~1 : ~0;
    map.infinite = false;
    map.width = std::max(1, box.width());
    map.height = std::max(1, box.height());
    return withBlockAt(std::move(map), block, {block.held.column - box.left, block.held.row - box.top});
}

TileBlock blockOf(Map map)
{
    std::vector<int> layerIds;
    QSet<int> objects;
    CellSet cells;
    for (const Layer *layer : map.allLayers()) {
        if (layer->kind == LayerKind::Tiles)
            layerIds.push_back(layer->id);
        cells.unite(occupiedCellsOf(layer->cells));
        for (const Object &object : layer->objects)
            objects.insert(object.id);
    }
    cells.unite(cellsUnderObjects(map, objects));
    TileBlock block = TileBlock::of(std::move(map), std::move(layerIds), std::move(cells));
    block.objects = std::move(objects);
    return block;
}

Result<QByteArray> blockText(const TileBlock &block)
{
    Map blank = blankLike(block.source);
    blank.infinite = true;
    Result<Map> map = withBlockAt(std::move(blank), block, block.held);
    if (!map)
        return std::unexpected(map.error());
    for (Layer &layer : map->layers)
        layer.encoding = CellEncoding::Zlib;
    for (MapTileset &entry : map->tilesets) {
        Tileset &tileset = entry.tileset.edit();
        tileset.source.written = tileset.source.path;
        makeFindable(tileset.image);
        for (Tile &tile : tileset.tiles)
            makeFindable(tile.image);
    }
    QByteArray text;
    const auto append = [&text](QByteArrayView bytes) {
        text.append(bytes);
        return true;
    };
    return tiled::printMap(*map, clipboardPath(), append).transform([&text] { return text; });
}

Result<TileBlock> parseBlock(QByteArray text, const LoadOptions &options)
{
    return tiled::parseMap(std::move(text), clipboardPath(), options).transform(blockOf);
}

} // namespace lozenge
