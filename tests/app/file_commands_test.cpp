#include "core/fallout/fallout_file.h"
#include "tests/app/file_edits.h"
#include "tests/support/grids.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"
#include "widgets/editor.h"
#include "widgets/settings.h"

#include <QDockWidget>
#include <QMenu>
#include <QTabBar>

namespace lozenge::test {

class FileCommandsTest : public QObject {
    Q_OBJECT

    static QList<QAction *> listedIn(WindowFixture &fixture, const QString &actionId)
    {
        QMenu *menu = fixture.workspace().action(actionId)->menu();
        emit menu->aboutToShow();
        return menu->actions();
    }

    static bool hasRecoveryFiles()
    {
        return !QDir(dataFolder("recovery")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot).isEmpty();
    }

    /// The window goes without closing, as in a crash.
    static void crashAfter(const MapFolder &folder, const std::function<void(WindowFixture &)> &edit)
    {
        WindowFixture doomed;
        doomed.open(folder.path());
        edit(doomed);
        QVERIFY(waitForRecoveryCopy(doomed));
    }

private slots:
    void eachFileHasOneTab()
    {
        const MapFolder first;
        const MapFolder second;
        WindowFixture fixture;
        fixture.open(first.path());
        fixture.open(second.path());
        auto *tabs = fixture.window.findChild<QTabBar *>("documents");
        const int count = tabs->count();
        fixture.open(first.path("./map.tmx"));
        QCOMPARE(tabs->count(), count);
        QCOMPARE(fixture.document().path(), first.path());

        setFirstCell(fixture, 3);
        QVERIFY(tabs->tabText(tabs->currentIndex()).endsWith(u"/map.tmx •"));
        QVERIFY(fixture.window.isWindowModified());
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(count - 1).center());
        QCOMPARE(fixture.document().path(), second.path());
        QVERIFY(!fixture.window.isWindowModified() && !fixture.workspace().action("edit.undo")->isEnabled());
        QTest::mouseClick(tabs, Qt::MiddleButton, {}, tabs->tabRect(count - 1).center());
        QCOMPARE(fixture.document().path(), first.path());

        const QList<QAction *> recent = listedIn(fixture, "file.recent");
        QCOMPARE(recent.at(1)->text(), QDir::toNativeSeparators(first.path()));
        recent.at(0)->trigger();
        fixture.settle();
        QCOMPARE(fixture.document().path(), second.path());
    }

    void aBadFileIsNamedAndTheNextStillOpens()
    {
        const MapFolder folder;
        replaceOnDisk(folder.path("bad.tmx"), "<map");
        WindowFixture fixture;
        fixture.answerNext("OK");
        fixture.window.files().open({folder.path("bad.tmx"), folder.path()});
        fixture.settle();
        QVERIFY(fixture.asked.value(0).contains("bad.tmx"));
        QCOMPARE(fixture.workspace().editors().size(), 1U);
    }

    void closingAsksBeforeLosingChanges()
    {
        const MapFolder folder;
        WindowFixture fixture;
        fixture.open(folder.path());
        setFirstCell(fixture, 3);
        fixture.answerNext("Cancel");
        QVERIFY(!fixture.window.close());
        fixture.answerNext("Don't Save");
        auto *tabs = fixture.window.findChild<QTabBar *>("documents");
        QTest::mouseClick(tabs->tabButton(tabs->currentIndex(), QTabBar::RightSide), Qt::LeftButton);
        QTest::mouseClick(tabs->tabButton(tabs->currentIndex(), QTabBar::RightSide), Qt::LeftButton); // Asks once.
        fixture.settle();
        QCOMPARE(firstCellOf(folder.load()), 0U);

        fixture.open(folder.path());
        setFirstCell(fixture, 4);
        fixture.answerNext("Save");
        fixture.trigger("file.close");
        QCOMPARE(firstCellOf(folder.load()), 4U);
        QVERIFY(fixture.workspace().editors().empty());
    }

    void anUntitledMapStaysOpenUntilItHasAFile()
    {
        const MapFolder folder;
        WindowFixture fixture(makeTestMap(testSpecs().front().spec));
        setFirstCell(fixture, 3);
        fixture.answerNext("Save");
        fixture.answerNext({});
        fixture.trigger("file.close");
        QVERIFY(fixture.workspace().document());
        fixture.answerNext(folder.path("né w"));
        fixture.trigger("file.save");
        QCOMPARE(fixture.document().title(), "né w.tmx");
        QVERIFY(!fixture.document().isModified());
        QVERIFY(!folder.load("né w.tmx").picture(3).isNull());

        fixture.answerNext(folder.path("level 1.2"));
        fixture.trigger("file.saveAs");
        QCOMPARE(fixture.document().title(), "level 1.2.tmx");
        fixture.answerNext(folder.path("level 1.2"));
        fixture.answerNext("Cancel");
        fixture.trigger("file.saveAs");
        QVERIFY(fixture.asked.last().contains("level 1.2.tmx already exists"));
    }

    void savingTakesWhatIsStillBeingTyped()
    {
        const MapFolder folder;
        WindowFixture fixture;
        fixture.open(folder.path());
        fixture.key(Qt::Key_F2);
        fixture.key(Qt::Key_Q);
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(folder.load().layers.at(0).name, "q");
    }

    void aFormatThatHoldsLessSaysSoFirst()
    {
        const MapFolder folder;
        Map map = fallout::blankMap();
        map.properties.append(Property::ofText("weather", "rain"));
        WindowFixture fixture(map);
        fixture.answerNext(folder.path("town.map"));
        fixture.answerNext("Cancel");
        fixture.trigger("file.saveAs");
        QVERIFY2(fixture.asked.value(0).contains("weather"), qPrintable(fixture.asked.value(0)));
        QVERIFY(!QFile::exists(folder.path("town.map")));
    }

#ifdef Q_OS_UNIX
    void aFailedSaveKeepsTheMapOpenAndModified()
    {
        const MapFolder folder(100);
        const QByteArray old = bytesOnDisk(folder.path());
        WindowFixture fixture;
        fixture.open(folder.path());
        setFirstCell(fixture, 3);
        nameTileset(fixture, "edited");
        {
            const FileSizeLimit roomForTheTileset(10'000);
            fixture.answerNext("Save");
            fixture.answerNext("OK");
            fixture.trigger("file.close");
        }
        QVERIFY(fixture.asked.value(1).contains(folder.path()));
        QVERIFY(fixture.workspace().document() && fixture.document().isModified());
        QCOMPARE(bytesOnDisk(folder.path()), old);

        // The tileset was written, so giving up its edit has to be written too, and no other program is blamed.
        fixture.trigger("edit.undo");
        fixture.trigger("file.save");
        QCOMPARE(firstCellOf(folder.load()), 3U);
        QCOMPARE(tilesetNameIn(folder.load()), "tiles");
    }
#endif

    void anEarlierVersionComesBackAsAnUndoStep()
    {
        const MapFolder folder;
        const DiskStamp tileset = DiskStamp::of(folder.tilesetPath());
        WindowFixture fixture;
        fixture.open(folder.path());
        for (const Gid gid : {1U, 10U, 3U}) {
            setFirstCell(fixture, gid);
            fixture.trigger("file.save");
        }
        QCOMPARE(listedIn(fixture, "file.versions").size(), 3);
        listedIn(fixture, "file.versions").at(1)->trigger();
        fixture.settle();
        QCOMPARE(firstCellOf(fixture.document().map()), 1U);
        QCOMPARE(firstCellOf(folder.load()), 3U);
        fixture.trigger("file.save");
        QCOMPARE(firstCellOf(folder.load()), 1U);
        QVERIFY(DiskStamp::of(folder.tilesetPath()) == tileset);
        fixture.trigger("edit.undo");
        QCOMPARE(firstCellOf(fixture.document().map()), 3U);
    }

    void theLastFilesAndLayoutComeBack()
    {
        const MapFolder first;
        const MapFolder second;
        const MapFolder third;
        {
            WindowFixture fixture;
            for (const MapFolder *folder : {&first, &second, &third, &second})
                fixture.open(folder->path());
            fixture.window.findChild<QDockWidget *>("layers")->close();
            QVERIFY(fixture.window.close());
        }
        WindowFixture fixture(WindowFixture::Start::Restart);
        fixture.window.start({});
        fixture.settle();
        QStringList paths;
        for (const Editor *editor : fixture.workspace().editors())
            paths.append(editor->document().path());
        QCOMPARE(paths, QStringList({first.path(), second.path(), third.path()}));
        QCOMPARE(fixture.document().path(), second.path());
        QVERIFY(fixture.window.findChild<QDockWidget *>("layers")->isHidden());
    }

    void savingOrClosingRemovesTheRecoveryCopy()
    {
        const MapFolder folder;
        WindowFixture fixture;
        fixture.open(folder.path());
        setFirstCell(fixture, 3);
        QVERIFY(waitForRecoveryCopy(fixture) && hasRecoveryFiles());
        fixture.trigger("file.save");
        QTRY_VERIFY(!hasRecoveryFiles());
        setFirstCell(fixture, 4);
        QVERIFY(waitForRecoveryCopy(fixture) && hasRecoveryFiles());
        fixture.answerNext("Don't Save");
        QVERIFY(fixture.window.close());
        QVERIFY(!hasRecoveryFiles());
    }

    void recoveredWorkLeavesAnUneditedTilesetAlone()
    {
        const MapFolder folder;
        WindowFixture fixture;
        crashAfter(folder, [](WindowFixture &doomed) { setFirstCell(doomed, 3); });
        const DiskStamp tileset = DiskStamp::of(folder.tilesetPath());
        QVERIFY(restoreAbandonedWork(fixture, dataFolder("recovery")));
        QVERIFY(fixture.document().isModified() && hasRecoveryFiles());
        fixture.trigger("file.save");
        QCOMPARE(firstCellOf(folder.load()), 3U);
        QVERIFY(DiskStamp::of(folder.tilesetPath()) == tileset);
        QTRY_VERIFY(!hasRecoveryFiles());
    }

    void recoveredWorkAsksAboutFilesChangedSinceTheCrash()
    {
        const MapFolder folder;
        WindowFixture fixture;
        crashAfter(folder, [](WindowFixture &doomed) { nameTileset(doomed, "mine"); });
        folder.writeMap(9);
        folder.writeTileset("theirs");
        QVERIFY(restoreAbandonedWork(fixture, dataFolder("recovery")));
        fixture.answerNext("Replace");
        fixture.answerNext("Replace");
        fixture.trigger("file.save");
        QCOMPARE(fixture.asked.size(), 2);
        QCOMPARE(tilesetNameIn(folder.load()), "mine");
    }
};

LOZENGE_TEST(FileCommandsTest)

} // namespace lozenge::test

#include "file_commands_test.moc"
