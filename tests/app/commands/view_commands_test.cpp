#include "core/edit/layer_edits.h"
#include "core/fallout/fallout_file.h"
#include "core/samples/samples.h"
#include "tests/app/commands/finding.h"
#include "widgets/inspector/inspector.h"
#include "widgets/theme.h"

#include <QClipboard>
#include <QDockWidget>
#include <QTreeWidget>

namespace lozenge::test {

class ViewCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void theCameraGoesWhereItIsTold()
    {
        WindowFixture fixture(makeTestMap({}, 100, 100));
        const Camera &camera = fixture.canvas().camera();
        const double fitted = camera.zoom;
        typeInNextDialog("70, 20");
        fixture.trigger("view.goToCell");
        QVERIFY(camera.centre == (WorldPoint{70.5 * 32, 20.5 * 32}) && camera.zoom == 1);
        fixture.trigger("edit.copyCell");
        QCOMPARE(QApplication::clipboard()->text(), "70, 20");
        fixture.trigger("view.zoomOut");
        QCOMPARE(camera.zoom, 0.75);
        fixture.canvas().rotateTo(30);
        fixture.trigger("view.upright");
        QCOMPARE(camera.angle, 0);
        fixture.trigger("view.fit");
        QVERIFY(camera.centre == (WorldPoint{1600, 1600}) && camera.zoom == fitted);
        fixture.trigger("view.turnLeft");
        QCOMPARE(fixture.canvas().look().view.turn, 3);

        fixture.trigger("settings.wheelScrolls");
        QWheelEvent wheel({50, 50}, {}, {}, {0, -120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        const Camera before = camera;
        QApplication::sendEvent(fixture.canvas().viewport(), &wheel);
        QVERIFY(camera.zoom == before.zoom && camera.centre.y > before.centre.y);
    }

    void eachSwitchChangesThePictureAndBack()
    {
        Map map = makeTestMap({}, 6, 6);
        scatterTiles(map, 2, map.extent(), {1, 2}, 1);
        addObject(map, 3, {.name = "well", .position = {64, 64}, .size = {32, 32}});
        map.tilesets[0].tileset.edit().editTile(0).collision.append({.id = 1, .size = {8, 8}});
        WindowFixture fixture(map);
        const QImage usual = canvasPicture(fixture);
        for (const char *id :
             {"view.grid", "view.coordinates", "view.dimOthers", "view.objectNames", "view.collisionShapes"}) {
            fixture.trigger(id);
            QVERIFY2(canvasPicture(fixture) != usual, id);
            fixture.trigger(id);
            QVERIFY2(canvasPicture(fixture) == usual, id);
        }
        fixture.move(fixture.at({2, 2}));
        fixture.trigger("view.reveal");
        QVERIFY(fixture.canvas().look().reveal);
        const int dark = themeColors().window.lightness();
        fixture.trigger("settings.lightTheme");
        QVERIFY(themeColors().window.lightness() > dark + 100);
        fixture.trigger("settings.lightTheme");
    }

    void animationsStopAndGoOn()
    {
        Map map = makeTestMap({}, 4, 4);
        map.tilesets[0].tileset.edit().editTile(0).animation = {{0, 20}, {1, 20}};
        map.layers[0].cells.set({1, 1}, 1);
        WindowFixture fixture(map);
        fixture.trigger("view.animate");
        QTest::qWait(60);
        const qint64 stopped = fixture.canvas().look().milliseconds;
        QTest::qWait(60);
        QCOMPARE(fixture.canvas().look().milliseconds, stopped);
        fixture.trigger("view.animate");
        QTRY_VERIFY(fixture.canvas().look().milliseconds > stopped);
    }

    void elevationsAreSteppedThroughAndSeenThrough()
    {
        Map map = makeTestMap({});
        scatterTiles(map, 1, map.extent(), {1}, 1);
        addElevation(map);
        WindowFixture fixture(map);
        fixture.trigger("view.elevationUp");
        const QImage bare = canvasPicture(fixture);
        fixture.trigger("view.elevationBelow");
        QVERIFY(canvasPicture(fixture) != bare);
        fixture.trigger("view.elevationDown");
        QCOMPARE(fixture.canvas().look().view.elevation, 0);
        QCOMPARE(fixture.document().selection().layerId, 1);
    }

    void eachKindOfFalloutObjectCanBeHidden()
    {
        WindowFixture fixture(fallout::blankMap());
        for (const auto &[spec, action] : fixture.workspace().actions()) {
            if (!spec.id.startsWith(u"fallout.show.") || !action->isChecked())
                continue;
            const QSet<QString> before = fixture.canvas().look().hiddenClasses;
            fixture.trigger(spec.id);
            QCOMPARE((fixture.canvas().look().hiddenClasses - before).values().join(u'+').remove(u' '),
                     spec.id.section(u'.', 2));
        }
        QVERIFY(fixture.canvas().look().hiddenClasses.size() >= 10);
        fixture.canvas().zoomTo(1);
        const QImage labelled = canvasPicture(fixture);
        fixture.trigger("fallout.labels");
        QVERIFY(canvasPicture(fixture) != labelled);
    }

    void panelsAndTabsComeToTheFront()
    {
        WindowFixture fixture(makeTestMap({}));
        for (const PanelSpec &panel : fixture.workspace().panels()) {
            if (!fixture.workspace().action("panel." + panel.id)->isEnabled())
                continue;
            panel.widget->parentWidget()->hide();
            fixture.trigger("panel." + panel.id);
            // A panel whose tab is behind another lies outside the window.
            QTRY_VERIFY2(panel.widget->isVisible()
                             && fixture.window.rect().contains(panel.widget->mapTo(&fixture.window, QPoint(5, 5))),
                         qPrintable(panel.id));
        }
        fixture.canvas().setFocus();
        fixture.trigger("view.nextArea");
        QVERIFY(std::ranges::any_of(fixture.window.findChildren<QDockWidget *>(), [](const QDockWidget *dock) {
            return dock->isAncestorOf(QApplication::focusWidget());
        }));
        for (const int width : {5, 6})
            fixture.workspace().addEditor(std::make_unique<Document>(makeTestMap({}, width, 4)));
        fixture.trigger("view.previousTab");
        QCOMPARE(mapIn(fixture).width, 5);
        fixture.trigger("view.nextTab");
        fixture.trigger("view.nextTab");
        QCOMPARE(mapIn(fixture).width, 12);
    }

    void theHelpMenuAnswers()
    {
        WindowFixture fixture(makeTestMap({}));
        fixture.answerNext("OK");
        fixture.trigger("help.about");
        QVERIFY(fixture.asked.value(0).contains(qVersion()));
        inNextDialog([](QDialog &dialog) {
            QCOMPARE(dialog.findChild<QTreeWidget *>()->findItems("Ctrl+K", Qt::MatchContains, 2).size(), 1);
        });
        fixture.trigger("help.keys");
        fixture.trigger("help.commands");
        QVERIFY(QApplication::activePopupWidget());
        auto *query = QApplication::activePopupWidget()->findChild<QLineEdit *>();
        QTest::keyClicks(query, "new object layer");
        QTest::keyClick(query, Qt::Key_Return);
        QTRY_COMPARE(mapIn(fixture).layers.size(), 4U);
    }

    void eachSampleOpensUnderItsTitle()
    {
        WindowFixture fixture;
        fixture.window.setUpdatesEnabled(false);
        for (const Sample &sample : samples()) {
            fixture.trigger("sample." + sample.id);
            QVERIFY2(fixture.document().title().startsWith(sample.title, Qt::CaseInsensitive),
                     qPrintable(sample.title));
            QVERIFY(!mapIn(fixture).layers.empty());
            fixture.workspace().removeEditor(fixture.workspace().editor());
        }
    }

    void aPointIsPinnedUnderAnyTool()
    {
        WindowFixture fixture(makeTestMap({}));
        const auto *inspector = fixture.workspace().findChild<Inspector *>();
        fixture.move(fixture.at({3, 2}));
        fixture.trigger("inspector.pin");
        QVERIFY(inspector->tool()->pins().first);
        QVERIFY(length(*inspector->tool()->pins().first - WorldPoint{112, 80}) < 1);
        fixture.trigger("inspector.pin");
        QVERIFY(!inspector->tool()->pins().first);
    }
};

LOZENGE_TEST(ViewCommandsTest)

} // namespace lozenge::test

#include "view_commands_test.moc"
