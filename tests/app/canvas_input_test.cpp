#include "core/map/qt_geometry.h"
#include "tests/app/window_fixture.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QPointingDevice>
#include <QRegularExpression>

#include <random>

namespace lozenge::test {

/// Real input on a rotated, zoomed view of every grid. CTest runs it again at a pixel ratio of 2.
class CanvasInputTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowFixture> m_window;

    Canvas &canvas() { return m_window->canvas(); }

    /// Built by Qt from the camera's numbers, apart from the camera's own arithmetic.
    QTransform worldToScreen()
    {
        const Camera &camera = canvas().camera();
        QTransform transform;
        transform.translate(canvas().viewport()->width() / 2.0, canvas().viewport()->height() / 2.0);
        transform.rotate(camera.angle).scale(camera.zoom, camera.zoom).translate(-camera.centre.x, -camera.centre.y);
        return transform;
    }

    /// The cell whose outline on screen holds the point, by trying them all.
    std::optional<Cell> cellUnder(QPointF point)
    {
        const Grid grid = canvas().currentLayer().shiftedGrid();
        const QTransform transform = worldToScreen();
        for (int index = 0; index < 12 * 12; ++index) {
            const Cell cell{index % 12, index / 12};
            QPolygonF outline;
            for (const WorldPoint corner : grid.outline(grid.toAxial(cell)))
                outline.append(transform.map(toQt(corner)));
            if (outline.containsPoint(point, Qt::OddEvenFill))
                return cell;
        }
        return {};
    }

    void wheel(QPointF at, QPoint pixels, QPoint angle, Qt::KeyboardModifiers modifiers = {})
    {
        QWheelEvent event(at, canvas().viewport()->mapToGlobal(at), pixels, angle, Qt::NoButton, modifiers,
                          pixels.isNull() ? Qt::NoScrollPhase : Qt::ScrollUpdate, false);
        QApplication::sendEvent(canvas().viewport(), &event);
    }

    void gesture(QPointF at, Qt::NativeGestureType type, double value)
    {
        for (const Qt::NativeGestureType step : {Qt::BeginNativeGesture, type, Qt::EndNativeGesture}) {
            QNativeGestureEvent event(step, QPointingDevice::primaryPointingDevice(), 2, at, at,
                                      canvas().viewport()->mapToGlobal(at), value, {});
            QApplication::sendEvent(canvas().viewport(), &event);
        }
    }

    /// How far what was at the point is carried by the input, to the nearest pixel.
    QPoint carried(QPointF at, const std::function<void()> &input)
    {
        const QPointF world = worldToScreen().inverted().map(at);
        input();
        return (worldToScreen().map(world) - at).toPoint();
    }

private slots:
    void initTestCase_data() { addSpecRows(); }
    void initTestCase() { m_window = std::make_unique<WindowFixture>(); }
    void cleanupTestCase() { m_window.reset(); }

    void init()
    {
        QFETCH_GLOBAL(const GridSpec, spec);
        Editor *before = m_window->workspace().editor();
        m_window->workspace().addEditor(std::make_unique<Document>(makeTestMap(spec)));
        m_window->workspace().removeEditor(before);
        Camera camera = canvas().camera();
        camera.centre = canvas().mapBounds().centre();
        camera.zoom = 1.7;
        camera.angle = 37;
        canvas().setCamera(camera);
        canvas().setFocus();
    }

    void theHoveredCellHoldsThePointer()
    {
        std::mt19937 random(5);
        std::uniform_real_distribution<double> spread(-250, 250);
        const auto *readout = m_window->window.findChild<QWidget *>("pointerReadout");
        int onTheMap = 0;
        for (int i = 0; i < 60; ++i) {
            if (i == 30)
                m_window->key(Qt::Key_BracketRight);
            const QPointF point =
                QRectF(canvas().viewport()->rect()).center() + QPointF(spread(random), spread(random));
            m_window->move(toScreenPoint(point));
            const std::optional<Cell> cell = cellUnder(point);
            const QString said = readout->accessibleDescription();
            const QString expected =
                cell ? QStringLiteral("Cell %1, %2;").arg(cell->column).arg(cell->row) : "off the map";
            QVERIFY2(said.contains(expected), qPrintable(said + " is not " + expected));
            onTheMap += cell ? 1 : 0;
        }
        QCOMPARE(canvas().look().view.turn, 1);
        QVERIFY(onTheMap > 10);
    }

    void aClickPaintsWhatIsUnderIt()
    {
        const QPoint point = toQt(m_window->at({4, 7})).toPoint();
        QCOMPARE(cellUnder(point).value_or(Cell()), Cell({4, 7}));
        QTest::mouseClick(m_window->window.windowHandle(), Qt::LeftButton, {},
                          canvas().viewport()->mapTo(&m_window->window, point));
        const TileData &cells = m_window->document().map().layers[0].cells;
        QVERIFY(cells.usedCells() == CellRect::of({4, 7}));

        m_window->move({1, 1});
        const QImage shown = canvas().viewport()->grab(QRect(point, QSize(1, 1))).toImage();
        QCOMPARE(shown.width(), qEnvironmentVariable("QT_SCALE_FACTOR", "1").toInt());
        QCOMPARE(shown.pixel(0, 0), testColor(cells.at({4, 7})));
    }

    void zoomAndRotationHoldThePointUnderThePointer()
    {
        const QPointF at(211.25, 140.5);
        QCOMPARE(carried(at, [&] { wheel(at, {}, {0, 120}); }), QPoint());
        QCOMPARE(canvas().camera().zoom, 2.0);
        QCOMPARE(carried(at, [&] { wheel(at, {0, -30}, {0, -60}, Qt::ControlModifier); }), QPoint());
        QVERIFY(canvas().camera().zoom < 2);
        QCOMPARE(carried(at, [&] { m_window->key(Qt::Key_0, Qt::ControlModifier); }), QPoint());
        QCOMPARE(carried(at, [&] { m_window->key(Qt::Key_Period); }), QPoint());
        QCOMPARE(canvas().camera().angle, 45.0);

        const QPointF fingers(500.5, 400);
        QCOMPARE(carried(fingers, [&] { gesture(fingers, Qt::ZoomNativeGesture, 0.25); }), QPoint());
        QCOMPARE(canvas().camera().zoom, 1.25);
        QCOMPARE(carried(at, [&] { gesture(at, Qt::RotateNativeGesture, -20); }), QPoint());
        QCOMPARE(canvas().camera().angle, 25.0);
        gesture(at, Qt::RotateNativeGesture, -23);
        QCOMPARE(canvas().camera().angle, 0.0); // It catches when nearly upright.
    }

    void thePictureFollowsAPan()
    {
        const QPointF at(300, 200);
        const std::vector<ScreenPoint> way{{300, 200}, {320, 190}, {345, 170}};
        QCOMPARE(carried(at, [&] { m_window->drag(way, {}, Qt::MiddleButton); }), QPoint(45, -30));
        QCOMPARE(carried(at, [&] { wheel(at, {7, -11}, {14, -22}); }), QPoint(7, -11));
        QTest::keyPress(&canvas(), Qt::Key_Space);
        QCOMPARE(carried(at, [&] { m_window->drag(way); }), QPoint(45, -30));
        QTest::keyRelease(&canvas(), Qt::Key_Space);
        QCOMPARE(canvas().camera().zoom, 1.7);
        QVERIFY(!m_window->document().isModified());

        const ScreenPoint middle = ScreenPoint{} + canvas().camera().viewport / 2;
        m_window->drag({middle + Vec{100, 0}, middle + Vec{0, 100}}, Qt::ShiftModifier, Qt::MiddleButton);
        QCOMPARE(canvas().camera().angle, 37.0 + 90);
    }

    void aStrokeIsOneStepAndEscapeAbandonsIt()
    {
        m_window->press(m_window->at({2, 2}));
        m_window->move(m_window->at({8, 5}));
        QTest::keyClick(m_window->window.windowHandle(), Qt::Key_Escape);
        m_window->release(m_window->at({8, 5}));
        QCOMPARE(m_window->document().undoStack().count(), 0);
        m_window->drag({m_window->at({2, 2}), m_window->at({8, 5}), m_window->at({3, 9})});
        QCOMPARE(m_window->document().undoStack().count(), 1);
    }
};

LOZENGE_TEST(CanvasInputTest)

} // namespace lozenge::test

#include "canvas_input_test.moc"
