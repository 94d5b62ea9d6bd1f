#include "core/edit/stamps/stamp_files.h"
#include "tests/app/commands/finding.h"

#include <QClipboard>
#include <QListWidget>
#include <QMimeData>

namespace lozenge::test {

class PaletteCommandsTest : public QObject {
    Q_OBJECT

    static void selectHouse(WindowFixture &fixture, const MapFolder &folder)
    {
        Map map = folder.load();
        map.layers[0].cells.write({1, 1, 3, 3}, std::vector<Gid>{3, 0, 0, 4});
        map.layers.push_back(map.makeLayer(LayerKind::Objects, "events"));
        addObject(map, 2, {.name = "door", .position = {32, 32}, .size = {16, 16}});
        LOZENGE_VERIFY_OK(saveMap(map, folder.path("town.tmx")));
        fixture.open(folder.path("town.tmx"));
        fixture.key(Qt::Key_R);
        clickButton(fixture.window, "All layers");
        fixture.drag({fixture.at({1, 1}), fixture.at({2, 2})});
    }

    static void chooseEntry(WindowFixture &fixture, const QString &kind, const QString &name)
    {
        fixture.trigger("panel.palette");
        const QWidget &panel = *fixture.window.findChild<QWidget *>("palettePanel");
        clickButton(panel, kind);
        auto *list = panel.findChild<QListWidget *>();
        QTRY_COMPARE_WITH_TIMEOUT(list->findItems(name, Qt::MatchExactly).size(), 1, 30'000);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualItemRect(list->findItems(name, Qt::MatchExactly).first()).center());
        fixture.settle();
    }

private slots:
    void aHouseIsKeptAsAStampAndPaintedElsewhere()
    {
        const MapFolder folder;
        WindowFixture fixture;
        selectHouse(fixture, folder);
        typeInNextDialog("Inn: small");
        fixture.trigger("stamp.save");
        QCOMPARE(folder.load("stamps/Inn_ small.tmx").extent(), (CellRect{0, 0, 2, 2}));
        fixture.open(folder.path());
        chooseEntry(fixture, "Stamps", "Inn_ small");
        fixture.drag({fixture.at({5, 4})});
        QCOMPARE(tilesOn(mapIn(fixture)), (TilesByCell{{{5, 4}, 3}, {{6, 5}, 4}}));
        QCOMPARE(mapIn(fixture).layers.back().name, "events");
        QCOMPARE(objectIn(fixture, 1).position, (Vec{96, 80}));

        QListWidget *list = fixture.window.findChild<QWidget *>("palettePanel")->findChild<QListWidget *>();
        emit list->customContextMenuRequested(list->visualItemRect(list->item(0)).center());
        typeInNextDialog("Inn");
        chooseInPopup("Rename…");
        QCOMPARE(stampFilesIn(folder.path("stamps")), QStringList{folder.path("stamps/Inn.tmx")});
    }

    void anotherEditorPastesWhatWasCopied()
    {
        const MapFolder folder;
        WindowFixture fixture;
        selectHouse(fixture, folder);
        fixture.trigger("edit.copy");
        const auto offer = [](const QByteArray &text) {
            auto *data = new QMimeData;
            data->setData("text/tmx", text);
            QApplication::clipboard()->setMimeData(data);
        };
        offer(QApplication::clipboard()->mimeData()->data("text/tmx"));
        fixture.open(folder.path());
        fixture.trigger("edit.pasteInPlace");
        QCOMPARE(tilesOn(mapIn(fixture)), (TilesByCell{{{1, 1}, 3}, {{2, 2}, 4}}));
        QCOMPARE(objectIn(fixture, 1).position, (Vec{32, 32}));
        QCOMPARE(mapIn(fixture).tilesets.size(), 1U);
        offer("<map");
        fixture.trigger("edit.paste");
        QVERIFY(fixture.notices.back().text.startsWith("The clipboard cannot be pasted"));
        QApplication::clipboard()->setText("words");
        QVERIFY(!fixture.workspace().action("edit.paste")->isEnabled());
    }

    void tiledsStampsAreRead()
    {
        const MapFolder folder;
        const QString variation = R"({"probability": 1, "map": {"type": "map", "orientation": "orthogonal", "width": 2,
            "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "../tiles.tsx"}],
            "layers": [{"type": "tilelayer", "name": "", "width": 2, "height": 1, "data": [%1]}]}})";
        QDir().mkdir(folder.path("stamps"));
        replaceOnDisk(folder.path("stamps/a.stamp"),
                      QString(R"({"name": "Fence", "variations": [%1, %2]})")
                          .arg(variation.arg("1, 2"), variation.arg("7, 8"))
                          .toUtf8());
        replaceOnDisk(folder.path("stamps/b.stamp"), R"({"variations": [)");
        WindowFixture fixture;
        fixture.open(folder.path());
        chooseEntry(fixture, "Stamps", "Fence 2");
        fixture.drag({fixture.at({3, 3})});
        QCOMPARE(tilesOn(mapIn(fixture)), (TilesByCell{{{3, 3}, 7}, {{4, 3}, 8}}));
        chooseEntry(fixture, "Stamps", "b.stamp");
        QVERIFY(fixture.notices.back().text.contains("b.stamp"));
    }

    void classesAndTemplatesArePlacedWithAClick()
    {
        const MapFolder folder;
        replaceOnDisk(
            folder.path("game.tiled-project"),
            R"({"propertyTypes": [{"id": 1, "name": "Door", "type": "class", "useAs": ["object"], "members": []}]})");
        QDir().mkdir(folder.path("things"));
        replaceOnDisk(folder.path("things/chest.tx"),
                      R"(<template><object name="chest" width="16" height="16"/></template>)");
        WindowFixture fixture;
        fixture.open(folder.path());
        chooseEntry(fixture, "Classes", "Door");
        fixture.drag({fixture.at({2, 3})});
        QVERIFY(objectIn(fixture, 1).className == "Door" && objectIn(fixture, 1).position == (Vec{32, 48}));
        chooseEntry(fixture, "Templates", "chest");
        fixture.drag({fixture.at({4, 4})});
        QVERIFY(objectIn(fixture, 2).name == "chest" && objectIn(fixture, 2).source);
    }
};

LOZENGE_TEST(PaletteCommandsTest)

} // namespace lozenge::test

#include "palette_commands_test.moc"
