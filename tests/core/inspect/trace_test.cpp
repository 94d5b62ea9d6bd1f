#include "core/fallout/layout.h"
#include "core/geometry/ghost.h"
#include "core/geometry/pickers.h"
#include "core/inspect/grid_edit.h"
#include "core/inspect/trace.h"
#include "core/map/conventions.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace lozenge::test {

class TraceTest : public QObject {
    Q_OBJECT

    static QString valuesOf(const TraceRow &row)
    {
        QStringList values;
        for (const TraceText &value : row.values)
            values.append(value.text);
        return values.join(' ');
    }

    static QString valuesOf(const Trace &trace, const QString &label)
    {
        const auto row = std::ranges::find(trace, label, &TraceRow::label);
        return row == trace.end() ? QString() : valuesOf(*row);
    }

private slots:
    void aDiamondIsTracedStepByStep()
    {
        const Map map = makeTestMap({Orientation::Isometric, 64, 32}, 25, 25);
        const Inspection at(map, {}, 1, {754, 384});
        const Trace trace = pickTrace(at, Camera{{754, 384}, 1, 0, {1400, 900}});
        QCOMPARE(valuesOf(trace, "Screen"), "700.00 450.00");
        QCOMPARE(valuesOf(trace, "Lattice"), "11.281 12.719");
        QCOMPARE(valuesOf(trace, "Cell"), "11 12");
        for (const char *step :
             {"undo pan -54, 66", "from origin 800, 0: -46, 384", "r = (2y - x) / 64", "centre 768, 384"})
            QVERIFY2(traceText(trace).contains(step), step);
        QCOMPARE(valuesOf(coordinateSystems(at), "Staggered"), "−1 23");
        QCOMPARE(valuesOf(coordinateSystems(at), "FIFE"), "12 11");
        QCOMPARE(valuesOf(coordinateSystems(at), "Index"), "311");
    }

    void hexesHaveAxialAndCubeNumbers()
    {
        const Map map = makeTestMap({Orientation::Hexagonal, 28, 32, 16});
        const Inspection at(map, {}, 1, map.grid().centre(Cell{4, 3}));
        QCOMPARE(valuesOf(coordinateSystems(at), "Cube"), "3 3 −6");
        QCOMPARE(valuesOf(measureTo(at, map.grid().centre(Cell{0, 0})), "Distance"), "6 across edges");
    }

    void typingARowsValuesLeadsBackToItsCell_data() { addSpecRows(); }
    void typingARowsValuesLeadsBackToItsCell()
    {
        QFETCH(const GridSpec, spec);
        Map map = makeTestMap(spec);
        map.layers[0].offset = {5, -9};
        map.layers[0].parallax = {0.5, 1.5};
        for (int turn = 0; turn < map.grid().sides(); ++turn) {
            const View view{.turn = turn, .parallaxCamera = WorldPoint{40, 70}};
            const Inspection at(map, view, 1, placeLayer(map, view, 1).shiftedGrid().centre(Cell{4, 7}) + Vec{1, 1});
            for (const Trace &trace : {pickTrace(at, Camera{{40, 70}, 1.5, 33, {800, 600}}), coordinateSystems(at)}) {
                for (const TraceRow &row : trace) {
                    if (!row.locate || row.stage == Stage::Box)
                        continue;
                    QCOMPARE(at.layer.pick(row.locate(typedNumbers(valuesOf(row)).value()).value()).cell, (Cell{4, 7}));
                    QVERIFY(!row.locate({}));
                }
            }
        }
        QVERIFY(!typedNumbers("1, two"));
        QVERIFY(!typedNumbers("1, 1e300"));
    }

    void falloutsGridsHaveFifesValues()
    {
        QVERIFY(fifeValues(falloutFloorGrid()) == (FifeValues{{0, 0}, {80, 36}, {48, 24}}));
        QVERIFY(fifeValues(falloutHexGrid()) == (FifeValues{{32, 10}, {32, 16}, {16, 12}}));
        GridSpec floor = withTransform(withBasesize({}, {80, 36}).value(), {48, 24}).value();
        floor.renderOrder = RenderOrder::LeftDown;
        QVERIFY(floor == falloutFloorSpec());
        QVERIFY(!withFifeValue(fallout::emptyLayout(), &FifeValues::basesize, {82, 36}));
    }

    void anEditedValueIsTheOneThatTheGridHas_data() { addSpecRows(); }
    void anEditedValueIsTheOneThatTheGridHas()
    {
        QFETCH(const GridSpec, spec);
        const Map map = makeTestMap(spec);
        for (const auto which : {&FifeValues::offset, &FifeValues::basesize, &FifeValues::transform}) {
            for (const Vec change : {Vec{2, 0}, Vec{0, 2}, Vec{-2, -2}}) {
                const Vec wanted = fifeValues(map.grid()).*which + change;
                const Result<Map> edited = withFifeValue(map, which, wanted);
                LOZENGE_VERIFY_OK(edited);
                QVERIFY(fifeValues(edited->grid()).*which == wanted);
            }
        }
        QVERIFY(!withFifeValue(map, &FifeValues::basesize, {0, 16}));
        QVERIFY(!withFifeValue(map, &FifeValues::transform, {16.3, 16}));
    }

    void theGhostKeepsItsGapToEveryObstacle()
    {
        QRandomGenerator random(4);
        const auto any = [&](double size) {
            return Vec{random.bounded(size) - size / 4, random.bounded(size) - size / 4};
        };
        for (int i = 0; i < 200; ++i) {
            Map map = makeTestMap({}, 1, 1);
            map.parallaxOrigin = any(100);
            map.layers[2].parallax = any(3);
            map.layers[1].parallax = any(3);
            const GhostSetup setup{map.layers[2].parallax, map.layers[1].parallax, any(2000), any(2000)};
            const auto drawn = [&](WorldPoint point, int layerId, Vec camera) {
                return point
                    + placeLayer(map, {.parallaxCamera = WorldPoint{} + camera + map.parallaxOrigin}, layerId).shift;
            };
            const WorldPoint player = WorldPoint{} + any(2000);
            const WorldPoint obstacle = WorldPoint{} + any(2000);
            const Vec gap = drawn(player, 3, setup.ownCamera) - drawn(obstacle, 2, setup.ownCamera);
            QVERIFY(length(ghostPosition(player, setup) - drawn(obstacle, 2, setup.otherCamera) - gap) < 1e-9);
        }
        QVERIFY(ghostPosition({5, 0}, {{1, 1}, {2, 1}, {300, 0}, {100, 0}}) == (WorldPoint{205, 0}));
    }
};

LOZENGE_TEST(TraceTest)

} // namespace lozenge::test

#include "trace_test.moc"
