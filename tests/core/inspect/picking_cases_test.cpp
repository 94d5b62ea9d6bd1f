#include "core/formats/map_file.h"
#include "core/geometry/pickers.h"
#include "core/inspect/trace.h"
#include "core/map/qt_geometry.h"
#include "core/render/view_painter.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QPainter>
#include <QRandomGenerator>

namespace lozenge::test {

/// Faults that users of other editors reported, and picking against what is drawn.
class PickingCasesTest : public QObject {
    Q_OBJECT

    static WorldPoint pointOf(const QJsonValue &pair) { return {pair[0].toDouble(), pair[1].toDouble()}; }
    static Cell cellOf(const QJsonValue &pair) { return {pair[0].toInt(), pair[1].toInt()}; }
    static Map mapOf(const QString &name, const QString &file = "map.tmx")
    {
        return loadMap(casePath(name, file)).value();
    }

    static void checkPicks(const Map &map, const QJsonArray &picks)
    {
        QVERIFY(picks.size() >= 6);
        for (const auto &pick : picks)
            QCOMPARE(Inspection(map, {}, map.layers[0].id, pointOf(pick.toObject()["point"])).pick.cell,
                     cellOf(pick.toObject()["cell"]));
    }

private slots:
    void theTipOfAHexBelongsToIt()
    {
        const Map map = mapOf("hex-tip-pick");
        const QJsonArray picks = caseExpectations("hex-tip-pick")["picks"].toArray();
        checkPicks(map, picks);
        for (const auto &pick : picks)
            QCOMPARE(pickAs(Picker::NearestCentre, {map.grid()}, pointOf(pick.toObject()["point"])),
                     cellOf(pick.toObject()["nearest_centre_gives"]));
    }

    void negativeRowsAreShiftedLikeTheOthers()
    {
        for (const char *file : {"staggered.tmx", "hex.tmx"})
            checkPicks(mapOf("negative-stagger-pick", file), caseExpectations("negative-stagger-pick")[file].toArray());
    }

    void oddDiamondsDoNotCreep()
    {
        checkPicks(mapOf("iso-odd-size"), caseExpectations("iso-odd-size")["centres"].toArray());
    }

    void hexesWithAnOddSideMeet()
    {
        const Grid grid = mapOf("hex-odd-side").grid();
        const QJsonObject corners = caseExpectations("hex-odd-side")["cell_top_left"].toObject();
        QCOMPARE(corners.size(), 16);
        for (const QString &name : corners.keys()) {
            const Cell cell{name.section(u',', 0, 0).toInt(), name.section(u',', 1).toInt()};
            // The box is 31 by 28, so the tips are at its sides, half way down.
            const WorldPoint leftTip = pointOf(corners[name]) + Vec{0, 14};
            QCOMPARE(grid.pick(leftTip + Vec{0.01, 0}).cell, cell);
            QCOMPARE(grid.pick(leftTip + Vec{30.99, 0}).cell, cell);
            QVERIFY(grid.pick(leftTip - Vec{0.01, 0}).cell != cell);
            QVERIFY(grid.pick(leftTip + Vec{31.01, 0}).cell != cell);
        }
    }

    void pickingFollowsParallax()
    {
        const Map map = mapOf("parallax-pick");
        int checked = 0;
        for (const auto &pick : caseExpectations("parallax-pick")["picks"].toArray()) {
            for (const PlacedLayer &layer :
                 placeLayers(map, {.parallaxCamera = pointOf(pick.toObject()["view_centre"])})) {
                QCOMPARE(layer.pick(pointOf(pick.toObject()["point"])).cell,
                         cellOf(pick.toObject()[layer.layer->name + "_cell"]));
                ++checked;
            }
        }
        QCOMPARE(checked, 6);
    }

    void pickingInvertsDrawing_data() { addSpecRows(); }
    void pickingInvertsDrawing()
    {
        QFETCH(const GridSpec, spec);
        const auto tileIn = [](Cell cell) { return static_cast<Gid>(1 + cell.column % 4 + cell.row % 4 * 4); };
        Map map = makeTestMap(spec);
        for (int i = 0; i < 144; ++i)
            map.layers[0].cells.set({i % 12, i / 12}, tileIn({i % 12, i / 12}));
        QRandomGenerator random(7);
        Scene scene;
        ViewPainter view(scene);
        int checked = 0;
        for (int turn = 0; turn < map.grid().sides(); ++turn) {
            map.layers[0].offset = {random.bounded(40.0), -random.bounded(40.0)};
            map.layers[0].parallax = {0.5 + random.bounded(1.0), 0.5 + random.bounded(1.0)};
            const WorldPoint middle = map.grid().turned(turn).centre(Cell{6, 6});
            map.parallaxOrigin = middle - WorldPoint{40, -30};
            const Camera camera{middle, 0.8 + random.bounded(1.0), random.bounded(360.0) - 180, {160, 120}};
            const Look look{{.turn = turn, .parallaxCamera = middle}};
            QImage picture(160, 120, QImage::Format_RGB32);
            QPainter painter(&picture);
            view.setFrame({.map = map, .look = look, .camera = camera, .surround = Qt::black, .paper = Qt::black});
            view.paint(painter, picture.rect());
            painter.end();

            scene.setMap(map);
            const PlacedLayer layer = placeLayer(map, look.view, 1);
            for (int i = 0; i < 300; ++i) {
                const QPoint pixel{random.bounded(160), random.bounded(120)};
                const WorldPoint point = camera.toWorld(toScreenPoint(pixel + QPointF(0.5, 0.5)));
                const Pick pick = layer.pick(point);
                if (!map.contains(pick.cell) || depthInside(layer.grid, pick.axial, point - layer.shift) < 3.5)
                    continue;
                const QColor drawn = picture.pixel(pixel);
                const QColor wanted = testColor(tileIn(pick.cell));
                QVERIFY(std::abs(drawn.red() - wanted.red()) + std::abs(drawn.green() - wanted.green()) < 8);
                QCOMPARE(scene.hitsAt(point, look).at(0).cell, pick.cell);
                ++checked;
            }
        }
        QVERIFY(checked > 60);
    }
};

LOZENGE_TEST(PickingCasesTest)

} // namespace lozenge::test

#include "picking_cases_test.moc"
