#include "core/inspect/mistakes.h"
#include "core/inspect/trace.h"
#include "tests/core/heights/hill_maps.h"
#include "tests/support/suite.h"

namespace lozenge::test {

class BlockPickTest : public QObject {
    Q_OBJECT

    struct DrawnFace {
        std::vector<WorldPoint> polygon;
        Cell cell;
        int level = 0;
        Face face = Face::Top;
        WorldPoint centre;
    };

    /// Every face of every block, as a painter would lay them: level by level, and each from the back.
    static std::vector<DrawnFace> allFaces(const Map &map, const Grid &grid, int step, int levels)
    {
        std::vector<DrawnFace> faces;
        for (int level = 0; level < levels; ++level) {
            std::vector<DrawnFace> sides;
            std::vector<DrawnFace> tops;
            cellsOf(map.extent()).forEach([&](Cell cell) {
                if (storedTile(map, cell, level) == 0)
                    return;
                const std::vector<WorldPoint> top =
                    grid.translated({0, -1.0 * level * step}).outline(grid.toAxial(cell));
                tops.push_back({top, cell, level, Face::Top, grid.centre(cell)});
                for (std::size_t i = 0; i < top.size(); ++i) {
                    const WorldPoint right = top[i];
                    const WorldPoint left = top[(i + 1) % top.size()];
                    const Vec down{0, 1.0 * step};
                    if (left.x < right.x)
                        sides.push_back(
                            {{left, right, right + down, left + down}, cell, level, Face::Side, grid.centre(cell)});
                }
            });
            std::ranges::stable_sort(sides, {}, [](const DrawnFace &face) { return face.centre.y; });
            faces.append_range(sides);
            faces.append_range(tops);
        }
        return faces;
    }

    static Map stackedMap(const GridSpec &spec, int step, int levels)
    {
        Map map = makeTestMap(spec, 5, 6);
        map.layers.clear();
        map.nextLayerId = 1;
        map.layers.push_back(makeStack(map, "Land", step));
        scatterBlocks(map, kStack, levels, {1, 2}, static_cast<quint32>(step));
        return map;
    }

private slots:
    void thePickedFaceIsTheFrontmostThatHoldsThePoint_data() { addSpecRows(); }
    void thePickedFaceIsTheFrontmostThatHoldsThePoint()
    {
        QFETCH(GridSpec, spec);
        constexpr int kLevels = 4;
        QRandomGenerator random(5);
        std::array<int, 3> seen{};
        for (int turn = 0; turn < makeGrid(spec, 0).sides(); ++turn) {
            // Also steps that are higher than a cell, whose sides span several.
            const int step = std::array{spec.cellHeight / 2, 2 * spec.cellHeight + 3, 3}[turn % 3];
            Map map = stackedMap(spec, step, kLevels);
            map.layers.front().offset = {7, -3};
            const PlacedLayer stack = placeLayer(map, {.turn = turn}, kStack);
            const Grid grid = map.grid().turned(turn).translated({7, -3});
            const std::vector<DrawnFace> faces = allFaces(map, grid, step, kLevels);
            const WorldRect box = grid.bounds(map.extent());
            for (int i = 0; i < 120; ++i) {
                WorldPoint point{box.left + random.bounded(box.width()),
                                 box.top - kLevels * step + random.bounded(box.height() + (kLevels + 1) * step)};
                // A whole pixel may lie on an edge, and then counts as a hair to the right and below.
                if (i % 2 == 0)
                    point = {std::round(point.x), std::round(point.y)};
                const WorldPoint nudged = point + Vec{1e-7, 1e-5};
                const auto front = std::ranges::find_last_if(
                    faces, [&](const DrawnFace &face) { return insideConvex(face.polygon, nudged); });
                const Pick pick = stack.pick(point);
                ++seen[std::to_underlying(pick.face)];
                if (pick.level >= 0)
                    QVERIFY(storedTile(map, pick.cell, pick.level) != 0);
                std::vector<WorldPoint> outline = stack.outline(pick);
                if (pick.face == Face::Side)
                    std::ranges::reverse(outline);
                QVERIFY(insideConvex(outline, point, 2e-6));
                // A parallelogram that leans may own other edges than those.
                const bool onEdge = i % 2 == 0 && spec.orientation == Orientation::Oblique;
                if (onEdge)
                    continue;
                QCOMPARE(pick.level, front.empty() ? -1 : front.front().level);
                if (!front.empty()) {
                    QCOMPARE(pick.cell, front.front().cell);
                    QVERIFY(pick.face == front.front().face);
                }
            }
        }
        QVERIFY(std::ranges::min(seen) > 0);
    }

    void aCutShowsWhatIsUnderIt()
    {
        Map map = plainOf(GridPreset::Diamond);
        buildColumn(map, {5, 5}, 6);
        const WorldPoint onLevelTwo = map.grid().centre(Cell{5, 5}) - Vec{0, 2 * 8};
        const Pick whole = placeLayer(map, {}, kStack).pick(onLevelTwo);
        QVERIFY(whole.face == Face::Side && whole.level == 3);
        const Pick cut = placeLayer(map, {.cutLevel = 2}, kStack).pick(onLevelTwo);
        QVERIFY(cut.face == Face::Top && cut.level == 2);
        QCOMPARE(cut.cell, (Cell{5, 5}));
    }

    void theInspectorShowsTheRayAndKnowsTheFlatPicker()
    {
        Map map = plainOf(GridPreset::Diamond);
        buildColumn(map, {5, 5}, 2);
        buildColumn(map, {0, 11}, 4);
        const WorldPoint top = map.grid().centre(Cell{5, 5}) + Vec{1, -2 * 8};
        const QString trace = traceText(pickTrace(Inspection(map, {}, kStack, top)));
        QVERIFY2(trace.contains("level 4: top 6, 6") && trace.contains("level 2: top 5, 5")
                     && !trace.contains("level 1:") && trace.contains("level 2, top"),
                 qPrintable(trace));
        const GameLayer game = gameLayer(map, {}, kStack);
        QVERIFY(std::ranges::contains(pickersFor(game), Picker::NoHeight));
        QCOMPARE(game.pick(top).cell, (Cell{5, 5}));
        QCOMPARE(pickAs(Picker::NoHeight, game, top), (Cell{4, 4}));
        const double share = wrongShares(Picker::NoHeight, game).onMap;
        QVERIFY(share > 0.01 && share < 0.3);
    }

    void aFaultyStackNamesTheCause()
    {
        Map map = plainOf(GridPreset::Square);
        Layer &stack = map.layers.front();
        LOZENGE_VERIFY_OK(checkStack(stack));
        const int step = stepOf(stack);
        stack.children.front().offset.y = -256.0 * step;
        QVERIFY(checkStack(stack).error().cause.contains("at most 256"));
        stack.children.front().offset.y = -1;
        QVERIFY(checkStack(stack).error().cause.contains("on no level"));
        stack.properties.clear();
        QVERIFY(checkStack(stack).error().cause.contains("lozenge.step"));
    }
};

LOZENGE_TEST(BlockPickTest)

} // namespace lozenge::test

#include "block_pick_test.moc"
