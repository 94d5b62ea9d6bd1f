#include "core/edit/new_map.h"
#include "core/formats/file_io.h"
#include "core/inspect/picking_code.h"
#include "core/map/qt_geometry.h"
#include "tests/app/window_fixture.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/inspector_panel.h"
#include "widgets/inspector/trace_view.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QListWidget>
#include <QPushButton>
#include <QTemporaryDir>
#include <QtTestWidgets>

namespace lozenge::test {

class InspectorTest : public QObject {
    Q_OBJECT

    struct Inspecting : WindowFixture {
        explicit Inspecting(Map map) : WindowFixture(std::move(map))
        {
            document().setCurrentLayer(1);
            trigger("tool.inspector");
        }

        Inspector &inspector() { return *workspace().findChild<Inspector *>(); }
        QWidget &page(int index)
        {
            auto *panel = window.findChild<InspectorPanel *>();
            panel->setCurrentIndex(index);
            settle();
            return *panel->currentWidget();
        }
        QString row(const QString &label)
        {
            for (const TraceRow &each : page(0).findChild<TraceView *>()->trace()) {
                if (each.label == label)
                    return each.values.size() == 1 ? each.values[0].text
                                                   : each.values[0].text + u' ' + each.values[1].text;
            }
            return {};
        }
    };

private slots:
    void itShowsTheCellThatTheBrushPaints_data()
    {
        QTest::addColumn<GridSpec>("spec");
        for (const PresetInfo &info : gridPresets())
            QTest::newRow(qPrintable(info.id)) << presetSpec(info.preset);
    }
    void itShowsTheCellThatTheBrushPaints()
    {
        QFETCH(const GridSpec, spec);
        Map map = makeTestMap(spec);
        map.layers[0].parallax = {0.8, 1.2};
        map.parallaxOrigin = {30, 50};
        Inspecting app(map);
        app.trigger("view.turnRight");
        app.trigger("view.rotateRight");
        app.trigger("tool.brush");
        for (const Cell cell : {Cell{4, 7}, {7, 4}}) {
            app.drag({app.at(cell)});
            emit app.workspace().panelRequested("inspector");
            QCOMPARE(app.row("Cell"), QStringLiteral("%1 %2").arg(cell.column).arg(cell.row));
            QVERIFY(app.row("Seen").contains(QStringLiteral("at %1, %2").arg(cell.column).arg(cell.row)));
            QVERIFY(app.document().map().layers[0].cells.at(cell) != 0);
            QVERIFY((app.canvas().currentLayer().shift == Vec{}) == app.workspace().isChecked("view.freezeParallax"));
            app.trigger("view.freezeParallax");
        }
    }

    void aPinIsNudgedTypedAndMeasuredFrom()
    {
        Inspecting app(makeTestMap({}));
        app.drag({app.canvas().camera().toScreen({63.2, 40.1})}, Qt::ControlModifier);
        app.move(app.at({9, 9}));
        QCOMPARE(app.row("World"), "63.00 40.00");
        QCOMPARE(app.row("Cell"), "1 1");
        app.key(Qt::Key_Right);
        QCOMPARE(app.row("Cell"), "2 1");
        QCOMPARE(app.row("Check"), "exactly on an edge");
        app.drag({app.at({5, 3})}, Qt::ShiftModifier);
        QCOMPARE(app.row("Distance"), "5 across edges");

        app.page(0).findChild<TraceView *>()->setFocus(Qt::TabFocusReason);
        app.key(Qt::Key_Down);
        app.key(Qt::Key_Return);
        QTest::keyClicks(QApplication::focusWidget(), "-0.5, 200");
        app.key(Qt::Key_Return);
        QCOMPARE(app.row("Cell"), "−1 6");
        QVERIFY(!app.document().isModified());
    }

    void theGridIsEditedThroughFifesValues()
    {
        Inspecting app(makeTestMap({Orientation::Isometric, 64, 32}));
        const QList<QDoubleSpinBox *> boxes = app.page(1).findChildren<QDoubleSpinBox *>();
        QCOMPARE(boxes.at(2)->value(), 64.0);
        boxes.at(2)->setValue(80);
        QCOMPARE(app.document().map().spec.cellWidth, 80);
        app.trigger("edit.undo");
        QCOMPARE(boxes.at(2)->value(), 64.0);
    }

    void anotherPickersMistakesAreShaded()
    {
        Inspecting app(makeTestMap({Orientation::Hexagonal, 64, 24, 32, StaggerAxis::X}));
        app.trigger("view.actualSize");
        app.inspector().pinAt(app.document().map().grid().centre(Cell{0, 0}));
        const auto redAt = [&](Vec fromCentre) {
            const WorldPoint point = app.document().map().grid().centre(Cell{6, 6}) + fromCentre;
            const QColor color =
                app.canvas().grab().toImage().pixel(toQt(app.canvas().camera().toScreen(point)).toPoint());
            return color.red() > color.green() + 60;
        };
        QVERIFY(!redAt({27, 0}));
        app.page(2).findChild<QComboBox *>()->setCurrentText(describePicker(Picker::NearestCentre).title);
        QTRY_VERIFY(redAt({27, 0}));
        QVERIFY(!redAt({0, 0}));
    }

    void aGamesAnswersNameItsMistake()
    {
        Inspecting app(makeTestMap({}));
        const QTemporaryDir folder;
        const QString path = folder.filePath("answers.csv");
        LOZENGE_VERIFY_OK(writeFile(path, "x,y,column,row\n-5,40,0,1\n40,-5,1,0\n-40,-40,-1,-1\n70,70,2,2\n"));
        app.inspector().verify(app.inspector().gameLayer(), path);
        QWidget &page = app.page(2);
        QCOMPARE(page.findChild<QComboBox *>()->currentText(), describePicker(Picker::Truncating).title);
        QCOMPARE(page.findChild<QListWidget *>()->count(), 3);
        page.findChild<QListWidget *>()->setCurrentRow(1);
        QCOMPARE(app.row("World"), "40.00 −5.00");

        app.inspector().verify(app.inspector().gameLayer(), folder.filePath("absent.csv"));
        QVERIFY(app.notices.back().text.contains("absent.csv"));
    }

    void codeIsCopiedInTheChosenLanguage()
    {
        Inspecting app(makeTestMap({Orientation::Staggered, 60, 40}));
        QWidget &page = app.page(3);
        page.findChild<QComboBox *>()->setCurrentText("Lua");
        page.findChild<QPushButton *>()->click();
        QCOMPARE(QApplication::clipboard()->text(), pickingCode(gameLayer(app.document().map(), {}, 1), "lua"));
    }
};

LOZENGE_TEST(InspectorTest)

} // namespace lozenge::test

#include "inspector_test.moc"
