#include "tests/bench/inputs.h"

#include "core/starter/noise.h"
#include "core/starter/starter_art.h"

#include <QtMath>

namespace lozenge::bench {
namespace {

Layer &layerNamed(Map &map, QLatin1StringView name)
{
    const std::vector<Layer *> layers = map.allLayers();
    return **std::ranges::find(layers, name, &Layer::name);
}

Gid oneOf(const QList<Gid> &tiles, double chance)
{
    return tiles[static_cast<qsizetype>(chance * static_cast<double>(tiles.size()))];
}

QList<Gid> treesOf(const Map &map)
{
    return starter::tilesNamed(map, u"Oak") + starter::tilesNamed(map, u"Pine") + starter::tilesNamed(map, u"Maple");
}

} // namespace

Map landMap(GridPreset preset, int side, QSize cellSize, int seed)
{
    constexpr int kPatch = 4; // Cells that share one height.
    Map map = newMap(preset, {side, side}, cellSize);
    const std::array grounds{starter::tilesNamed(map, u"Water"), starter::tilesNamed(map, u"Sand"),
                             starter::tilesNamed(map, u"Grass"), starter::tilesNamed(map, u"Stone")};
    const QList<Gid> details = starter::tilesNamed(map, u"Road");
    const QList<Gid> trees = treesOf(map);
    const std::array layers{&layerNamed(map, starter::kGroundLayer).cells, &layerNamed(map, starter::kRoadsLayer).cells,
                            &layerNamed(map, starter::kPropsLayer).cells};
    std::array<std::vector<Gid>, 3> rows;
    std::vector<double> heights(side / kPatch + 1);
    for (int row = 0; row < side; ++row) {
        for (std::vector<Gid> &gids : rows)
            gids.assign(side, 0);
        for (int column = 0; column < side; ++column) {
            double &height = heights[column / kPatch];
            if (row % kPatch == 0 && column % kPatch == 0)
                height = starter::cellNoise(column / 4096.0, row / 4096.0, 96, seed);
            const std::size_t kind = height < -0.45 ? 0 : height < -0.3 ? 1 : height < 0.6 ? 2 : 3;
            const double chance = starter::hashed(column, row, seed);
            const double variant = starter::hashed(column, row, seed + 1);
            rows[0][column] = oneOf(grounds[kind], variant);
            if (kind > 0 && chance < 0.12)
                rows[1][column] = oneOf(details, variant);
            else if (kind == 2 && chance > 0.9)
                rows[2][column] = oneOf(trees, variant) | (chance > 0.975 ? kFlipHorizontal : 0);
        }
        for (std::size_t i = 0; i < 3; ++i)
            layers[i]->write({0, row, side, row + 1}, rows[i]);
    }
    return map;
}

int addObjects(Map &map, int count, int seed)
{
    Layer layer = map.makeLayer(LayerKind::Objects, "Crowd");
    const QList<Gid> trees = treesOf(map);
    const Grid grid = map.grid();
    const Affine toStored = map.objectProjection().inverted();
    starter::Dice dice(seed);
    for (int index = 0; index < count; ++index) {
        Object object;
        object.id = map.nextObjectId++;
        const Cell cell{dice.below(map.width), dice.below(map.height)};
        object.position = toStored(grid.centre(cell) + Vec{1.0 * dice.below(16), 1.0 * dice.below(16)}) - WorldPoint{};
        const Vec size{16.0 + dice.below(112), 16.0 + dice.below(112)};
        const int kind = index % 10;
        if (kind < 5) {
            object.gid = trees[dice.below(trees.size())];
        } else if (kind < 8) {
            object.name = QStringLiteral("trigger%1").arg(index);
            object.size = size;
            object.shape = kind == 7 ? ObjectShape::Ellipse : ObjectShape::Rectangle;
            object.properties.append(Property::ofInt("damage", index % 50));
        } else if (kind == 8) {
            object.shape = ObjectShape::Polygon;
            object.points = {{0, 0}, {size.x, 8}, {size.x - 8, size.y}, {-8, size.y / 2}};
        } else {
            object.shape = ObjectShape::Point;
        }
        layer.objects.append(std::move(object));
    }
    map.layers.push_back(std::move(layer));
    return map.layers.back().id;
}

Map manyTilesMap(int side, int tileSide, int tiles, bool collection)
{
    const int columns = qCeil(std::sqrt(tiles));
    QImage sheet(columns * tileSide, columns * tileSide, QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < sheet.height(); ++y) {
        auto *row = reinterpret_cast<QRgb *>(sheet.scanLine(y));
        for (int x = 0; x < sheet.width(); ++x)
            row[x] = qRgb(x / tileSide * 37, y / tileSide * 59, x ^ y);
    }
    Tileset tileset;
    tileset.name = "many";
    tileset.tileSize = {tileSide, tileSide};
    for (int id = 0; id < tiles && collection; ++id) {
        tileset.editTile(id).image = {
            .pixels = sheet.copy(id % columns * tileSide, id / columns * tileSide, tileSide, tileSide),
            .unsavedName = QStringLiteral("tile%1.png").arg(id)};
    }
    if (!collection)
        tileset.image = {.pixels = sheet, .unsavedName = "many.png"};
    Map map{.spec = {Orientation::Orthogonal, tileSide, tileSide}, .width = side, .height = side};
    map.addTileset(Cow(std::move(tileset)));
    map.layers.push_back(map.makeLayer(LayerKind::Tiles, "Ground"));
    scatterTiles(map.layers[0], map.extent(), 1, tiles, 1, 1);
    return map;
}

void scatterTiles(Layer &layer, CellRect cells, Gid first, int count, double share, int seed)
{
    std::vector<Gid> gids(cells.area());
    starter::Dice dice(seed);
    for (Gid &gid : gids)
        gid = dice.between(0, 1) < share ? first + dice.below(count) : 0;
    layer.cells.write(cells, gids);
}

Map withEveryLayerEdited(Map map)
{
    for (Layer *layer : map.allLayers()) {
        const CellRect used = layer->cells.usedCells();
        for (Cell cell{used.left, used.top}; used.contains(cell); ++cell.column) {
            if (const Gid gid = layer->cells.at(cell); gid != 0) {
                layer->cells.set(cell, gid ^ kFlipHorizontal);
                break;
            }
        }
    }
    return map;
}

QString mapLabel(GridPreset preset, int side)
{
    return QStringLiteral("%1x%1 %2").arg(side).arg(gridPresets()[static_cast<std::size_t>(preset)].id);
}

} // namespace lozenge::bench
