#include "core/edit/new_map.h"
#include "core/formats/file_io.h"
#include "tests/app/window_fixture.h"
#include "tests/support/fallout_maps.h"
#include "tests/support/fallout_town.h"
#include "widgets/fallout/hex_picker.h"
#include "widgets/tiles/tile_sheet.h"
#include "widgets/welcome/new_maps.h"

#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QListView>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>
#include <QTemporaryDir>
#include <QToolButton>

namespace lozenge::test {

/// A location is made with names, switches and drags, and compared with bytes that are written out by hand.
class FalloutTownTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_game;

    void newTown(WindowFixture &app) const
    {
        QSettings().setValue("fallout/gameFolders", QStringList{m_game.path()});
        openUntitled(app.workspace(), "Untitled", [] { return newMap(GridPreset::Fallout); });
        app.settle();
        Camera camera = app.canvas().camera();
        camera.centre = falloutHexGrid().centre(Cell{100, 100});
        camera.zoom = 0.6;
        camera.angle = 20;
        app.canvas().setCamera(camera);
    }

    static ScreenPoint onHex(WindowFixture &app, int hex)
    {
        return app.canvas().camera().toScreen(falloutHexGrid().centre(Cell{hex % 200, hex / 200}));
    }

    template <class Widget>
    static Widget *shown(const QWidget &parent, const QString &name)
    {
        Widget *found = nullptr;
        if (!QTest::qWaitFor([&] {
                for (Widget *each : parent.findChildren<Widget *>())
                    found = each->accessibleName() == name && each->isVisibleTo(&parent) ? each : found;
                return found != nullptr;
            }))
            qFatal("No control named %s shows", qPrintable(name));
        return found;
    }

    static void pick(QComboBox *box, const QString &start)
    {
        const int index = box->findText(start, Qt::MatchStartsWith);
        QVERIFY2(index >= 0, qPrintable(start));
        box->setCurrentIndex(index);
        emit box->activated(index);
    }

    static void inDialog(WindowFixture &app, const std::function<void()> &open,
                         const std::function<void(QDialog &)> &fill)
    {
        bool filled = false;
        QTimer watch;
        watch.callOnTimeout([&] {
            if (auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget())) {
                watch.stop();
                fill(*dialog);
                dialog->findChild<QDialogButtonBox *>()->button(QDialogButtonBox::Ok)->click();
                dialog->hide();
                filled = true;
            }
        });
        watch.start(5);
        open();
        QTRY_VERIFY(filled);
        app.window.activateWindow();
        app.settle();
    }

    static void place(WindowFixture &app, const QString &query, const QList<int> &hexes)
    {
        app.trigger("panel.prototypes");
        auto *search = shown<QLineEdit>(app.window, "Search prototypes");
        search->setText(query);
        QTRY_COMPARE(shown<QListView>(app.window, "Prototypes")->model()->rowCount(), 1);
        QTest::keyClick(search, Qt::Key_Return);
        app.drag({onHex(app, hexes.first()), onHex(app, hexes.last())});
        app.settle();
    }

private slots:
    void initTestCase() { writeFiles(m_game.path(), townGame()); }

    void aLocationIsMadeWithoutNumbers()
    {
        WindowFixture app;
        newTown(app);
        const auto run = [&](const char *id) { return [&app, id] { app.trigger(id); }; };
        place(app, "plank", {19100});
        shown<QCheckBox>(app.window, "State Locked")->click();
        app.settle();
        place(app, "guard", {19300});
        pick(shown<QComboBox>(app.window, "Script"), "sentry");
        app.settle();
        pick(shown<QComboBox>(app.window, "AI packet"), "Coward");
        app.settle();
        inDialog(app, run("fallout.inventory"), [](QDialog &dialog) {
            auto *search = shown<QLineEdit>(dialog, "Search items");
            search->setText("pistol 0x00000001");
            QTRY_COMPARE(shown<QListView>(dialog, "The game's items")->model()->rowCount(), 1);
            QTest::keyClick(search, Qt::Key_Return);
            shown<QSpinBox>(dialog, "Quantity of Pistol")->setValue(3);
            pick(shown<QComboBox>(dialog, "How Pistol is held"), "Right hand");
        });
        place(app, "ladder", {19500});
        inDialog(
            app, [&] { QTest::keyClick(shown<QLineEdit>(app.window, "Leads to"), Qt::Key_Return); },
            [](QDialog &dialog) {
                shown<QSpinBox>(dialog, "Elevation")->setValue(1);
                auto *picker = static_cast<HexPicker *>(shown<QWidget>(dialog, "The destination's map"));
                QTest::mouseClick(picker, Qt::LeftButton, {}, picker->placeOf(19702).toPoint());
            });
        app.trigger("fallout.build.exits");
        app.drag({onHex(app, 20110), onHex(app, 20310)});
        inDialog(app, app.notices.back().fix,
                 [](QDialog &dialog) { pick(shown<QComboBox>(dialog, "Leads to"), "Ford"); });

        FalloutMapFile expected{.name = "MILL.MAP"};
        constexpr auto kExitFlags = static_cast<qint32>(0xA0008018);
        expected.scripts[4] = {{0x04000001, 1, 2}};
        expected.objects[0] = {{town::kDoor, 19100, {0x02000000}, {{0, 1}, {8, 0x02000000}}},
                               {town::kGuard,
                                19300,
                                {0, 0, 8, 0, 12, 3, -1, 40, 0, 0},
                                {{0, 2}, {8, 0x01005000}, {16, 0x04000001}, {17, 1}},
                                1,
                                {{town::kPistol, -1, {12, 29}, {{0, 3}, {8, 0}, {9, 0x02000008}}},
                                 {town::kPistol, -1, {12, 29}, {{0, 4}, {8, 0}, {9, 8}}, 2}}},
                               {town::kLadder, 19500, {0, 1 << 29 | 19702}, {{0, 5}, {8, 0x02000001}, {9, 8}}},
                               {0x05000014, 20110, {1, -1, 0, 0}, {{0, 6}, {8, 0x05000015}, {9, kExitFlags}}},
                               {0x05000014, 20310, {1, -1, 0, 0}, {{0, 7}, {8, 0x05000015}, {9, kExitFlags}}}};
        const QTemporaryDir mod;
        writeFiles(mod.path(), {{"maps/readme.txt", {}}});
        app.answerNext(mod.filePath("maps/mill"));
        app.trigger("file.save");
        QTRY_VERIFY(app.banners().contains("maps.txt"));
        QCOMPARE(readFile(mod.filePath("maps/mill.map")).value_or(""), expected.bytes());
        inDialog(app, run("fallout.enrol"),
                 [](QDialog &dialog) { shown<QLineEdit>(dialog, "Name")->setText("The Mill"); });
        QVERIFY(readFile(mod.filePath("data/maps.txt"))
                    .value_or("")
                    .contains("[Map 003]\r\nlookup_name=The Mill\r\nmap_name=mill\r\n"));
        QVERIFY(!app.notices.back().isProblem && !app.document().isModified());
    }

    void eachShapeIsOneDrag()
    {
        WindowFixture app;
        newTown(app);
        for (const auto &[shape, count] : {std::pair{"trail", 7}, {"line", 7}, {"outline", 16}, {"filled", 25}}) {
            app.trigger(QString("fallout.build.") + shape);
            place(app, "fire pit", {20100, 20904});
            QCOMPARE(app.document().selection().objects.size(), count);
            app.trigger("edit.undo");
        }
        app.trigger("fallout.build.line");
        place(app, "adobe1", {20100, 20306});
        QCOMPARE(app.document().selection().objects.size(), 7);
        app.trigger("edit.undo");
        app.trigger("fallout.build.fitWalls");
        place(app, "adobe1", {20100, 20904});
        QCOMPARE(app.document().selection().objects.size(), 7);
        app.trigger("fallout.build.fence");
        app.trigger("tool.build");
        app.drag({onHex(app, 19092), onHex(app, 21100)});
        QVERIFY(app.document().selection().objects.size() > 20);
    }

    void aBuildingIsMovedAndKeptAsAStamp()
    {
        // One roofed square, with a wall beside it, a scripted guard and a spatial script, and a wall further off.
        const auto house = [](FalloutMapFile &file, int square, int serial) {
            const int hex = square / 100 * 400 + square % 100 * 2;
            file.floor[0][square] = 3;
            file.roof[0][square] = 4;
            file.scripts[1].append({0x01000000 + serial, 0, -1, {hex + 1, 2}});
            file.scripts[4].append({0x04000000 + serial, 1, 2 * serial + 1});
            file.objects[0].push_back({town::kColumnWall, hex, {}, {{0, 2 * serial}}});
            file.objects[0].push_back({town::kGuard,
                                       hex + 201,
                                       {0, 0, 8, 0, 7, 3, -1, 40, 0, 0},
                                       {{0, 2 * serial + 1}, {16, 0x04000000 + serial}, {17, 1}}});
        };
        const auto withHouses = [&](const QList<int> &squares) {
            FalloutMapFile file;
            file.objects[0] = {{town::kColumnWall, 19000, {}, {{0, 1}}}};
            for (int index = 0; index < squares.size(); ++index)
                house(file, squares[index], index + 1);
            return file.bytes();
        };
        const QTemporaryDir folder;
        writeFiles(folder.path(), {{"test.map", withHouses({5050})}});
        WindowFixture app;
        app.open(folder.filePath("test.map"));
        app.canvas().lookAt(falloutHexGrid().centre(Cell{101, 101}));
        app.canvas().zoomTo(0.5);
        app.move(onHex(app, 20301));
        app.trigger("view.hideRoofs");
        app.trigger("fallout.selectBuilding");
        app.drag({onHex(app, 20301), onHex(app, 20701), onHex(app, 21103)});
        QCOMPARE(written(app.document().map()), withHouses({5251}));

        inDialog(
            app, [&] { app.trigger("stamp.save"); },
            [](QDialog &dialog) { dialog.findChild<QLineEdit *>()->setText("Hut"); });
        app.trigger("panel.palette");
        app.trigger("edit.selectNone");
        auto *stamps = shown<QListView>(app.window, "Palette");
        QTRY_COMPARE(stamps->model()->rowCount(), 1);
        QTest::mouseClick(stamps->viewport(), Qt::LeftButton, {},
                          stamps->visualRect(stamps->model()->index(0, 0)).center());
        app.drag({onHex(app, 23103)});
        QCOMPARE(written(app.document().map()), withHouses({5251, 5751}));
    }

    void theViewShowsLightAndReach()
    {
        WindowFixture app;
        newTown(app);
        app.document().edit({}, [](Map &map) {
            const std::vector<Gid> sand(10000, 3);
            layerOf(map, 0, "floor").cells.write({0, 0, 100, 100}, sand);
        });
        const auto picture = [&](const char *action) {
            app.trigger(action);
            app.settle();
            return app.canvas().viewport()->grab().toImage();
        };
        const QPoint spot(40, 200);
        QCOMPARE(picture("fallout.dusk").pixelColor(spot).red(), 155);
        QCOMPARE(picture("fallout.night").pixelColor(spot).red(), 62);
        const QImage day = picture("fallout.day");
        QCOMPARE(day.pixelColor(spot).red(), 248);
        QVERIFY(picture("fallout.walkable").pixelColor(spot).red() < 220);
        app.trigger("fallout.walkable");
        app.canvas().fitMap();
        QVERIFY(picture("fallout.scrollable") != picture("fallout.scrollable"));
    }

    void palettesAreSearchedAndStarred()
    {
        WindowFixture app;
        newTown(app);
        const TileSheet &sheet = *shown<TileSheet>(app.window, "Tiles");
        QCOMPARE(sheet.page().captions, QStringList({"reserved", "sand", "planks", "slate"}));
        shown<QLineEdit>(app.window, "Search tiles")->setText("LAN");
        QCOMPARE(sheet.page().gids, QList<Gid>{4});
        QTest::mouseClick(sheet.viewport(), Qt::LeftButton, {}, sheet.slotRect(0).center());
        shown<QToolButton>(app.window, "Favourite Tile")->click();
        shown<QLineEdit>(app.window, "Search tiles")->clear();
        pick(shown<QComboBox>(app.window, "Which tiles"), "Favourites");
        QCOMPARE(sheet.page().gids, QList<Gid>{4});
        pick(shown<QComboBox>(app.window, "Which tiles"), "In Map");
        QCOMPARE(sheet.page().count, 0);
        app.drag({onHex(app, 20100)});
        QCOMPARE(sheet.page().gids, QList<Gid>{4});

        place(app, "chest", {20100});
        shown<QToolButton>(app.window, "Favourite Prototype")->click();
        shown<QLineEdit>(app.window, "Search prototypes")->clear();
        pick(shown<QComboBox>(app.window, "Type of prototype"), "Favourites");
        QCOMPARE(shown<QListView>(app.window, "Prototypes")->model()->rowCount(), 1);
    }

    void playSavesAndStartsTheUsersCommand()
    {
        if (!needProgram("cmake"))
            return;
        const QTemporaryDir folder;
        const QString name = "my %path; town.map";
        writeFiles(folder.path(), {{name, FalloutMapFile().bytes()}});
        WindowFixture app;
        app.open(folder.filePath(name));
        app.document().edit({}, [](Map &map) { layerOf(map, 0, "floor").cells.set({99, 0}, 8); });
        inDialog(
            app, [&] { app.trigger("fallout.playCommand"); },
            [&](QDialog &dialog) {
                shown<QLineEdit>(dialog, "Command")->setText("cmake -E copy %path played-%map");
                shown<QLineEdit>(dialog, "Start in")->setText(folder.path());
            });
        app.trigger("fallout.play");
        FalloutMapFile expected;
        expected.floor[0][0] = 7;
        QTRY_COMPARE(readFile(folder.filePath("played-" + name)).value_or(""), expected.bytes());
    }
};

LOZENGE_TEST(FalloutTownTest)

} // namespace lozenge::test

#include "town_window_test.moc"
