#include "core/inspect/mistakes.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

namespace lozenge::test {

/// Other games' pickers against their published figures, and the search for a game's mistake.
class PickersTest : public QObject {
    Q_OBJECT

    static ShiftedGrid staggered(int width, int height)
    {
        return {makeGrid({Orientation::Staggered, width, height}, 8)};
    }
    static ShiftedGrid hexes(int width, int height, int side)
    {
        return {makeGrid({Orientation::Hexagonal, width, height, side}, 8)};
    }

    static int wrongPixels(Picker picker, const ShiftedGrid &layer, QRect box, double within = 0.5)
    {
        int wrong = 0;
        for (int y = box.top(); y <= box.bottom(); ++y) {
            for (int x = box.left(); x <= box.right(); ++x)
                wrong += picksWrongly(picker, layer, {x + within, y + within}) ? 1 : 0;
        }
        return wrong;
    }

    static GameLayer offsetLayer(const GridSpec &spec)
    {
        Map map = makeTestMap(spec);
        map.layers[0].offset = {7, -3};
        return gameLayer(map, {}, 1);
    }

    template <class Game>
    static Verdict verdictOn(const GameLayer &layer, Game game)
    {
        std::vector<PickAnswer> answers;
        for (const Probe &probe : probePoints(layer))
            answers.push_back({probe.point, game(probe)});
        return verifyAnswers(layer, answers);
    }

private slots:
    void nebuchadnezzarNeedsTwoToOneCellsRightOfZero()
    {
        QCOMPARE(wrongPixels(Picker::Nebuchadnezzar, staggered(64, 32), {0, -32, 128, 96}), 0);
        QCOMPARE(wrongPixels(Picker::Nebuchadnezzar, staggered(64, 32), {-64, 0, 64, 32}), 1536);
        QCOMPARE(wrongPixels(Picker::Nebuchadnezzar, staggered(60, 40), {120, 80, 60, 40}), 300);
    }

    void nearestCentreFailsOnSquashedHexes()
    {
        QVERIFY(std::abs(wrongShare(Picker::NearestCentre, hexes(14, 12, 6), {3, 3}) - 0.067) < 0.005);
        QVERIFY(std::abs(wrongShare(Picker::NearestCentre, hexes(64, 32, 16), {3, 3}) - 0.28) < 0.005);
        QVERIFY(std::abs(wrongShare(Picker::NearestCentre, hexes(32, 32, 16), {3, 3}) - 0.028) < 0.005);
    }

    void cubeRoundingNeedsASideOfHalfTheLength()
    {
        QCOMPARE(wrongShare(Picker::CubeRounding, hexes(64, 32, 16), {-3, 3}), 0.0);
        QVERIFY(wrongShare(Picker::CubeRounding, hexes(64, 32, 8), {-3, 3}) > 0.02);
    }

    void fifeAndFalloutOnFalloutsHexes()
    {
        // 32 by 24 pixels hold two hexes' worth.
        const ShiftedGrid layer{falloutHexGrid()};
        QCOMPARE(qRound(100 - wrongPixels(Picker::FifeRectangles, layer, {3960, 590, 32, 24}, 0) / 7.68), 28);
        QCOMPARE(wrongPixels(Picker::WholePixel, layer, {3960, 590, 32, 24}), 2 * 12);
    }

    void mistakesAboutNegativesSpareTheMap_data() { addSpecRows(); }
    void mistakesAboutNegativesSpareTheMap()
    {
        QFETCH(const GridSpec, spec);
        const GameLayer layer = offsetLayer(spec);
        for (const Picker picker : pickersFor(layer)) {
            if (picker == Picker::Truncating || picker == Picker::SignedRemainder) {
                QCOMPARE(wrongShares(picker, layer).onMap, 0.0);
                QVERIFY(wrongShares(picker, layer).belowZero > 0.1);
            }
        }
    }

    void probesLieInTheirCellsOnBothSidesOfZero_data() { addSpecRows(); }
    void probesLieInTheirCellsOnBothSidesOfZero()
    {
        QFETCH(const GridSpec, spec);
        const GameLayer layer = offsetLayer(spec);
        QSet<int> kinds;
        for (const Probe &probe : probePoints(layer)) {
            QVERIFY(insideConvex(layer.grid.outline(layer.grid.toAxial(probe.cell)), probe.point - Vec{7, -3}, 1e-9));
            const auto [column, row] = probe.cell;
            kinds.insert((column & 1) + (row & 1) * 2 + (column < 0 ? 4 : 0) + (row < 0 ? 8 : 0));
        }
        QCOMPARE(kinds.size(), 16);
        QCOMPARE(parsePoints(probeCsv(layer))->size(), probePoints(layer).size());
        QVERIFY(!parseAnswers(probeCsv(layer)));
    }

    void probesGiveEachMistakeAway_data() { addSpecRows(); }
    void probesGiveEachMistakeAway()
    {
        QFETCH(const GridSpec, spec);
        const GameLayer layer = offsetLayer(spec);
        QVERIFY(verdictOn(layer, [](const Probe &probe) { return probe.cell; }).wrong.empty());
        for (const Picker picker : pickersFor(layer)) {
            if (picker == Picker::WholePixel || wrongShare(picker, layer, {-8, -8}) < 0.03)
                continue;
            const Verdict verdict =
                verdictOn(layer, [&](const Probe &probe) { return pickAs(picker, layer, probe.point); });
            QVERIFY2(std::ranges::count(verdict.culprits, picker) == 1, qPrintable(describePicker(picker).title));
            QVERIFY(verdict.explanation.contains("explains all"));
        }
    }

    void slipsAreNamedThoughEdgesGoEitherWay_data() { addSpecRows(); }
    void slipsAreNamedThoughEdgesGoEitherWay()
    {
        QFETCH(const GridSpec, spec);
        const GameLayer layer = gameLayer(makeTestMap(spec), {}, 1);
        // This game gives each edge to the cell that the editor does not.
        const auto pick = [&](WorldPoint point) { return layer.grid.pick(point - Vec{1e-7, 3e-7}); };
        const auto says = [&](const char *words, auto answer) {
            return verdictOn(layer, [&](const Probe &probe) { return answer(probe.point); })
                .explanation.contains(words);
        };
        QVERIFY(says("counts from 1",
                     [&](WorldPoint at) { return Cell{pick(at).cell.column + 1, pick(at).cell.row + 1}; }));
        QVERIFY(says("swapped", [&](WorldPoint at) { return Cell{pick(at).cell.row, pick(at).cell.column}; }));
        QVERIFY(
            says("half a cell", [&](WorldPoint at) { return pick(at - Vec{0, layer.grid.cellBox().bottom}).cell; }));
        QVERIFY(says("negative pixels",
                     [&](WorldPoint at) { return std::min(at.x, at.y) < 0 ? Cell{77, 77} : pick(at).cell; }));
        QVERIFY(says("All are in odd rows", [&](WorldPoint at) {
            const Cell cell = layer.grid.pick(at).cell;
            return Cell{cell.column + (cell.row & 1) * 40, cell.row};
        }));
        if (spec.orientation != Orientation::Hexagonal || spec.hexSide == 0 || spec.staggerAxis != StaggerAxis::Y)
            return;
        QVERIFY(says("axial", [&](WorldPoint at) { return Cell{pick(at).axial.q, pick(at).axial.r}; }));
        QVERIFY(says("signed remainder", [&](WorldPoint at) {
            const auto [q, r] = pick(at).axial;
            return Cell{q + (spec.staggerIndex == StaggerIndex::Odd ? r - r % 2 : r + r % 2) / 2, r};
        }));
    }

    void slipsAndTiesAreToldApart()
    {
        const GameLayer layer = gameLayer(makeTestMap({}), {}, 1);
        const auto fromOne = [](const Probe &probe) { return Cell{probe.cell.column + 1, probe.cell.row + 1}; };
        QVERIFY(verdictOn(layer, fromOne).explanation.contains("off by 1, 1"));
        const auto swapped = [](const Probe &probe) { return Cell{probe.cell.row, probe.cell.column}; };
        QVERIFY(verdictOn(layer, swapped).explanation.contains("swapped"));
        const auto lost = [](const Probe &probe) { return Cell{probe.cell.column * 3 + 9, 77}; };
        QVERIFY(verdictOn(layer, lost).explanation.contains("No known mistake"));

        const Verdict verdict = verifyAnswers(layer, *parseAnswers("x,y,index\n32,5,0\n33,5,0\n-1,5,-1\n40,40,13\n"));
        QCOMPARE(verdict.ties, 1);
        QCOMPARE(verdict.wrong.size(), 1U);
        QCOMPARE(verdict.wrong[0].given.line, 3);
        QCOMPARE(verdict.wrong[0].right, (Cell{1, 0}));
    }
};

LOZENGE_TEST(PickersTest)

} // namespace lozenge::test

#include "pickers_test.moc"
