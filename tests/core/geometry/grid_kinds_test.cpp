#include "tests/support/grids.h"
#include "tests/support/suite.h"

namespace lozenge::test {

/// Each kind of grid against the formulas of its file format or engine.
class GridKindsTest : public QObject {
    Q_OBJECT

    static int floorDiv(int value, int divisor) { return (value - floorMod(value, divisor)) / divisor; }

    static WorldPoint anchorByTmx(const GridSpec &spec, int rows, int x, int y)
    {
        const auto point = [](double left, double top) { return WorldPoint{left, top}; };
        const int tw = spec.cellWidth;
        const int th = spec.cellHeight;
        if (spec.orientation == Orientation::Isometric)
            return point(floorDiv(rows * tw, 2) + (x - y) * tw / 2.0 - floorDiv(tw, 2), (x + y) * th / 2.0 + th);
        if (spec.orientation == Orientation::Orthogonal || spec.orientation == Orientation::Oblique)
            return point(x * tw + (y + 1) * spec.skewX, (y + 1) * th + x * spec.skewY);
        const bool axisX = spec.staggerAxis == StaggerAxis::X;
        const int ox = (tw - (axisX ? spec.hexSide : 0)) / 2;
        const int oy = (th - (axisX ? 0 : spec.hexSide)) / 2;
        const int cw = ox + (axisX ? spec.hexSide : 0);
        const int rh = oy + (axisX ? 0 : spec.hexSide);
        const int shifted = ((axisX ? x : y) & 1) == (spec.staggerIndex == StaggerIndex::Odd ? 1 : 0) ? 1 : 0;
        return axisX ? point(x * cw, (y + 1) * (rh + oy) + shifted * rh)
                     : point(x * (cw + ox) + shifted * cw, (y + 1) * rh + oy);
    }

private slots:
    void tilesSitWhereTmxPutsThem_data() { addSpecRows(); }
    void tilesSitWhereTmxPutsThem()
    {
        QFETCH(const GridSpec, spec);
        const Grid grid = makeGrid(spec, 7);
        for (int y = -4; y <= 4; ++y) {
            for (int x = -4; x <= 4; ++x)
                QVERIFY(grid.centre(Cell{x, y}) + tileAnchor(spec) == anchorByTmx(spec, 7, x, y));
        }
    }

    void turnedPointsStayWithTheirCells_data() { addSpecRows(); }
    void turnedPointsStayWithTheirCells()
    {
        QFETCH(const GridSpec, spec);
        const Grid plain = makeGrid(spec, 7);
        for (int steps = 0; steps < plain.sides(); ++steps) {
            const Grid turned = plain.turned(steps);
            for (int i = -30; i < 30; ++i) {
                const WorldPoint point{i * 13.25, 77 - i * 7.75};
                const Cell cell = plain.pick(point).cell;
                QCOMPARE(turned.pick(turned.turnPoint(point)).cell, cell);
                QVERIFY(turned.unturnPoint(turned.turnPoint(point)) == point);
                QVERIFY(length(turned.turnAffine()(plain.centre(cell)) - turned.centre(cell)) < 1e-9);
            }
        }
    }

    void falloutPixelsGiveTheEnginesCells()
    {
        const Grid floor = falloutFloorGrid();
        const Grid hexes = falloutHexGrid();
        for (int y = -30; y < 60; ++y) {
            for (int x = -50; x < 150; ++x) {
                const WorldPoint point{x * 1.0, y * 1.0};
                QCOMPARE(floor.pick(point).cell,
                         (Cell{floorDiv(3 * x - 4 * (y - 12), 192), floorDiv(x + 4 * (y - 12), 128)}));
                int j = floorDiv(y - 2, 12);
                int i = floorDiv(x - 16 - 16 * j, 32);
                if (const int dx = floorMod(x - 16 - 16 * j, 32); std::abs(dx - 16) > 4 * floorMod(y - 2, 12)) {
                    --j;
                    i += dx > 16 ? 1 : 0;
                }
                QCOMPARE(hexes.pick(point).cell, (Cell{199 - i, j + floorDiv(i, 2)}));
            }
        }
    }

    void cellsWithoutAreaAreRefused()
    {
        QVERIFY(!isValid({Orientation::Orthogonal, 0, 32}));
        QVERIFY(!isValid({Orientation::Staggered, 1, 1}));
        QVERIFY(!isValid({Orientation::Oblique, 8, 4, 0, StaggerAxis::Y, StaggerIndex::Odd, 16, 2}));
        QVERIFY(isValid(falloutFloorSpec()));
    }
};

LOZENGE_TEST(GridKindsTest)

} // namespace lozenge::test

#include "grid_kinds_test.moc"
