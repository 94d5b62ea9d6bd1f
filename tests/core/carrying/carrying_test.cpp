// Tiles and objects on the move together.
#include "core/edit/objects/object_edits.h"
#include "core/edit/objects/placement.h"
#include "core/edit/stamps/block_maps.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/cell_selection.h"
#include "core/edit/tiles/paint_tools.h"
#include "core/edit/tiles/reshape.h"
#include "core/edit/tiles/reshape_objects.h"
#include "core/edit/tiles/select_tools.h"
#include "core/edit/tiles/stamps.h"
#include "core/edit/tiles/tile_pick.h"
#include "core/edit/tiles/tile_turner.h"
#include "core/edit/tilesets/tile_standing.h"
#include "core/map/footprint.h"
#include "tests/support/suite.h"
#include "tests/support/tile_helpers.h"

namespace lozenge::test {

class CarryingTest : public QObject {
    Q_OBJECT

    static constexpr CellRect kHouse{2, 2, 7, 8};
    static constexpr Gid kDoorTile = 9;
    static constexpr Gid kWallTile = 10;

    static int addOnCell(Map &map, int layerId, Object object, Cell cell)
    {
        Placer(map, {}, layerId).moveMiddle(object, map.grid().centre(cell));
        return addObject(map, layerId, std::move(object));
    }

    /// A door on its own tile, a sign that opens it, a wall on another layer, and two objects that are not the house's.
    static Map village(const GridSpec &spec)
    {
        Map map = makeTestMap(spec, 24, 24);
        scatterTiles(map, 1, kHouse, {1, 2, 3}, 1);
        map.findLayer(2)->cells.set({3, 4}, kDoorTile);
        map.findLayer(2)->cells.set({5, 5}, kWallTile);
        map.layers.push_back(map.makeLayer(LayerKind::Objects, "walls"));
        const int door = addOnCell(map, 3, {.name = "door", .size = naturalTileSize(map, 5), .gid = 5}, {3, 4});
        const Property opens{"opens", PropertyType::Object, qint64{door}};
        addOnCell(map, 3, {.name = "sign", .shape = ObjectShape::Point, .properties = {opens}}, {3, 4});
        addOnCell(map, 4, {.name = "wall", .size = {8, 8}}, {5, 5});
        addOnCell(map, 4, {.name = "zone", .size = {2000, 2000}}, {4, 4});
        addOnCell(map, 3, {.name = "well", .shape = ObjectShape::Point}, {20, 1});
        return map;
    }

    /// Each object's layer and name, and the tile of the layer "top" that it stands on.
    static QStringList objectsOnTiles(const Map &map)
    {
        const std::vector<const Layer *> layers = map.allLayers();
        const TileData &top = (*std::ranges::find(layers, QString("top"), &Layer::name))->cells;
        QStringList found;
        for (const Layer *layer : layers) {
            for (const Object &object : layer->objects) {
                const Cell cell = map.grid().pick(Placer(map, {}, layer->id).middle(object)).cell;
                const int tile = top.at(cell) == 0 ? 0 : map.tileRef(top.at(cell)).id + 1;
                found.append(
                    QString("%1 %2 %3").arg(layer->name == "walls" ? "walls" : "things", object.name).arg(tile));
            }
        }
        found.sort();
        return found;
    }

    static QStringList expectedFor(int houses, bool withOthers = true)
    {
        QStringList all = withOthers ? QStringList{"things well 0", "walls zone 0"} : QStringList();
        for (int i = 0; i < houses; ++i)
            all += QStringList{"things door 9", "things sign 9", "walls wall 10"};
        all.sort();
        return all;
    }

    static bool eachSignOpensItsOwnDoor(const Map &map)
    {
        for (const Layer *layer : map.allLayers()) {
            for (const Object &sign : layer->objects) {
                const Object *door = findObject(map, static_cast<int>(intProperty(sign.properties, "opens")));
                const Placer placer(map, {}, layer->id);
                if (sign.name == "sign" && (!door || length(placer.middle(*door) - placer.middle(sign)) > 2))
                    return false;
            }
        }
        return true;
    }

    static TileBlock selectHouse(TileDriver &driver)
    {
        driver.options.allLayers = true;
        driver.document.selectCells({}, cellsOf(kHouse));
        ToolContext context = driver.context();
        return *selectedBlock(context, true, false);
    }

    static void paste(TileDriver &driver, const TileBlock &block, Cell at)
    {
        SelectTool tool(driver.options, SelectTool::Kind::Outline);
        ToolContext context = driver.context();
        tool.beginPaste(context, block);
        driver.click(tool, at);
    }

    static Map cartAndHitbox()
    {
        Map map = makeTestMap({Orientation::Orthogonal, 32, 32}, 9, 3);
        addObject(map, 3, {.position = {96, 64}, .size = {96, 32}, .gid = 1});
        addObject(map, 3, {.position = {96, 32}, .size = {96, 32}});
        return map;
    }

    static QRect boundsOf(const Map &map, int id)
    {
        const WorldRect box = Placer(map, {}, 3).geometry(*findObject(map, id)).worldBounds();
        return {qRound(box.left), qRound(box.top), qRound(box.width()), qRound(box.height())};
    }

private slots:
    void aHouseMovesAndIsCopiedWithItsObjects_data() { addTurnedSpecRows(); }
    void aHouseMovesAndIsCopiedWithItsObjects()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        const Map map = village(spec);
        TileDriver driver(map, turn);
        QCOMPARE(selectHouse(driver).objects, (QSet{1, 2, 3}));
        SelectTool tool(driver.options, SelectTool::Kind::Outline);
        driver.dragCells(tool, {{4, 4}, {13, 5}});
        QCOMPARE(objectsOnTiles(driver.map()), expectedFor(1));
        QCOMPARE(driver.map().nextObjectId, map.nextObjectId);
        QCOMPARE(driver.map().findLayer(2)->cells.at({3, 4}), 0U);
        driver.dragCells(tool, {{13, 5}, {12, 16}}, Qt::AltModifier);
        QCOMPARE(objectsOnTiles(driver.map()), expectedFor(2));
        QVERIFY(eachSignOpensItsOwnDoor(driver.map()));
        ToolContext context = driver.context();
        for (const int steps : {1, 0}) {
            tool.reorient(context, Reorientation::of(map.grid().turned(turn), steps, Qt::Horizontal));
            QCOMPARE(objectsOnTiles(driver.map()), expectedFor(2));
        }
        deleteSelectedCells(context, true, {});
        QCOMPARE(objectsOnTiles(driver.map()), expectedFor(1));
        driver.document.undoStack().setIndex(0);
        QVERIFY(driver.map() == map);
    }

    void aPasteMakesTheLayersThatAnotherMapLacks_data() { addSpecRows(); }
    void aPasteMakesTheLayersThatAnotherMapLacks()
    {
        QFETCH(GridSpec, spec);
        TileDriver from(village({Orientation::Isometric, 64, 32}), 0);
        const TileBlock block = selectHouse(from);
        const Result<QByteArray> text = blockText(block);
        LOZENGE_VERIFY_OK(text);
        const Result<TileBlock> parsed = parseBlock(*text);
        LOZENGE_VERIFY_OK(parsed);
        QCOMPARE(tilesOn(parsed->source, parsed->layerIds.back()), tilesOn(from.map(), 2));
        for (const TileBlock &each : {block, *parsed, blockOf(croppedMapOf(block).value())}) {
            TileDriver to(makeTestMap(spec, 24, 24), 0);
            paste(to, each, {11, 12});
            QCOMPARE(objectsOnTiles(to.map()), expectedFor(1, false));
            QVERIFY(eachSignOpensItsOwnDoor(to.map()));
            QCOMPARE(to.map().layers.size(), 4U);
            QCOMPARE(to.document.undoStack().count(), 1);
        }
    }

    void aPasteOntoALockedLayerIsRefusedWhole()
    {
        TileDriver driver(village({}), 0);
        const TileBlock block = selectHouse(driver);
        driver.document.edit({}, [](Map &map) { map.findLayer(4)->locked = true; });
        const Map before = driver.map();
        paste(driver, block, {15, 15});
        QCOMPARE(driver.notices.back().text, "Layer “walls” is locked or hidden.");
        QVERIFY(driver.map() == before);
    }

    void aStampCarriesObjects_data() { addTurnedSpecRows(); }
    void aStampCarriesObjects()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        TileDriver driver(village(spec), turn);
        const Stamp stamp = stampOf(selectHouse(driver));
        selectNothing(driver.document);
        const std::shared_ptr<Tool> brush = makeBrushTool(driver.options);
        setStamp(driver.document, stamp);
        driver.dragCells(*brush, {{15, 5}, {16, 5}, {17, 5}});
        QCOMPARE(objectsOnTiles(driver.map()), expectedFor(2));
        const Grid grid = driver.map().grid().turned(turn);
        setStamp(driver.document, turnedStamp(driver.map(), grid, stamp, Reorientation::turn(grid, 1)));
        driver.click(*brush, {12, 16});
        QCOMPARE(objectsOnTiles(driver.map()), expectedFor(3));
        QVERIFY(eachSignOpensItsOwnDoor(driver.map()));
    }

    void aSelectionFloatsUntilItIsDeselected_data() { addTurnedSpecRows(); }
    void aSelectionFloatsUntilItIsDeselected()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        Map map = makeTestMap(spec);
        scatterTiles(map, 1, map.extent(), {1, 2, 3}, 1);
        map.findLayer(1)->cells.set({2, 2}, 9);
        TileDriver driver(map, turn);
        SelectTool tool(driver.options, SelectTool::Kind::Outline);
        const auto movedTo = [&](Cell cell) {
            TilesByCell tiles = tilesOn(map);
            tiles.erase({2, 2});
            tiles[cell] = 9;
            return tiles;
        };
        driver.click(tool, {2, 2});
        driver.dragCells(tool, {{2, 2}, {5, 5}});
        driver.dragCells(tool, {{5, 5}, {8, 6}});
        QCOMPARE(tilesOn(driver.map()), movedTo({8, 6}));
        driver.document.undoStack().undo();
        tool.reset();
        driver.dragCells(tool, {{5, 5}, {3, 9}});
        QCOMPARE(tilesOn(driver.map()), movedTo({3, 9}));
        ToolContext context = driver.context();
        const TileBlock cut = *selectedBlock(context, false, true);
        deleteSelectedCells(context, false, {});
        QCOMPARE(driver.map().findLayer(1)->cells.at({3, 9}), map.findLayer(1)->cells.at({3, 9}));

        paste(driver, cut, {7, 7});
        driver.dragCells(tool, {{7, 7}, {9, 9}});
        QCOMPARE(tilesOn(driver.map()), movedTo({9, 9}));
        selectNothing(driver.document);
        driver.click(tool, {9, 9});
        driver.dragCells(tool, {{9, 9}, {10, 10}});
        QCOMPARE(driver.map().findLayer(1)->cells.at({9, 9}), 0U);
    }

    void objectsOfTwoLayersArePastedEachOnItsOwn()
    {
        ToolDriver driver(village({}));
        driver.document.selectObjects({1, 3});
        ToolContext context = driver.context();
        pasteObjects(context, copyObjects(context), {});
        QCOMPARE(objectsOnTiles(driver.document.map()).count("things door 9"), 2);
        QCOMPARE(objectsOnTiles(driver.document.map()).count("walls wall 10"), 2);
    }

    void wideArtAndItsHitboxStayTogether()
    {
        const Map map = cartAndHitbox();
        const auto after = [&](const std::function<void(ToolContext &)> &change) {
            ToolDriver driver(map);
            driver.document.selectObjects({1, 2});
            ToolContext context = driver.context();
            change(context);
            return driver.document.map();
        };
        const Map flipped = after([](ToolContext &context) { flipObjects(context, Qt::Horizontal); });
        const Map turned = after([](ToolContext &context) { turnObjects(context, 1); });
        const Map mirrored = reorientedMap(map, Reorientation::mirror(map.grid(), Qt::Horizontal))->map;
        const Map turnedData = reorientedMap(map, Reorientation::turn(map.grid(), 1))->map;
        for (const int id : {1, 2}) {
            QCOMPARE(boundsOf(flipped, id), QRect(96, 32, 96, 32));
            QCOMPARE(boundsOf(mirrored, id), QRect(96, 32, 96, 32));
            QCOMPARE(boundsOf(turned, id), QRect(128, 0, 32, 96));
            QCOMPARE(boundsOf(turnedData, id), QRect(32, 96, 32, 96));
        }
    }

    void objectsStayOnTheirCellsWhenTheGridChanges_data() { addSpecRows(); }
    void objectsStayOnTheirCellsWhenTheGridChanges()
    {
        QFETCH(GridSpec, spec);
        Map map = village(spec);
        spec.cellWidth *= 2;
        spec.staggerIndex = spec.staggerIndex == StaggerIndex::Odd ? StaggerIndex::Even : StaggerIndex::Odd;
        changeGrid(map, spec);
        QCOMPARE(objectsOnTiles(map), expectedFor(1));
        QCOMPARE(findObject(map, 3)->shape, ObjectShape::Rectangle);
    }

    void aFacingsFootprintLiesUnderItsArt()
    {
        // On squares, a picture three cells high reaches upwards from its own cell.
        Map map = makeTestMap({});
        setFacings(map, 1, {0, 1});
        setFootprint(map, 1, 0, {{0, 0}, {1, 0}, {2, 0}});
        const std::vector<Axial> cells = footprintOf(map.tilesets[0].tileset->tile(1));
        QCOMPARE(std::set(cells.begin(), cells.end()), (std::set<Axial>{{0, 0}, {0, -1}, {0, -2}}));
    }

    void densityLeavesItsShareOfCellsAlone()
    {
        TileDriver driver(makeTestMap({}, 100, 100), 0);
        driver.options.random = true;
        driver.options.density = 30;
        driver.click(*makeFillTool(driver.options), {5, 5});
        // Four standard deviations of the binomial count.
        QVERIFY(std::abs(std::ssize(tilesOn(driver.map())) - 3000) < 184);
    }

    void aRightClickPicksTheTileThatIsSeen()
    {
        Map map = makeTestMap({});
        map.findLayer(1)->cells.set({3, 3}, 2);
        map.findLayer(2)->cells.set({3, 3}, 7);
        TileDriver driver(map, 0);
        const std::shared_ptr<Tool> brush = makeBrushTool(driver.options);
        driver.drag(*brush, {driver.at({3, 3})}, Qt::ShiftModifier, Qt::RightButton);
        QCOMPARE(driver.document.brush().stamp, Stamp::of(2));
        driver.drag(*brush, {driver.at({3, 3})}, {}, Qt::RightButton);
        QCOMPARE(driver.document.brush().stamp, Stamp::of(7));
        QCOMPARE(driver.document.selection().layerId, 2);
    }
};

LOZENGE_TEST(CarryingTest)

} // namespace lozenge::test

#include "carrying_test.moc"
