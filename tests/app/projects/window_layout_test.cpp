#include "core/edit/new_map.h"
#include "core/edit/objects/object_store.h"
#include "tests/app/window_fixture.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"
#include "widgets/editor.h"
#include "widgets/tiles/tile_sheet.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QSettings>
#include <QTabBar>
#include <QTextEdit>
#include <QToolBar>
#include <QTreeWidget>
#include <QUndoView>

namespace lozenge::test {

class WindowLayoutTest : public QObject {
    Q_OBJECT

    static QDockWidget *dock(const WindowFixture &app, const char *id)
    {
        return app.window.findChild<QDockWidget *>(id);
    }
    static int leftOf(const WindowFixture &app, const QWidget *widget)
    {
        return widget->mapTo(&app.window, QPoint()).x();
    }

    /// Types into the pop-up that the action shows, and gives the titles that it lists.
    static QStringList find(WindowFixture &app, const QString &actionId, const QString &text)
    {
        if (QWidget *open = QApplication::activePopupWidget())
            open->close();
        app.trigger(actionId);
        const QWidget *popup = QApplication::activePopupWidget();
        popup->findChild<QLineEdit *>()->setText(text);
        QStringList titles;
        for (QTreeWidgetItemIterator item(popup->findChild<QTreeWidget *>()); *item; ++item)
            titles.append((*item)->text(0));
        return titles;
    }

    static void takeFirstFound(WindowFixture &app)
    {
        QTest::keyClick(QApplication::activePopupWidget()->findChild<QLineEdit *>(), Qt::Key_Return);
        app.settle();
        app.settle();
    }

private slots:
    void layersSheetAndLongPropertiesFitASmallScreen()
    {
        Map map = newMap(GridPreset::Square, {8, 8}, {16, 16});
        Tileset wide;
        wide.name = "wide";
        wide.tileSize = {16, 16};
        wide.image.pixels = QImage(37 * 16, 40 * 16, QImage::Format_ARGB32_Premultiplied);
        wide.image.pixels.fill(Qt::darkGreen);
        wide.image.unsavedName = "wide.png";
        map.tilesets = {MapTileset{.firstGid = 1, .tileset = Cow(wide)}};
        const QString script = "transition_teleport player,the_old_mill_upstairs.tmx,12,7,0.3 and then some more";
        Layer events = map.makeLayer(LayerKind::Objects, "events");
        events.objects.append(Object{.id = map.nextObjectId++, .properties = {Property::ofText("act1", script)}});
        map.layers.push_back(events);

        WindowFixture app;
        app.window.resize(1366, 700);
        app.workspace().addEditor(std::make_unique<Document>(map));
        app.document().selectObjects({1});
        app.settle();
        QVERIFY(leftOf(app, dock(app, "layers")) < leftOf(app, &app.canvas()));
        QVERIFY(leftOf(app, dock(app, "tiles")) > leftOf(app, &app.canvas()));
        QVERIFY(app.canvas().width() > 1366 / 2);
        QVERIFY(dock(app, "layers")->height() > 220);
        const auto *sheet = dock(app, "tiles")->findChild<TileSheet *>();
        QVERIFY(sheet->height() > 500);
        QCOMPARE(sheet->slotRect(0).width(), 16 + 1);

        QTRY_VERIFY(dock(app, "properties")->findChild<QTextEdit *>());
        auto *text = dock(app, "properties")->findChild<QTextEdit *>();
        app.settle();
        QCOMPARE(text->toPlainText(), script);
        QCOMPARE(text->verticalScrollBar()->maximum(), 0);
        text->setFocus();
        text->moveCursor(QTextCursor::End);
        QTest::keyClicks(text, "!?");
        QTest::keyClick(text, Qt::Key_Return, Qt::ShiftModifier);
        QTest::keyClick(text, Qt::Key_Return);
        QCOMPARE(textProperty(findObject(app.document().map(), 1)->properties, "act1"), script + "!?\n");
        QCOMPARE(app.document().undoStack().count(), 1);
        app.trigger("edit.undo");
        QTRY_COMPARE(text->toPlainText(), script);
    }

    void aLayoutOfOneColumnStillOpens()
    {
        QMainWindow released;
        released.resize(1200, 760);
        released.addToolBar(Qt::LeftToolBarArea, [] {
            auto *rail = new QToolBar;
            rail->setObjectName("rail");
            return rail;
        }());
        for (const char *id : {"layers", "tiles", "properties", "history"}) {
            auto *panel = new QDockWidget;
            panel->setObjectName(id);
            released.addDockWidget(Qt::RightDockWidgetArea, panel);
            panel->setVisible(id != QByteArrayView("history"));
        }
        {
            const WindowFixture fresh;
        }
        QSettings().setValue("window/panels", released.saveState(1));

        WindowFixture app(WindowFixture::Start::Restart);
        app.workspace().addEditor(std::make_unique<Document>(newMap(GridPreset::Square)));
        app.settle();
        auto *area = qobject_cast<QMainWindow *>(dock(app, "layers")->parentWidget());
        for (const PanelSpec &panel : app.workspace().panels())
            QCOMPARE(area->dockWidgetArea(dock(app, qPrintable(panel.id))), Qt::RightDockWidgetArea);
        QVERIFY(!dock(app, "layers")->visibleRegion().isEmpty());
        QVERIFY(dock(app, "history")->isHidden());
        QVERIFY(area->tabifiedDockWidgets(dock(app, "tiles")).contains(dock(app, "terrain")));
        app.trigger("view.resetLayout");
        QCOMPARE(area->dockWidgetArea(dock(app, "layers")), Qt::LeftDockWidgetArea);
    }

    void manyTabsKeepTheirNames()
    {
        WindowFixture app;
        const Map map = newMap(GridPreset::Square, {2, 2});
        for (int i = 0; i < 14; ++i)
            app.workspace().addEditor(
                std::make_unique<Document>(map, QString("/game/%1/town_house_%2.tmx").arg(i % 2).arg(i / 2)));
        app.settle();
        const auto *tabs = app.window.findChild<QTabBar *>("documents");
        QCOMPARE(tabs->tabText(4), "1/town_house_1.tmx");
        for (int i = 1; i < tabs->count(); ++i)
            QVERIFY(tabs->tabRect(i).width() > tabs->fontMetrics().horizontalAdvance(tabs->tabText(i)));
        QVERIFY(tabs->rect().contains(tabs->tabRect(tabs->currentIndex()).center()));
        QCOMPARE(app.window.width(), 1200);

        app.workspace().editors().front()->document().edit("Edit", [](Map &edited) { edited.className = "x"; });
        app.trigger("file.closeOthers");
        QCOMPARE(app.workspace().editors().size(), 2U);
        QCOMPARE(tabs->tabText(1), "town_house_0.tmx •");
    }

    void thePaletteFindsPanelsSettingsAndMaps()
    {
        const MapFolder folder;
        WindowFixture app;
        app.open(folder.path());
        QCOMPARE(find(app, "help.commands", "history panel"), QStringList{"History"});
        takeFirstFound(app);
        QVERIFY(!dock(app, "history")->visibleRegion().isEmpty());
        QVERIFY(find(app, "help.commands", "settings").contains("Light Theme"));
        QVERIFY(find(app, "help.commands", "qqq").isEmpty());
        QCOMPARE(QApplication::activePopupWidget()->findChild<QLabel *>()->text(), "Nothing matches “qqq”.");
        QApplication::activePopupWidget()->close();

        app.trigger("file.close");
        QCOMPARE(find(app, "help.commands", "map.tmx"), QStringList{"map.tmx"});
        QCOMPARE(find(app, "file.findMap", ""), QStringList{"map.tmx"});
        takeFirstFound(app);
        QVERIFY(app.workspace().document());
        QCOMPARE(app.document().path(), folder.path());
    }

    void undoneStepsAreGrey()
    {
        WindowFixture app(newMap(GridPreset::Square, {2, 2}));
        for (const char *name : {"a", "b"})
            app.document().edit("Step", [name](Map &map) { map.className = name; });
        app.trigger("panel.history");
        auto *view = app.window.findChild<QUndoView *>();
        const auto brightest = [view](int row) {
            const QImage picture = view->viewport()->grab(view->visualRect(view->model()->index(row, 0))).toImage();
            int most = 0;
            for (int y = 0; y < picture.height(); ++y) {
                for (int x = 0; x < picture.width(); ++x)
                    most = std::max(most, qGray(picture.pixel(x, y)));
            }
            return most;
        };
        const int done = brightest(2);
        app.trigger("edit.undo");
        QVERIFY(brightest(2) < done - 50);
    }

    void theTerrainDialogOpensOnTheTilesetInThePalette()
    {
        WindowFixture app(newMap(GridPreset::Square, {2, 2}));
        const MapTileset last = app.document().map().tilesets.back();
        emit app.workspace().tilesFocused(last.firstGid, {});
        QString shown;
        QTimer::singleShot(0, [&] {
            auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
            shown = dialog->findChild<QComboBox *>()->currentText();
            dialog->reject();
        });
        app.trigger("terrain.edit");
        QCOMPARE(shown, last.tileset->name);
    }
};

LOZENGE_TEST(WindowLayoutTest)

} // namespace lozenge::test

#include "window_layout_test.moc"
