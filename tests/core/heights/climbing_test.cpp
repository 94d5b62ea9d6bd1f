#include "core/edit/heights/sculpt.h"
#include "core/play/walker_tool.h"
#include "core/samples/hills.h"
#include "tests/core/heights/hill_maps.h"
#include "tests/support/suite.h"
#include "tests/support/tool_driver.h"

namespace lozenge::test {

class ClimbingTest : public QObject {
    Q_OBJECT

    static PathSearch way(const Map &map, Cell from, int fromLevel, Cell to, int toLevel, const Properties &walker = {})
    {
        const Grid grid = map.grid();
        return Obstacles(map, kStack, walker)
            .search({grid.toAxial(from), fromLevel}, {grid.toAxial(to), toLevel}, 10'000);
    }

private slots:
    void aCliffNeedsAClimberOrARamp_data() { addPresetRows(); }
    void aCliffNeedsAClimberOrARamp()
    {
        QFETCH(int, preset);
        QFETCH(int, turn);
        Map map = plainOf(static_cast<GridPreset>(preset));
        const Grid grid = map.grid();
        const auto along = [&](int steps) {
            return grid.toCell(grid.toAxial({6, 6}) + grid.directions()[turn] * steps);
        };
        const auto climbing = [](int levels) { return Properties{Property::ofInt(kClimbProperty, levels)}; };
        buildColumn(map, along(0), 2);
        QVERIFY(way(map, along(3), 0, along(0), 2).cells.empty());
        QCOMPARE(way(map, along(3), 0, along(0), 2, climbing(2)).levels, (std::vector{0, 0, 0, 2}));
        buildColumn(map, along(1), 1);
        QCOMPARE(way(map, along(3), 0, along(0), 2).levels, (std::vector{0, 0, 1, 2}));
        QVERIFY(way(map, along(3), 0, along(0), 2, climbing(0)).cells.empty());
        LOZENGE_VERIFY_OK(placeRamp(map, kStack, along(2), 0));
        LOZENGE_VERIFY_OK(placeRamp(map, kStack, along(1), 1));
        QCOMPARE(way(map, along(3), 0, along(0), 2, climbing(0)).levels, (std::vector{0, 1, 2, 2}));
    }

    void walkersPassUnderABridgeAndOverIt()
    {
        Map map = makeGorge();
        QCOMPARE(way(map, {8, 10}, 2, {8, 6}, 2).levels, (std::vector{2, 2, 2, 2, 2}));
        QCOMPARE(way(map, {6, 8}, 5, {12, 8}, 5).levels, std::vector(7, 5));
        QVERIFY(way(map, {8, 10}, 2, {10, 10}, 1).cells.empty()); // Water.
        LOZENGE_VERIFY_OK(setBlock(map, kStack, {8, 8}, 4, namedTile(map, "Rock block")));
        QVERIFY(way(map, {8, 10}, 2, {8, 6}, 2).levels != std::vector(5, 2));
    }

    void aWalkerEndsOnTheLayerOfItsLevel_data() { addPresetRows(); }
    void aWalkerEndsOnTheLayerOfItsLevel()
    {
        QFETCH(int, preset);
        QFETCH(int, turn);
        Map map = plainOf(static_cast<GridPreset>(preset));
        buildColumn(map, {9, 9}, 1);
        ToolDriver driver(map);
        driver.look.view.turn = turn;
        std::optional<Walk> walk;
        WalkerTool tool({[&](Walk started) { walk = std::move(started); }, [](int) { return std::nullopt; }});
        const Vec up{0, -1.0 * stepOf(map.layers.front())};
        driver.drag(tool, {driver.at({2, 2})});
        QCOMPARE(storedLevelOfObject(driver.document.map(), 1), 0);
        driver.drag(tool, {driver.at({9, 9}) + up});
        const Map &after = driver.document.map();
        QCOMPARE(storedLevelOfObject(after, 1), 1);
        QVERIFY(walk && walk->appliesTo(after));
        QVERIFY(length(walk->points.back() - (map.grid().centre(Cell{9, 9}) + up)) < 1e-6);
        // It sets off from where it stood.
        QVERIFY(length(walk->feetAfter(0) - Vec{0, walk->riseAfter(0)} - map.grid().centre(Cell{2, 2})) < 1e-6);
        driver.document.undoStack().undo();
        QCOMPARE(storedLevelOfObject(driver.document.map(), 1), 0);
    }
};

LOZENGE_TEST(ClimbingTest)

} // namespace lozenge::test

#include "climbing_test.moc"
