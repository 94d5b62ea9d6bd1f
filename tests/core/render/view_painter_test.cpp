#include "core/base/parallel.h"
#include "core/map/conventions.h"
#include "core/render/object_geometry.h"
#include "tests/core/render/pictures.h"
#include "tests/support/suite.h"

namespace lozenge::test {
namespace {

void changeSomething(ViewFrame &frame, TestDice &dice, Gid tall)
{
    Map &map = frame.map;
    const WorldPoint point = frame.camera.toWorld({dice.between(0, 200), dice.between(0, 150)});
    const Cell cell = map.grid().turned(frame.look.view.turn).pick(point).cell;
    ObjectList &objects = map.layers[2].objects;
    const int object = dice.below(objects.size());
    switch (dice.below(12)) {
    case 0:
        map.layers[0].cells.set(cell, static_cast<Gid>(dice.below(17)));
        break;
    case 1:
        map.layers[1].cells.set(cell, tall | static_cast<Gid>(dice.below(16)) << 28);
        break;
    case 2:
    case 3:
        objects.edit(object).position = positionFor(map, placeLayer(map, frame.look.view, 3), objects[object], point);
        break;
    case 4:
        frame.selectedCells.insert({cell.column, cell.row, cell.column + 3, cell.row + 2});
        break;
    case 5:
        frame.selectedObjects = {objects[object].id};
        break;
    case 6:
        frame.look.milliseconds += 70;
        break;
    case 7:
        frame.look.reveal = point;
        break;
    case 8:
        map.layers[1].opacity = dice.between(0.5, 1);
        break;
    case 9:
        frame.gridLines = !frame.gridLines;
        break;
    default:
        frame.camera.pan({dice.between(-30, 30), dice.between(-30, 30)});
    }
}

class ViewPainterTest : public QObject {
    Q_OBJECT

private slots:
    void partialRepaintsEqualFullOnes_data() { addSpecRows(); }
    void partialRepaintsEqualFullOnes()
    {
        QFETCH(GridSpec, spec);
        Map map = filledMap(spec, 40);
        map.tilesets[0].tileset.edit().editTile(2).animation = {{4, 100}, {5, 50}};
        const Gid tall = addPicture(map, solidImage({20, 70}, qRgba(200, 30, 30, 220)), {3, -2});
        for (int i = 0; i < 6; ++i) {
            map.layers[2].objects.append(Object{.id = i + 1,
                                                .size = {44, 30},
                                                .rotation = i % 2 * 25.0,
                                                .gid = i < 2 ? tall : 0,
                                                .shape = static_cast<ObjectShape>(i % 4)});
        }
        TestDice dice(3);
        for (const double zoom : {0.02, 0.06, 0.21, 0.75, 1.0, 2.3}) {
            ViewFrame frame = frameOf(map, zoom);
            frame.look.view.turn = dice.below(2);
            frame.pixelRatio = dice.below(3) == 2 ? 2 : 1;
            frame.camera.centre = map.grid().turned(frame.look.view.turn).centre(Cell{3, 20});
            TestScreen patched;
            for (int step = 0; step < 24; ++step) {
                frame.moving = dice.below(2) == 0;
                changeSomething(frame, dice, tall);
                const QImage &shown = patched.show(frame);
                if (step % 6 != 5)
                    continue;
                const int wrong = differingPixels(shown, TestScreen().show(frame));
                QVERIFY2(wrong == 0,
                         qPrintable(QStringLiteral("%1 at zoom %2, step %3").arg(wrong).arg(zoom).arg(step)));
            }
        }
    }

    void aRotatedViewIsPatchedToo()
    {
        ViewFrame frame = frameOf(filledMap({Orientation::Isometric, 64, 32}, 40), 0.5, 33);
        TestScreen patched;
        patched.show(frame);
        frame.camera.rotateAt({20, 20}, -70);
        patched.show(frame);
        frame.map.layers[1].cells.set(frame.map.grid().pick(frame.camera.centre).cell, 16);
        // Qt's sampler rounds a little differently from one clip to another.
        QCOMPARE(differingPixels(patched.show(frame), TestScreen().show(frame), 16), 0);
        QVERIFY(patched.repainted.boundingRect().width() < 120);
    }

    void aLargeViewIsTheSameOnEveryCore()
    {
        Map map = filledMap({Orientation::Isometric, 64, 32}, 200);
        const Gid tall = addPicture(map, solidImage({20, 70}, qRgba(200, 30, 30, 220)));
        TestDice dice(5);
        for (int i = 0; i < 3000; ++i) {
            map.layers[1].cells.set({dice.below(200), dice.below(200)}, tall | static_cast<Gid>(dice.below(8)) << 29);
            map.layers[2].objects.append(Object{.id = i + 1,
                                                .position = {dice.between(0, 6400), dice.between(0, 6400)},
                                                .size = {dice.between(20, 60), 30},
                                                .rotation = i % 3 * 25.0,
                                                .gid = i % 2 == 0 ? tall : 0});
        }
        map.layers[1].opacity = 0.8;
        for (const double zoom : {0.05, 0.125, 0.6, 1.3}) {
            ViewFrame frame = frameOf(map, zoom);
            frame.camera.viewport = {1200, 900};
            frame.surround = frame.paper = Qt::black;
            QImage shown;
            QVERIFY(forceThreads(4, [&] { shown = TestScreen().show(frame); }) > 0);
            QImage alone(shown.size(), QImage::Format_RGB32);
            alone.fill(Qt::black);
            const Vec corner = (frame.camera.centre - WorldPoint{}) * zoom - frame.camera.viewport / 2;
            Scene(map).draw(alone, alone.rect(), {zoom, qFloor(corner.x + 0.5), qFloor(corner.y + 0.5)}, {});
            QCOMPARE(differingPixels(shown, alone), 0);
        }
    }

    void aHugeMapIsADraftUntilItIsRefined_data() { addSpecRows(); }
    void aHugeMapIsADraftUntilItIsRefined()
    {
        QFETCH(GridSpec, spec);
        constexpr int kSide = 1536;
        Map map = makeTestMap(spec, kSide, kSide);
        TileChunk gids;
        std::array<Cow<TileChunk>, 2> halves;
        for (Gid gid = 1; gid <= 2; ++gid) {
            gids.fill(gid);
            halves[gid - 1] = Cow(gids);
        }
        forEachChunkPart(map.extent(), [&](ChunkKey key, CellRect part) {
            map.layers[0].cells.slot(key) = halves[part.left < kSide / 2 ? 0 : 1];
        });
        map.layers.insert(map.layers.begin() + 1, map.makeLayer(LayerKind::Tiles, "more"));
        ViewFrame frame = frameOf(map);
        frame.camera.zoom = frame.camera.fittingZoom(map.grid().bounds(map.extent()), 4);
        const auto showsBothHalves = [&](const QImage &image) {
            const auto colorAt = [&](Cell cell) {
                const ScreenPoint point = frame.camera.toScreen(map.grid().centre(cell));
                return image.pixel(qFloor(point.x), qFloor(point.y));
            };
            return colorGap(colorAt({kSide / 4, kSide / 2}), testColor(1)) <= 2
                && colorGap(colorAt({3 * kSide / 4, kSide / 2}), testColor(2)) <= 2;
        };
        TestScreen screen;
        QVERIFY(showsBothHalves(screen.show(frame)));
        QVERIFY(screen.painter.isRough());
        for (int slices = 0; screen.painter.isRough(); ++slices) {
            QVERIFY(slices < 100);
            screen.painter.refine();
        }
        frame.camera.pan({1, 0});
        QVERIFY(showsBothHalves(screen.show(frame)));
        QVERIFY(!screen.painter.isRough());
    }

    void onlyChangesAreRepainted()
    {
        ViewFrame frame = frameOf(filledMap({Orientation::Orthogonal, 16, 16}));
        TestScreen screen;
        screen.show(frame);
        QVERIFY(!screen.painter.nextAnimationTime());
        frame.look.milliseconds = 5000;
        screen.show(frame);
        QVERIFY(screen.repainted.isEmpty());
        frame.map.layers[1].cells.set({6, 6}, 2);
        screen.show(frame);
        QVERIFY(screen.repainted.contains(QPoint(108, 83)) && screen.repainted.boundingRect().width() <= 64);
    }

    void animationsWakeTheViewOnlyWhileInSight()
    {
        Map map = filledMap({Orientation::Orthogonal, 16, 16}, 64, 1);
        map.tilesets[0].tileset.edit().editTile(2).animation = {{4, 100}, {5, 50}};
        map.layers[0].cells.set({32, 32}, 3);
        ViewFrame frame = frameOf(map);
        TestScreen screen;
        screen.show(frame);
        QCOMPARE(screen.painter.nextAnimationTime(), 101);
        frame.look.milliseconds = 101;
        QCOMPARE(screen.show(frame).pixel(108, 83), testColor(6));
        QCOMPARE(screen.painter.nextAnimationTime(), 151);
        frame.camera.pan({150, 0});
        frame.look.milliseconds = 151;
        screen.show(frame);
        QVERIFY(!screen.painter.nextAnimationTime());
    }

    void enlargedArtIsNotSmoothed()
    {
        const QImage image = TestScreen().show(frameOf(filledMap({Orientation::Isometric, 64, 32}), 7.3));
        QSet<QRgb> tileColors;
        for (Gid gid = 1; gid <= 16; ++gid)
            tileColors.insert(testColor(gid));
        for (int i = 0; i < 200 * 150; ++i)
            QVERIFY(tileColors.contains(image.pixel(i % 200, i / 200)));
    }

    void paperAndSelectionFollowTheCells_data() { addSpecRows(); }
    void paperAndSelectionFollowTheCells()
    {
        QFETCH(GridSpec, spec);
        ViewFrame frame = frameOf(makeTestMap(spec, 5, 6), 0.5);
        frame.selectedCells.insert({1, 2, 3, 5});
        const QImage image = TestScreen().show(frame);
        const Grid grid = frame.map.grid();
        for (int i = 0; i < 200 * 150; i += 7) {
            const QPoint pixel(i % 200, i / 200);
            const WorldPoint point = frame.camera.toWorld({pixel.x() + 0.5, pixel.y() + 0.5});
            const Pick pick = grid.pick(point);
            if (!insideConvex(grid.outline(pick.axial), point, -5))
                continue;
            if (frame.selectedCells.contains(pick.cell))
                QVERIFY(qGreen(image.pixel(pixel)) > 40);
            else
                QCOMPARE(image.pixel(pixel), frame.map.contains(pick.cell) ? frame.paper.rgb() : frame.surround.rgb());
        }
    }

    void gridLinesReadOnLightAndDarkAndThinOut_data() { addSpecRows(); }
    void gridLinesReadOnLightAndDarkAndThinOut()
    {
        QFETCH(GridSpec, spec);
        for (const QColor paper : {QColor(Qt::white), QColor(Qt::black), QColor(Qt::gray)}) {
            ViewFrame frame = frameOf(makeTestMap(spec, 2000, 2000), 2);
            frame.paper = paper;
            frame.gridLines = true;
            const Grid grid = frame.map.grid();
            const std::vector<WorldPoint> outline = grid.outline(grid.pick(frame.camera.centre).axial);
            frame.camera.centre = outline[0] + (outline[1] - outline[0]) / 2;
            const QImage plain = solidImage({200, 150}, paper.rgb());
            const QImage close = TestScreen().show(frame);
            QVERIFY(differingPixels(close.copy(98, 73, 4, 4), plain, 15) >= 3);
            QVERIFY(differingPixels(close, plain) < 200 * 150 / 5);
            frame.camera.zoom = 0.08;
            QVERIFY(differingPixels(TestScreen().show(frame), plain, 15) < 200 * 150 / 5);
        }
    }

    void gridLinesPassBehindArtThatIsSortedByDepth()
    {
        Map map = filledMap({Orientation::Orthogonal, 32, 32}, 4, 16);
        map.layers[1].cells.set({2, 2}, addPicture(map, solidImage({32, 64}, qRgb(200, 0, 0))));
        Layer group = map.makeLayer(LayerKind::Group, "standing");
        group.properties.append(Property::ofBool(kDepthSortProperty, true));
        group.children = {std::exchange(map.layers[1], {})};
        map.layers[1] = group;
        ViewFrame frame = frameOf(map);
        frame.gridLines = true;
        const QImage image = TestScreen().show(frame);
        QVERIFY(image.pixel(84, 75) != testColor(16));
        QCOMPARE(image.pixel(116, 75), qRgb(200, 0, 0));
    }

    void coordinatesAreWrittenWhereTheyFit()
    {
        for (const double zoom : {2.0, 0.5}) {
            ViewFrame frame = frameOf(makeTestMap({Orientation::Orthogonal, 32, 32}), zoom);
            const QImage plain = TestScreen().show(frame);
            frame.cellCoordinates = true;
            QCOMPARE(differingPixels(TestScreen().show(frame), plain) > 0, zoom == 2);
        }
    }
};

} // namespace

LOZENGE_TEST(ViewPainterTest)

} // namespace lozenge::test

#include "view_painter_test.moc"
