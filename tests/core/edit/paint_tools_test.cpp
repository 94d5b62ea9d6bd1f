#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/named_tiles.h"
#include "core/edit/tiles/paint_tools.h"
#include "core/edit/tiles/stamps.h"
#include "core/edit/tiles/tile_turner.h"
#include "core/formats/map_file.h"
#include "tests/support/suite.h"
#include "tests/support/tile_helpers.h"

#include <numeric>

namespace lozenge::test {

class PaintToolsTest : public QObject {
    Q_OBJECT

private slots:
    void aStrokeIsOneStepWithoutGaps_data() { addTurnedSpecRows(); }
    void aStrokeIsOneStepWithoutGaps()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        TileDriver driver(makeTestMap(spec, 20, 20), turn);
        const auto brush = makeBrushTool(driver.options);
        setStamp(driver.document, Stamp::of(5));
        QCOMPARE(tilesOn(*driver.hover(*brush, driver.at({3, 4})).map), (TilesByCell{{{3, 4}, 5}}));
        QVERIFY(!driver.document.isModified());

        driver.dragCells(*brush, {{3, 4}, {16, 9}});
        const Grid grid = driver.map().grid();
        const std::set<Cell> painted = occupiedCells(driver.map());
        for (int i = 0; i <= 50; ++i) {
            const WorldPoint onLine =
                grid.centre(Cell{3, 4}) + (grid.centre(Cell{16, 9}) - grid.centre(Cell{3, 4})) * i / 50;
            QVERIFY(std::ranges::any_of(painted, [&](Cell cell) {
                return insideConvex(grid.outline(grid.toAxial(cell)), onLine, spec.cellWidth / 2.0);
            }));
        }
        QCOMPARE(driver.document.undoStack().count(), 1);

        driver.dragCells(*makeEraserTool(driver.options), {{3, 4}, {16, 9}});
        QVERIFY(tilesOn(driver.map()).empty());
    }

    void aPickedStampKeepsItsShapeAtAnyParity_data() { addTurnedSpecRows(); }
    void aPickedStampKeepsItsShapeAtAnyParity()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        Map map = makeTestMap(spec, 16, 16);
        scatterTiles(map, 1, {1, 1, 4, 5}, {1, 2, 3, 4, 5, 6}, 1);
        TileDriver driver(map, 0);
        const auto brush = makeBrushTool(driver.options);
        driver.dragCells(*brush, {{1, 1}, {3, 4}}, {}, Qt::RightButton);
        driver.look.view.turn = turn;
        driver.document.setCurrentLayer(2);
        for (const Cell at : cellsIn({8, 8, 10, 10})) {
            driver.click(*brush, at);
            QCOMPARE(shapeOfTiles(driver.map(), 2), shapeOfTiles(map));
            driver.document.undoStack().undo();
        }
    }

    void fillSpreadsAcrossSharedEdgesOnly_data() { addTurnedSpecRows(); }
    void fillSpreadsAcrossSharedEdgesOnly()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        // An infinite map puts the corner of four chunks, and negative cells, in the middle.
        Map map = makeTestMap(spec);
        map.infinite = true;
        scatterTiles(map, 1, {-12, -12, 12, 12}, {1, 1, 1, 2, 2}, turn);
        const TileData &data = map.findLayer(1)->cells;
        TileDriver driver(map, turn);
        setStamp(driver.document, Stamp::of(9));
        for (const Cell start : {Cell{0, 0}, Cell{-1, -1}, Cell{-7, 4}}) {
            TilesByCell expected = tilesOn(map);
            for (const Cell cell :
                 reachableCells(map.grid(), start, [&](Cell at) { return data.at(at) == data.at(start); }))
                expected[cell] = 9;
            driver.click(*makeFillTool(driver.options), start);
            QCOMPARE(tilesOn(driver.map()), expected);
            driver.document.undoStack().undo();
        }
    }

    void aPatternFillsWithoutHoles_data() { addTurnedSpecRows(); }
    void aPatternFillsWithoutHoles()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        TileDriver driver(makeTestMap(spec), turn);
        setStamp(driver.document,
                 sheetStamp(driver.map().grid(), {{{0, 0}, 1}, {{1, 0}, 2}, {{0, 1}, 3}, {{1, 1}, 4}}));
        driver.click(*makeFillTool(driver.options), {5, 5});
        std::map<Gid, int> counts;
        for (const auto &[cell, gid] : tilesOn(driver.map()))
            ++counts[gid];
        QCOMPARE(counts, (std::map<Gid, int>{{1, 36}, {2, 36}, {3, 36}, {4, 36}}));
    }

    void shapesCoverTheRightCells_data() { addTurnedSpecRows(); }
    void shapesCoverTheRightCells()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        TileDriver driver(makeTestMap(spec, 24, 24), keepingRows(spec, turn));
        const Grid grid = driver.map().grid();
        const auto draw = [&](ShapeKind shape, bool filled, Cell from, Cell to) {
            driver.options.shape = shape;
            driver.options.filled = filled;
            driver.dragCells(*makeShapeTool(driver.options), {from, to});
            std::set<Cell> cells = occupiedCells(driver.map());
            driver.document.undoStack().undo();
            return cells;
        };
        const std::vector<Cell> box = cellsIn({3, 4, 16, 19});
        QCOMPARE(draw(ShapeKind::Box, true, {15, 4}, {3, 18}), std::set(box.begin(), box.end()));

        const std::set<Cell> ellipse = draw(ShapeKind::Ellipse, true, {3, 4}, {15, 18});
        QVERIFY(std::ranges::includes(box, ellipse, std::less{}));
        QVERIFY(std::abs(static_cast<double>(ellipse.size()) / static_cast<double>(box.size()) - 0.785) < 0.06);
        const std::set<Cell> rim = draw(ShapeKind::Ellipse, false, {3, 4}, {15, 18});
        std::set<Cell> inside = reachableCells(
            grid, {9, 11}, [&](Cell cell) { return driver.map().contains(cell) && !rim.contains(cell); });
        inside.insert(rim.begin(), rim.end());
        QCOMPARE(inside, ellipse);

        std::set<Cell> within{{12, 12}};
        std::set<Cell> ring;
        for (int radius = 1; radius <= 4; ++radius) {
            ring.clear();
            for (const Cell cell : std::set(within)) {
                for (const Cell next : cellsSharingAnEdge(grid, cell)) {
                    if (within.insert(next).second)
                        ring.insert(next);
                }
            }
        }
        QCOMPARE(draw(ShapeKind::Ring, true, {12, 12}, *ring.begin()), ring);
    }

    void onlySelectedCellsOfEditableLayersArePainted()
    {
        TileDriver driver(makeTestMap({}), 0);
        const auto brush = makeBrushTool(driver.options);
        driver.document.selectCells({}, cellsOf({2, 2, 4, 3}));
        driver.dragCells(*brush, {{0, 2}, {9, 2}});
        QCOMPARE(occupiedCells(driver.map()), (std::set<Cell>{{2, 2}, {3, 2}}));
        driver.click(*brush, {8, 8});
        QCOMPARE(driver.notices.back().fixLabel, "Select None");
        driver.notices.back().fix();

        driver.document.edit({}, [](Map &map) { map.findLayer(1)->locked = true; });
        driver.click(*brush, {8, 8});
        QCOMPARE(tilesOn(driver.map()).size(), 2U);
        driver.notices.back().fix();
        driver.click(*brush, {8, 8});
        QCOMPARE(tilesOn(driver.map()).size(), 3U);

        driver.options.rightClickErases = true;
        driver.dragCells(*brush, {{0, 2}, {9, 2}}, {}, Qt::RightButton);
        QCOMPARE(occupiedCells(driver.map()), (std::set<Cell>{{8, 8}}));
    }

    void randomModeAndVariantsFollowTheWeights()
    {
        Map map = makeTestMap({}, 100, 100);
        for (const auto &[id, weight] : {std::pair(0, 3.0), {1, 1.0}, {2, 0.0}}) {
            Tile &tile = map.tilesets.front().tileset.edit().editTile(id);
            tile.probability = weight;
            tile.properties = {Property::ofText(kNameProperty, "Grass")};
        }
        for (const bool byName : {false, true}) {
            TileDriver driver(map, 0);
            driver.options.random = !byName;
            setStamp(driver.document,
                     byName ? withVariants(map, Stamp::of(2))
                            : sheetStamp(map.grid(), {{{0, 0}, 1}, {{1, 0}, 2}, {{2, 0}, 3}}));
            const auto fill = makeFillTool(driver.options);
            const Map previewed = *driver.hover(*fill, driver.at({5, 5})).map;
            driver.click(*fill, {5, 5});
            QVERIFY(driver.map() == previewed);
            std::map<Gid, int> counts;
            for (const auto &[cell, gid] : tilesOn(driver.map()))
                ++counts[gid];
            QCOMPARE(counts[1] + counts[2], 10'000);
            QVERIFY(std::abs(counts[1] - 7500) < 200);

            setStamp(driver.document, Stamp::of(9));
            driver.click(*fill, {5, 5});
            QVERIFY(std::ranges::all_of(tilesOn(driver.map()), [](const auto &tile) { return tile.second == 9; }));
        }
    }

    void stampsTurnAndFlipWithTiledsFlags()
    {
        const Stamp pair{{{{0, 0}, 1}, {{1, 0}, 2}}, {}};
        const auto changed = [&](const GridSpec &spec, int steps, Qt::Orientation mirror = Qt::Horizontal) {
            const Map map = makeTestMap(spec);
            return turnedStamp(map, map.grid(), pair, Reorientation::of(map.grid(), steps, mirror)).pieces.last();
        };
        QCOMPARE(changed({}, 1), (Stamp::Piece{{0, 1}, 2 | kFlipDiagonal | kFlipHorizontal}));
        QCOMPARE(changed({}, -1), (Stamp::Piece{{0, -1}, 2 | kFlipDiagonal | kFlipVertical}));
        QCOMPARE(changed({}, 0), (Stamp::Piece{{-1, 0}, 2 | kFlipHorizontal}));
        QCOMPARE(changed({}, 0, Qt::Vertical), (Stamp::Piece{{1, 0}, 2 | kFlipVertical}));
        const GridSpec hexes{Orientation::Hexagonal, 28, 32, 16};
        QCOMPARE(changed(hexes, 1), (Stamp::Piece{{0, 1}, 2 | kFlipDiagonal}));
        QCOMPARE(changed(hexes, 2), (Stamp::Piece{{-1, 1}, 2 | kTurn120}));
        // With sides of no length the cells turn by quarters, but the flags still mean sixths, so none fits.
        QCOMPARE(changed({Orientation::Hexagonal, 32, 32, 0}, 1).gid, 2);
        QCOMPARE(changed({Orientation::Hexagonal, 32, 32, 0}, 0).gid, 2 | kFlipHorizontal);
        QCOMPARE(changed({Orientation::Isometric, 64, 32}, 0), (Stamp::Piece{{0, 1}, 2 | kFlipHorizontal}));
    }

    void aFullTurnOrTwoFlipsRestoreAStamp_data() { addTurnedSpecRows(); }
    void aFullTurnOrTwoFlipsRestoreAStamp()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        const Map map = makeTestMap(spec);
        const Grid grid = map.grid().turned(turn);
        const Stamp start{{{{0, 0}, 1}, {{2, -1}, 2 | kFlipHorizontal}, {{0, 1}, 3}}, {}};
        for (const auto &[steps, times] : {std::pair(1, grid.sides()), {0, 2}}) {
            Stamp stamp = start;
            for (int i = 1; i <= times; ++i) {
                stamp = turnedStamp(map, grid, stamp, Reorientation::of(grid, steps, Qt::Horizontal));
                QCOMPARE(stamp == start, i == times);
            }
        }
    }

    void aHouseShowsWhyItCannotStand_data() { addTurnedSpecRows(); }
    void aHouseShowsWhyItCannotStand()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        Map map = makeTestMap(spec);
        addHouseRules(map);
        const Grid grid = map.grid();
        const auto corner = [&](Cell owner) { return grid.toCell(grid.toAxial(owner) + Axial{1, 1}); };
        scatterTiles(map, 1, map.extent(), {1}, 0);
        map.findLayer(1)->cells.set(corner({2, 2}), 2);
        TileDriver driver(map, turn);
        driver.document.setCurrentLayer(2);
        setStamp(driver.document, Stamp::of(kTestHouse));
        const auto brush = makeBrushTool(driver.options);

        const Preview wet = driver.hover(*brush, driver.at({2, 2}));
        QCOMPARE(wet.message, "House cannot stand on water. It needs grass.");
        QCOMPARE(std::ranges::count(wet.marks, Mark::Tone::Good, &Mark::tone), 3);
        QVERIFY(insideConvex(std::ranges::find(wet.marks, Mark::Tone::Bad, &Mark::tone)->points,
                             driver.at(corner({2, 2}))));
        driver.click(*brush, {2, 2});
        driver.click(*brush, {11, 11});
        QCOMPARE(driver.notices.back().text, "It would reach off the map.");
        QCOMPARE(driver.document.undoStack().count(), 0);

        driver.click(*brush, {6, 6});
        driver.click(*brush, corner({6, 6}));
        QCOMPARE(driver.notices.back().text, "House is in the way.");
        QCOMPARE(tilesOn(driver.map(), 2), (TilesByCell{{{6, 6}, kTestHouse}}));
        driver.click(*makeEraserTool(driver.options), corner({6, 6}));
        QVERIFY(tilesOn(driver.map(), 2).empty());
    }

    void bigMapStroke()
    {
        const Result<Map> map = loadMap(casePath("big-map-stroke"));
        LOZENGE_VERIFY_OK(map);
        const QJsonObject expected = caseExpectations("big-map-stroke");
        TileDriver driver(*map, 0);
        const auto gids = [&] {
            std::vector<Gid> all(map->extent().area());
            driver.map().layers.front().cells.read(map->extent(), all);
            return all;
        };
        const std::vector<Gid> before = gids();
        QCOMPARE(std::accumulate(before.begin(), before.end(), qint64{0}), expected["gid_sum_before"].toInteger());
        setStamp(driver.document, Stamp::of(17));
        driver.dragCells(*makeBrushTool(driver.options), cellsIn({100, 500, 600, 501}));
        const std::vector<Gid> after = gids();
        QCOMPARE(std::accumulate(after.begin(), after.end(), qint64{0}), expected["gid_sum_after"].toInteger());
        QCOMPARE(std::inner_product(after.begin(), after.end(), before.begin(), 0, std::plus{}, std::not_equal_to{}),
                 expected["changed"].toInt());
        // Columns 100 to 599 lie in 16 chunks, and no other was copied.
        QCOMPARE(driver.map().layers.front().cells.changedSince(map->layers.front().cells).size(), 16U);
        driver.document.undoStack().undo();
        QVERIFY(gids() == before);
    }
};

LOZENGE_TEST(PaintToolsTest)

} // namespace lozenge::test

#include "paint_tools_test.moc"
