#include "core/edit/objects/object_store.h"
#include "core/formats/conflict_file.h"
#include "tests/app/file_edits.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"

#include <QInputDialog>
#include <QListWidget>
#include <QProcess>
#include <QPushButton>
#include <QSlider>

namespace lozenge::test {

/// The real git, with the real program as its drivers, and the window on what they leave.
class ChangesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<MapFolder> m_folder;
    QString m_output;

    int run(const QString &program, const QString &arguments)
    {
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("GIT_CONFIG_GLOBAL", QProcess::nullDevice());
        environment.insert("GIT_CONFIG_NOSYSTEM", "1");
        process.setProcessEnvironment(environment);
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.setWorkingDirectory(m_folder->path({}));
        process.start(program, QProcess::splitCommand(arguments));
        process.waitForFinished(60'000);
        m_output = process.readAll();
        return process.exitCode();
    }
    int git(const QString &arguments)
    {
        return run("git", "-c user.name=Test -c user.email=test@example.org " + arguments);
    }
    int lozenge(const QString &arguments) { return run(programPath("lozenge"), arguments); }

    void commitEdit(const QString &branch, Cell cell, Gid gid)
    {
        QCOMPARE(git("checkout -q -B " + branch + " base"), 0);
        Map map = m_folder->load();
        map.layers[0].cells.set(cell, gid);
        addObject(map, 2, {.name = branch});
        LOZENGE_VERIFY_OK(saveMap(map, m_folder->path()));
        QCOMPARE(git("commit -qam " + branch), 0);
    }

    static QStringList listed(WindowFixture &fixture)
    {
        QStringList texts;
        const auto *list = fixture.window.findChild<QListWidget *>("changes");
        for (int row = 0; row < list->count(); ++row)
            texts.append(list->item(row)->text());
        return texts;
    }

    static void click(WindowFixture &fixture, const QString &text)
    {
        for (QPushButton *button :
             fixture.window.findChild<QListWidget *>("changes")->parent()->findChildren<QPushButton *>()) {
            if (button->text() == text)
                button->click();
        }
        fixture.settle();
    }

    static void acceptNextChoice(WindowFixture &fixture, int row)
    {
        auto *timer = new QTimer(&fixture.window);
        timer->callOnTimeout([&fixture, timer, row] {
            if (auto *dialog = fixture.window.findChild<QInputDialog *>()) {
                timer->deleteLater();
                dialog->setTextValue(dialog->comboBoxItems().value(row));
                dialog->accept();
            }
        });
        timer->start(5);
    }

private slots:
    void init()
    {
        if (!needProgram("git"))
            return;
        m_folder = std::make_unique<MapFolder>();
        Map map = m_folder->load();
        map.layers[0].encoding = CellEncoding::Zlib;
        map.layers.push_back(map.makeLayer(LayerKind::Objects, "things"));
        LOZENGE_VERIFY_OK(saveMap(map, m_folder->path()));
        for (const char *step : {"init -q -b base", "add -A", "commit -qm base"})
            QCOMPARE(git(step), 0);
    }

    void gitMergesAndRebasesTwoEditsOfOneLayer_data()
    {
        QTest::addColumn<QString>("command");
        QTest::newRow("merge") << "merge --no-edit first";
        QTest::newRow("rebase") << "rebase first";
    }

    void gitMergesAndRebasesTwoEditsOfOneLayer()
    {
        QFETCH(QString, command);
        QCOMPARE(lozenge("setup-git --dry-run"), 0);
        QVERIFY(m_output.contains("*.tmx diff=lozenge merge=lozenge")
                && !QFile::exists(m_folder->path(".gitattributes")));
        QCOMPARE(lozenge("setup-git"), 0);
        commitEdit("first", {0, 0}, 2);
        commitEdit("second", {5, 5}, 3);
        QCOMPARE(git("diff base"), 0);
        QCOMPARE(m_output, "map.tmx\n    layer “ground”: cell 5,5\n    object 1 “second”: added\n");
        QCOMPARE(git(command), 0);
        const Map merged = m_folder->load();
        QVERIFY(firstCellOf(merged) == 2 && merged.layers[0].cells.at({5, 5}) == 3);
        QVERIFY(findObject(merged, 1)->name != findObject(merged, 2)->name);
    }

    void conflictsBlockExportsUntilTheyAreSettledAndSaved()
    {
        WindowFixture fixture;
        fixture.open(m_folder->path());
        fixture.answerNext("Write Them");
        fixture.trigger("changes.setUpGit");
        fixture.trigger("file.close");
        QVERIFY(bytesOnDisk(m_folder->path(".gitattributes")).contains("merge=lozenge"));
        QCOMPARE(lozenge("setup-git"), 0); // The window named the test program as the driver.
        commitEdit("first", {0, 0}, 2);
        commitEdit("second", {0, 0}, 3);
        QCOMPARE(git("merge --no-edit first"), 1);
        for (const char *command : {"check map.tmx", "convert map.tmx out.lua", "render map.tmx out.png",
                                    "export map.tmx --for love --out game"}) {
            QCOMPARE(lozenge(command), 1);
            QVERIFY2(m_output.contains("conflicts"), command);
        }

        fixture.open(m_folder->path());
        QTRY_COMPARE(listed(fixture), QStringList{"layer “ground”: cell 0,0"});
        QCOMPARE(firstCellOf(fixture.document().map()), 3U);
        click(fixture, "Take Theirs");
        QCOMPARE(firstCellOf(fixture.document().map()), 2U);
        QVERIFY(listed(fixture).isEmpty() && !requireNoConflicts(m_folder->path()));
        fixture.trigger("edit.undo");
        QCOMPARE(listed(fixture).size(), 1);
        fixture.trigger("edit.redo");
        fixture.trigger("file.save");
        QTRY_VERIFY(requireNoConflicts(m_folder->path()));
        QCOMPARE(lozenge("check map.tmx"), 0);
    }

    void aMapIsComparedWithCommitsVersionsAndFiles()
    {
        QVERIFY(QFile::copy(m_folder->path(), m_folder->path("old.tmx")));
        commitEdit("first", {7, 7}, 2);
        WindowFixture fixture;
        fixture.open(m_folder->path());
        setFirstCell(fixture, 5);
        fixture.trigger("changes.lastCommit");
        QTRY_COMPARE(listed(fixture), QStringList{"layer “ground”: cell 0,0"});
        const QImage after = fixture.canvas().grab().toImage();
        fixture.window.findChild<QSlider *>("wipe")->setValue(100);
        QVERIFY(fixture.canvas().grab().toImage() != after);
        click(fixture, "Revert This");
        QCOMPARE(firstCellOf(fixture.document().map()), 0U);
        QTRY_VERIFY(listed(fixture).isEmpty());

        acceptNextChoice(fixture, 1);
        fixture.trigger("changes.commit");
        QTRY_COMPARE(listed(fixture), QStringList({"layer “ground”: cell 7,7", "object 1 “first”: added"}));
        CellSet corner;
        corner.insert(CellRect{4, 4, 8, 8});
        fixture.document().selectCells("Select", corner);
        fixture.trigger("changes.revertSelection");
        QTRY_COMPARE(listed(fixture), QStringList{"object 1 “first”: added"});

        acceptNextChoice(fixture, 0);
        fixture.trigger("changes.version");
        QTRY_COMPARE(listed(fixture), QStringList{"layer “ground”: cell 7,7"});
        fixture.answerNext(m_folder->path("old.tmx"));
        fixture.trigger("changes.file");
        QTRY_COMPARE(listed(fixture), QStringList{"object 1 “first”: added"});
        fixture.trigger("changes.stop");
        QVERIFY(listed(fixture).isEmpty());

        QCOMPARE(lozenge("diff old.tmx old.tmx"), 0);
        QCOMPARE(lozenge("diff old.tmx map.tmx --png out.png"), 1);
        QVERIFY(!QImage(m_folder->path("out.png")).isNull());
    }

    void unsavedEditsMergeWithAChangeOnDisk()
    {
        WindowFixture fixture;
        fixture.open(m_folder->path());
        fixture.document().edit(
            "Paint", [](Map &map) { map.layers[0].cells.set({0, 0}, 4), map.layers[0].cells.set({7, 7}, 4); });
        Map theirs = m_folder->load();
        theirs.layers[0].cells.set({0, 0}, 6);
        theirs.layers[0].cells.set({3, 3}, 6);
        LOZENGE_VERIFY_OK(saveMap(theirs, m_folder->path()));
        QTRY_VERIFY(fixture.banners().contains("was changed"));
        fixture.clickBanner("Merge");
        QTRY_VERIFY(fixture.banners().contains("left a conflict"));
        const auto cells = [&fixture] {
            const TileData &data = fixture.document().map().layers[0].cells;
            return QList{data.at({0, 0}), data.at({3, 3}), data.at({7, 7})};
        };
        QCOMPARE(cells(), QList<Gid>({4, 6, 4}));
        fixture.clickBanner("Take Theirs");
        QTRY_COMPARE(cells(), QList<Gid>({6, 6, 4}));
    }
};

LOZENGE_TEST(ChangesTest)

} // namespace lozenge::test

#include "changes_test.moc"
