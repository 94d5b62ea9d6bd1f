#include "core/edit/objects/object_store.h"
#include "core/project/project.h"
#include "tests/app/window_fixture.h"
#include "tests/support/game_folder.h"
#include "tests/support/suite.h"
#include "widgets/project/file_thumbnails.h"
#include "widgets/project/file_tree.h"
#include "widgets/project/findings_view.h"
#include "widgets/project/open_project.h"
#include "widgets/tiles/tile_sheet.h"

#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace lozenge::test {
namespace {

/// A game open in the window, with its town. Its dialogs are answered by name, in the order given.
class GameWindow : public WindowFixture {
public:
    using Answer = std::function<void(QDialog &)>;

    GameWindow()
    {
        m_timer.callOnTimeout([this] {
            auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
            if (dialog && !m_answers.isEmpty() && dialog->objectName() == m_answers.first().first)
                m_answers.takeFirst().second(*dialog);
        });
        m_timer.start(1);
        open(game.path("maps/town.tmx"));
        awaitReading();
    }

    OpenProject &project() { return *OpenProject::of(workspace()); }
    FileTree &tree() { return *window.findChild<FileTree *>(); }
    FindingsView &findings() { return *window.findChild<FindingsView *>(); }
    void awaitReading() { QTRY_VERIFY(!project().isReading()); }
    void expect(const char *dialog, const Answer &answer) { m_answers.append({dialog, answer}); }
    void expectList(int files)
    {
        expect("changeList", [files](QDialog &dialog) {
            dialog.accept();
            QCOMPARE(dialog.findChild<QTreeWidget *>()->topLevelItemCount(), files);
        });
    }
    void expectName(const QString &name)
    {
        expect("newPath", [name](QDialog &dialog) {
            dialog.findChild<QLineEdit *>()->setText(name);
            dialog.accept();
        });
    }
    /// Until every expected dialog has come, and the work is done.
    void run(const QString &actionId)
    {
        trigger(actionId);
        QTRY_VERIFY(m_answers.isEmpty() && !workspace().isBusy());
        awaitReading();
    }
    void choose(const QString &name)
    {
        trigger("panel.project");
        tree().reveal(game.path(name));
    }
    QStringList foundFiles()
    {
        awaitReading();
        QStringList names;
        for (int row = 0; row < findings().topLevelItemCount(); ++row)
            names.append(findings().topLevelItem(row)->text(0));
        return names;
    }
    void clickFinding(int file)
    {
        const QRect row = findings().visualItemRect(findings().topLevelItem(file)->child(0));
        QTest::mouseClick(findings().viewport(), Qt::LeftButton, {}, row.center());
        settle();
        settle();
    }

    const GameFolder game;

private:
    QList<std::pair<QString, Answer>> m_answers;
    QTimer m_timer;
};

void fillIn(const QWidget &within, const QString &name, const QString &text)
{
    const QList<QLineEdit *> fields = within.findChildren<QLineEdit *>();
    const auto field = std::ranges::find_if(fields, [&](const QLineEdit *each) {
        return each->accessibleName() == name && !each->parentWidget()->isHidden();
    });
    QVERIFY2(field != fields.end(), qPrintable(name));
    (*field)->selectAll();
    QTest::keyClicks(*field, text);
    QTest::keyClick(*field, Qt::Key_Return);
}

void pressButton(const QWidget &within, const QString &text)
{
    const QList<QPushButton *> buttons = within.findChildren<QPushButton *>();
    const auto button = std::ranges::find(buttons, text, &QPushButton::text);
    QVERIFY2(button != buttons.end(), qPrintable(text));
    (*button)->click();
}

} // namespace

class ProjectWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aFolderOpensBesideTheWelcomeScreenAndComesBack()
    {
        const GameFolder game;
        {
            WindowFixture app;
            app.answerNext(game.path("maps"));
            app.trigger("project.openFolder");
            auto *tree = app.window.findChild<FileTree *>();
            QTRY_COMPARE(tree->model()->rowCount(), 4);
            QVERIFY(tree->isVisible());
            FileThumbnails &thumbnails = *tree->findChild<FileThumbnails *>();
            const ProjectEntry town = OpenProject::of(app.workspace())->entries().back();
            QTRY_VERIFY(!thumbnails.iconFor(town).availableSizes().isEmpty());
            QCOMPARE(thumbnails.iconFor(town).pixmap(44, 32).toImage().pixelColor(22, 28), QColor(Qt::darkGreen));

            app.key(Qt::Key_P, Qt::ControlModifier);
            auto *query = QApplication::activePopupWidget()->findChild<QLineEdit *>();
            QTest::keyClicks(query, "cav");
            QTest::keyClick(query, Qt::Key_Return);
            QTRY_VERIFY(app.workspace().document());
            QCOMPARE(app.document().path(), game.path("maps/cave.tmj"));
            QCOMPARE(tree->currentPath(), game.path("maps/cave.tmj"));

            QString start;
            QTimer::singleShot(0, [&start] {
                auto *dialog = qobject_cast<QFileDialog *>(QApplication::activeModalWidget());
                start = dialog->directory().path();
                dialog->reject();
            });
            app.trigger("file.open");
            QCOMPARE(start, game.path("maps"));
            app.answerNext(game.path("game.tiled-project"));
            app.trigger("project.open");
            QTRY_COMPARE(tree->model()->rowCount(), 2);
        }
        WindowFixture app(WindowFixture::Start::Restart);
        app.window.start({});
        QCOMPARE(OpenProject::of(app.workspace())->root().opened, game.path("game.tiled-project"));
        app.trigger("project.close");
        QVERIFY(!app.window.findChild<FileTree *>()->isVisible());
    }

    void findingsOpenAtTheirPlace()
    {
        GameWindow app;
        app.trigger("file.close");
        app.trigger("project.search");
        QTest::keyClicks(QApplication::focusWidget(), "well");
        QTRY_COMPARE(app.foundFiles(), QStringList{"town.tmx"});
        app.clickFinding(0);
        QTRY_COMPARE(app.document().selection().objects, QSet{3});
        QTRY_VERIFY(!app.findings().visibleRegion().isEmpty());

        emit app.workspace().tilesFocused(1, {1});
        app.trigger("project.findTileUses");
        QCOMPARE(app.foundFiles(), (QStringList{"gate.tx", "cave.tmj", "town.tmx"}));
        app.clickFinding(1);
        QTRY_COMPARE(app.document().title(), "cave.tmj");
        QTRY_VERIFY(app.document().selection().cells.contains({0, 0}));
        QVERIFY(!app.document().selection().cells.contains({1, 0}));

        emit app.workspace().tilesFocused(5, {});
        app.trigger("tileset.findUses");
        QCOMPARE(app.foundFiles(), QStringList{"cave.tmj"});
        app.trigger("project.findFileUses");
        QCOMPARE(app.foundFiles(), QStringList{"town.tmx"});

        app.document().edit("Break", [](Map &map) { map.layers[0].cells.set({1, 0}, 99); });
        app.run("project.check");
        QCOMPARE(app.foundFiles(), QStringList{"cave.tmj"});
        app.clickFinding(0);
        QTRY_VERIFY(app.document().selection().cells.contains({1, 0}));
    }

    void aRenameReachesUnsavedWorkAndItsHistory()
    {
        GameWindow app;
        const GameFolder::Files before = app.game.files();
        app.document().edit("Paint", [](Map &map) { map.layers[0].cells.set({0, 0}, 3); });
        app.expectName("earth");
        app.expectList(4);
        app.run("tileset.moveFile");
        GameFolder::Files expected = before;
        expected.insert("art/earth.tsx", expected.take("art/land.tsx"));
        for (const char *name : {"maps/town.tmx", "maps/cave.tmj", "art/gate.tx"})
            expected[name].replace("land.tsx", "earth.tsx");
        LOZENGE_VERIFY_FILES(app.game, expected);
        QTest::qWait(400);
        QCOMPARE(app.banners(), QString());
        QCOMPARE(firstCellOf(app.document().map()), 3U);
        app.trigger("edit.undo");
        QVERIFY(!app.document().isModified());
        QCOMPARE(app.document().map().tilesets[0].tileset->source.path, app.game.path("art/earth.tsx"));

        app.run("project.undo");
        LOZENGE_VERIFY_FILES(app.game, before);
        QCOMPARE(app.document().map().tilesets[0].tileset->source.path, app.game.path("art/land.tsx"));
        QVERIFY(!app.workspace().action("project.undo")->isEnabled());
    }

    void aMoveIsUndoneAfterFurtherWork_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<int>("lines");
        QTest::newRow("the open map") << "maps/town.tmx" << 2;
        QTest::newRow("its image") << "art/land.png" << 2;
        QTest::newRow("its template") << "art/gate.tx" << 2;
        QTest::newRow("its folder") << "maps" << 2;
    }

    void aMoveIsUndoneAfterFurtherWork()
    {
        QFETCH(const QString, file);
        QFETCH(const int, lines);
        GameWindow app;
        GameFolder::Files expected = app.game.files();
        app.choose(file);
        app.expectName("other");
        app.expectList(lines);
        app.run("project.move");
        QVERIFY(!QFile::exists(app.game.path(file)));
        QTest::qWait(400);
        QCOMPARE(app.banners(), QString());
        QVERIFY(std::ranges::none_of(app.notices, &Notice::isProblem));
        QVERIFY(!app.document().isModified());
        QVERIFY(!app.document().map().picture(1).isNull());

        app.document().edit("Paint", [](Map &map) { map.layers[0].cells.set({0, 0}, 3); });
        app.trigger("file.save");
        app.expectList(lines);
        app.run("project.undo");
        expected["maps/town.tmx"].replace("1,1,2", "3,1,2");
        LOZENGE_VERIFY_FILES(app.game, expected);
        QCOMPARE(app.document().path(), app.game.path("maps/town.tmx"));
    }

    void anEditOfATilesetIsUndoneInItsNewFile()
    {
        GameWindow app;
        const QByteArray before = app.game.read("art/land.tsx");
        app.document().edit("Name", [](Map &map) { map.tilesets[0].tileset.edit().name = "soil"; });
        app.expectName("earth");
        app.answerNext("Save All");
        app.expectList(4);
        app.run("tileset.moveFile");
        QVERIFY(app.game.read("art/earth.tsx").contains("soil"));
        app.trigger("edit.undo");
        app.trigger("file.save");
        QCOMPARE(app.game.read("art/earth.tsx"), before);
        QVERIFY(!QFile::exists(app.game.path("art/land.tsx")));
    }

    void aTileIsReplacedEverywhereAndBack()
    {
        GameWindow app;
        app.document().edit("Paint", [](Map &map) { map.layers[0].cells.set({0, 0}, 2); });
        emit app.workspace().tilesFocused(1, {1});
        app.expect("replaceTile", [](QDialog &dialog) {
            TileSheet *sheet = dialog.findChildren<TileSheet *>().last();
            QTest::mouseClick(sheet->viewport(), Qt::LeftButton, {}, sheet->slotRect(2).center());
            pressButton(dialog, "List the Changes");
        });
        app.answerNext("Save All");
        app.expectList(3);
        app.run("project.replaceTile");
        QVERIFY(app.game.read("maps/cave.tmj").contains("[3,5]"));
        QTRY_COMPARE(firstCellOf(app.document().map()), 3U);
        QVERIFY(!app.document().isModified());
        app.run("project.undo");
        QVERIFY(app.game.read("maps/cave.tmj").contains("[2,5]"));
        QTRY_COMPARE(firstCellOf(app.document().map()), 2U);
    }

    void typesAreEditedAndRenamed()
    {
        GameWindow app;
        const GameFolder::Files before = app.game.files();
        app.expect("types", [](QDialog &dialog) {
            pressButton(dialog, "New &Enum");
            fillIn(dialog, "Name", "Weather");
            pressButton(dialog, "Add &Value");
            fillIn(dialog, "Value 0", "Rain");
            pressButton(dialog, "New &Class");
            fillIn(dialog, "Name", "Chest");
            fillIn(dialog, "Colour", "#102030");
            dialog.accept();
        });
        app.run("project.types");
        const PropertyTypes types = **app.workspace().project()->typesFor(app.document().path());
        QCOMPARE(types.enums.value("Weather").values, QStringList{"Rain"});
        QVERIFY(types.classes.contains("Chest"));
        QVERIFY(app.game.read("game.tiled-project").contains("#ff102030"));
        QCOMPARE(app.game.read("maps/town.tmx"), before["maps/town.tmx"]);

        app.expect("types", [](QDialog &dialog) {
            fillIn(dialog, "Name", "Portal");
            dialog.accept();
        });
        app.expectList(5);
        app.run("project.types");
        QCOMPARE(findObject(app.document().map(), 1)->className, "Portal");
        QTRY_COMPARE(findObject(app.document().map(), 2)->className, "Portal");
        QTRY_COMPARE(app.document().map().tilesets[0].tileset->tile(3)->className, "Portal");
        QVERIFY(!app.document().isModified());
        app.trigger("file.save");
        QCOMPARE(app.game.read("maps/town.tmx"), QByteArray(before["maps/town.tmx"]).replace("\"Door\"", "\"Portal\""));

        app.expectList(5);
        app.run("project.undo");
        QCOMPARE(findObject(app.document().map(), 1)->className, "Door");
        app.expectList(1);
        app.run("project.undo");
        QVERIFY(!app.game.read("game.tiled-project").contains("Chest"));
        LOZENGE_VERIFY_FILES(app.game, before);
    }
};

LOZENGE_TEST(ProjectWindowTest)

} // namespace lozenge::test

#include "project_window_test.moc"
