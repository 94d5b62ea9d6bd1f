#include "core/formats/file_io.h"
#include "core/project/disk_stamp.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"

#include <QScopeGuard>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace lozenge::test {

class SafeSavingTest : public QObject {
    Q_OBJECT

    static QStringList listing(const MapFolder &folder)
    {
        return QDir(folder.path({})).entryList(QDir::Files | QDir::Hidden);
    }

    static Map withEdits(Map map)
    {
        map.layers.at(0).cells.set({0, 0}, 5);
        return map;
    }

private slots:
    void aWriterThatGivesUpLeavesTheOldBytes()
    {
        const MapFolder folder;
        const QByteArray old = bytesOnDisk(folder.path());
        const QStringList files = listing(folder);
        const Result<> result = writeFile(folder.path(), [](const ByteSink &sink) -> Result<> {
            sink(QByteArray(100'000, 'x'));
            return failure("cancelled");
        });
        QVERIFY(!result && result.error().cause == "cancelled");
        QCOMPARE(bytesOnDisk(folder.path()), old);
        QCOMPARE(listing(folder), files);
    }

    void savingElsewhereRewritesRelativePaths()
    {
        const MapFolder folder;
        const Map map = folder.load();
        QVERIFY(QDir().mkpath(folder.path("a/b c")));
        LOZENGE_VERIFY_OK(saveMap(map, folder.path("a/b c/moved.tmx")));
        QVERIFY(bytesOnDisk(folder.path("a/b c/moved.tmx")).contains(R"(source="../../tiles.tsx")"));
    }

#ifdef Q_OS_UNIX
    void aFullDiskLeavesTheOldBytes_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("side");
        // A small file fails in the last flush, a large one in a write.
        for (const int side : {8, 300}) {
            for (const char *name : {"map.tmx", "map.tmj"})
                QTest::addRow("%s-%d", name, side) << name << side;
        }
    }

    void aFullDiskLeavesTheOldBytes()
    {
        QFETCH(const QString, name);
        QFETCH(const int, side);
        const MapFolder folder(side);
        Map map = folder.load();
        LOZENGE_VERIFY_OK(saveMap(map, folder.path(name)));
        const QByteArray old = bytesOnDisk(folder.path(name));
        const QStringList files = listing(folder);
        map.layers.at(0).cells.set({0, 0}, 5);
        for (const qsizetype room : {qsizetype{0}, old.size() / 2, old.size() - 1}) {
            const Result<> result = [&] {
                const FileSizeLimit limit(room);
                return saveMap(map, folder.path(name));
            }();
            QVERIFY(!result && result.error().message().contains(name));
            QCOMPARE(bytesOnDisk(folder.path(name)), old);
            QCOMPARE(listing(folder), files);
        }
    }

    void aReadOnlyFolderIsRefused()
    {
        // Permissions do not bind root, so root gives up its rights for this test.
        constexpr uid_t kNobody = 65534;
        const uid_t user = geteuid();
        if (user == 0 && seteuid(kNobody) != 0)
            QSKIP("This system has no ordinary user.");
        const auto restoreUser = qScopeGuard([user] { QCOMPARE(seteuid(user), 0); });
        if (!QTemporaryDir().isValid())
            QSKIP("Only root may use the temporary folder.");
        const MapFolder folder;
        const QByteArray old = bytesOnDisk(folder.path());
        QCOMPARE(chmod(qPrintable(folder.path({})), 0500), 0);
        const Result<> result = writeFile(folder.path(), "new");
        QCOMPARE(chmod(qPrintable(folder.path({})), 0700), 0);
        QVERIFY(!result && result.error().file == folder.path());
        QCOMPARE(bytesOnDisk(folder.path()), old);
    }

    void permissionsAndSymbolicLinksAreKept()
    {
        const MapFolder folder;
        QCOMPARE(chmod(qPrintable(folder.path()), 0640), 0);
        QVERIFY(QFile::link("map.tmx", folder.path("link.tmx")));
        const Map onDisk = folder.load("link.tmx");
        LOZENGE_VERIFY_OK(saveMap(withEdits(onDisk), folder.path("link.tmx")));
        QVERIFY(QFileInfo(folder.path("link.tmx")).isSymLink());
        QCOMPARE(firstCellOf(folder.load()), 5U);
        struct stat status{};
        QCOMPARE(stat(qPrintable(folder.path()), &status), 0);
        QCOMPARE(status.st_mode & 0777U, 0640U);
    }

    void aPipeIsNeitherReadNorReplaced()
    {
        const MapFolder folder;
        QCOMPARE(mkfifo(qPrintable(folder.path("pipe.tmx")), 0600), 0);
        QVERIFY(!readFile(folder.path("pipe.tmx")));
        QVERIFY(!writeFile(folder.path("pipe.tmx"), "new"));
        QVERIFY(!QFileInfo(folder.path("pipe.tmx")).isFile());
    }
#endif
};

LOZENGE_TEST(SafeSavingTest)

} // namespace lozenge::test

#include "safe_saving_test.moc"
