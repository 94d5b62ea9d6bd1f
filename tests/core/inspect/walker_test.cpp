#include "core/edit/new_map.h"
#include "core/fallout/fallout_file.h"
#include "core/map/conventions.h"
#include "core/play/walker_tool.h"
#include "core/samples/showcases.h"
#include "core/starter/starter_art.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"
#include "tests/support/tool_driver.h"

#include <QRandomGenerator>

#include <deque>

namespace lozenge::test {

class WalkerTest : public QObject {
    Q_OBJECT

    /// The tool, and the walks that it started.
    struct Rig : ToolDriver {
        using ToolDriver::ToolDriver;

        ObjectSlot walker() const { return WalkerTool::selectedWalker(document).value(); }
        PlacedLayer layer() const { return placeLayer(document.map(), look.view, walker().layerId); }
        Cell cell() const { return layer().pick(feetInView(layer(), feetOf(document.map(), walker()))).cell; }
        void send(Cell goal) { drag(tool, {layer().shiftedGrid().centre(goal)}); }

        std::vector<Walk> walks;
        std::optional<WorldPoint> midway;
        WalkerTool tool{{[this](Walk walk) { walks.push_back(std::move(walk)); }, [this](int) { return midway; },
                         [](const auto &work, const auto &done) {
                             Progress progress;
                             done(work(progress));
                         }}};
    };

    /// Tile 2 blocks.
    static Map mapWithBlocker(const GridSpec &spec)
    {
        Map map = makeTestMap(spec);
        map.tilesets[0].tileset.edit().editTile(1).properties = {Property::ofBool(kBlocksProperty, true)};
        return map;
    }

    /// Breadth first, over the cells whose outlines share an edge. -1 when there is no way.
    static int fewestSteps(const Map &map, Cell from, Cell to)
    {
        const Grid grid = map.grid();
        std::map<Cell, int> steps{{from, 0}};
        for (std::deque<Cell> queue{from}; !queue.empty(); queue.pop_front()) {
            const std::vector<WorldPoint> outline = grid.outline(grid.toAxial(queue.front()));
            for (std::size_t i = 0; i < outline.size(); ++i) {
                const WorldPoint centre = grid.centre(queue.front());
                const Cell next =
                    grid.pick(centre + (outline[i] - centre) + (outline[(i + 1) % outline.size()] - centre)).cell;
                if (map.contains(next) && map.layers[1].cells.at(next) == 0
                    && steps.emplace(next, steps[queue.front()] + 1).second)
                    queue.push_back(next);
            }
        }
        return steps.contains(to) ? steps[to] : -1;
    }

    static bool isOpen(const Map &map, Cell cell)
    {
        return Obstacles(map, findWalkers(map, {}).at(0).layerId).isOpen(map.grid().toAxial(cell));
    }

private slots:
    void walksAreShortestAndOpenAtEveryTurn_data() { addSpecRows(); }
    void walksAreShortestAndOpenAtEveryTurn()
    {
        QFETCH(const GridSpec, spec);
        QRandomGenerator random(11);
        const auto anyCell = [&] { return Cell{random.bounded(12), random.bounded(12)}; };
        Map map = mapWithBlocker(spec);
        for (int i = 0; i < 30; ++i)
            map.layers[1].cells.set(anyCell(), 2);
        map.layers[1].cells.set({6, 6}, 0);
        Rig rig(map);
        rig.drag(rig.tool, {rig.at({6, 6})});
        for (int i = 0; i < 18; ++i) {
            rig.look.view.turn = i % map.grid().sides();
            const Cell from = rig.cell();
            const Cell goal = anyCell();
            const int steps = fewestSteps(map, from, goal);
            rig.walks.clear();
            rig.notices.clear();
            rig.send(goal);
            QCOMPARE(rig.cell(), steps < 0 ? from : goal);
            QCOMPARE(rig.notices.size(), steps < 0 ? 1U : 0U);
            if (steps <= 0)
                continue;
            const Walk &walk = rig.walks.at(0);
            QCOMPARE(std::ssize(walk.points), steps + 1);
            for (double time = 0; walk.feetAfter(time) != walk.points.back(); time += 0.03) {
                QCOMPARE(map.layers[1].cells.at(map.grid().pick(walk.feetAfter(time)).cell), 0U);
                QVERIFY(length(walk.feetAfter(time + 0.03) - walk.feetAfter(time)) < walk.speed * 0.031);
            }
        }
    }

    void aWalkIsOneStepOfUndoAndCanBeRedirected()
    {
        Rig rig(makeTestMap({}));
        const Map before = rig.document.map();
        rig.drag(rig.tool, {rig.at({1, 1})});
        QCOMPARE(rig.hover(rig.tool, rig.at({9, 1})).message, "8 steps");
        rig.send({9, 1});
        rig.midway = WorldPoint{100, 48};
        rig.send({3, 5});
        QVERIFY(rig.walks[1].points.front() == *rig.midway);
        QCOMPARE(rig.walks[1].points.size(), 5U);
        QVERIFY(rig.walks[1].appliesTo(rig.document.map()) && !rig.walks[0].appliesTo(rig.document.map()));
        QCOMPARE(rig.document.undoStack().count(), 3);
        rig.document.undoStack().setIndex(0);
        QVERIFY(rig.document.map() == before);
        QVERIFY(!rig.walks[1].appliesTo(before));
    }

    void aLongWayRoundIsFoundOnAClick()
    {
        Map map = mapWithBlocker({});
        map.width = map.height = 120;
        for (int row = 0; row < 119; ++row)
            map.layers[1].cells.set({60, row}, 2);
        Rig rig(map);
        rig.drag(rig.tool, {rig.at({59, 0})});
        QCOMPARE(rig.hover(rig.tool, rig.at({61, 0})).message, "Click to look for a way");
        rig.send({61, 0});
        QCOMPARE(rig.walks.at(0).points.size(), 2 * 119 + 3U);
    }

    void refusedClicksChangeNothing()
    {
        Map map = mapWithBlocker({});
        map.layers[0].cells.set({2, 2}, 2);
        Rig rig(map);
        for (const Cell cell : {Cell{2, 2}, {-1, 0}})
            rig.drag(rig.tool, {rig.at(cell)});
        QCOMPARE(rig.notices.size(), 2U);
        QCOMPARE(rig.document.undoStack().count(), 0);
        rig.drag(rig.tool, {rig.at({4, 4})});
        rig.document.edit("Lock", [&](Map &next) { next.findLayer(rig.walker().layerId)->locked = true; });
        rig.send({8, 8});
        QCOMPARE(rig.cell(), (Cell{4, 4}));
        QCOMPARE(rig.notices.back().fixLabel, "Unlock");
    }

    void waterHousesAndObjectsBlockButRoadsBridge()
    {
        Map map = newMap(GridPreset::Diamond, {12, 12});
        const Gid house = starter::tilesNamed(map, "House").first();
        for (const Cell cell : {Cell{1, 1}, {2, 1}})
            map.layers[0].cells.set(cell, starter::tilesNamed(map, "Water").first());
        map.layers[1].cells.set({2, 1}, starter::tilesNamed(map, "Road").first());
        map.layers[2].cells.set({5, 5}, house);
        const ObjectSlot slot = addWalker(map, {}, 0, map.grid().centre(Cell{8, 2}));
        addWalker(map, {}, 0, map.grid().centre(Cell{9, 9}));
        map.findLayer(slot.layerId)->objects.edit(1).gid = starter::tilesNamed(map, "Oak").first();
        addObject(
            map, slot.layerId,
            {.position = {32, 9 * 32}, .size = {3 * 32, 32}, .properties = {Property::ofBool(kBlocksProperty, true)}});
        for (const Cell cell : {Cell{1, 9}, {3, 9}, {1, 1}, {5, 5}, {4, 5}, {5, 4}, {4, 4}, {9, 9}})
            QVERIFY(!isOpen(map, cell));
        for (const Cell cell : {Cell{2, 1}, {6, 5}, {3, 4}, {8, 2}, {4, 9}, {2, 8}})
            QVERIFY(isOpen(map, cell));
    }

    void aWalkerIsHiddenBehindATowerAndSeenBeforeIt_data()
    {
        QTest::addColumn<int>("preset");
        for (const PresetInfo &info : gridPresets()) {
            if (info.preset != GridPreset::Fallout)
                QTest::newRow(qPrintable(info.id)) << static_cast<int>(info.preset);
        }
    }
    void aWalkerIsHiddenBehindATowerAndSeenBeforeIt()
    {
        QFETCH(const int, preset);
        Map map = newMap(static_cast<GridPreset>(preset), {12, 12});
        map.layers[2].cells.set({6, 6}, starter::tilesNamed(map, "Tower").first());
        const ObjectSlot slot = addWalker(map, {}, 0, {});
        for (int turn = 0; turn < map.grid().sides(); ++turn) {
            const Look look{{.turn = turn}};
            for (const double side : {-0.55, 0.55}) {
                const PlacedLayer layer = placeLayer(map, look.view, slot.layerId);
                const WorldPoint feet = layer.grid.centre(Cell{6, 6}) + Vec{0, side * layer.grid.cellBox().height()};
                putFeet(map, slot, feetFromView(layer, feet));
                const std::vector<Hit> hits = Scene(map).hitsAt(feet - Vec{0, 0.4 * map.spec.cellHeight}, look);
                QCOMPARE(hits.size(), 2U);
                QCOMPARE(hits.front().objectId != 0, side > 0);
            }
        }
    }

    void onAFalloutStyleMapWalkersKeepToHexes()
    {
        Rig rig(newMap(GridPreset::Fallout));
        const Grid hexes = falloutHexGrid();
        rig.drag(rig.tool, {hexes.centre(Cell{100, 100})});
        rig.look.view.turn = 1;
        rig.send({100, 107});
        QCOMPARE(rig.layer().layer->name, "objects");
        QCOMPARE(rig.walks.at(0).points.size(), 8U);
        QVERIFY(length(feetOf(rig.document.map(), rig.walker()) - hexes.centre(Cell{100, 107})) < 1e-6);
    }

    void aFalloutMapIsSavedWithoutItsWalkers()
    {
        Map map = fallout::blankMap();
        const QByteArray before = fallout::writeMap(map, "A.MAP").value();
        addWalker(map, {}, 0, falloutHexGrid().centre(Cell{100, 100}));
        QCOMPARE(fallout::writeMap(map, "A.MAP").value(), before);
        QVERIFY(fallout::losses(map).last().contains("Walkers"));
    }

    void theCitysWalkersCanAllMeet()
    {
        const Map map = makeCity();
        const std::vector<ObjectSlot> walkers = findWalkers(map, {});
        const Obstacles obstacles(map, walkers.at(0).layerId);
        QVERIFY(obstacles.layer().depthGroup != 0);
        const auto cellOf = [&](ObjectSlot slot) { return obstacles.layer().pick(feetOf(map, slot)).axial; };
        for (const ObjectSlot slot : walkers) {
            const auto open = [&](Axial cell) { return obstacles.isOpen(cell); };
            QVERIFY(!shortestPath(map.grid(), cellOf(walkers[0]), cellOf(slot), open, 10'000).cells.empty());
        }
    }
};

LOZENGE_TEST(WalkerTest)

} // namespace lozenge::test

#include "walker_test.moc"
