#include "core/formats/file_io.h"
#include "core/formats/map_file.h"
#include "tests/app/window_fixture.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"
#include "widgets/export/export_dialog.h"

#include <QApplication>
#include <QLineEdit>
#include <QListView>
#include <QRadioButton>
#include <QTemporaryDir>

namespace lozenge::test {

class ExportWindowTest : public QObject {
    Q_OBJECT

    /// Lets `fill` work on the export dialog that the action opens, and presses Enter. A second showing is cancelled.
    static void exportThrough(WindowFixture &fixture, const QString &action, std::function<void(ExportDialog &)> fill)
    {
        QTimer timer;
        timer.callOnTimeout([&] {
            auto *dialog = qobject_cast<ExportDialog *>(QApplication::activeModalWidget());
            if (dialog && fill) {
                std::exchange(fill, {})(*dialog);
                QTest::keyClick(dialog, Qt::Key_Return);
            } else if (dialog) {
                dialog->reject();
            }
        });
        timer.start(1);
        fixture.trigger(action);
        QVERIFY(!fill);
    }

    static void choose(const ExportDialog &dialog, const QString &format)
    {
        for (QRadioButton *button : dialog.findChildren<QRadioButton *>()) {
            if (button->text() == format)
                button->click();
        }
    }

    static void openSaved(WindowFixture &fixture, const QString &path)
    {
        Map map = makeTestMap({}, 2, 1);
        map.layers.resize(1);
        LOZENGE_VERIFY_OK(saveMap(map, path));
        fixture.workspace().addEditor(std::make_unique<Document>(loadMap(path).value(), path));
    }

private slots:
    void theLastExportRepeatsWithoutAsking()
    {
        const QTemporaryDir folder;
        WindowFixture fixture;
        openSaved(fixture, folder.filePath("level.1.tmx"));
        exportThrough(fixture, "file.exportAgain", [](ExportDialog &dialog) { choose(dialog, "CSV"); });
        QCOMPARE(readFile(folder.filePath("level.1.csv")).value_or(""), "-1,-1\n");
        QVERIFY(fixture.notices.back().text.contains(folder.filePath("level.1.csv")));
        QVERIFY(!fixture.document().isModified());

        fixture.document().edit("Paint", [](Map &map) { map.layers[0].cells.set({1, 0}, 5); });
        fixture.trigger("file.exportAgain");
        QCOMPARE(readFile(folder.filePath("level.1.csv")).value_or(""), "-1,4\n");
    }

    void theMapsOwnFilesAreNeitherOfferedNorReplacedUnasked()
    {
        const QTemporaryDir folder;
        WindowFixture fixture;
        openSaved(fixture, folder.filePath("level.tmx"));
        exportThrough(fixture, "file.export", [](ExportDialog &dialog) { choose(dialog, "TMX"); });
        QVERIFY(QFile::exists(folder.filePath("level-export.tmx")));

        exportThrough(fixture, "file.export",
                      [](ExportDialog &dialog) { QTest::keyClicks(dialog.focusWidget(), "game.tmx"); });
        QVERIFY(QFile::exists(folder.filePath("game.tmx")));

        const QString art = fixture.document().map().tilesets[0].tileset->image.file.path;
        const QByteArray before = readFile(art).value();
        fixture.answerNext("Cancel");
        exportThrough(fixture, "file.export", [&](ExportDialog &dialog) {
            dialog.findChild<QLineEdit *>()->setText(QFileInfo(art).fileName());
        });
        QVERIFY(fixture.asked.value(0).contains("level.tmx needs the file"));
        QCOMPARE(readFile(art).value(), before);
    }

    void aProblemLeadsToItsCell()
    {
        WindowFixture fixture(makeTestMap({}));
        fixture.trigger("map.check");
        QCOMPARE(fixture.notices.back().text, "No problems found.");

        fixture.document().edit("Break", [](Map &map) { map.layers[1].cells.set({7, 3}, 99); });
        fixture.trigger("map.check");
        auto *list = fixture.window.findChild<QDialog *>("problems")->findChild<QListView *>();
        QCOMPARE(list->model()->rowCount(), 1);
        QTest::keyClick(list, Qt::Key_Return);
        QCOMPARE(fixture.document().selection().layerId, 2);
        QCOMPARE(fixture.canvas().currentLayer().pick(fixture.canvas().camera().centre).cell, (Cell{7, 3}));
    }
};

LOZENGE_TEST(ExportWindowTest)

} // namespace lozenge::test

#include "export_window_test.moc"
