#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/cell_selection.h"
#include "core/edit/tiles/select_tools.h"
#include "core/fallout/layout.h"
#include "core/formats/map_file.h"
#include "tests/support/suite.h"
#include "tests/support/tile_helpers.h"

#include <QJsonArray>

namespace lozenge::test {

class SelectToolsTest : public QObject {
    Q_OBJECT

    static std::set<Cell> boxOf(CellRect area) { return listedCells(cellsOf(area)); }

    static TileBlock copyOf(TileDriver &driver, CellRect area, bool allLayers)
    {
        driver.document.selectCells({}, cellsOf(area));
        ToolContext context = driver.context();
        return *selectedBlock(context, allLayers, false);
    }

    static void pasteAt(TileDriver &driver, const TileBlock &block, Cell at)
    {
        SelectTool tool(driver.options, SelectTool::Kind::Outline);
        ToolContext context = driver.context();
        tool.beginPaste(context, block);
        driver.click(tool, at);
    }

private slots:
    void boxesAddSubtractAndIntersect_data() { addTurnedSpecRows(); }
    void boxesAddSubtractAndIntersect()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        TileDriver driver(makeTestMap(spec), keepingRows(spec, turn));
        SelectTool tool(driver.options, SelectTool::Kind::Outline);
        driver.dragCells(tool, {{-3, 1}, {4, 3}});
        QCOMPARE(driver.selected(), boxOf({0, 1, 5, 4}));
        driver.dragCells(tool, {{2, 2}, {0, 3}}, Qt::ControlModifier);
        driver.dragCells(tool, {{0, 1}, {2, 1}}, Qt::ControlModifier);
        QCOMPARE(driver.selected(), boxOf({3, 1, 5, 4}));
        driver.dragCells(tool, {{4, 1}, {8, 3}}, Qt::ShiftModifier);
        QCOMPARE(driver.selected(), boxOf({3, 1, 9, 4}));
        driver.dragCells(tool, {{6, 2}, {11, 11}}, Qt::ShiftModifier | Qt::ControlModifier);
        QCOMPARE(driver.selected(), boxOf({6, 2, 9, 4}));
        QVERIFY(!driver.document.isModified());
        driver.click(tool, {0, 0});
        QVERIFY(driver.selected().empty());
        driver.document.undoStack().undo();
        ToolContext context = driver.context();
        invertCellSelection(context);
        QCOMPARE(driver.selected().size(), 144U - 6);
    }

    void aBoxOnTurnedHexagonsIsUpright()
    {
        for (const int turn : {1, 2, 4, 5}) {
            TileDriver driver(makeTestMap({Orientation::Hexagonal, 28, 32, 16}, 30, 30), turn);
            SelectTool tool(driver.options, SelectTool::Kind::Outline);
            // Six hexagons across and five rows down.
            const WorldPoint first = driver.at({15, 15});
            const WorldPoint last = first + Vec{5 * 28, 4 * 24};
            driver.drag(tool, {first, last});
            QCOMPARE(driver.selected().size(), 30U);
            for (const Cell cell : driver.selected())
                QVERIFY((WorldRect{first.x - 14, first.y, last.x + 14, last.y}.contains(driver.at(cell))));
        }
    }

    void theLassoTakesTheCentresInsideIt_data() { addTurnedSpecRows(); }
    void theLassoTakesTheCentresInsideIt()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        Map map = makeTestMap(spec, 40, 40);
        map.findLayer(1)->offset = {13, -7};
        TileDriver driver(map, turn);
        driver.options.lasso = true;
        SelectTool tool(driver.options, SelectTool::Kind::Outline);
        std::vector<WorldPoint> triangle{driver.at({-4, 3}) + Vec{0.31, 0.17}, driver.at({37, 9}) + Vec{1.3, 0.7},
                                         driver.at({20, 44}) + Vec{0.9, 2.1}};
        if (cross(triangle[1] - triangle[0], triangle[2] - triangle[0]) < 0)
            std::swap(triangle[1], triangle[2]);
        driver.drag(tool, triangle);
        const Grid grid = driver.context().currentLayer().shiftedGrid();
        std::set<Cell> expected;
        for (const Cell cell : cellsIn(map.extent())) {
            if (insideConvex(triangle, grid.centre(cell)))
                expected.insert(cell);
        }
        QCOMPARE(driver.selected(), expected);
    }

    void theWandTakesLikeTiles_data() { addTurnedSpecRows(); }
    void theWandTakesLikeTiles()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        Map map = makeTestMap(spec, 36, 10);
        scatterTiles(map, 1, map.extent(), {0, 0, 0, 2, 3}, 7);
        const TileData &data = map.findLayer(1)->cells;
        const auto isLike = [&](Cell cell) { return map.contains(cell) && data.at(cell) == data.at({31, 5}); };
        TileDriver driver(map, turn);
        SelectTool tool(driver.options, SelectTool::Kind::Wand);
        driver.click(tool, {31, 5});
        QCOMPARE(driver.selected(), reachableCells(map.grid(), {31, 5}, isLike));
        driver.options.everywhere = true;
        driver.click(tool, {31, 5}, Qt::ShiftModifier);
        std::set<Cell> everywhere = boxOf(map.extent());
        std::erase_if(everywhere, std::not_fn(isLike));
        QCOMPARE(driver.selected(), everywhere);
    }

    void aMoveIsOneShiftInPixels_data() { addTurnedSpecRows(); }
    void aMoveIsOneShiftInPixels()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        Map map = makeTestMap(spec, 40, 40);
        scatterTiles(map, 1, {27, 27, 31, 32}, {1, 2, 3, 4}, 1);
        scatterTiles(map, 2, {27, 27, 31, 32}, {0, 5, 6}, 2);
        TileDriver driver(map, turn);
        driver.options.allLayers = true;
        SelectTool tool(driver.options, SelectTool::Kind::Outline);
        driver.document.selectCells({}, cellsOf({27, 27, 31, 32}));
        for (const Cell to : cellsIn({30, 31, 32, 33})) {
            driver.dragCells(tool, {{28, 28}, to});
            QCOMPARE(shapeOfTiles(driver.map(), 1), shapeOfTiles(map, 1));
            QCOMPARE(shapeOfTiles(driver.map(), 2), shapeOfTiles(map, 2));
            QCOMPARE(driver.map().findLayer(1)->cells.at(to), map.findLayer(1)->cells.at({28, 28}));
            QCOMPARE(driver.selected(), occupiedCells(driver.map()));
            driver.document.undoStack().undo();
            QVERIFY(driver.map() == map);
        }
        driver.dragCells(tool, {{28, 28}, {5, 6}}, Qt::AltModifier);
        QCOMPARE(tilesOn(driver.map()).size(), 40U);
        ToolContext context = driver.context();
        deleteSelectedCells(context, true, {});
        QVERIFY(driver.map() == map);
    }

    void aLargePasteIsCutAtTheEdges_data() { addSpecRows(); }
    void aLargePasteIsCutAtTheEdges()
    {
        QFETCH(GridSpec, spec);
        Map map = makeTestMap(spec, 70, 35);
        scatterTiles(map, 1, map.extent(), {0, 1, 2, 3}, 1);
        const Grid grid = map.grid();
        const TileBlock block = TileBlock::of(map, {1}, cellsOf(map.extent()));
        for (const Cell at : {Cell{29, 14}, Cell{66, 20}}) {
            TileDriver driver(map, 0);
            driver.document.setCurrentLayer(2);
            pasteAt(driver, block, at);
            TilesByCell expected;
            for (const auto &[cell, gid] : tilesOn(map)) {
                if (const Cell to = grid.pick(grid.centre(cell) + (grid.centre(at) - grid.centre(block.held))).cell;
                    map.contains(to))
                    expected[to] = gid;
            }
            QCOMPARE(tilesOn(driver.map(), 2), expected);
        }
    }

    void arrowKeysLeaveNoTrail_data() { addTurnedSpecRows(); }
    void arrowKeysLeaveNoTrail()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        Map map = makeTestMap(spec);
        scatterTiles(map, 1, map.extent(), {1}, 0);
        map.findLayer(1)->cells.set({6, 6}, 2);
        TileDriver driver(map, turn);
        SelectTool tool(driver.options, SelectTool::Kind::Outline);
        driver.click(tool, {6, 6});
        ToolContext context = driver.context();
        for (const int key : {Qt::Key_Right, Qt::Key_Down, Qt::Key_Right, Qt::Key_Up, Qt::Key_Right, Qt::Key_Left})
            QVERIFY(tool.key(context, key, {}));
        QVERIFY(driver.map() == map);
        tool.key(context, Qt::Key_Return, {});
        const Cell landed = *driver.selected().begin();
        QVERIFY(driver.at(landed).x > driver.at({6, 6}).x);
        TilesByCell expected = tilesOn(map);
        expected.erase({6, 6});
        expected[landed] = 2;
        QCOMPARE(tilesOn(driver.map()), expected);
    }

    void aSelectionFlipsInPlace()
    {
        Map map = makeTestMap({});
        map.findLayer(1)->cells.write({2, 2, 6, 3}, std::vector<Gid>{1, 2, 3, 0});
        TileDriver driver(map, 0);
        SelectTool tool(driver.options, SelectTool::Kind::Outline);
        driver.dragCells(tool, {{2, 2}, {5, 2}});
        ToolContext context = driver.context();
        QVERIFY(tool.reorient(context, Reorientation::mirror(map.grid(), Qt::Horizontal)));
        QCOMPARE(
            tilesOn(driver.map()),
            (TilesByCell{{{3, 2}, 3 | kFlipHorizontal}, {{4, 2}, 2 | kFlipHorizontal}, {{5, 2}, 1 | kFlipHorizontal}}));
        tool.reorient(context, Reorientation::mirror(map.grid(), Qt::Horizontal));
        QVERIFY(driver.map() == map);
    }

    void pasteAcrossParity()
    {
        const Result<Map> map = loadMap(casePath("paste-across-parity"));
        const Result<Map> moved = loadMap(casePath("paste-across-parity", "moved.tmx"));
        LOZENGE_VERIFY_OK(map);
        LOZENGE_VERIFY_OK(moved);
        TilesByCell expected;
        const QJsonArray cells = caseExpectations("paste-across-parity")["result"].toArray();
        for (qsizetype i = 0; i < cells.size(); ++i)
            expected[{cells[i][0].toInt(), cells[i][1].toInt()}] = static_cast<Gid>(i + 1);
        QCOMPARE(tilesOn(*moved), expected);
        for (const int top : {0, 1}) {
            TileDriver driver(*map, 0);
            TileBlock block = copyOf(driver, {0, top, 8, 4}, false);
            SelectTool tool(driver.options, SelectTool::Kind::Outline);
            driver.dragCells(tool, {{2, 2}, {5, 5}});
            QCOMPARE(tilesOn(driver.map()), expected);

            driver.document.undoStack().undo();
            ToolContext context = driver.context();
            deleteSelectedCells(context, false, {});
            block.held = {2, 2};
            pasteAt(driver, block, {5, 5});
            QCOMPARE(tilesOn(driver.map()), expected);
        }
    }

    void aPasteBringsItsTilesetsAndLayers()
    {
        Map source = makeTestMap({Orientation::Isometric, 64, 32});
        scatterTiles(source, 1, {2, 2, 5, 5}, {1, 2, 3 | kFlipHorizontal}, 1);
        scatterTiles(source, 2, {2, 2, 4, 4}, {7}, 1);
        TileDriver from(source, 1);
        const TileBlock block = copyOf(from, {2, 2, 5, 5}, true);

        Map other = makeTestMap({Orientation::Staggered, 64, 32});
        other.tilesets.front().tileset.edit().name = "another";
        other.findLayer(2)->name = "not top";
        TileDriver to(other, 0);
        pasteAt(to, block, {5, 5});
        QCOMPARE(to.document.undoStack().count(), 1);
        QCOMPARE(to.map().tilesets.size(), 2U);
        std::map<PixelKey, Gid> expected = shapeOfTiles(source);
        for (auto &[at, gid] : expected)
            gid += 16;
        QCOMPARE(shapeOfTiles(to.map()), expected);
        QCOMPARE(to.map().layers[1].name, "top");
        QCOMPARE(tilesOn(to.map(), to.map().layers[1].id).size(), 4U);
        pasteAt(to, block, {5, 8});
        QCOMPARE(to.map().tilesets.size(), 2U);
        QCOMPARE(to.map().layers.size(), 4U);
    }

    void aPasteGoesToTheElevationInView()
    {
        Map map = fallout::emptyLayout();
        const auto layerId = [&](int elevation, int index) { return map.layers[elevation].children[index].id; };
        scatterTiles(map, layerId(0, 0), {2, 2, 5, 5}, {4}, 1);
        scatterTiles(map, layerId(0, 2), {2, 2, 4, 4}, {7}, 1);
        TileDriver driver(map, 0);
        const TileBlock block = copyOf(driver, {2, 2, 5, 5}, true);
        driver.look.view.elevation = 2;
        driver.document.setCurrentLayer(layerId(2, 0));
        ToolContext context = driver.context();
        CarriedTiles::pasted(block).drop(context);
        for (const int index : {0, 2})
            QCOMPARE(tilesOn(driver.map(), layerId(2, index)), tilesOn(map, layerId(0, index)));
        QVERIFY(driver.map().layers[0] == map.layers[0]);
    }

    void aHouseMovesWholeOrNotAtAll()
    {
        Map map = makeTestMap({});
        addHouseRules(map);
        scatterTiles(map, 1, map.extent(), {1}, 0);
        map.findLayer(1)->cells.set({8, 8}, 2);
        map.findLayer(2)->cells.set({2, 2}, kTestHouse);
        TileDriver driver(map, 0);
        driver.document.setCurrentLayer(2);
        SelectTool tool(driver.options, SelectTool::Kind::Outline);
        driver.click(tool, {3, 3});
        driver.dragCells(tool, {{3, 3}, {8, 8}});
        QCOMPARE(driver.notices.back().text, "House cannot stand on water. It needs grass.");
        QVERIFY(driver.map() == map);
        driver.dragCells(tool, {{3, 3}, {4, 3}});
        QCOMPARE(tilesOn(driver.map(), 2), (TilesByCell{{{3, 2}, kTestHouse}}));
    }

    void selectAllCopesWithFarApartChunks()
    {
        Map map = makeTestMap({});
        map.infinite = true;
        for (const int far : {-50'000'000, 50'000'000})
            map.findLayer(1)->cells.set({far, far}, 1);
        TileDriver driver(map, 0);
        driver.camera.zoom = 1e-6;
        SelectTool tool(driver.options, SelectTool::Kind::Outline);
        driver.dragCells(tool, {{-50'000'000, -50'000'000}, {50'000'000, 50'000'000}});
        QCOMPARE(driver.notices.back().text, "Zoom in to work on cells.");
        ToolContext context = driver.context();
        selectAllCells(context);
        deleteSelectedCells(context, false, {});
        QVERIFY(driver.map().extent().empty());
    }
};

LOZENGE_TEST(SelectToolsTest)

} // namespace lozenge::test

#include "select_tools_test.moc"
