#include "core/edit/new_map.h"
#include "core/map/qt_geometry.h"
#include "core/map/view.h"
#include "tests/app/window_fixture.h"
#include "tests/support/fallout_maps.h"

#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QListView>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>
#include <QTemporaryDir>

namespace lozenge::test {

class FalloutWindowTest : public QObject {
    Q_OBJECT

    /// A scripted door and a critter, a wall, three exit grids, and two roofs.
    static FalloutMapFile village()
    {
        FalloutMapFile file;
        for (const int square : {5050, 5051, 5151, 4444})
            file.roof[0][square] = 3;
        file.scripts[3] = {{0x03000001, 40, 1}};
        file.scripts[4] = {{0x04000001, 60, 2}};
        file.objects[0] = {{0x02000001, 20104, {0}, {{0, 1}, {16, 0x03000001}, {17, 40}}},
                           {0x01000001, 21096, {0, 0, 7, 0, 12, 1, -1, 36, 0, 0}, {{0, 2}, {16, 0x04000001}, {17, 60}}},
                           {0x03000001, 21500, {}, {{0, 3}}},
                           {0x05000010, 22100, {-2, -1, 0, 0}, {{0, 4}}},
                           {0x05000010, 22300, {-2, -1, 0, 0}, {{0, 5}}},
                           {0x05000010, 22500, {-1, -1, 0, 0}, {{0, 6}}}};
        return file;
    }

    /// By the engine's formula.
    static WorldPoint hexCentre(int hex)
    {
        const int column = hex % 200;
        const int row = hex / 200;
        const int pair = column / 2;
        return {4816.0 - 32 * column + 16 * pair + 16 * row, -1178.0 + 12 * pair + 12 * row};
    }

    static ScreenPoint onHex(WindowFixture &app, int hex, Vec offset = {})
    {
        return app.canvas().camera().toScreen(hexCentre(hex) + offset);
    }

    static void lookAtHex(WindowFixture &app, int hex, double angle = 0)
    {
        Camera camera = app.canvas().camera();
        camera.centre = hexCentre(hex);
        camera.zoom = 1.5;
        camera.angle = angle;
        app.canvas().setCamera(camera);
        app.settle();
    }

    static QColor shownAt(WindowFixture &app, ScreenPoint point)
    {
        app.settle();
        return app.canvas().viewport()->grab().toImage().pixelColor(toQt(point).toPoint());
    }

    template <class Widget>
    static Widget *control(const QWidget &parent, const QString &name)
    {
        const QList<Widget *> all = parent.findChildren<Widget *>();
        const auto found = std::ranges::find(all, name, &QWidget::accessibleName);
        if (found == all.end())
            qFatal("There is no control named %s", qPrintable(name));
        return *found;
    }

    static QPushButton *okButton(const QDialog &dialog)
    {
        return dialog.findChild<QDialogButtonBox *>()->button(QDialogButtonBox::Ok);
    }

    static void fillDialog(WindowFixture &app, const QString &actionId, const std::function<void(QDialog &)> &fill)
    {
        QTimer::singleShot(0, &app.window, [&] {
            auto &dialog = *qobject_cast<QDialog *>(QApplication::activeModalWidget());
            fill(dialog);
            okButton(dialog)->click();
            if (dialog.isVisible())
                dialog.reject();
        });
        app.trigger(actionId);
        app.window.activateWindow();
        app.settle();
    }

    static void choosePrototype(WindowFixture &app, const QString &query)
    {
        app.trigger("panel.prototypes");
        auto *search = control<QLineEdit>(app.window, "Search prototypes");
        search->setText(query);
        QTRY_COMPARE(control<QListView>(app.window, "Prototypes")->model()->rowCount(), 1);
        QTest::keyClick(search, Qt::Key_Return);
    }

private slots:
    void otherMapsShowNothingOfFallout()
    {
        WindowFixture app(opened(village()));
        const auto *panel = app.window.findChild<QDockWidget *>("prototypes");
        app.trigger("tool.startHex");
        QVERIFY(!panel->isHidden());

        app.workspace().addEditor(std::make_unique<Document>(newMap(GridPreset::HexPointy)));
        for (const auto &[spec, action] : app.workspace().actions()) {
            if (spec.id.startsWith("fallout.") || spec.id == "tool.startHex" || spec.id == "tool.build"
                || spec.id == "panel.prototypes")
                QVERIFY2(action->isVisible() == (spec.id == "fallout.gameFolders"), qPrintable(spec.id));
        }
        app.trigger("view.hidePanels");
        app.trigger("view.hidePanels");
        app.trigger("view.resetLayout");
        QVERIFY(panel->isHidden());
        QCOMPARE(app.workspace().toolId(), "brush");
        app.workspace().setCurrent(app.workspace().editors().front());
        QVERIFY(!panel->isHidden());
    }

    void theStatusBarGivesTheEnginesNumbers()
    {
        WindowFixture app(opened(village()));
        fillDialog(app, "fallout.goToHex",
                   [](QDialog &dialog) { control<QSpinBox>(dialog, "Hex number")->setValue(12345); });
        QCOMPARE(app.canvas().camera().centre, hexCentre(12345));
        app.canvas().rotateTo(37);
        app.move(onHex(app, 12345));
        const QString shown = app.window.findChild<QWidget *>("pointerReadout")->accessibleDescription();
        QVERIFY2(shown.contains("Hex 12345 (FIFE 145, 61); Square 3072 (FIFE 27, 30)"), qPrintable(shown));
    }

    void scriptedObjectsAreMovedTurnedCopiedAndDeleted()
    {
        WindowFixture app(opened(village()));
        lookAtHex(app, 20500, 25);
        app.trigger("view.hideRoofs");
        app.trigger("tool.selectObjects");
        const Vec body{0, -12};
        app.drag({onHex(app, 21096, body), onHex(app, 21296, body), onHex(app, 21496, body)});
        app.key(Qt::Key_Z, Qt::ShiftModifier);
        app.key(Qt::Key_C, Qt::ControlModifier);
        app.drag({onHex(app, 20104, body)});
        app.key(Qt::Key_Delete);
        app.key(Qt::Key_PageUp);
        app.move(onHex(app, 20500));
        app.key(Qt::Key_V, Qt::ControlModifier);

        FalloutMapFile expected = village();
        expected.flags = 8;
        expected.objects[0].erase(expected.objects[0].begin());
        FalloutObject &critter = expected.objects[0][0];
        critter.hex = 21496;
        critter.words[7] = 5;
        expected.objects[1] = {{critter.pid, 20500, critter.tail, {{0, 1}, {7, 5}, {16, 0x04000002}, {17, 60}}}};
        expected.scripts[3].clear();
        expected.scripts[4].append({0x04000002, 60, 1});
        QCOMPARE(written(app.document().map()), expected.bytes());
    }

    void aScriptedObjectIsCopiedToAMapOfTheOtherGame()
    {
        WindowFixture app(opened(village()));
        app.trigger("tool.selectObjects");
        app.document().selectObjects({1});
        app.trigger("edit.copy");
        FalloutMapFile other;
        other.version = 19;
        other.scripts[3] = {{0x03000001, 5, 1}};
        other.objects[0] = {{0x02000003, 100, {}, {{0, 1}, {16, 0x03000001}, {17, 5}}}};
        app.workspace().addEditor(std::make_unique<Document>(opened(other)));
        app.settle();
        app.trigger("edit.pasteInPlace");
        other.scripts[3].append({0x03000002, 40, 2});
        other.objects[0].push_back({0x02000001, 20104, {0}, {{0, 2}, {16, 0x03000002}, {17, 40}}});
        QCOMPARE(written(app.document().map()), other.bytes());
    }

    void theStartIsSetOnlyWhereTheGameCanStart()
    {
        WindowFixture app(opened(village()));
        app.trigger("view.elevationUp");
        app.trigger("tool.startHex");
        lookAtHex(app, 20044, -60);
        app.drag({onHex(app, 20043)});
        QVERIFY(!app.document().isModified() && app.notices.back().isProblem);
        app.drag({onHex(app, 20044), onHex(app, 20044, {-48, 36})});
        FalloutMapFile expected = village();
        expected.flags = 8;
        expected.header = {{20, 20044}, {24, 1}, {28, 3}};
        QCOMPARE(written(app.document().map()), expected.bytes());
        app.trigger("edit.undo");
        QCOMPARE(written(app.document().map()), village().bytes());
    }

    void theHeaderIsEdited()
    {
        WindowFixture app(opened(village()));
        fillDialog(app, "fallout.header", [](QDialog &) {});
        QVERIFY(!app.document().isModified());
        fillDialog(app, "fallout.header", [](QDialog &dialog) {
            control<QLineEdit>(dialog, "Name")->setText("MILL.MAP");
            control<QComboBox>(dialog, "Map script")->setCurrentText("By number");
            control<QSpinBox>(dialog, "Script number")->setValue(31);
            control<QSpinBox>(dialog, "Start hex")->setValue(5);
            QVERIFY(!okButton(dialog)->isEnabled());
            control<QSpinBox>(dialog, "Start hex")->setValue(15050);
        });
        FalloutMapFile expected = village();
        expected.name = "MILL.MAP";
        expected.header = {{20, 15050}, {36, 31}};
        QCOMPARE(written(app.document().map(), "mill.map"), expected.bytes());
    }

    void exitsThatLeadAlikeChangeTogether()
    {
        WindowFixture app(opened(village()));
        app.document().selectObjects({1});
        QVERIFY(!app.workspace().action("fallout.destination")->isEnabled());
        app.document().selectObjects({1, 4});
        fillDialog(app, "fallout.destination", [](QDialog &dialog) {
            control<QComboBox>(dialog, "Leads to")->setCurrentText("By number");
            control<QSpinBox>(dialog, "Map number")->setValue(7);
            control<QSpinBox>(dialog, "Hex")->setValue(18000);
            control<QSpinBox>(dialog, "Elevation")->setValue(2);
            control<QComboBox>(dialog, "Facing")->setCurrentText("West");
            dialog.findChild<QCheckBox *>()->click();
        });
        FalloutMapFile expected = village();
        expected.objects[0][3].tail = expected.objects[0][4].tail = {7, 18000, 2, 4};
        QCOMPARE(written(app.document().map()), expected.bytes());
    }

    void typesAreFilteredAndBlockedHexesShown()
    {
        WindowFixture app(opened(village()));
        lookAtHex(app, 21500);
        const ScreenPoint wall = onHex(app, 21500);
        const QColor before = shownAt(app, wall);
        app.trigger("fallout.show.wall");
        const QColor bare = shownAt(app, wall);
        const QColor beside = shownAt(app, onHex(app, 21501));
        QVERIFY(bare != before);
        app.trigger("fallout.blocked");
        QVERIFY(shownAt(app, wall).red() > bare.red() + 40);
        QCOMPARE(shownAt(app, onHex(app, 21501)), beside);
        app.trigger("fallout.blocked");
        app.trigger("fallout.showAll");
        QCOMPARE(shownAt(app, wall), before);
    }

    void onlyTheRoofUnderThePointerOpens()
    {
        WindowFixture app(opened(village()));
        lookAtHex(app, 20301);
        const ScreenPoint roof = onHex(app, 20703, {-6, -100});
        const QColor closed = shownAt(app, roof);
        app.trigger("fallout.openRoof");
        app.move(onHex(app, 20301));
        QCOMPARE(app.canvas().look().cutAway.count(), 3);
        QVERIFY(shownAt(app, roof) != closed);
        app.move(onHex(app, 21500));
        QCOMPARE(shownAt(app, roof), closed);
    }

    void gameFoldersReachOpenMapsAndTheirPrototypesArePlaced()
    {
        const QTemporaryDir game;
        writeFiles(game.path(), {{"MASTER.DAT", dat2Bytes(tinyGame(), true)}});
        WindowFixture app(opened(village()));
        QCOMPARE(app.document().map().picture(4).rect.height(), 36);
        QSettings().setValue("fallout/gameFolders", QStringList{game.path()});
        fillDialog(app, "fallout.gameFolders", [](QDialog &) {});
        QCOMPARE(app.document().map().picture(4).rect.height(), 40);
        QVERIFY(!app.document().isModified());

        lookAtHex(app, 23100);
        choosePrototype(app, "0x02000003");
        app.drag({onHex(app, 23100)});
        choosePrototype(app, "zip");
        app.document().selectObjects({2});
        app.trigger("fallout.addToInventory");
        FalloutMapFile expected = village();
        expected.objects[0].push_back({0x02000003, 23100, {}, {{0, 7}, {9, 0x8008}}});
        expected.objects[0][1].inventory = {{1, -1, {6, 29}, {{0, 8}, {8, 4}, {9, 8}}}};
        QCOMPARE(written(app.document().map()), expected.bytes());

        app.trigger("edit.undo");
        app.trigger("edit.undo");
        QCOMPARE(app.document().map().picture(4).rect.height(), 40);
    }

    void aNewMapTakesTheGamesArtAndOpensFitted()
    {
        const QTemporaryDir game;
        writeFiles(game.path(), tinyGame());
        WindowFixture app;
        QSettings().setValue("fallout/gameFolders", QStringList{game.path()});
        app.workspace().addEditor(std::make_unique<Document>(fallout::blankMap()));
        app.settle();
        QCOMPARE(app.document().map().picture(4).rect.height(), 40);
        QCOMPARE(app.canvas().camera().centre, (WorldPoint{4000, 612}));
    }

    void aMapOpensOnItsStartElevation()
    {
        FalloutMapFile file;
        file.flags = 6;
        file.header = {{24, 2}};
        WindowFixture app(opened(file));
        QCOMPARE(app.canvas().look().view.elevation, 2);
        QCOMPARE(app.document().currentLayer()->name, "floor");
    }

    void aNewMapIsPaintedOnItsElevationsAndReopened()
    {
        WindowFixture app(newMap(GridPreset::Fallout));
        lookAtHex(app, 20301, 15);
        Brush brush;
        brush.stamp = Stamp::of(8);
        app.document().setBrush(brush);
        app.key(Qt::Key_PageUp);
        app.drag({onHex(app, 20301)});
        Map layout = app.document().map();
        app.document().setCurrentLayer(layerOf(layout, 1, "roof").id);
        app.key(Qt::Key_PageUp);
        app.drag({onHex(app, 20303, {0, -96})});

        FalloutMapFile expected;
        expected.flags = 0;
        expected.floor[1][5050] = 7;
        expected.roof[2][5051] = 7;
        const QTemporaryDir folder;
        for (const char *name : {"new.tmx", "test.map"}) {
            LOZENGE_VERIFY_OK(saveMap(app.document().map(), folder.filePath(name)));
            const Result<Map> reopened = loadMap(folder.filePath(name));
            LOZENGE_VERIFY_OK(reopened);
            QCOMPARE(written(*reopened), expected.bytes());
        }

        app.trigger("fallout.gameTiles");
        QCOMPARE(app.document().map().tileRef(4096).id, 4095);
        QCOMPARE(written(app.document().map()), expected.bytes());
    }
};

LOZENGE_TEST(FalloutWindowTest)

} // namespace lozenge::test

#include "fallout_window_test.moc"
