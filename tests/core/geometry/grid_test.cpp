#include "core/geometry/camera.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <map>
#include <random>
#include <set>

Q_DECLARE_METATYPE(lozenge::Grid)

namespace lozenge::test {

/// One property suite for every grid, against brute force.
class GridTest : public QObject {
    Q_OBJECT

    static WorldPoint randomPoint(std::mt19937 &random, double reach)
    {
        std::uniform_real_distribution<double> coordinate(-reach, reach);
        return {coordinate(random), coordinate(random)};
    }

    static std::vector<Axial> around(Axial middle, int reach)
    {
        std::vector<Axial> cells;
        for (int r = -reach; r <= reach; ++r) {
            for (int q = -reach; q <= reach; ++q)
                cells.push_back(middle + Axial{q, r});
        }
        return cells;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<Grid>("grid");
        for (const NamedSpec &entry : testSpecs()) {
            QTest::newRow(entry.name) << makeGrid(entry.spec, 7);
            QTest::addRow("%s-turned", entry.name) << makeGrid(entry.spec, 7).turned(1);
        }
        QTest::newRow("bricks") << makeGrid({Orientation::Hexagonal, 30, 20, 20}, 7);
        QTest::newRow("upright-bricks") << makeGrid({Orientation::Hexagonal, 30, 20, 30, StaggerAxis::X}, 7);
        QTest::newRow("fallout-roof") << falloutRoofGrid();
        QTest::newRow("fallout-hex") << falloutHexGrid();
        QTest::newRow("fallout-hex-turned") << falloutHexGrid().warped(falloutFloorGrid().turned(1).turnAffine());
    }

    void everyPointHasOneOwnerAndItIsPicked()
    {
        QFETCH_GLOBAL(const Grid, grid);
        std::mt19937 random(1);
        for (int i = 0; i < 300; ++i) {
            const WorldPoint point = randomPoint(random, i % 2 == 0 ? 200 : 1e6);
            const Axial picked = grid.pick(point).axial;
            for (const Axial cell : around(picked, 2))
                QCOMPARE(insideConvex(grid.outline(cell), point), cell == picked);
        }
    }

    void edgesAndCornersGoToTheStatedOwner()
    {
        QFETCH_GLOBAL(const Grid, grid);
        // A warp is not exact in floating point, so there a point on an edge only has to touch its owner.
        const bool warped = grid.turnSteps() == 0 && grid.turnAffine() != Affine{};
        const Vec nudge = grid.hexagon() ? Vec{1e-6, 1e-3} : (grid.stepQ() + grid.stepR()) * 1e-5;
        for (int y = -40; y <= 40; ++y) {
            for (int x = -66; x <= 66; ++x) {
                const WorldPoint point{x / 2.0, y * 1.0};
                const std::vector<WorldPoint> outline = grid.outline(grid.pick(point).axial);
                QVERIFY(warped ? insideConvex(outline, point, 1e-9) : insideConvex(outline, point + nudge));
            }
        }
    }

    void addressesAndPositionsGoBothWays()
    {
        QFETCH_GLOBAL(const Grid, grid);
        for (const Axial cell : around({}, 6)) {
            QCOMPARE(grid.toAxial(grid.toCell(cell)), cell);
            QCOMPARE(grid.pick(grid.centre(cell)).cell, grid.toCell(cell));
            const WorldPoint point = grid.centre(cell) + Vec{1.25, -3.5};
            QVERIFY(length(grid.toWorld(grid.toLattice(point)) - point) < 1e-9);
        }
    }

    void neighboursShareTheirEdge()
    {
        QFETCH_GLOBAL(const Grid, grid);
        const int sides = grid.sides();
        const std::vector<WorldPoint> own = grid.outline({-3, 2});
        for (int i = 0; i < sides; ++i) {
            const std::vector<WorldPoint> other = grid.outline(Axial{-3, 2} + grid.directions()[i]);
            QVERIFY(length(own[i] - other[(i + sides / 2 + 1) % sides]) < 1e-9);
            QVERIFY(length(own[(i + 1) % sides] - other[(i + sides / 2) % sides]) < 1e-9);
        }
    }

    void distancesRingsAndLinesMatchABreadthFirstSearch()
    {
        QFETCH_GLOBAL(const Grid, grid);
        const Axial start{-2, 1};
        std::set<Axial> seen{start};
        std::set<Axial> front{start};
        for (int steps = 0; steps < 6; ++steps) {
            const std::vector<Axial> ring = grid.ring(start, steps);
            QVERIFY(ring.size() == front.size() && std::set(ring.begin(), ring.end()) == front);
            std::set<Axial> next;
            for (const Axial cell : front) {
                QCOMPARE(grid.distance(start, cell), steps);
                const std::vector<Axial> line = grid.line(start, cell);
                QVERIFY(line.front() == start && line.back() == cell && std::ssize(line) <= steps + 1);
                for (std::size_t i = 1; i < line.size(); ++i)
                    QVERIFY(grid.distance(line[i - 1], line[i]) <= (grid.hexagon() ? 1 : 2));
                for (const Axial way : grid.directions()) {
                    if (seen.insert(cell + way).second)
                        next.insert(cell + way);
                }
            }
            front = next;
        }
    }

    void visibleCellsAreCompleteAndInDrawOrder()
    {
        QFETCH_GLOBAL(const Grid, grid);
        const WorldRect area{-70.3, -41.7, 93.1, 58.9};
        std::vector<Axial> listed;
        for (const CellRun run : grid.runs(area)) {
            for (int i = 0; i < run.count; ++i)
                listed.push_back(run.first + grid.drawOrder().along * i);
        }
        std::set<Axial> wanted;
        for (const Axial cell : around(grid.pick({}).axial, 20)) {
            if (area.contains(grid.centre(cell)))
                wanted.insert(cell);
            for (const WorldPoint corner : grid.outline(cell))
                QVERIFY(!area.contains(corner) || grid.visibleRange(area).contains(grid.toCell(cell)));
        }
        QVERIFY(listed.size() == wanted.size() && std::set(listed.begin(), listed.end()) == wanted);
        QVERIFY(grid.drawOrder().byAddress
                || std::ranges::is_sorted(listed, {}, [&](Axial cell) { return grid.drawKey(cell); }));
    }

    void boundsHoldEveryOutlineTightly()
    {
        QFETCH_GLOBAL(const Grid, grid);
        const CellRect cells{-3, -2, 4, 6};
        WorldRect wanted;
        for (int row = cells.top; row < cells.bottom; ++row) {
            for (int column = cells.left; column < cells.right; ++column) {
                for (const WorldPoint corner : grid.outline(grid.toAxial({column, row})))
                    wanted = wanted.united(WorldRect::of(corner));
            }
        }
        QVERIFY(grid.bounds(cells) == wanted);
    }

    void aFullTurnIsNoTurn()
    {
        QFETCH_GLOBAL(const Grid, grid);
        Grid turned = grid;
        for (int step = 0; step < grid.sides(); ++step) {
            QVERIFY((turned == grid) == (step == 0));
            turned = turned.turned(1);
        }
        QVERIFY(turned == grid);
        QVERIFY(cross(grid.stepQ(), grid.centre(grid.turn(1)({1, 0})) - grid.centre(Axial{})) > 0);
    }

    void pickingInvertsDrawingThroughAnyCamera()
    {
        QFETCH_GLOBAL(const Grid, grid);
        std::mt19937 random(2);
        for (int i = 0; i < 100; ++i) {
            Camera camera{randomPoint(random, 5000), 0.05 + i * 0.3, i * 37.0 - 180, {801, 600}};
            const Cell cell{i - 50, 20 - i};
            const ScreenPoint screen = camera.toScreen(grid.centre(cell));
            camera.zoomAt(screen, camera.zoom * 1.7);
            camera.rotateAt(screen, camera.angle + 100);
            QCOMPARE(grid.pick(camera.toWorld(screen)).cell, cell);
        }
    }
};

LOZENGE_TEST(GridTest)

} // namespace lozenge::test

#include "grid_test.moc"
