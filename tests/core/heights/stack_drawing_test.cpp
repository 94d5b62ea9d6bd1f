#include "core/edit/heights/sculpt.h"
#include "core/formats/map_file.h"
#include "core/samples/hills.h"
#include "tests/core/heights/hill_maps.h"
#include "tests/core/render/pictures.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace lozenge::test {

class StackDrawingTest : public QObject {
    Q_OBJECT

    /// Wider than a chunk, so that blocks hide others across its edge.
    static Map ruggedMap(int preset)
    {
        Map map = plainOf(static_cast<GridPreset>(preset), 35);
        scatterBlocks(map, kStack, 4,
                      {namedTile(map, "Grass block"), namedTile(map, "Rock block"), namedTile(map, "Water block"),
                       namedTile(map, "Sand block"), namedTile(map, "Paving ramp")},
                      3);
        return map;
    }

private slots:
    void blocksLookAsWhenDrawnLayerByLayer_data() { addPresetRows(); }
    void blocksLookAsWhenDrawnLayerByLayer()
    {
        QFETCH(int, preset);
        QFETCH(int, turn);
        const Map map = ruggedMap(preset);
        Map plain = map;
        treatAsGroup(plain, kStack);
        const Look look{.view = {.turn = turn}};
        QCOMPARE(differingPixels(Drawing(map, look).image, Drawing(plain, look).image), 0);
    }

    void whatIsDrawnIsWhatIsPicked_data() { addPresetRows(); }
    void whatIsDrawnIsWhatIsPicked()
    {
        QFETCH(int, preset);
        QFETCH(int, turn);
        Map map = plainOf(static_cast<GridPreset>(preset));
        scatterBlocks(map, kStack, 5, {namedTile(map, "Grass block")}, 9);
        const Look look{.view = {.turn = turn}};
        const PlacedLayer stack = placeLayer(map, look.view, kStack);
        const WorldRect box = pictureBounds(map, look.view);
        Scene scene(map);
        TestDice dice(2);
        for (int i = 0; i < 100; ++i) {
            const WorldPoint point{std::floor(dice.between(box.left, box.right)) + 0.5,
                                   std::floor(dice.between(box.top, box.bottom)) + 0.5};
            const std::vector<Hit> hits = scene.hitsAt(point, look);
            const Pick pick = stack.pick(point);
            QCOMPARE(hits.empty(), pick.level < 0);
            if (hits.empty())
                continue;
            QCOMPARE(hits.front().cell, pick.cell);
            QCOMPARE(map.findLayer(hits.front().layerId)->offset.y, -1.0 * pick.level * stack.heights->step);
        }
    }

    void onlyAHillInFrontHidesATree_data() { addPresetRows(); }
    void onlyAHillInFrontHidesATree()
    {
        QFETCH(int, preset);
        QFETCH(int, turn);
        Map map = plainOf(static_cast<GridPreset>(preset), 16);
        const Gid tree = namedTile(map, "Pine");
        standingLayer(map, kStack, 0, LayerKind::Tiles, "Props").cells.set({8, 8}, tree);
        const Grid grid = map.grid().turned(turn);
        const WorldPoint foot = grid.centre(Cell{8, 8});
        const double depth = grid.cellBox().height();
        const WorldPoint crown = foot - Vec{0, grid.cellBox().width() / 2};
        const auto seenWithHillAt = [&](double below) {
            Map hilly = map;
            for (const double aside : {-2, 2})
                buildColumn(hilly, grid.pick(foot + Vec{aside, below}).cell, 12);
            return Scene(hilly).hitsAt(crown, {{.turn = turn}}).front().gid;
        };
        QCOMPARE(seenWithHillAt(-depth), tree);
        QVERIFY(seenWithHillAt(depth) != tree);
    }

    void aRepaintAfterSculptingEqualsAFreshOne_data() { addPresetRows(); }
    void aRepaintAfterSculptingEqualsAFreshOne()
    {
        QFETCH(int, preset);
        QFETCH(int, turn);
        ViewFrame frame = frameOf(ruggedMap(preset));
        frame.look.view = {.turn = turn, .heightDisplay = turn == 0 ? HeightDisplay::None : HeightDisplay::Colours};
        frame.camera.centre = frame.map.grid().turned(turn).centre(Cell{31, 31});
        frame.gridLines = true;
        TestScreen screen;
        screen.show(frame);
        TestDice dice(4);
        for (int i = 0; i < 6; ++i) {
            const Cell corner{29 + dice.below(4), 29 + dice.below(4)};
            const CellSet cells = cellsOf({corner.column, corner.row, corner.column + 2, corner.row + 2});
            if (i % 3 == 2)
                frame.selectedCells = cells;
            else
                LOZENGE_VERIFY_OK(
                    sculptColumns(frame.map, kStack, cells, [to = dice.below(7)](Cell, int) { return to; }));
            QCOMPARE(differingPixels(screen.show(frame), TestScreen().show(frame)), 0);
        }
    }

    void theSamplesAreSavedAsPlainLayers()
    {
        const QTemporaryDir folder;
        for (const auto &[name, map] :
             {std::pair("gorge.tmx", makeGorge()), std::pair("highland.tmj", makeHighland())}) {
            LOZENGE_VERIFY_OK(saveMap(map, folder.filePath(name)));
            const Result<Map> loaded = loadMap(folder.filePath(name));
            LOZENGE_VERIFY_OK(loaded);
            LOZENGE_VERIFY_OK(checkStack(loaded->layers.front()));
            QVERIFY(heightsOf(*loaded, kStack) == heightsOf(map, kStack));
            QVERIFY(heightsOf(map, kStack).count() >= 10);
        }
    }
};

LOZENGE_TEST(StackDrawingTest)

} // namespace lozenge::test

#include "stack_drawing_test.moc"
