#include "core/edit/heights/flat_stack.h"
#include "core/edit/heights/sculpt.h"
#include "core/edit/heights/sculpt_tool.h"
#include "core/edit/objects/tools/object_tools.h"
#include "core/edit/tiles/cell_selection.h"
#include "core/edit/tiles/paint_tools.h"
#include "core/edit/tiles/reshape.h"
#include "core/edit/tiles/select_tools.h"
#include "core/edit/tiles/tile_pick.h"
#include "core/render/scene.h"
#include "tests/core/heights/hill_maps.h"
#include "tests/support/suite.h"
#include "tests/support/tool_driver.h"

namespace lozenge::test {

class SculptTest : public QObject {
    Q_OBJECT

    struct Sculptor : ToolDriver {
        explicit Sculptor(Map start, int turn = 0) : ToolDriver(std::move(start)) { look.view.turn = turn; }

        const Map &map() const { return document.map(); }
        /// The middle of the cell's outline on this level, or without one on top of its column.
        WorldPoint on(Cell cell, int level = -1) const
        {
            const double step = stepOf(*map().findLayer(kStack));
            return map().grid().turned(look.view.turn).centre(cell)
                - Vec{0, step * (level < 0 ? storedTop(map(), cell) : level)};
        }
        void sculpt(SculptOptions options, const std::vector<WorldPoint> &points,
                    Qt::MouseButton button = Qt::LeftButton)
        {
            drag(*makeSculptTool(options), points, {}, button);
        }
        void paint(const char *name, const std::vector<WorldPoint> &points)
        {
            setStamp(document, Stamp::of(namedTile(map(), name)));
            drag(*makeBrushTool(tiles), points);
        }

        TileOptions tiles;
    };

    /// The middle nine cells by nine are on level 2.
    static Map mesa(int preset)
    {
        Map map = plainOf(static_cast<GridPreset>(preset), 17);
        cellsOf({4, 4, 13, 13}).forEach([&](Cell cell) { buildColumn(map, cell, 2); });
        return map;
    }

private slots:
    void aColumnKeepsItsTopAndCarriesWhatStandsOnIt_data() { addPresetRows(); }
    void aColumnKeepsItsTopAndCarriesWhatStandsOnIt()
    {
        QFETCH(int, preset);
        QFETCH(int, turn);
        Sculptor driver(plainOf(static_cast<GridPreset>(preset)), turn);
        const Cell cell{5, 6};
        driver.paint("Bush", {driver.on(cell)});
        PlaceObjectTool place(std::make_shared<ObjectToolOptions>());
        driver.drag(place, {driver.on(cell)});
        const Map start = driver.map();
        for (int i = 0; i < 3; ++i)
            driver.sculpt({.size = 1}, {driver.on(cell)});
        QCOMPARE(storedTile(driver.map(), cell, 3), namedTile(start, "Grass block"));
        for (int level = 0; level < 3; ++level) {
            QCOMPARE(storedTile(driver.map(), cell, level), namedTile(start, "Earth block"));
            QCOMPARE(storedTile(driver.map(), cell, level, "Props"), 0U);
        }
        QCOMPARE(storedTile(driver.map(), cell, 3, "Props"), namedTile(start, "Bush"));
        QCOMPARE(storedLevelOfObject(driver.map(), 1), 3);
        QCOMPARE(storedTop(driver.map(), {6, 6}), 0);
        for (int i = 0; i < 4; ++i)
            driver.sculpt({.size = 1}, {driver.on(cell)}, Qt::RightButton);
        QVERIFY(driver.map().layers == start.layers); // The levels have gone again.
        QCOMPARE(driver.document.undoStack().count(), 2 + 3 + 3);
    }

    void everyModeAndShapeGivesItsLevels_data() { addPresetRows(); }
    void everyModeAndShapeGivesItsLevels()
    {
        using enum SculptMode;
        QFETCH(int, preset);
        QFETCH(int, turn);
        Sculptor driver(mesa(preset), turn);
        const Map start = driver.map();
        const Grid grid = start.grid();
        const Cell middle{8, 8};
        const auto expect = [&](const std::function<int(Cell, int away)> &level) {
            cellsOf(start.extent()).forEach([&](Cell cell) {
                const int wanted = level(cell, grid.distance(grid.toAxial(cell), grid.toAxial(middle)));
                QCOMPARE(storedTop(driver.map(), cell), wanted < 0 ? storedTop(start, cell) : wanted);
            });
            driver.document.undoStack().undo();
            QVERIFY(driver.map() == start);
        };
        const Cell beside = grid.toCell(grid.toAxial(middle) + Axial{2, 0});
        const Cell between = grid.toCell(grid.toAxial(middle) + Axial{1, 0});
        const auto onLine = [&](Cell cell) { return cell == middle || cell == between || cell == beside; };
        driver.sculpt({.size = 1}, {driver.on(middle), driver.on(beside), driver.on(middle), driver.on(beside)});
        expect([&](Cell cell, int) { return onLine(cell) ? 3 : -1; });
        driver.sculpt({Lower, SculptArea::Line}, {driver.on(middle), driver.on(beside)});
        expect([&](Cell cell, int) { return onLine(cell) ? 1 : -1; });
        driver.sculpt({SetLevel, SculptArea::Ring, 1, 7}, {driver.on(middle), driver.on(beside)});
        expect([](Cell, int away) { return away == 2 ? 7 : -1; });
        driver.sculpt({Raise, SculptArea::Plateau}, {driver.on(middle)});
        expect([&](Cell cell, int) { return storedTop(start, cell) == 2 ? 3 : -1; });
        if (turn != 0)
            return;
        driver.sculpt({Flatten, SculptArea::Box}, {driver.on(middle), driver.on({16, 16})});
        expect([](Cell cell, int) { return cell.column >= 8 && cell.row >= 8 ? 2 : -1; });
    }

    void smoothingTakesTheMeanOfTheNeighbours()
    {
        Map map = plainOf(GridPreset::Square);
        buildColumn(map, {5, 5}, 10);
        Sculptor driver(map);
        driver.sculpt({.mode = SculptMode::Smooth, .size = 3}, {driver.on({5, 5})});
        for (const Cell cell : {Cell{5, 5}, {4, 5}, {6, 5}, {5, 4}, {5, 6}})
            QCOMPARE(storedTop(driver.map(), cell), 10 / 5);
        QCOMPARE(storedTop(driver.map(), {6, 6}), 0);
    }

    void blocksGoOnTheFaceUnderThePointer()
    {
        Map map = plainOf(GridPreset::Diamond);
        buildColumn(map, {3, 5}, 4);
        Sculptor driver(map);
        setStamp(driver.document, Stamp::of(namedTile(map, "Planks block")));
        const WorldPoint rightSide = driver.on({3, 5}) + Vec{8, 4 + 4};
        driver.sculpt({SculptMode::Block}, {rightSide, rightSide + Vec{32, 16}});
        for (const int column : {4, 5, 6}) {
            QCOMPARE(storedTile(driver.map(), {column, 5}, 4), namedTile(map, "Planks block"));
            QCOMPARE(storedTile(driver.map(), {column, 5}, 3), 0U);
        }
        QCOMPARE(storedTop(driver.map(), {7, 5}), 0);
        // Under the bridge and on it are two places.
        driver.paint("Bush", {driver.on({6, 5}, 0)});
        driver.paint("Rock", {driver.on({6, 5})});
        QCOMPARE(storedTile(driver.map(), {6, 5}, 0, "Props"), namedTile(map, "Bush"));
        QCOMPARE(storedTile(driver.map(), {6, 5}, 4, "Props"), namedTile(map, "Rock"));
        driver.sculpt({SculptMode::Block}, {driver.on({5, 5})}, Qt::RightButton);
        QCOMPARE(storedTop(driver.map(), {5, 5}), 0);
    }

    void waterFillsABasinAndDrainsAgain_data() { addPresetRows(); }
    void waterFillsABasinAndDrainsAgain()
    {
        QFETCH(int, preset);
        QFETCH(int, turn);
        Map map = mesa(preset);
        Sculptor driver(map, turn);
        driver.sculpt({.mode = SculptMode::Lower, .size = 2}, {driver.on({8, 8})});
        const Map dug = driver.map();
        driver.sculpt({SculptMode::Water}, {driver.on({8, 8})});
        int wet = 0;
        cellsOf(map.extent()).forEach([&](Cell cell) {
            const bool isWater = storedTile(driver.map(), cell, 2) == namedTile(map, "Water block");
            QCOMPARE(isWater, storedTop(dug, cell) == 1);
            wet += isWater ? 1 : 0;
        });
        QVERIFY(wet >= 5);
        driver.sculpt({SculptMode::Water}, {driver.on({8, 8})}, Qt::RightButton);
        QVERIFY(driver.map().layers == dug.layers);
    }

    void paintingFollowsTheSurface_data() { addPresetRows(); }
    void paintingFollowsTheSurface()
    {
        QFETCH(int, preset);
        QFETCH(int, turn);
        Sculptor driver(mesa(preset), turn);
        const Map start = driver.map();
        const Cell high{8, 8};
        driver.paint("Sand block", {driver.on(high)});
        QCOMPARE(storedTile(driver.map(), high, 2), namedTile(start, "Sand block"));
        QCOMPARE(storedTop(driver.map(), high), 2);

        setStamp(driver.document, Stamp::of(namedTile(start, "Stone")));
        driver.drag(*makeFillTool(driver.tiles), {driver.on({6, 6})});
        cellsOf(start.extent()).forEach([&](Cell cell) {
            const bool wanted = storedTop(start, cell) == 2 && cell != high;
            QCOMPARE(storedTile(driver.map(), cell, 2, "Ground"), wanted ? namedTile(start, "Stone") : 0);
            QCOMPARE(storedTile(driver.map(), cell, 0, "Ground"), 0U);
        });
        driver.drag(*makeEraserTool(driver.tiles), {driver.on({6, 6})});
        QCOMPARE(storedTile(driver.map(), {6, 6}, 2, "Ground"), 0U);
        QCOMPARE(storedTop(driver.map(), {6, 6}), 2);

        // A road joins up across a cliff, each piece on its own level.
        driver.document.setBrush({.terrain = {start.tilesets.front().firstGid, 1, 1}});
        driver.drag(*makeTerrainTool(driver.tiles), {driver.on(high), driver.on({16, 16})});
        for (const auto &[cell, level] : {std::pair(high, 2), std::pair(Cell{16, 16}, 0)}) {
            QVERIFY(storedTile(driver.map(), cell, level, "Roads") != 0);
            QCOMPARE(storedTile(driver.map(), cell, 2 - level, "Roads"), 0U);
        }
    }

    void aHouseNeedsLevelGroundAndKeepsIt()
    {
        Sculptor driver(mesa(std::to_underlying(GridPreset::Diamond)));
        const Map start = driver.map();
        driver.paint("House", {driver.on({4, 8})});
        QVERIFY(driver.map() == start);
        QVERIFY(driver.notices.back().text.contains("level ground"));
        driver.paint("House", {driver.on({8, 8})});
        driver.sculpt({.size = 1}, {driver.on({7, 7})});
        cellsOf({6, 6, 10, 10}).forEach([&](Cell cell) {
            QCOMPARE(storedTop(driver.map(), cell), (CellRect{7, 7, 9, 9}.contains(cell) ? 3 : 2));
        });
        QCOMPARE(storedTile(driver.map(), {8, 8}, 3, "Props"), namedTile(start, "House"));
    }

    void aDraggedObjectGoesToTheGroundThatIsSeen_data() { addPresetRows(); }
    void aDraggedObjectGoesToTheGroundThatIsSeen()
    {
        QFETCH(int, preset);
        QFETCH(int, turn);
        Sculptor driver(mesa(preset), turn);
        setStamp(driver.document, Stamp::of(namedTile(driver.map(), "Bush")));
        const auto options = std::make_shared<ObjectToolOptions>();
        PlaceObjectTool place(options);
        driver.drag(place, {driver.on({8, 8})});
        QCOMPARE(storedLevelOfObject(driver.map(), 1), 2);
        QCOMPARE(driver.document.selection().layerId, kStack);
        SelectObjectsTool select(options);
        const Vec grip{0, -2};
        driver.drag(select, {driver.on({8, 8}) + grip, driver.on({16, 16}) + grip});
        QCOMPARE(storedLevelOfObject(driver.map(), 1), 0);
        driver.sculpt({.size = 1}, {driver.on({16, 16})});
        QCOMPARE(storedLevelOfObject(driver.map(), 1), 1); // So it is on that very cell.
    }

    void whatStandsMovesOverTheSurfaceAndHillsMoveWhole_data() { addPresetRows(); }
    void whatStandsMovesOverTheSurfaceAndHillsMoveWhole()
    {
        QFETCH(int, preset);
        QFETCH(int, turn);
        Sculptor driver(mesa(preset), turn);
        const Gid bush = namedTile(driver.map(), "Bush");
        const Cell high{8, 8};
        const Cell low{16, 16};
        SelectTool select(driver.tiles, SelectTool::Kind::Outline);
        driver.paint("Bush", {driver.on(high)});
        driver.document.selectCells({}, cellsOf(CellRect::of(high)));
        driver.drag(select, {driver.on(high), driver.on(low)});
        QCOMPARE(storedTile(driver.map(), low, 0, "Props"), bush);
        QCOMPARE(storedTile(driver.map(), high, 2, "Props"), 0U);
        QCOMPARE(storedTop(driver.map(), high), 2);
        QCOMPARE(storedTop(driver.map(), low), 0);

        ToolContext context = driver.context();
        select.beginPaste(context, selectedBlock(context, false, false).value());
        driver.drag(select, {driver.on(high)});
        QCOMPARE(storedTile(driver.map(), high, 2, "Props"), bush);
        QCOMPARE(storedTile(driver.map(), low, 0, "Props"), bush);

        driver.sculpt({.size = 1}, {driver.on(high)});
        driver.document.selectCells({}, cellsOf({8, 8, 10, 9}));
        driver.drag(select, {driver.on(high), driver.on({14, 16})});
        QCOMPARE(storedTop(driver.map(), {14, 16}), 3);
        QCOMPARE(storedTop(driver.map(), {15, 16}), 2);
        QCOMPARE(storedTile(driver.map(), {14, 16}, 3, "Props"), bush);
        QCOMPARE(storedTop(driver.map(), high), 2);
        deleteSelectedCells(context, false, {});
        QCOMPARE(storedTop(driver.map(), {14, 16}), 0);
        QCOMPARE(storedTile(driver.map(), {14, 16}, 3, "Props"), 0U);
    }

    void aLassoTakesTheTopsThatItRings()
    {
        Sculptor driver(mesa(std::to_underlying(GridPreset::Diamond)));
        driver.tiles.lasso = true;
        SelectTool select(driver.tiles, SelectTool::Kind::Outline);
        const WorldPoint top = driver.on({8, 8});
        driver.drag(select, {top + Vec{-7, -5}, top + Vec{7, -5}, top + Vec{7, 5}, top + Vec{-7, 5}});
        QVERIFY(driver.document.selection().cells == cellsOf(CellRect::of({8, 8})));
    }

    void aLayerThatAnEditAddsStandsOnTheSurface()
    {
        const Map edited = editSurface(mesa(std::to_underlying(GridPreset::Square)), [](Map flat) {
            Layer made = flat.makeLayer(LayerKind::Tiles, "Moss");
            made.properties = {Property::ofBool("made", true)};
            made.cells = flat.findLayer(kStack)->cells;
            flat.layers.push_back(made);
            return flat;
        });
        QCOMPARE(edited.layers.size(), 1U);
        const Gid grass = namedTile(edited, "Grass block");
        QCOMPARE(storedTile(edited, {8, 8}, 2, "Moss"), grass);
        QCOMPARE(storedTile(edited, {8, 8}, 0, "Moss"), 0U);
        QCOMPARE(storedTile(edited, {1, 1}, 0, "Moss"), grass);
        QVERIFY(boolProperty(surfaceOf(edited).layers.front().children.back().properties, "made"));
    }

    void resizingKeepsTheHills()
    {
        const Map map = mesa(std::to_underlying(GridPreset::HexPointy));
        const Result<Reshaped> resized = resizedMap(map, {2, 2, 10, 10}, false, nullptr);
        LOZENGE_VERIFY_OK(resized);
        QCOMPARE(storedTop(resized->map, {1, 1}), 0);
        QCOMPARE(storedTop(resized->map, {2, 2}), 2);
    }

    void aGreyImageBecomesHeights()
    {
        Map map = plainOf(GridPreset::Staggered);
        QImage image(12, 12, QImage::Format_RGB32);
        for (int i = 0; i < 144; ++i)
            image.setPixel(i % 12, i / 12, qRgb(i % 6 * 51, i % 6 * 51, i % 6 * 51));
        const Map start = map;
        QVERIFY(importHeights(map, kStack, image, 257).error().cause.contains("at most 256"));
        QVERIFY(map == start);
        LOZENGE_VERIFY_OK(importHeights(map, kStack, image, 11));
        cellsOf(map.extent()).forEach([&](Cell cell) { QCOMPARE(storedTop(map, cell), cell.column % 6 * 2); });
    }

    void theLastLevelIsNotPassed()
    {
        Sculptor driver(plainOf(GridPreset::Square));
        driver.sculpt({SculptMode::SetLevel, SculptArea::Brush, 1, 255}, {driver.on({5, 5})});
        const Map highest = driver.map();
        QVERIFY(storedTile(highest, {5, 5}, 255) != 0);
        driver.sculpt({.size = 1}, {driver.on({5, 5}, 255)});
        QVERIFY(driver.map() == highest);
        QVERIFY(driver.notices.back().text.contains("at most 256"));
    }

    void offsetLayersAreAdoptedAsTheyLook()
    {
        Map map = makeTestMap({Orientation::Isometric, 32, 16}, 6, 6);
        map.layers.push_back(map.makeLayer(LayerKind::Tiles, "peak"));
        map.layers[0].offset = {3, 10};
        map.layers[1].offset = map.layers[2].offset = {3, 2};
        map.layers[3].offset = {3, -15};
        for (const int index : {0, 1, 3})
            map.layers[index].cells.set({2, 2}, 1 + index);
        QVERIFY(treatAsStack(map, {1}).error().cause.contains("“peak”"));
        map.layers[3].offset.y = -14;
        const Map before = map;
        const Result<int> id = treatAsStack(map, {1});
        LOZENGE_VERIFY_OK(id);
        QCOMPARE(stepOf(*map.findLayer(*id)), 8);
        QCOMPARE(thumbnail(map, {200, 200}), thumbnail(before, {200, 200}));
        const Pick pick = placeLayer(map, {}, *id).pick(map.grid().centre(Cell{2, 2}) + Vec{3, -14});
        QVERIFY(pick.level == 3 && pick.face == Face::Top);
        QCOMPARE(pick.cell, (Cell{2, 2}));
    }
};

LOZENGE_TEST(SculptTest)

} // namespace lozenge::test

#include "sculpt_test.moc"
