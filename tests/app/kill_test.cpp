#include "tests/app/file_edits.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"

#include <QDeadlineTimer>
#include <QDirIterator>
#include <QProcess>
#include <QThread>

#include <cstdio>
#include <random>

namespace lozenge::test {

/// Kills the editor while it edits, saves and writes recovery copies. LOZENGE_KILLS sets how often.
///
/// The editor is this program, started again to run work() in the real main window. Its steps are numbered: every
/// seventh names the tileset after the step, and each other one clicks a tile into the cell of that number. So any
/// map says how far the work had come, and whether all of it is there.
class KillTest : public QObject {
    Q_OBJECT

    static constexpr int kSide = 256;
    static constexpr int kPatience = 60'000; // Milliseconds.
    enum class Moment : std::uint8_t { Any, Saving, Copying };

    static Cell cellOf(int step) { return {step % kSide, step / kSide}; }
    static Gid gidOf(int step) { return step % 7 == 0 ? 0 : static_cast<Gid>(1 + step % 16); }

    /// -1 if the map holds anything but the whole of some first steps.
    static int stepsIn(const Map &map)
    {
        const int named = tilesetNameIn(map).toInt();
        const TileData &cells = map.layers.at(0).cells;
        TileData expected;
        int steps = 0;
        for (int next = 1; gidOf(next) == 0 ? named >= next : cells.at(cellOf(next)) != 0; steps = next++)
            expected.set(cellOf(next), gidOf(next));
        return cells == expected ? steps : -1;
    }

    static void report(const char *what, int step)
    {
        std::printf("%s %d\n", what, step);
        std::fflush(stdout);
    }

    static int lastReported(const QByteArray &log, const QByteArray &what)
    {
        const qsizetype start = log.lastIndexOf('\n' + what + ' ');
        return start < 0 ? 0 : log.mid(start + what.size() + 2).split('\n').first().toInt();
    }

    /// A copy's note is written just before the copy.
    static bool isCopying(const QString &root)
    {
        for (QDirIterator note(root, {"*.json"}, QDir::Files, QDirIterator::Subdirectories); note.hasNext();) {
            if (!QFile::exists(note.next().chopped(4) + "tmx"))
                return true;
        }
        return false;
    }

    [[noreturn]] static void work(const QString &folder, unsigned seed)
    {
        qputenv("LOZENGE_HOME", QFile::encodeName(folder));
        std::mt19937 random(seed);
        WindowFixture fixture;
        fixture.open(folder + "/map.tmx");
        fixture.canvas().zoomTo(1);
        QHash<Document::Revision, int> stepOfRevision;
        connect(&autosaveOf(fixture), &Autosave::written, &fixture.window,
                [&](Document::Revision revision) { report("copied", stepOfRevision[revision]); });
        // The limit ends an editor whose harness has died.
        for (int step = 1; step < 10'000; ++step) {
            report("editing", step);
            if (gidOf(step) == 0) {
                nameTileset(fixture, QString::number(step));
            } else {
                fixture.document().setBrush({.stamp = Stamp::of(gidOf(step))});
                fixture.canvas().lookAt(fixture.canvas().currentLayer().grid.centre(cellOf(step)));
                fixture.press(fixture.at(cellOf(step)));
                fixture.release(fixture.at(cellOf(step)));
            }
            stepOfRevision.insert(fixture.document().revision(), step);
            QTest::qWait(static_cast<int>(random() % 40));
            if (random() % 30 == 0) {
                report("saving", step);
                fixture.key(Qt::Key_S, Qt::ControlModifier);
                report(fixture.document().isModified() ? "failed" : "saved", step);
            }
        }
        std::_Exit(1);
    }

    /// Returns what the editor had reported.
    static QByteArray runAndKill(const MapFolder &folder, unsigned seed)
    {
        std::mt19937 random(seed);
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("LOZENGE_KILL_SEED", QString::number(seed));
        environment.insert("TMPDIR", folder.path({}));
        QProcess editor;
        editor.setProcessEnvironment(environment);
        editor.start(QCoreApplication::applicationFilePath(), {"KillTest"});
        QByteArray log;
        const auto waitUntil = [&](const std::function<bool()> &reached) {
            for (const QDeadlineTimer deadline(kPatience); !reached() && !deadline.hasExpired();) {
                editor.waitForReadyRead(1);
                log += editor.readAllStandardOutput();
            }
        };
        waitUntil([&] { return log.contains("editing"); });
        const auto moment = static_cast<Moment>(seed % 3);
        const QDeadlineTimer lead(static_cast<qint64>(random() % (moment == Moment::Any ? 2500 : 1000)));
        waitUntil([&] { return lead.hasExpired(); });
        if (moment == Moment::Saving)
            waitUntil([&] { return lastReported(log, "saving") > lastReported(log, "saved"); });
        else if (moment == Moment::Copying)
            waitUntil([&] { return isCopying(folder.path("recovery")); });
        QThread::usleep(random() % (1U << random() % 15)); // From no time to 16 ms, evenly by order of magnitude.
        const bool wasRunning = editor.state() == QProcess::Running;
        editor.kill();
        editor.waitForFinished(kPatience);
        return wasRunning ? log + editor.readAllStandardOutput() : "failed\n" + editor.readAllStandardError();
    }

private slots:
    void theFileIsWholeAndTheWorkComesBack()
    {
        if (qEnvironmentVariableIsSet("LOZENGE_KILL_SEED"))
            work(QDir::tempPath(), qEnvironmentVariable("LOZENGE_KILL_SEED").toUInt());
        const unsigned kills = qEnvironmentVariable("LOZENGE_KILLS", "3").toUInt();
        int duringSaves = 0;
        int duringCopies = 0;
        int restorations = 0;
        WindowFixture fixture;
        for (unsigned seed = 0; seed < kills; ++seed) {
            const MapFolder folder(kSide);
            const QByteArray log = runAndKill(folder, seed);
            const QByteArray story = "seed " + QByteArray::number(seed) + ": " + log.right(400);
            const int begun = lastReported(log, "editing");
            QVERIFY2(begun > 0 && !log.contains("failed"), story.constData());
            duringSaves += lastReported(log, "saving") > lastReported(log, "saved") ? 1 : 0;
            duringCopies += isCopying(folder.path("recovery")) ? 1 : 0;

            const Result<Map> file = loadMap(folder.path());
            LOZENGE_VERIFY_OK(file);
            QVERIFY2(file->tilesets.at(0).tileset->loadError.isEmpty(), story.constData());
            QVERIFY2(stepsIn(*file) >= lastReported(log, "saved") && stepsIn(*file) <= begun, story.constData());
            int recovered = 0;
            if (const Document *restored = restoreAbandonedWork(fixture, folder.path("recovery"))) {
                ++restorations;
                recovered = stepsIn(restored->map());
                QVERIFY2(recovered > 0 && recovered <= begun && restored->isModified(), story.constData());
                QCOMPARE(restored->path(), folder.path());
                fixture.workspace().removeEditor(fixture.workspace().editor());
            }
            QVERIFY2(std::max(recovered, stepsIn(*file)) >= lastReported(log, "copied"), story.constData());
        }
        qInfo("%u kills: %d during a save, %d during a recovery copy; work restored after %d", kills, duringSaves,
              duringCopies, restorations);
    }
};

LOZENGE_TEST(KillTest)

} // namespace lozenge::test

#include "kill_test.moc"
