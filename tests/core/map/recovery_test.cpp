#include "core/project/recovery_slot.h"
#include "core/project/versions.h"
#include "tests/support/grids.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"

#include <QDirIterator>

namespace lozenge::test {

/// Recovery copies and earlier versions. Destroying a slot without discard() stands for a crash.
class RecoveryTest : public QObject {
    Q_OBJECT

    static QStringList filesUnder(const QString &root, const QString &pattern)
    {
        QStringList paths;
        for (QDirIterator entry(root, {pattern}, QDir::Files, QDirIterator::Subdirectories); entry.hasNext();)
            paths.append(entry.next());
        paths.sort();
        return paths;
    }

    /// Copies of the folder's map whose first cell counts from 1.
    static std::unique_ptr<RecoverySlot> slotWithCopies(const MapFolder &folder, Gid count)
    {
        std::unique_ptr<RecoverySlot> slot = RecoverySlot::create(folder.path("recovery"));
        Map map = folder.load();
        for (Gid gid = 1; gid <= count; ++gid) {
            map.layers.at(0).cells.set({0, 0}, gid);
            if (const Result<> written = slot->write(map, {}, {folder.path(), "map.tmx", {}}); !written)
                QTest::qFail(qPrintable(written.error().message()), __FILE__, __LINE__);
        }
        return slot;
    }

    static Result<RecoveredWork> recover(const MapFolder &folder)
    {
        const auto found = RecoverySlot::abandoned(folder.path("recovery"));
        return found.size() == 1 ? found.front()->read() : failure(QStringLiteral("%1 slots").arg(found.size()));
    }

    static void makeOld(const QString &path)
    {
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadWrite));
        QVERIFY(file.setFileTime(QDateTime::currentDateTime().addDays(-3), QFile::FileModificationTime));
    }

private slots:
    void theNewestCopyComesBackAndTheUsersFileIsUntouched()
    {
        const MapFolder folder;
        const QByteArray original = bytesOnDisk(folder.path());
        slotWithCopies(folder, 5);
        const Result<RecoveredWork> work = recover(folder);
        LOZENGE_VERIFY_OK(work);
        QCOMPARE(firstCellOf(work->map), 5U);
        QCOMPARE(work->origin.path, folder.path());
        QVERIFY(work->edited.empty());
        QCOMPARE(filesUnder(folder.path("recovery"), "*.tmx").size(), 2);
        QCOMPARE(bytesOnDisk(folder.path()), original);

        LOZENGE_VERIFY_OK(saveMap(work->map, folder.path()));
        QVERIFY(bytesOnDisk(folder.path()).contains(R"(source="tiles.tsx")"));
    }

    void aCopyTornAnywhereFallsBackToTheOneBefore()
    {
        const MapFolder folder;
        slotWithCopies(folder, 2);
        const QString newest = filesUnder(folder.path("recovery"), "*.tmx").value(1);
        const QByteArray whole = bytesOnDisk(newest).trimmed();
        QVERIFY(!whole.isEmpty());
        for (qsizetype length = whole.size() - 1; length >= 0; length -= 23) {
            // A power cut can also leave the right length, with zeros for what was not written.
            replaceOnDisk(newest, whole.left(length).leftJustified(length % 2 == 0 ? whole.size() : 0, '\0'));
            const Result<RecoveredWork> work = recover(folder);
            LOZENGE_VERIFY_OK(work);
            QCOMPARE(firstCellOf(work->map), 1U);
        }
    }

    void aCopyWithoutItsNoteComesBackUntitled()
    {
        const MapFolder folder;
        slotWithCopies(folder, 1);
        replaceOnDisk(filesUnder(folder.path("recovery"), "*.json").value(0), "{");
        const Result<RecoveredWork> work = recover(folder);
        LOZENGE_VERIFY_OK(work);
        QCOMPARE(firstCellOf(work->map), 1U);
        QVERIFY(work->origin.path.isEmpty());
    }

    void anUntitledMapComesBackWithItsArt()
    {
        const MapFolder folder;
        Map map = makeTestMap(testSpecs().back().spec);
        map.layers[0].cells.set({0, 0}, 7);
        LOZENGE_VERIFY_OK(RecoverySlot::create(folder.path("recovery"))->write(map, {}, {{}, "Untitled 2", {}}));
        const Result<RecoveredWork> work = recover(folder);
        LOZENGE_VERIFY_OK(work);
        QCOMPARE(work->origin.title, "Untitled 2");
        QCOMPARE(firstCellOf(work->map), 7U);
        QCOMPARE(work->map.picture(7).image, map.picture(7).image);
    }

    void anEditedTilesetComesBackAndItsFileIsUntouched()
    {
        const MapFolder folder;
        const QByteArray original = bytesOnDisk(folder.tilesetPath());
        Map map = folder.load();
        map.tilesets.at(0).tileset.edit().name = "edited";
        const DiskStamps stamps{{folder.tilesetPath(), DiskStamp::of(folder.tilesetPath())}};
        LOZENGE_VERIFY_OK(RecoverySlot::create(folder.path("recovery"))
                              ->write(map, {map.tilesets[0].tileset}, {folder.path(), "", stamps}));
        QCOMPARE(bytesOnDisk(folder.tilesetPath()), original);

        const Result<RecoveredWork> work = recover(folder);
        LOZENGE_VERIFY_OK(work);
        QCOMPARE(fileOf(work->edited.at(0)).path, folder.tilesetPath());
        QVERIFY(work->origin.stamps == stamps);
        QCOMPARE(work->map.tilesets.at(0).tileset->name, "edited");
    }

    void aRunningEditorsCopiesAreLeftAloneHoweverOld()
    {
        const MapFolder folder;
        const std::unique_ptr<RecoverySlot> running = slotWithCopies(folder, 1);
        makeOld(running->folder() + "/lock");
        const QString crashed = slotWithCopies(folder, 2)->folder();

        const auto found = RecoverySlot::abandoned(folder.path("recovery"));
        QCOMPARE(found.size(), 1U);
        QCOMPARE(found.front()->folder(), crashed);
        QVERIFY(RecoverySlot::abandoned(folder.path("recovery")).empty()); // Only one editor offers it.
        RecoverySlot(running->folder()).discard();
        LOZENGE_VERIFY_OK(running->read());
    }

    void aLockCutShortHidesNothing()
    {
        const MapFolder folder;
        const QString lock = slotWithCopies(folder, 1)->folder() + "/lock";
        replaceOnDisk(lock, {});
        makeOld(lock);
        LOZENGE_VERIFY_OK(recover(folder));
    }

    void aCleanCloseLeavesNothing()
    {
        const MapFolder folder;
        slotWithCopies(folder, 3)->discard();
        QVERIFY(QDir(folder.path("recovery")).isEmpty());
    }

    void theLastTenVersionsAreKeptNewestFirst()
    {
        const MapFolder folder;
        const QString root = folder.path("versions");
        std::ignore = keepVersion(root, folder.path("absent.tmx"));
        QVERIFY(savedVersions(root, folder.path("absent.tmx")).isEmpty());
        for (int number = 1; number <= 13; ++number) {
            replaceOnDisk(folder.path(), QByteArray::number(number));
            if (number == 13)
                makeOld(folder.path()); // As when a backup is put back.
            std::ignore = keepVersion(root, folder.path());
            std::ignore = keepVersion(root, folder.path()); // As after a save that failed.
        }
        QByteArrayList kept;
        for (const SavedVersion &version : savedVersions(root, folder.path()))
            kept.append(bytesOnDisk(version.file));
        QCOMPARE(kept.join(' '), "13 12 11 10 9 8 7 6 5 4");
        QVERIFY(savedVersions(root, folder.tilesetPath()).isEmpty());
    }
};

LOZENGE_TEST(RecoveryTest)

} // namespace lozenge::test

#include "recovery_test.moc"
