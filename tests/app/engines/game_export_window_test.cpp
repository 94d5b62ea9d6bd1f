#include "tests/app/window_fixture.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"
#include "widgets/export/game_export_dialog.h"

#include <QApplication>
#include <QProcess>
#include <QRadioButton>

namespace lozenge::test {

class GameExportWindowTest : public QObject {
    Q_OBJECT

    static void exportFor(WindowFixture &fixture, const QString &engine)
    {
        QTimer timer;
        timer.callOnTimeout([&] {
            if (auto *dialog = qobject_cast<GameExportDialog *>(QApplication::activeModalWidget())) {
                for (QRadioButton *button : dialog->findChildren<QRadioButton *>()) {
                    if (button->text().contains(engine))
                        button->click();
                }
                QTest::keyClick(dialog, Qt::Key_Return);
            }
        });
        timer.start(1);
        fixture.trigger("file.exportGame");
        fixture.settle();
    }

    /// Standard output, then standard error and the exit status.
    static QByteArray command(const MapFolder &folder, const QString &line, const QByteArray &input = {})
    {
        QProcess process;
        process.setWorkingDirectory(folder.path({}));
        process.start(programPath("lozenge"), QProcess::splitCommand(line));
        process.write(input);
        process.closeWriteChannel();
        process.waitForFinished();
        return process.readAllStandardOutput() + process.readAllStandardError()
            + QByteArray::number(process.exitCode());
    }

private slots:
    void unsavedEditsAreExportedAndCtrlERepeats()
    {
        const MapFolder folder;
        WindowFixture fixture;
        fixture.open(folder.path());
        exportFor(fixture, "Phaser");
        const QString exported = folder.path("export/map.tmj");
        QCOMPARE(firstCellOf(folder.load("export/map.tmj")), firstCellOf(fixture.document().map()));

        Map map = fixture.document().map();
        map.layers[0].cells.set({}, 9);
        map.layers[0].blend = BlendMode::Overlay;
        fixture.document().apply("Edit", map);
        for (const QString answer : {"Cancel", "Export"}) {
            fixture.answerNext(answer);
            fixture.trigger("file.exportAgain");
            fixture.settle();
            QVERIFY(fixture.asked.constLast().contains("Phaser will not"));
            QCOMPARE(firstCellOf(folder.load("export/map.tmj")) == 9, answer == u"Export");
        }
        QVERIFY(fixture.document().isModified());

        replaceOnDisk(exported, "mine");
        for (const QString answer : {"Keep Them", "Replace"}) {
            fixture.answerNext(answer);
            fixture.trigger("file.exportAgain");
            fixture.settle();
            QCOMPARE(bytesOnDisk(exported) == "mine", answer != u"Replace");
        }
    }

    void theCommandListsWhatItWrites()
    {
        const MapFolder folder;
        const QString line = "export map.tmx --for love --out game";
        QVERIFY(command(folder, line + " --dry-run").contains("map.lua"));
        QVERIFY(!QFile::exists(folder.path("game")));
        QVERIFY(command(folder, line).endsWith("map.lua\n0"));
        QCOMPARE(command(folder, line), "0");
        replaceOnDisk(folder.path("game/map.lua"), "mine");
        QVERIFY(command(folder, line).endsWith("--force replaces it\n1"));
        QVERIFY(command(folder, line + " --force").endsWith("map.lua\n0"));
        QVERIFY(command(folder, "export map.tmx --for unity --out game").endsWith("2"));
    }

    void pipesLayersAndTilesets()
    {
        const MapFolder folder(2);
        QVERIFY(command(folder, "pick map.tmx --verify -", "1,1,0,0\n").startsWith("No wrong answers among 1."));
        QVERIFY(command(folder, "convert map.tmx - --format csv").endsWith(",-1\n-1,-1\n0"));
        QVERIFY(command(folder, "convert map.tmx -").endsWith("2"));

        Map map = folder.load();
        map.layers.push_back(map.makeLayer(LayerKind::Tiles, "hidden"));
        map.layers.back().visible = false;
        map.layers.back().cells.set({1, 1}, 1);
        LOZENGE_VERIFY_OK(saveMap(map, folder.path()));
        const QImage picture = QImage::fromData(command(folder, "render map.tmx - --layer hidden").chopped(1));
        QCOMPARE(qAlpha(picture.pixel(1, 1)), 0);
        QCOMPARE(qAlpha(picture.pixel(picture.rect().bottomRight())), 255);
        QVERIFY(command(folder, "render map.tmx x.png --layer none").endsWith("ground, hidden\n1"));

        QDir().mkpath(folder.path("json"));
        QCOMPARE(command(folder, "convert tiles.tsx json/tiles.tsj"), "0");
        QCOMPARE(loadTileset(folder.path("json/tiles.tsj")).value().image.pixels,
                 map.tilesets[0].tileset->image.pixels);
    }
};

LOZENGE_TEST(GameExportWindowTest)

} // namespace lozenge::test

#include "game_export_window_test.moc"
