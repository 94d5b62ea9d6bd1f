#include "tests/app/commands/finding.h"
#include "tests/app/file_edits.h"

#include <thread>

namespace lozenge::test {

class FileMenuTest : public QObject {
    Q_OBJECT

    static void chooseFirstOf(WindowFixture &fixture, const QString &id)
    {
        QMenu *menu = fixture.workspace().action(id)->menu();
        emit menu->aboutToShow();
        menu->actions().first()->trigger();
        fixture.settle();
    }

private slots:
    void aMapIsOpenedByNameAndAgainFromTheList()
    {
        const MapFolder folder;
        WindowFixture fixture;
        fixture.answerNext(folder.path());
        fixture.trigger("file.open");
        QCOMPARE(fixture.document().path(), folder.path());
        fixture.workspace().removeEditor(fixture.workspace().editor());
        chooseFirstOf(fixture, "file.recent");
        QCOMPARE(fixture.document().path(), folder.path());
    }

    void aMapThatIsFirstSavedWhileQuittingComesBack()
    {
        const MapFolder folder;
        {
            Map bare = makeTestMap({});
            bare.tilesets.clear();
            WindowFixture fixture(bare);
            inNextDialog([](QDialog &) {});
            fixture.trigger("file.new");
            QVERIFY(!fixture.document().brush().stamp.empty());
            setFirstCell(fixture, 1);
            fixture.answerNext("Save");
            fixture.answerNext(folder.path("new.tmx"));
            fixture.trigger("file.quit");
            QTRY_VERIFY_WITH_TIMEOUT(!fixture.window.isVisible(), 30'000);
        }
        WindowFixture fixture(WindowFixture::Start::Restart);
        fixture.window.start({});
        fixture.settle();
        QVERIFY(fixture.workspace().document());
        QCOMPARE(fixture.document().path(), folder.path("new.tmx"));
    }

    void tilesetFilesAreWrittenAddedAndSwapped()
    {
        const MapFolder folder;
        WindowFixture fixture(makeTestMap({}));
        setFirstCell(fixture, 5);
        fixture.answerNext(folder.path("own.tsx"));
        fixture.trigger("tileset.export");
        QCOMPARE(loadTileset(folder.path("own.tsx")).value_or(Tileset()).name, "test");
        fixture.answerNext(folder.tilesetPath());
        fixture.trigger("tileset.replace");
        QVERIFY(tilesetNameIn(mapIn(fixture)) == "tiles" && firstCellOf(mapIn(fixture)) == 5);
        fixture.answerNext(folder.path("own.tsx"));
        fixture.trigger("tileset.addFile");
        QCOMPARE(mapIn(fixture).tileRef(17).tileset().name, "test");
    }

    void aTemplateIsPlacedUpdatedAndReturnedTo()
    {
        const MapFolder folder;
        replaceOnDisk(folder.path("chest.tx"), R"(<template><object name="chest" width="16" height="16"/></template>)");
        WindowFixture fixture;
        fixture.open(folder.path());
        fixture.answerNext(folder.path("chest.tx"));
        fixture.trigger("template.place");
        for (const Cell cell : {Cell{1, 1}, Cell{3, 3}})
            fixture.drag({fixture.at(cell)});
        const auto rename = [&](const QString &name) {
            fixture.document().edit({}, [&](Map &map) {
                editObject(map, findObjects(map, {2}).at(0), [&](Object &object) { object.name = name; });
            });
        };
        rename("barrel");
        fixture.trigger("template.update");
        QCOMPARE(objectIn(fixture, 1).name, "barrel");
        rename("crate");
        fixture.trigger("template.reset");
        QCOMPARE(objectIn(fixture, 2).name, "barrel");
        fixture.trigger("file.save");
        QVERIFY(bytesOnDisk(folder.path("chest.tx")).contains("barrel"));
    }

    void longWorkHoldsInputBackAndKeepsTheChoiceOfTool()
    {
        WindowFixture fixture(makeTestMap({}));
        bool wasCancelled = false;
        fixture.workspace().startTask(
            "Waiting",
            [](Progress &progress) {
                while (!progress.cancelled)
                    std::this_thread::sleep_for(std::chrono::milliseconds(5));
            },
            [&](bool cancelled) { wasCancelled = cancelled; });
        fixture.press(fixture.at({1, 1}));
        fixture.release(fixture.at({1, 1}));
        for (const Qt::Key key : {Qt::Key_BracketRight, Qt::Key_R})
            QTest::keyClick(fixture.window.windowHandle(), key);
        const bool hadWindow = QApplication::activeModalWidget() != nullptr;
        clickButton(fixture.window, "Cancel");
        fixture.settle();
        QVERIFY(wasCancelled && !hadWindow && !fixture.document().isModified());
        QCOMPARE(fixture.canvas().look().view.turn, 0);
        QCOMPARE(fixture.workspace().toolId(), "select");
    }
};

LOZENGE_TEST(FileMenuTest)

} // namespace lozenge::test

#include "file_menu_test.moc"
