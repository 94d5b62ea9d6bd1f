#include "tests/app/file_edits.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"

namespace lozenge::test {

/// Another program changes the files of an open map.
class DiskWatchTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowFixture> m_window;
    std::unique_ptr<MapFolder> m_folder;

    const Map &shown() { return m_window->document().map(); }
    bool isModified() { return m_window->document().isModified(); }

private slots:
    void initTestCase() { m_window = std::make_unique<WindowFixture>(); }
    void cleanupTestCase() { m_window.reset(); }

    void init()
    {
        m_folder = std::make_unique<MapFolder>();
        m_window->open(m_folder->path());
        m_window->asked.clear();
    }

    void cleanup()
    {
        while (m_window->workspace().editor())
            m_window->workspace().removeEditor(m_window->workspace().editor());
    }

    void anUnmodifiedMapIsReloadedEachTime()
    {
        const DiskStamp tileset = DiskStamp::of(m_folder->tilesetPath());
        for (const Gid gid : {5U, 6U}) {
            m_folder->writeMap(gid);
            QTRY_COMPARE(firstCellOf(shown()), gid);
            QVERIFY(!isModified() && m_window->banners().isEmpty());
        }
        m_window->trigger("edit.undo");
        m_window->trigger("file.save");
        QCOMPARE(firstCellOf(m_folder->load()), 5U);
        QVERIFY(DiskStamp::of(m_folder->tilesetPath()) == tileset);
    }

    void aModifiedMapGetsABanner()
    {
        setFirstCell(*m_window, 3);
        m_folder->writeMap(5);
        QTRY_VERIFY(m_window->banners().contains("map.tmx was changed"));
        QCOMPARE(firstCellOf(shown()), 3U);
        m_window->clickBanner("Load Theirs");
        QCOMPARE(firstCellOf(shown()), 5U);
        m_window->trigger("edit.undo");
        QCOMPARE(firstCellOf(shown()), 3U);

        m_folder->writeMap(6);
        QTRY_VERIFY(!m_window->banners().isEmpty());
        m_window->clickBanner("Keep Mine");
        QCOMPARE(firstCellOf(m_folder->load()), 6U);
        m_window->trigger("file.save");
        QCOMPARE(firstCellOf(m_folder->load()), 3U);
    }

    void savingAsksEvenBeforeTheChangeIsNoticed()
    {
        setFirstCell(*m_window, 3);
        nameTileset(*m_window, "mine");
        m_folder->writeMap(5);
        m_folder->writeTileset("theirs");
        m_window->answerNext("Replace");
        m_window->answerNext("Cancel");
        m_window->trigger("file.save");
        QVERIFY(m_window->asked.value(0).startsWith("tiles.tsx") && m_window->asked.value(1).startsWith("map.tmx"));
        QCOMPARE(firstCellOf(m_folder->load()), 5U);
        QCOMPARE(tilesetNameIn(m_folder->load()), "theirs");
        QVERIFY(isModified());
    }

    void aBrokenOrMissingFileIsWaitedOut()
    {
        replaceOnDisk(m_folder->path(), "<<<<<<< HEAD");
        QTRY_VERIFY(m_window->banners().contains("cannot be read"));
        QVERIFY(isModified()); // So that closing asks: this is the only good version.
        QVERIFY(QFile::remove(m_folder->path()));
        QTRY_VERIFY(m_window->banners().contains("no longer on disk"));
        m_folder->writeMap(5);
        QTRY_COMPARE(firstCellOf(shown()), 5U);
        QVERIFY(!isModified() && m_window->banners().isEmpty());
    }

    void anUneditedTilesetIsReloadedUnderTheUsersEdits()
    {
        setFirstCell(*m_window, 3);
        m_folder->writeTileset("theirs");
        const DiskStamp tileset = DiskStamp::of(m_folder->tilesetPath());
        QTRY_COMPARE(tilesetNameIn(shown()), "theirs");
        QCOMPARE(firstCellOf(shown()), 3U);
        m_window->trigger("edit.undo");
        QCOMPARE(tilesetNameIn(shown()), "theirs");
        QVERIFY(!isModified() && m_window->banners().isEmpty());
        m_window->trigger("file.save");
        QVERIFY(DiskStamp::of(m_folder->tilesetPath()) == tileset);
    }

    void anEditedTilesetGetsABanner()
    {
        nameTileset(*m_window, "mine");
        m_folder->writeTileset("theirs");
        QTRY_VERIFY(m_window->banners().contains("tiles.tsx was changed"));
        m_window->clickBanner("Keep Mine");
        m_window->trigger("file.save");
        QCOMPARE(tilesetNameIn(m_folder->load()), "mine");

        nameTileset(*m_window, "mine again");
        m_folder->writeTileset("theirs again");
        QTRY_VERIFY(!m_window->banners().isEmpty());
        m_window->clickBanner("Load Theirs");
        QCOMPARE(tilesetNameIn(shown()), "theirs again");
    }

    void aDeletedTilesetIsWrittenAgainOnlyWhenAsked()
    {
        QVERIFY(QFile::remove(m_folder->tilesetPath()));
        QTRY_VERIFY(m_window->banners().contains("no longer on disk"));
        m_window->trigger("file.save");
        QVERIFY(!isModified() && !QFile::exists(m_folder->tilesetPath()));
        m_window->clickBanner("Write It with the Next Save");
        QVERIFY(isModified());
        m_window->trigger("file.save");
        QCOMPARE(tilesetNameIn(m_folder->load()), "tiles");
        QVERIFY(!isModified() && m_window->banners().isEmpty());
    }

    void aTilesetAddedLaterIsFollowedToo()
    {
        const MapFolder other;
        const Cow<Tileset> added = other.load().tilesets.at(0).tileset;
        m_window->document().edit("Add", [&](Map &map) { map.addTileset(added); });
        other.writeTileset("theirs");
        QTRY_COMPARE(shown().tilesets.at(1).tileset->name, "theirs");
    }

    void twoTabsShareATileset()
    {
        const Document &first = m_window->document();
        QVERIFY(QFile::copy(m_folder->path(), m_folder->path("second.tmx")));
        m_window->open(m_folder->path("second.tmx"));
        nameTileset(*m_window, "shared");
        m_window->trigger("file.save");
        QTRY_COMPARE(tilesetNameIn(first.map()), "shared");
        QVERIFY(!first.isModified() && m_window->banners().isEmpty());
        QCOMPARE(m_window->document().undoStack().count(), 1); // Our own save is no change on disk.
    }
};

LOZENGE_TEST(DiskWatchTest)

} // namespace lozenge::test

#include "disk_watch_test.moc"
