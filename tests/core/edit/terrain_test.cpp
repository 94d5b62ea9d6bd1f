#include "core/edit/new_map.h"
#include "core/edit/terrain/paint_terrain.h"
#include "core/edit/terrain/terrain_edits.h"
#include "core/edit/tiles/paint_tools.h"
#include "core/edit/tiles/reshape.h"
#include "core/edit/tiles/tile_layers.h"
#include "core/starter/starter_art.h"
#include "tests/support/suite.h"
#include "tests/support/tile_helpers.h"

#include <numeric>

namespace lozenge::test {

class TerrainTest : public QObject {
    Q_OBJECT

    /// The terrains that the tiles give to each corner and edge, by its place in pixels. By TMX, marks go clockwise
    /// from the first edge.
    static std::map<PixelKey, std::set<int>> marksByPlace(const Map &map, int layerId, TerrainChoice choice)
    {
        const Grid grid = map.grid();
        const TerrainSet &set = map.tileRef(choice.firstGid).tileset().terrainSets[choice.set];
        const std::span<const Vec> corners = grid.corners();
        std::map<PixelKey, std::set<int>> places;
        for (const Cell cell : cellsIn(map.extent())) {
            const Gid gid = map.findLayer(layerId)->cells.at(cell);
            const TerrainMarks marks = set.marks.value(static_cast<int>(gid - choice.firstGid));
            const Vec centre = grid.centre(cell) - WorldPoint{};
            for (int i = 0; i < grid.sides(); ++i) {
                const Vec next = corners[(i + 1) % grid.sides()];
                if (set.type != TerrainSetType::Edge)
                    places[pixelKey(centre + next)].insert(marks[grid.sides() == 6 ? (i + 1) % 6 : 2 * i + 1]);
                if (set.type != TerrainSetType::Corner)
                    places[pixelKey(centre + (corners[i] + next) / 2)].insert(marks[grid.sides() == 6 ? i : 2 * i]);
            }
        }
        return places;
    }

    static qint64 countSeams(const Map &map, int layerId, TerrainChoice choice)
    {
        return std::ranges::count_if(marksByPlace(map, layerId, choice),
                                     [](const auto &place) { return place.second.size() > 1; });
    }

    /// A test map whose tiles are marked by the last template of this form.
    static Map markedMap(const GridSpec &spec, TerrainSetType type)
    {
        Map map = makeTestMap(spec, 14, 14);
        const TerrainForm form{type, map.grid().sides()};
        Tileset tileset;
        for (int id = 0; id < 64; ++id)
            tileset.editTile(id);
        TerrainSet set = newTerrainSet("set", form);
        for (const TerrainTemplate &pattern : terrainTemplates()) {
            if (pattern.form == form && pattern.columns == 0)
                applyTemplateMarks(set, templateMarks(pattern, tileset, 0, 1, 0), 1);
        }
        tileset.terrainSets = {set};
        map.tilesets = {{1, Cow(tileset), {}}};
        return map;
    }

    static void choose(TileDriver &driver, TerrainChoice choice)
    {
        driver.options.useTerrain = true;
        driver.document.setBrush({.terrain = choice});
    }

    /// One stroke or shape of a random kind.
    static void paintAtRandom(TileDriver &driver, std::mt19937 &random)
    {
        const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
        const auto anywhere = [&] {
            return driver.at({2 + below(10), 2 + below(10)}) + Vec{below(9) - 4.0, below(7) - 3.0};
        };
        driver.options.terrainSize = 1 + below(3);
        driver.options.shape = static_cast<ShapeKind>(below(4));
        driver.options.filled = below(2) == 0;
        const auto tool = below(3) == 0 ? makeShapeTool(driver.options) : makeTerrainTool(driver.options);
        driver.drag(*tool, {anywhere(), anywhere(), anywhere()});
    }

private slots:
    void aClickMarksTheNearestCorner_data() { addTurnedSpecRows(); }
    void aClickMarksTheNearestCorner()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        TileDriver driver(markedMap(spec, TerrainSetType::Corner), turn);
        choose(driver, {1, 0, 1});
        const Grid grid = driver.map().grid();
        for (int corner = 0; corner < grid.sides(); ++corner) {
            // In a turned view each corner shows that many places further round.
            driver.drag(*makeTerrainTool(driver.options),
                        {driver.at({6, 6}) + grid.corners()[(corner + turn) % grid.sides()] * 0.8});
            auto places = marksByPlace(driver.map(), 1, {1, 0, 1});
            QCOMPARE(places[pixelKey(grid.centre(Cell{6, 6}) + grid.corners()[corner] - WorldPoint{})], std::set{1});
            QCOMPARE(tilesOn(driver.map()).size(), grid.sides() == 6 ? 3U : 4U);
            driver.document.undoStack().undo();
        }
    }

    void paintingAndErasingLeaveNoSeams_data() { addTurnedSpecRows(); }
    void paintingAndErasingLeaveNoSeams()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        for (const TerrainSetType type : {TerrainSetType::Corner, TerrainSetType::Edge, TerrainSetType::Mixed}) {
            if (type == TerrainSetType::Mixed && makeGrid(spec, 0).sides() == 6)
                continue;
            TileDriver driver(markedMap(spec, type), turn);
            choose(driver, {1, 0, 1});
            std::mt19937 random(turn + spec.cellWidth);
            for (int i = 0; i < 8; ++i) {
                driver.options.eraseTerrain = i % 3 == 2;
                paintAtRandom(driver, random);
                QVERIFY2(countSeams(driver.map(), 1, {1, 0, 1}) == 0,
                         qPrintable(QStringLiteral("type %1, edit %2").arg(static_cast<int>(type)).arg(i)));
            }
            QVERIFY(!tilesOn(driver.map()).empty());
        }
    }

    void aRoadLinksOnlyTheCellsThatItCrosses_data() { addTurnedSpecRows(); }
    void aRoadLinksOnlyTheCellsThatItCrosses()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        TileDriver driver(markedMap(spec, TerrainSetType::Edge), turn);
        choose(driver, {1, 0, 1});
        driver.dragCells(*makeTerrainTool(driver.options), {{3, 3}, {10, 8}});
        const std::set<Cell> road = occupiedCells(driver.map());
        QVERIFY(road.contains({10, 8}));
        QCOMPARE(reachableCells(driver.map().grid(), {3, 3}, [&](Cell cell) { return road.contains(cell); }), road);
        const auto links = std::ranges::count_if(marksByPlace(driver.map(), 1, {1, 0, 1}),
                                                 [](const auto &place) { return place.second.contains(1); });
        QCOMPARE(links, std::ssize(road) - 1);
    }

    void aBlobSetPaintsExactlyTheCellsTouched()
    {
        TileDriver driver(markedMap({}, TerrainSetType::Mixed), 1);
        choose(driver, {1, 0, 1});
        const auto tool = makeTerrainTool(driver.options);
        // In binary order, the tiles begin: alone, north, east, north and east; south is the sixth.
        driver.click(*tool, {5, 5});
        QCOMPARE(tilesOn(driver.map()), (TilesByCell{{{5, 5}, 1}}));
        driver.click(*tool, {5, 4});
        QCOMPARE(tilesOn(driver.map()), (TilesByCell{{{5, 4}, 6}, {{5, 5}, 2}}));
        driver.options.eraseTerrain = true;
        driver.click(*tool, {5, 5});
        QCOMPARE(tilesOn(driver.map()), (TilesByCell{{{5, 4}, 1}}));
    }

    void aMixedSetPaintsCornersAndEdgesApart_data() { addTurnedSpecRows(); }
    void aMixedSetPaintsCornersAndEdgesApart()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        // All 256 tiles of two terrains. On hexagons such a set joins four of the six neighbours, as in Tiled.
        Map map = makeTestMap(spec, 14, 14);
        TerrainTemplate every{{}, {TerrainSetType::Mixed}, 0, std::vector<int>(256)};
        std::iota(every.masks.begin(), every.masks.end(), 0);
        Tileset tileset;
        for (const int id : every.masks)
            tileset.editTile(id);
        tileset.terrainSets = {newTerrainSet({}, every.form)};
        addTerrain(tileset.terrainSets.first());
        tileset.terrainSets.first().marks = templateMarks(every, tileset, 0, 2, 1);
        map.tilesets = {{1, Cow(tileset), {}}};
        scatterTiles(map, 1, map.extent(), {1}, 0);
        TileDriver driver(map, turn);
        choose(driver, {1, 0, 2});
        const auto changedCells = [&] {
            return std::ranges::count_if(tilesOn(driver.map()), [](const auto &tile) { return tile.second != 1; });
        };
        driver.click(*makeTerrainTool(driver.options), {6, 6}, Qt::ControlModifier);
        QCOMPARE(driver.map().findLayer(1)->cells.at({6, 6}), 256U);
        QCOMPARE(changedCells(), 9);
        if (map.grid().sides() == 6)
            return;
        driver.document.undoStack().undo();
        const Grid grid = map.grid();
        const std::span<const Vec> corners = grid.corners();
        driver.drag(*makeTerrainTool(driver.options), {driver.at({6, 6}) + (corners[0] + corners[1]) * 0.4});
        QCOMPARE(changedCells(), 2);
        QCOMPARE(countSeams(driver.map(), 1, {1, 0, 2}), 0);
    }

    void starterShoresRoadsAndWallsJoin_data()
    {
        QTest::addColumn<int>("preset");
        for (const PresetInfo &info : gridPresets())
            QTest::newRow(qPrintable(info.id)) << static_cast<int>(info.preset);
    }
    void starterShoresRoadsAndWallsJoin()
    {
        QFETCH(int, preset);
        const bool isFallout = static_cast<GridPreset>(preset) == GridPreset::Fallout;
        Map map = newMap(static_cast<GridPreset>(preset));
        map.width = map.height = 14;
        TileDriver driver(map, 0);
        const Gid ground = map.tilesets[0].firstGid;
        std::vector<std::pair<TerrainChoice, int>> painted;
        std::mt19937 random(preset);
        // A Fallout-style map has one floor layer, which roads share with the ground, and no walls.
        for (const TerrainChoice set :
             {TerrainChoice{ground, 0, 1}, {ground, 1, 1}, {map.tilesets[1].firstGid, 0, 1}}) {
            if (isFallout && !painted.empty())
                break;
            const int layer = tileLayerFor(map, 0, driver.document.selection().layerId, terrainSample(map, set));
            driver.document.setCurrentLayer(layer);
            if (painted.empty()) {
                choose(driver, {ground, 0, starter::Grass});
                driver.click(*makeFillTool(driver.options), {0, 0});
            }
            for (int i = 0; i < 9; ++i) {
                driver.look.view.turn = i % map.grid().sides();
                choose(driver, {set.firstGid, set.set, painted.empty() ? 1 + i * 2 % 3 : 1});
                paintAtRandom(driver, random);
                QCOMPARE(countSeams(driver.map(), layer, set), 0);
            }
            QVERIFY(tilesOn(driver.map(), layer).size() > 10);
            painted.emplace_back(set, layer);
        }
        QVERIFY(driver.notices.empty());

        // Turning the data pads a map of hexagons, so marks are compared only where there are tiles on both sides.
        for (const int steps : {1, 0}) {
            const Map turned = reorientedMap(driver.map(), Reorientation::of(map.grid(), steps, Qt::Vertical))->map;
            for (const auto &[set, layer] : painted) {
                QCOMPARE(tilesOn(turned, layer).size(), tilesOn(driver.map(), layer).size());
                for (auto [place, terrains] : marksByPlace(turned, layer, set)) {
                    terrains.erase(0);
                    QVERIFY(terrains.size() <= 1);
                }
            }
        }
    }

    void templatesFormPicturesThatJoin()
    {
        for (const TerrainTemplate &pattern : terrainTemplates()) {
            std::set<int> kinds(pattern.masks.begin(), pattern.masks.end());
            kinds.erase(-1);
            QCOMPARE(std::ssize(kinds), pattern.name.section(u' ', 0, 0).toInt());
            const bool hasInnerCorners = kinds.size() == 13;
            for (const TerrainTemplate &other : terrainTemplates()) {
                if (other.form == pattern.form && other.columns == 0 && !hasInnerCorners)
                    QCOMPARE(kinds, std::set(other.masks.begin(), other.masks.end()));
            }
            if (hasInnerCorners) {
                // An island of 3 by 3 and a hole of 2 by 2, each around its middle.
                const auto has = [&](int column, int row, int corner) {
                    return (pattern.masks[row * pattern.columns + column] >> corner & 1) != 0;
                };
                const Cell hole = pattern.columns == 5 ? Cell{3, 0} : Cell{0, 3};
                for (int corner = 0; corner < 4; ++corner) {
                    const Cell way{corner < 2 ? 1 : 0, corner == 1 || corner == 2 ? 1 : 0};
                    for (const auto [column, row] : cellsIn({0, 0, 3, 3}))
                        QCOMPARE(has(column, row, corner), (column + way.column) % 3 != 0 && (row + way.row) % 3 != 0);
                    for (const auto [column, row] : cellsIn({0, 0, 2, 2}))
                        QCOMPARE(has(hole.column + column, hole.row + row, corner),
                                 column + way.column != 1 || row + way.row != 1);
                }
            }
            if (pattern.columns == 0 || pattern.columns == 12 || hasInnerCorners)
                continue;
            // Laid out as on its sheet, every tile of the other templates fits its neighbours.
            Map map = makeTestMap({}, pattern.columns, static_cast<int>(pattern.masks.size()) / pattern.columns);
            Tileset &tileset = map.tilesets.front().tileset.edit();
            tileset.tileSize = {8, 8};
            tileset.terrainSets = {newTerrainSet({}, pattern.form)};
            tileset.terrainSets.first().marks = templateMarks(pattern, tileset, 17, 1, 0);
            for (const Cell cell : cellsIn(map.extent()))
                map.findLayer(1)->cells.set(cell, 18 + cell.row * 16 + cell.column);
            QVERIFY(!tileset.terrainSets.first().marks.isEmpty());
            QVERIFY2(countSeams(map, 1, {1, 0, 1}) == 0, qPrintable(pattern.name));
            QVERIFY(templateMarks(pattern, tileset, 13, 1, 0).isEmpty());
        }
    }

    void editingASetKeepsItsMarksMeaningful()
    {
        TerrainSet set = newTerrainSet("set", {TerrainSetType::Mixed});
        addTerrain(set);
        addTerrain(set);
        set.marks = {{0, {1, 2, 3, 0, 0, 0, 0, 0}}, {1, {2, 0, 0, 0, 0, 0, 0, 0}}, {2, {0, 3, 0, 0, 0, 0, 0, 0}}};
        removeTerrain(set, 2);
        QCOMPARE(set.marks, (QMap<int, TerrainMarks>{{0, {1, 0, 2}}, {2, {0, 2}}}));
        setTerrainForm(set, {TerrainSetType::Edge});
        QCOMPARE(set.marks, (QMap<int, TerrainMarks>{{0, {1, 0, 2}}}));
        setTerrainForm(set, {TerrainSetType::Edge, 6});
        QVERIFY(set.marks.isEmpty());
    }

    void aClickThatCannotWorkSaysWhy()
    {
        TileDriver bare(makeTestMap({}), 0);
        bare.click(*makeTerrainTool(bare.options), {3, 3});
        QVERIFY(bare.notices.back().text.contains("no terrain yet"));

        Map map = markedMap({Orientation::Hexagonal, 28, 32, 16}, TerrainSetType::Corner);
        map.spec = {};
        TileDriver square(map, 0);
        square.click(*makeTerrainTool(square.options), {3, 3});
        QVERIFY(square.notices.back().text.contains("six-sided"));
        QVERIFY(!square.document.isModified());
    }
};

LOZENGE_TEST(TerrainTest)

} // namespace lozenge::test

#include "terrain_test.moc"
