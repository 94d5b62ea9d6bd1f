#include "core/edit/objects/placement.h"
#include "core/edit/tiles/reshape.h"
#include "core/fallout/layout.h"
#include "core/formats/map_file.h"
#include "core/map/qt_geometry.h"
#include "tests/support/suite.h"
#include "tests/support/tile_helpers.h"

namespace lozenge::test {

class ReshapeTest : public QObject {
    Q_OBJECT

    /// Every cell has a number of its own, so that it can be found again. Objects of each shape lie on it.
    static Map numberedMap(const GridSpec &spec, int width = 9, int height = 7)
    {
        Map map = makeTestMap(spec, width, height);
        map.tilesets.clear();
        Gid next = 1;
        for (const Cell cell : cellsIn(map.extent()))
            map.findLayer(1)->cells.set(cell, next++);
        const Vec unit{1.0 * spec.cellWidth, 1.0 * spec.cellHeight};
        const Vec at =
            map.objectProjection().inverted()(map.grid().centre(Cell{3, 3})) - WorldPoint{} + Vec{1.37, 0.61};
        addObject(map, 3, {.position = at, .shape = ObjectShape::Point});
        addObject(map, 3, {.position = at, .size = {unit.x * 1.73, unit.y * 1.21}});
        addObject(map, 3, {.position = at, .size = unit * 1.37, .rotation = 20});
        addObject(
            map, 3,
            {.position = at, .shape = ObjectShape::Polygon, .points = {{}, {unit.x * 2.1, 3}, {5, unit.y * -1.9}}});
        return map;
    }

    /// For each object, the numbers of the cells whose centres it covers, or that a point lies in.
    static std::vector<std::set<Gid>> cellsUnderObjects(const Map &map)
    {
        const Placer placer(map, {}, 3);
        std::vector<std::set<Gid>> found;
        for (const Object &object : map.findLayer(3)->objects) {
            std::set<Gid> &gids = found.emplace_back();
            const std::vector<WorldPoint> outline = placer.outline(object);
            for (const auto &[cell, gid] : tilesOn(map)) {
                const bool covered = outline.size() == 1
                    ? map.grid().pick(outline.front()).cell == cell
                    : toQt(outline).containsPoint(toQt(map.grid().centre(cell)), Qt::OddEvenFill);
                if (covered)
                    gids.insert(gid);
            }
        }
        return found;
    }

    static std::set<std::pair<Gid, Gid>> neighbouringNumbers(const Map &map)
    {
        std::set<std::pair<Gid, Gid>> pairs;
        for (const auto &[cell, gid] : tilesOn(map)) {
            for (const Cell next : cellsSharingAnEdge(map.grid(), cell)) {
                if (const Gid other = map.findLayer(1)->cells.at(next))
                    pairs.emplace(gid, other);
            }
        }
        return pairs;
    }

    static WorldPoint centreOfNumber(const Map &map, Gid number)
    {
        const TilesByCell tiles = tilesOn(map);
        return map.grid().centre(std::ranges::find(tiles, number, &TilesByCell::value_type::second)->first);
    }

private slots:
    void growingKeepsThePictureAndCroppingUndoesIt_data() { addSpecRows(); }
    void growingKeepsThePictureAndCroppingUndoesIt()
    {
        QFETCH(GridSpec, spec);
        const Map map = numberedMap(spec);
        for (const Cell first : cellsIn({-2, -2, 0, 0})) {
            const Map grown = resizedMap(map, {first.column, first.row, 40, 11})->map;
            QCOMPARE(grown.width, 40 - first.column);
            QCOMPARE(shapeOfTiles(grown), shapeOfTiles(map));
            QCOMPARE(cellsUnderObjects(grown), cellsUnderObjects(map));
            const Map cropped = resizedMap(grown, usedCellsOf(grown))->map;
            QCOMPARE(cropped.spec, map.spec);
            QCOMPARE(tilesOn(cropped), tilesOn(map));
            QCOMPARE(cellsUnderObjects(cropped), cellsUnderObjects(map));
        }
        QCOMPARE(tilesOn(resizedMap(map, {7, 6, 12, 9})->map), (TilesByCell{{{0, 0}, 62}, {{1, 0}, 63}}));
    }

    void aRowOnTopChangesTheStaggerIndex()
    {
        const Result<Map> map = loadMap(casePath("paste-across-parity"));
        const Result<Map> expected = loadMap(casePath("paste-across-parity", "row-added-on-top.tmx"));
        LOZENGE_VERIFY_OK(map);
        LOZENGE_VERIFY_OK(expected);
        const Map grown = resizedMap(*map, {0, -1, 8, 8})->map;
        QCOMPARE(grown.spec, expected->spec);
        QCOMPARE(grown.height, expected->height);
        QCOMPARE(tilesOn(grown), tilesOn(*expected));
    }

    void aShiftWrapsTilesAndObjects_data() { addSpecRows(); }
    void aShiftWrapsTilesAndObjects()
    {
        QFETCH(GridSpec, spec);
        const Map map = numberedMap(spec, 8, 6);
        const Map shifted = resizedMap(map, {-6, 5, 2, 11}, true)->map;
        for (const auto &[cell, gid] : tilesOn(map))
            QCOMPARE(shifted.findLayer(1)->cells.at({(cell.column + 6) % 8, (cell.row + 1) % 6}), gid);
        QCOMPARE(cellsUnderObjects(shifted).front(), cellsUnderObjects(map).front());
    }

    void infiniteAndBack_data() { addSpecRows(); }
    void infiniteAndBack()
    {
        QFETCH(GridSpec, spec);
        const Map map = numberedMap(spec);
        Map infinite = withInfinity(map, true)->map;
        QVERIFY(infinite.infinite);
        QVERIFY(withInfinity(infinite, false)->map == map);
        infinite.findLayer(1)->cells.set({-35, -3}, 500);
        const Map finite = withInfinity(infinite, false)->map;
        QCOMPARE(finite.extent(), (CellRect{0, 0, 44, 10}));
        QCOMPARE(shapeOfTiles(finite), shapeOfTiles(infinite));
        QCOMPARE(cellsUnderObjects(finite), cellsUnderObjects(infinite));
        infinite.findLayer(1)->cells.set({900'000, 0}, 501);
        QVERIFY(withInfinity(infinite, false).error().cause.contains("900036 × 10"));
    }

    void conversionKeepsEveryTileInItsPlace_data() { addSpecRows(); }
    void conversionKeepsEveryTileInItsPlace()
    {
        QFETCH(GridSpec, spec);
        const bool possible = spec.orientation == Orientation::Staggered
            || (spec.orientation == Orientation::Isometric && spec.cellWidth % 2 == 0);
        for (const bool infinite : {false, true}) {
            Map map = numberedMap(spec);
            map.infinite = infinite;
            const Result<Reshaped> converted = convertedMap(map);
            QCOMPARE(converted.has_value(), possible);
            if (!possible)
                return;
            QVERIFY(converted->map.spec.orientation != spec.orientation);
            QCOMPARE(shapeOfTiles(converted->map), shapeOfTiles(map));
            QVERIFY(length(converted->world(centreOfNumber(map, 20)) - centreOfNumber(converted->map, 20)) < 1e-6);
            QCOMPARE(cellsUnderObjects(converted->map), cellsUnderObjects(map));
            const Map back = convertedMap(converted->map)->map;
            QCOMPARE(shapeOfTiles(back), shapeOfTiles(map));
            QCOMPARE(cellsUnderObjects(back), cellsUnderObjects(map));
            if (!infinite && spec.staggerAxis == StaggerAxis::Y)
                QCOMPARE(tilesOn(back), tilesOn(map));
        }
    }

    void turningKeepsNeighboursAndComesFullCircle_data() { addSpecRows(); }
    void turningKeepsNeighboursAndComesFullCircle()
    {
        QFETCH(GridSpec, spec);
        const Map map = numberedMap(spec);
        for (const auto &[steps, times] : {std::pair(1, map.grid().sides()), {0, 2}}) {
            Map turned = map;
            for (int i = 1; i <= times; ++i) {
                turned = reorientedMap(turned, Reorientation::of(turned.grid(), steps, Qt::Horizontal))->map;
                QCOMPARE(neighbouringNumbers(turned), neighbouringNumbers(map));
                QCOMPARE(cellsUnderObjects(turned), cellsUnderObjects(map));
                QCOMPARE(shapeOfTiles(turned) == shapeOfTiles(map), i == times);
            }
            QCOMPARE(turned.spec, map.spec);
            QCOMPARE(turned.extent(), map.extent());
            QCOMPARE(tilesOn(turned), tilesOn(map));
        }
    }

    void aSquareMapTurnsAsItsPictureWould()
    {
        Map map = makeTestMap({}, 3, 2);
        map.findLayer(1)->cells.write(map.extent(), std::vector<Gid>{1, 2, 3, 4, 5, 6});
        addObject(map, 3, {.position = {0, 0}, .size = {64, 32}});
        addObject(map, 3, {.position = {64, 32}, .size = {32, 32}, .gid = 3});
        const Map turned = reorientedMap(map, Reorientation::turn(map.grid(), 1))->map;
        constexpr Gid kQuarter = kFlipDiagonal | kFlipHorizontal;
        QCOMPARE(turned.extent(), (CellRect{0, 0, 2, 3}));
        QCOMPARE(turned.findLayer(1)->cells.at({0, 0}), 4 | kQuarter);
        QCOMPARE(turned.findLayer(1)->cells.at({1, 2}), 3 | kQuarter);
        const ObjectList &objects = turned.findLayer(3)->objects;
        QCOMPARE(objects[0].position, (Vec{32, 0}));
        QCOMPARE(objects[0].size, (Vec{32, 64}));
        QCOMPARE(objects[1].position, (Vec{32, 64}));
        QCOMPARE(objects[1].rotation, 90);

        const Map mirrored = reorientedMap(map, Reorientation::mirror(map.grid(), Qt::Horizontal))->map;
        QCOMPARE(mirrored.findLayer(1)->cells.at({0, 0}), 3 | kFlipHorizontal);
        QCOMPARE(mirrored.findLayer(3)->objects[1].position, (Vec{0, 32}));
        QCOMPARE(mirrored.findLayer(3)->objects[1].gid, 3 | kFlipHorizontal);
    }

    void aHouseStillCoversItsCells()
    {
        Map map = makeTestMap({}, 5, 4);
        addHouseRules(map);
        map.findLayer(2)->cells.set({0, 0}, kTestHouse);
        const TilesByCell turned = tilesOn(reorientedMap(map, Reorientation::turn(map.grid(), 1))->map, 2);
        QCOMPARE(turned.size(), 1U);
        QCOMPARE(turned.begin()->first, (Cell{2, 0}));
    }

    void whatCannotBeDoneIsRefused()
    {
        QVERIFY(!canReshape(fallout::emptyLayout()));
        const Map map = makeTestMap({});
        QVERIFY(!resizedMap(map, usedCellsOf(map)));
        QVERIFY(!resizedMap(map, {0, 0, 20'000, 20'000}));
    }
};

LOZENGE_TEST(ReshapeTest)

} // namespace lozenge::test

#include "reshape_test.moc"
