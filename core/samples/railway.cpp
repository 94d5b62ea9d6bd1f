#include "core/map/cell_set.h"
#include "core/play/walkers.h"
#include "core/samples/railway_art.h"
#include "core/samples/showcases.h"
#include "core/starter/noise.h"
#include "core/starter/starter_art.h"

namespace lozenge {
namespace {

constexpr int kRailwayColumns = 100;
constexpr int kRailwayRows = 20;
constexpr int kTrackRow = 13; ///< The cells just above the ground.

CellSet railwayRock()
{
    CellSet rock;
    rock.insert(CellRect{-1, kTrackRow + 1, kRailwayColumns + 1, kRailwayRows + 1});
    CellSet gorges;
    for (const auto &[left, right] : {std::pair{11, 17}, {38, 46}, {63, 68}, {80, 89}}) {
        gorges.insert(CellRect{left, 0, right, kTrackRow + 4});
        gorges.insert(CellRect{left + 1, 0, right - 1, kRailwayRows + 1});
    }
    rock.subtract(gorges);
    for (const auto &[left, row, width] :
         {std::array{5, 9, 4}, {19, 9, 3}, {23, 6, 5}, {43, 8, 4}, {53, 9, 5}, {60, 6, 3}, {73, 8, 5}, {91, 9, 4}}) {
        rock.insert(CellRect{left, row, left + width, row + 1});
        rock.insert(CellRect{left + 1, row + 1, left + width - (width > 3 ? 1 : 2), row + 2});
    }
    return rock;
}

void addBackdrop(Map &map, const QString &name, QImage picture, int top, double rate)
{
    Layer layer = map.makeLayer(LayerKind::Image, name);
    layer.image.declaredSize = picture.size();
    layer.image.pixels = std::move(picture);
    layer.image.unsavedName = "railway-" + name.toLower().replace(u' ', u'-') + ".png";
    layer.offset = {0, 1.0 * top};
    layer.parallax = {rate, 1};
    layer.repeatX = true;
    map.layers.push_back(std::move(layer));
}

void addRailwayTiles(Map &map)
{
    Layer scenery = map.makeLayer(LayerKind::Tiles, "Scenery");
    Layer ground = map.makeLayer(LayerKind::Tiles, "Ground");
    Layer track = map.makeLayer(LayerKind::Tiles, "Track");
    const auto put = [&map](Layer &layer, Cell cell, const char *name) {
        const QList<Gid> tiles = starter::tilesNamed(map, name);
        layer.cells.set(cell, tiles[starter::Dice(cell.column * 31 + cell.row).below(tiles.size())]);
    };
    const CellSet rock = railwayRock();
    for (int i = 0; i < kRailwayColumns * kRailwayRows; ++i) {
        const Cell cell{i % kRailwayColumns, i / kRailwayColumns};
        const auto rockAt = [&](int right, int down) {
            return rock.contains({cell.column + right, cell.row + down}) ? 1U : 0U;
        };
        const unsigned joined = rockAt(0, -1) | rockAt(1, 0) << 1 | rockAt(0, 1) << 2 | rockAt(-1, 0) << 3;
        const double luck = starter::hashed(cell.column, cell.row, 4);
        if (rock.contains(cell) && joined == 15)
            put(ground, cell, "Rock");
        else if (rock.contains(cell))
            ground.cells.set(cell, map.tilesets.front().firstGid + joined);
        else if (cell.row > kTrackRow)
            put(ground, cell, cell.row == kTrackRow + 1 ? "Deck" : "Trestle");
        else if (rockAt(0, 1) != 0 && cell.row == kTrackRow && cell.column % 9 == 1)
            put(scenery, cell, "Lamp");
        else if (rockAt(0, 1) != 0 && luck < 0.55)
            put(scenery, cell, luck < 0.15 && (cell.column < 27 || cell.column > 37) ? "Pine" : "Flowers");
        if (cell.row == kTrackRow)
            put(track, cell, "Rails");
        else if (cell.row < kTrackRow - 2 && rockAt(0, 2) > rockAt(0, 1) && rockAt(0, 0) == 0)
            put(track, cell, "Coin");
    }
    Layer carts = map.makeLayer(LayerKind::Tiles, "Carts");
    carts.parallax = {1.5, 1};
    for (const int column : {4, 11, 17, 25, 41, 49, 57, 66, 74, 85, 94})
        put(carts, {column, kTrackRow}, "Cart");
    map.layers.insert(map.layers.end(), {scenery, ground, track, carts});
}

void addRunners(Map &map)
{
    map.layers.push_back(map.makeLayer(LayerKind::Objects, "Players"));
    const QList<Gid> runners = starter::tilesNamed(map, "Runner");
    for (int i = 0; i < 2; ++i) {
        const ObjectSlot slot =
            addWalker(map, {}, map.layers.back().id, map.grid().centre(Cell{i == 0 ? 29 : 35, kTrackRow}));
        Object &runner = map.layers.back().objects.edit(slot.index);
        runner.gid = runners[i];
        runner.name = QStringLiteral("Player %1").arg(i + 1);
    }
}

} // namespace

Map makeRailway()
{
    constexpr int kHeight = kRailwayRows * railway::kCell;
    Map map;
    map.spec = {Orientation::Orthogonal, railway::kCell, railway::kCell};
    map.width = kRailwayColumns;
    map.height = kRailwayRows;
    map.parallaxOrigin = map.grid().bounds(kRailwayCloseUp).centre() - WorldPoint{};
    map.addTileset(Cow(railway::groundTiles(map.spec)));
    map.addTileset(Cow(railway::standingTiles(map.spec)));
    addBackdrop(map, "Sky", railway::sky(kHeight), 0, 0);
    addBackdrop(map, "Clouds", railway::clouds(), 70, 0.1);
    addBackdrop(map, "Mountains", railway::mountains(), 200, 0.2);
    addBackdrop(map, "Far woods", railway::ridge({168, 98, 136}, {214, 130, 138}, 20, kHeight - 320, 2), 320, 0.4);
    addBackdrop(map, "Near woods", railway::ridge({104, 68, 118}, {70, 52, 102}, 42, kHeight - 340, 6), 340, 0.65);
    addRailwayTiles(map);
    addRunners(map);
    const QImage undergrowth = railway::undergrowth();
    addBackdrop(map, "Undergrowth", undergrowth, kHeight - undergrowth.height(), 2);
    return map;
}

} // namespace lozenge
