#include "app/files/file_commands.h"
#include "core/edit/tiles/cell_access.h"
#include "core/project/project.h"
#include "core/project/world/world_maps.h"
#include "core/samples/sample_world.h"
#include "tests/app/window_fixture.h"
#include "tests/support/grids.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"
#include "widgets/editor.h"
#include "widgets/settings.h"
#include "widgets/world/worlds.h"

#include <QApplication>
#include <QCheckBox>
#include <QDialog>
#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QPushButton>
#include <QTableWidget>

namespace lozenge::test {
namespace {

/// A map of 18 by 15 cells, cut into a world of nine. Cell (column, row) of the whole has tile 1 + (column + 2 row)
/// % 8.
struct WorldFolder {
    explicit WorldFolder(const GridSpec &spec = {}) : whole(makeTestMap(spec, 18, 15))
    {
        cellsOf(whole.extent()).forEach([this](Cell cell) { whole.layers[0].cells.set(cell, tileAt(cell)); });
        LOZENGE_VERIFY_OK(writeAsWorld(whole, {3, 3}, path()));
    }

    static Gid tileAt(Cell cell) { return 1 + (cell.column + 2 * cell.row) % 8; }
    QString path(const QString &name = QStringLiteral("w.world")) const { return folder.filePath(name); }
    World read() const { return loadWorld(path()).value_or(World()); }
    std::optional<QRect> boxOf(const QString &name) const
    {
        for (const WorldMember &member : membersOf(read())) {
            if (member.file.written == name)
                return QRect(member.position, member.size);
        }
        return {};
    }

    QTemporaryDir folder;
    Map whole;
};

struct WorldWindow : WindowFixture {
    explicit WorldWindow(const QString &path, Start start = Start::Fresh) : WindowFixture(start)
    {
        if (!path.isEmpty())
            open(path);
        await();
    }

    Worlds &worlds() { return *Worlds::of(workspace()); }
    void await()
    {
        for (int round = 0; round < 2; ++round) {
            settle();
            QTRY_VERIFY_WITH_TIMEOUT(!worlds().isBusy(), 60'000);
        }
        settle();
    }
    QRgb colorAt(ScreenPoint point)
    {
        return canvas().viewport()->grab().toImage().pixel(qRound(point.x), qRound(point.y));
    }
    Document *documentOf(const QString &path) { return workspace().project()->documentOf(path); }
    /// Fills in and accepts the dialog that the action opens.
    void answerDialog(const QString &action, const std::function<void(QDialog &)> &fill)
    {
        QTimer::singleShot(0, &window, [fill] {
            auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
            fill(*dialog);
            dialog->accept();
        });
        trigger(action);
        await();
    }
};

QByteArray outputOf(const QStringList &arguments, int status = 0)
{
    QProcess program;
    program.start(programPath("lozenge"), arguments);
    program.waitForFinished(120'000);
    return program.exitCode() == status ? program.readAllStandardOutput()
                                        : "status " + QByteArray::number(program.exitCode());
}

constexpr GridSpec kWorldHexes{Orientation::Hexagonal, 32, 32, 16};

} // namespace

class WorldWindowTest : public QObject {
    Q_OBJECT

private slots:
    void neighboursAreDrawnEnteredAndPaintedAtAnyAngle_data()
    {
        QTest::addColumn<GridSpec>("spec");
        QTest::newRow("square") << GridSpec{};
        QTest::newRow("diamond") << GridSpec{Orientation::Isometric, 64, 32};
        QTest::newRow("hex") << kWorldHexes;
    }
    void neighboursAreDrawnEnteredAndPaintedAtAnyAngle()
    {
        QFETCH(GridSpec, spec);
        const WorldFolder world(spec);
        WorldWindow window(world.path());
        QCOMPARE(window.document().title(), "w_1_1.tmx");
        window.trigger("view.turnRight");
        window.canvas().rotateTo(30);
        window.trigger("world.fit");
        window.await();
        for (const Cell cell : {Cell{0, 0}, Cell{17, 1}, Cell{12, 9}, Cell{5, 14}})
            QCOMPARE(window.colorAt(window.at({cell.column - 6, cell.row - 5})), testColor(WorldFolder::tileAt(cell)));

        window.document().setBrush({Stamp::of(16)});
        window.press(window.at({4, 0}));
        window.move(window.at({7, 0}));
        window.settle();
        QCOMPARE(window.colorAt(window.at({6, 0})), testColor(16));
        window.key(Qt::Key_Escape);
        window.release(window.at({7, 0}));
        window.await();
        QCOMPARE(window.colorAt(window.at({6, 0})), testColor(WorldFolder::tileAt({12, 5})));
        QCOMPARE(window.workspace().editors().size(), 1U);

        window.drag({window.at({4, 0}), window.at({7, 0})});
        const Document *right = window.documentOf(world.path("w_2_1.tmx"));
        QVERIFY(right && right->isModified());
        QCOMPARE(window.document().undoStack().count(), 1);
        QCOMPARE(window.document().map().layers[0].cells.at({5, 0}), 16U);
        QCOMPARE(right->map().layers[0].cells.at({1, 0}), 16U);
        window.trigger("edit.undo");
        QVERIFY(!right->isModified() && !window.document().isModified());
        window.trigger("edit.redo");
        window.trigger("file.saveAll");
        window.await();
        QCOMPARE(loadMap(world.path("w_2_1.tmx"))->layers[0].cells.at({1, 0}), 16U);

        // Its box also covers cells of the current map, on every grid but the square one.
        const ScreenPoint corner = window.at({-1, 4});
        window.drag({corner});
        window.await();
        QCOMPARE(window.document().title(), "w_0_1.tmx");
        QVERIFY(length(window.at({5, 4}) - corner) < 1);
        QVERIFY(!window.document().isModified());
    }

    void switchesKeepAStrokeAndTheViewToOneMap()
    {
        const WorldFolder world;
        WorldWindow window(world.path());
        window.drag({window.at({-2, 1})}, {}, Qt::RightButton);
        QCOMPARE(window.document().brush().stamp, Stamp::of(WorldFolder::tileAt({4, 6})));
        window.trigger("world.paintAcross");
        window.document().setBrush({Stamp::of(16)});
        window.drag({window.at({4, 0}), window.at({7, 0})});
        QCOMPARE(window.workspace().editors().size(), 1U);
        window.trigger("world.show");
        window.await();
        QVERIFY(window.colorAt(window.at({-2, 0})) != testColor(WorldFolder::tileAt({4, 5})));
    }

    void followersSeeAcrossTheBorder()
    {
        const WorldFolder world;
        WorldWindow window(world.path());
        window.document().setBrush({Stamp::of(16)});
        window.document().setFollower("copy", [](const Map &, Map &after) {
            after.layers[1].cells.set({6, 0}, after.layers[0].cells.at({-1, 0}));
        });
        window.drag({window.at({2, 2})});
        QCOMPARE(window.documentOf(world.path("w_2_1.tmx"))->map().layers[1].cells.at({0, 0}),
                 WorldFolder::tileAt({5, 5}));
        window.document().setFollower("copy", {});
        runAcrossBorders(window.workspace(), "Mark", 2,
                         changing([](Map &map) { map.layers[1].cells.set({0, -2}, 9); }));
        window.await();
        QCOMPARE(window.documentOf(world.path("w_1_0.tmx"))->map().layers[1].cells.at({0, 3}), 9U);
        QCOMPARE(window.document().undoStack().undoText(), "Mark");
    }

    void mapsAreDraggedOnTheLattice()
    {
        const WorldFolder world(kWorldHexes);
        const QByteArray original = bytesOnDisk(world.path());
        WorldWindow window(world.path());
        window.trigger("tool.placeMaps");
        const QRect before = *world.boxOf("w_2_2.tmx");
        window.drag({window.at({8, 7}), window.at({9, 7}), window.at({10, 7}) + Vec{3, -2}});
        QCOMPARE(world.boxOf("w_2_2.tmx"), before.translated(64, 0));

        const QRect own = *world.boxOf("w_1_1.tmx");
        const ScreenPoint to = window.at({2, 4});
        window.drag({window.at({2, 2}), to});
        QCOMPARE(world.boxOf("w_1_1.tmx"), own.translated(0, 48));
        QVERIFY(length(window.at({2, 2}) - to) < 1);
        QVERIFY(!window.document().isModified());

        window.drag({window.at({-3, -5})}, {}, Qt::RightButton);
        window.await();
        QVERIFY(!world.boxOf("w_0_0.tmx"));
        window.trigger("world.revert");
        QCOMPARE(bytesOnDisk(world.path()), original);
        window.trigger("world.remove");
        window.await();
        QVERIFY(!window.worlds().current());
        for (int step = 0; step < 5; ++step)
            window.trigger("edit.undo");
        window.await();
        QCOMPARE(bytesOnDisk(world.path()), original);
        QVERIFY(window.worlds().current());
    }

    void aWorldIsMadeAndGrown()
    {
        const WorldFolder world(kWorldHexes);
        QFile::remove(world.path());
        WorldWindow window(world.path("w_0_0.tmx"));
        window.answerNext(world.path());
        window.trigger("world.new");
        window.await();
        window.canvas().zoomTo(0.5);
        window.answerNext(world.path("below.tmx"));
        window.drag({window.at({3, 7})});
        window.await();
        // Five rows of 24 pixels, after which the other rows are the shifted ones.
        QCOMPARE(world.boxOf("below.tmx"), QRect(0, 120, 208, 128));
        const Map made = loadMap(world.path("below.tmx")).value_or(Map());
        QCOMPARE(made.spec.staggerIndex, StaggerIndex::Even);
        QCOMPARE(made.layers.size(), 3U);
        QCOMPARE(made.tilesets.at(0).tileset->source, window.document().map().tilesets[0].tileset->source);
        QVERIFY(made.layers[0].cells.usedCells().empty());
        window.trigger("edit.undo");
        QVERIFY(!world.boxOf("below.tmx") && !QFile::exists(world.path("below.tmx")));
        window.trigger("edit.redo");
        QVERIFY(world.boxOf("below.tmx") && QFile::exists(world.path("below.tmx")));

        window.answerNext(world.path("w_1_0.tmx"));
        window.trigger("world.add");
        window.await();
        QCOMPARE(world.boxOf("w_1_0.tmx"), QRect(192, 0, 208, 128));
    }

    void patternsAreEditedAndNameNewMaps()
    {
        const WorldFolder world;
        QFile::remove(world.path("w_2_1.tmx"));
        replaceOnDisk(world.path(), "{\"maps\": [{\"fileName\": \"./w_1_1.tmx\", \"x\": 9000}]}");
        WorldWindow window(world.path());
        window.answerDialog("world.settings", [](QDialog &dialog) {
            for (QPushButton *button : dialog.findChildren<QPushButton *>()) {
                if (button->text() == u"Add Pattern")
                    button->click();
            }
            const QVariantList row{"w_(\\d)_(\\d).tmx", 192, 160, 0, 0, 192, 160};
            for (int column = 0; column < row.size(); ++column)
                dialog.findChild<QTableWidget *>()->item(0, column)->setData(Qt::EditRole, row[column]);
            dialog.findChild<QCheckBox *>()->click();
        });
        QVERIFY(world.read().onlyAdjacent);
        window.trigger("world.remove");
        window.await();
        QCOMPARE(window.worlds().current()->seen(0).size(), 8U);
        window.trigger("tool.placeMaps");
        window.trigger("world.fit");
        window.drag({window.at({8, 2})});
        window.await();
        QCOMPARE(world.boxOf("w_2_1.tmx"), QRect(384, 160, 192, 160));
        QVERIFY(world.read().listed.isEmpty());

        window.drag({window.at({8, 2}), window.at({10, 2})});
        window.notices.back().fix();
        QCOMPARE(world.read().listed.size(), 9);
        window.await();
        window.drag({window.at({8, 2}), window.at({10, 2})});
        QCOMPARE(world.boxOf("w_2_1.tmx"), QRect(448, 160, 192, 160));
    }

    void aResizeKeepsTheMapInItsPlace()
    {
        const WorldFolder world({Orientation::Isometric, 64, 32});
        const QRect before = *world.boxOf("w_1_1.tmx");
        WorldWindow window(world.path());
        const auto onPlane = [&](Cell cell) { return window.worlds().current()->plot().grid().centre(cell); };
        const WorldPoint kept = onPlane({2, 1});
        window.document().selectCells("Select", cellsOf({2, 1, 6, 4}));
        window.trigger("map.cropToSelection");
        window.await();
        QCOMPARE(onPlane({0, 0}), kept);
        QCOMPARE(world.boxOf("w_1_1.tmx"), before);
        window.trigger("file.save");
        window.await();
        // Two columns and a row go on top, and a row at the bottom: the left corner is cell (2, 3)'s.
        QCOMPARE(world.boxOf("w_1_1.tmx"), QRect(before.topLeft() + QPoint(96, 48), QSize(224, 112)));
        QCOMPARE(onPlane({0, 0}), kept);
        window.trigger("edit.undo");
        QCOMPARE(onPlane({2, 1}), kept);
        window.trigger("file.save");
        window.await();
        QCOMPARE(world.boxOf("w_1_1.tmx"), before);
    }

    void aRecoveredResizeKeepsItsPlaceToo()
    {
        const WorldFolder world;
        {
            WorldWindow window(world.path());
            window.document().selectCells("Select", cellsOf({2, 1, 6, 4}));
            window.trigger("map.cropToSelection");
            window.await();
            window.window.files().flushRecovery();
        }
        WorldWindow window({}, WindowFixture::Start::Restart);
        const std::shared_ptr<RecoverySlot> slot = std::move(RecoverySlot::abandoned(dataFolder("recovery")).at(0));
        window.window.files().openRecovered(slot->read().value(), slot);
        window.await();
        window.trigger("file.save");
        window.await();
        QCOMPARE(world.boxOf("w_1_1.tmx"), QRect(256, 192, 128, 96));
    }

    void aNeighbourKeepsTheEditsMadeInAnotherWorld()
    {
        const WorldFolder world;
        World other = world.read();
        other.path = world.path("other.world");
        other.listed.removeFirst();
        LOZENGE_VERIFY_OK(saveWorld(other));
        WorldWindow window(world.path());
        Editor *middle = window.workspace().editor();
        window.open(world.path("w_2_1.tmx"));
        window.open(other.path);
        window.await();
        Document &right = window.document();
        right.edit("Mark", [](Map &map) { map.layers[1].cells.set({3, 3}, 9); });
        window.workspace().setCurrent(middle);
        window.await();
        window.document().setBrush({Stamp::of(16)});
        window.drag({window.at({4, 0}), window.at({7, 0})});
        QCOMPARE(right.map().layers[0].cells.at({1, 0}), 16U);
        QCOMPARE(right.map().layers[1].cells.at({3, 3}), 9U);
    }

    void aLargeShapeCrossesInTheBackground()
    {
        QTemporaryDir folder;
        LOZENGE_VERIFY_OK(writeAsWorld(makeTestMap({}, 300, 150), {2, 1}, folder.filePath("w.world")));
        WorldWindow window(folder.filePath("w.world"));
        window.document().setBrush({Stamp::of(16)});
        window.trigger("tool.shape");
        window.drag({window.at({140, 5}), window.at({-140, 140})});
        window.await();
        QCOMPARE(window.workspace().toolId(), "shape");
        QCOMPARE(window.documentOf(folder.filePath("w_0_0.tmx"))->map().layers[0].cells.at({60, 140}), 16U);
        QCOMPARE(window.document().undoStack().count(), 1);
        QVERIFY(window.document().selection().cells.empty());
    }

    void gapsAndOtherProgramsChangesAreShown()
    {
        const WorldFolder world;
        QFile::remove(world.path("w_0_1.tmx"));
        replaceOnDisk(world.path("w_2_1.tmx"), "<map");
        WorldWindow window(world.path("w_1_1.tmx"));
        window.trigger("world.fit");
        window.await();
        window.drag({window.at({-3, 2})});
        window.await();
        QCOMPARE(window.notices.back().text, "w_0_1.tmx is missing.");
        window.notices.back().fix();
        QVERIFY(!world.boxOf("w_0_1.tmx"));

        replaceOnDisk(world.path("w_2_1.tmx"), bytesOnDisk(world.path("w_0_0.tmx")));
        QTRY_COMPARE_WITH_TIMEOUT(window.colorAt(window.at({7, 0})), testColor(WorldFolder::tileAt({1, 0})), 30'000);
        const QByteArray damaged = "{\"maps\": [";
        replaceOnDisk(world.path(), damaged);
        window.trigger("world.remove");
        QCOMPARE(bytesOnDisk(world.path()), damaged);
        QVERIFY(window.notices.back().text.contains("not valid JSON"));
    }

    void theSampleIsAWorldOfHexes()
    {
        WorldWindow window({});
        window.trigger("sample.archipelago");
        window.await();
        QCOMPARE(window.worlds().current()->seen(0).size(), 9U);
        QCOMPARE(window.document().map().grid().sides(), 6);
    }

    void theCommandLineTakesWorlds()
    {
        const WorldFolder world(kWorldHexes);
        LOZENGE_VERIFY_OK(saveMap(world.whole, world.path("whole.tmx")));
        for (const char *turn : {"0", "2"}) {
            QCOMPARE(outputOf({"render", world.path(), world.path("a.png"), "--turn", turn}), "");
            QCOMPARE(outputOf({"render", world.path("whole.tmx"), world.path("b.png"), "--turn", turn}), "");
            QCOMPARE(QImage(world.path("a.png")), QImage(world.path("b.png")));
        }
        QFile::remove(world.path("w_0_0.tmx"));
        const QJsonArray maps = QJsonDocument::fromJson(outputOf({"info", world.path(), "--json"}))["maps"].toArray();
        QCOMPARE(maps[0].toObject(),
                 (QJsonObject{{"file", "w_1_1.tmx"},
                              {"x", 192},
                              {"y", 120},
                              {"width", 208},
                              {"height", 128},
                              {"orientation", "hexagonal"}}));
        QVERIFY(maps[1][u"missing"].toBool());
    }
};

LOZENGE_TEST(WorldWindowTest)

} // namespace lozenge::test

#include "world_window_test.moc"
