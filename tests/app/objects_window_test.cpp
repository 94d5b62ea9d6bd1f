#include "core/edit/new_map.h"
#include "core/edit/objects/object_store.h"
#include "core/formats/map_file.h"
#include "core/map/templates.h"
#include "tests/app/window_fixture.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"
#include "widgets/tilesets/import_dialog.h"
#include "widgets/tilesets/sheet_views.h"
#include "widgets/tilesets/tile_table.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableView>
#include <QTemporaryDir>

namespace lozenge::test {
namespace {

template <class Control>
Control *shownControl(const QWidget &within, const QString &accessibleName)
{
    for (Control *control : within.findChildren<Control *>()) {
        if (control->isVisible() && control->accessibleName() == accessibleName)
            return control;
    }
    return nullptr;
}

void typeIntoField(const QWidget &within, const QString &name, const QString &text)
{
    QTRY_VERIFY2(shownControl<QLineEdit>(within, name), qPrintable(name));
    auto *field = shownControl<QLineEdit>(within, name);
    field->setFocus();
    field->selectAll();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

bool writeStripedSheet(const QString &path, const QColor &first)
{
    QImage image(64, 32, QImage::Format_ARGB32);
    QPainter painter(&image);
    for (int id = 0; id < 8; ++id) {
        const int row = id / 4;
        painter.fillRect(id % 4 * 16, row * 16, 16, 16, id == 0 ? first : QColor::fromHsv(id * 45, 255, 200));
    }
    painter.end();
    return image.save(path);
}

} // namespace

class ObjectsWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aPlacedObjectIsEditedInThePanel()
    {
        WindowFixture app(makeTestMap({Orientation::Isometric, 64, 32}));
        app.key(Qt::Key_O);
        app.drag({app.at({3, 4})});
        const auto placed = [&] { return *findObject(app.document().map(), 1); };
        QVERIFY(findObject(app.document().map(), 1));
        typeIntoField(app.window, "Name", "sox & <b>");
        QCOMPARE(placed().name, "sox & <b>");
        QCOMPARE(app.workspace().toolId(), "placeObject");
        QCOMPARE(app.document().undoStack().count(), 2);
        typeIntoField(app.window, "Position X", "12.5");
        typeIntoField(app.window, "Position X", "twelve");
        QCOMPARE(placed().position.x, 12.5);
        QCOMPARE(shownControl<QLineEdit>(app.window, "Position X")->text(), "12.5");

        QTimer::singleShot(0, [] {
            QWidget *dialog = QApplication::activeModalWidget();
            dialog->findChild<QLineEdit *>()->setText("hp");
            dialog->findChild<QComboBox *>()->setCurrentText("Integer");
            QTest::keyClick(dialog, Qt::Key_Return);
        });
        shownControl<QAbstractButton>(app.window, "Add Property")->click();
        typeIntoField(app.window, "hp", "40");
        QCOMPARE(placed().properties, Properties{Property::ofInt("hp", 40)});
        app.document().undoStack().setIndex(1);
        QTRY_COMPARE(shownControl<QLineEdit>(app.window, "Name")->text(), "");
    }

    void aReferenceIsPickedOnTheMap()
    {
        Map map = makeTestMap({});
        addObject(map, 3,
                  {.position = {32, 32}, .size = {32, 32}, .properties = {{"opens", PropertyType::Object, qint64{0}}}});
        addObject(map, 3, {.name = "gate", .position = {160, 192}, .size = {32, 32}, .gid = 1});
        WindowFixture app(map);
        app.document().selectObjects({1});
        QTRY_VERIFY(shownControl<QLineEdit>(app.window, "opens"));
        QTest::keyClick(shownControl<QLineEdit>(app.window, "opens"), Qt::Key_Down, Qt::AltModifier);
        app.drag({app.at({5, 5})});
        QTRY_COMPARE(shownControl<QLineEdit>(app.window, "opens")->text(), "2 · gate");
        QCOMPARE(app.document().selection().objects, QSet{1});
    }

    void theListSearchesAndSelects()
    {
        Map map = makeTestMap({});
        for (int i = 0; i < 3000; ++i)
            addObject(map, 3, {.name = i % 1000 == 7 ? "chest" : "tree", .position = {i * 1.0, 0}, .size = {4, 4}});
        WindowFixture app(map);
        app.trigger("object.find");
        auto *search = app.window.findChild<QLineEdit *>("objectSearch");
        const auto *list = app.window.findChild<QTableView *>("objectList");
        QTRY_COMPARE(list->model()->rowCount(), 3000);
        QTest::keyClicks(search, "CHE");
        QTRY_COMPARE(list->model()->rowCount(), 3);
        QTest::keyClick(search, Qt::Key_Return);
        QCOMPARE(app.document().selection().objects, (QSet{8, 1008, 2008}));
        app.document().selectObjects({8});
        QCOMPARE(list->selectionModel()->selectedRows(), {list->model()->index(2, 0)});
        app.trigger("edit.delete");
        QTRY_COMPARE(list->model()->rowCount(), 2);
    }

    void aDroppedImageBecomesAMapAndFollowsItsFile()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("dungeon.png");
        QVERIFY(writeStripedSheet(path, Qt::white));
        WindowFixture app;
        emit app.workspace().imagesDropped({path});
        QTRY_VERIFY(app.window.findChild<ImportDialog *>());
        auto *dialog = app.window.findChild<ImportDialog *>();
        QCOMPARE(dialog->findChild<QSpinBox *>("tileWidth")->value(), 16);
        QTest::keyClick(dialog->findChild<AnchorView *>(), Qt::Key_Down);
        dialog->accept();
        QTRY_VERIFY(app.workspace().document());
        app.settle();
        QCOMPARE(app.document().map().spec, (GridSpec{Orientation::Orthogonal, 16, 16}));
        QCOMPARE(app.document().map().tilesets.at(0).tileset->tileOffset, QPoint(0, 1));
        app.drag({app.at({2, 2})});
        QCOMPARE(app.document().currentLayer()->cells.at({2, 2}), 1U);

        const int steps = app.document().undoStack().count();
        QVERIFY(writeStripedSheet(path, QColor(1, 2, 3)));
        const auto corner = [&] { return app.document().map().picture(1).image.pixelColor(0, 0); };
        QTRY_COMPARE(corner(), QColor(1, 2, 3));
        QCOMPARE(app.document().undoStack().count(), steps);
        app.trigger("edit.undo");
        QCOMPARE(corner(), QColor(1, 2, 3));

        app.trigger("edit.redo");
        app.answerNext("Remove");
        app.trigger("tileset.remove");
        QTRY_VERIFY(app.document().map().tilesets.empty());
        QVERIFY(app.document().brush().stamp.empty());
    }

    void anEmptyMapTakesTheCellsOfItsFirstSheet()
    {
        const QTemporaryDir folder;
        QVERIFY(writeStripedSheet(folder.filePath("a.png"), Qt::white));
        WindowFixture app(newMap(GridPreset::Square, {8, 8}));
        app.answerNext(folder.filePath("a.png"));
        app.trigger("tileset.import");
        QTRY_VERIFY(app.window.findChild<ImportDialog *>());
        app.window.findChild<ImportDialog *>()->accept();
        QCOMPARE(app.document().map().spec.cellHeight, 16);
        QCOMPARE(app.document().map().tilesets.size(), 1U);
        app.trigger("edit.undo");
        QCOMPARE(app.document().map().spec.cellHeight, 32);

        app.answerNext(folder.filePath("a.png"));
        app.trigger("layer.addImage");
        QTRY_COMPARE(app.document().currentLayer()->image.pixels.size(), QSize(64, 32));
    }

    void aMissingImageHasABannerUntilItIsThere()
    {
        const QTemporaryDir folder;
        Map map = makeTestMap({});
        map.tilesets[0].tileset.edit().image = {{folder.filePath("lost.png"), {}}};
        WindowFixture app(map);
        QVERIFY(app.banners().startsWith("lost.png was not found"));
        QVERIFY(writeStripedSheet(folder.filePath("found.png"), Qt::white));
        app.answerNext(folder.filePath("found.png"));
        app.clickBanner("Locate…");
        QTRY_VERIFY(!app.document().map().picture(1).isNull());
        QTRY_COMPARE(app.banners(), "");

        app.trigger("edit.undo");
        QTRY_VERIFY(!app.banners().isEmpty());
        QVERIFY(writeStripedSheet(folder.filePath("lost.png"), Qt::white));
        QTRY_COMPARE(app.banners(), "");
        QVERIFY(!app.document().map().picture(1).isNull());
    }

    void aTileObjectBecomesATemplateWithItsTileset()
    {
        const QTemporaryDir folder;
        Map map = makeTestMap({});
        addObject(map, 3, {.name = "rock", .size = {32, 32}, .gid = 7});
        WindowFixture app(map);
        app.document().selectObjects({1});
        for (const QString &answer :
             {QStringLiteral("Save the Tileset…"), folder.filePath("t.tsx"), folder.filePath("rock.tx")})
            app.answerNext(answer);
        app.trigger("template.save");
        QVERIFY(findObject(app.document().map(), 1)->source);
        app.trigger("tileset.embed");
        QVERIFY(app.document().map().tilesets[0].tileset->source.empty());
        LOZENGE_VERIFY_OK(saveMap(app.document().map(), folder.filePath("map.tmx")));
        const Result<Map> saved = loadMap(folder.filePath("map.tmx"));
        LOZENGE_VERIFY_OK(saved);
        const Picture picture = saved->picture(findObject(*saved, 1)->gid);
        QCOMPARE(picture.image.pixel(picture.rect.center()), testColor(7));
    }

    void aTemplateIsPlacedAndFollowsItsFile()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("coin.tx");
        const auto write = [&](const char *name) {
            return saveTemplate(**makeTemplate({}, {.name = name, .size = {8, 8}}, path), path);
        };
        LOZENGE_VERIFY_OK(write("coin"));
        WindowFixture app(makeTestMap({}));
        emit app.workspace().imagesDropped({path});
        QTRY_COMPARE(app.workspace().toolId(), "placeObject");
        app.drag({app.at({1, 1})});
        app.drag({app.at({4, 1})});
        app.trigger("template.detach");
        LOZENGE_VERIFY_OK(write("big coin"));
        QTRY_COMPARE(findObject(app.document().map(), 1)->name, "big coin");
        QCOMPARE(findObject(app.document().map(), 2)->name, "coin");
    }

    void theTilesetEditorSetsWeightsFramesAndShapes()
    {
        WindowFixture app(makeTestMap({}));
        emit app.workspace().tilesFocused(1, {4, 5, 6});
        app.trigger("tileset.edit");
        const auto *editor = app.window.findChild<QDialog *>("tilesetEditor");
        const auto tile = [&](int id) { return app.document().map().tilesets[0].tileset->tiles.value(id); };
        typeIntoField(*editor, "Weight", "0.25");
        QCOMPARE(tile(6).probability, 0.25);

        auto *tabs = editor->findChild<QTabWidget *>();
        tabs->setCurrentIndex(1);
        QCoreApplication::processEvents();
        editor->findChild<QPushButton *>("useSelected")->click();
        editor->findChild<QSpinBox *>("duration")->setValue(250);
        editor->findChild<QPushButton *>("pickFrames")->click();
        auto *table = editor->findChild<TileTable *>();
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, table->slotRect(1).center());
        QCOMPARE(tile(4).animation, (QList<Frame>{{4, 250}, {5, 250}, {6, 250}, {1, 250}}));

        tabs->setCurrentIndex(2);
        table->selectIds({9});
        QTest::qWait(20);
        const auto *canvas = editor->findChild<Canvas *>();
        const auto onTile = [canvas](double x, double y) {
            const ScreenPoint point = canvas->camera().toScreen({x, y});
            return QPoint(qRound(point.x), qRound(point.y));
        };
        QTest::mousePress(canvas->viewport(), Qt::LeftButton, {}, onTile(4, 6));
        QTest::mouseRelease(canvas->viewport(), Qt::LeftButton, {}, onTile(20, 30));
        QCOMPARE(tile(9).collision.size(), 1);
        QCOMPARE(tile(9).collision[0].position, (Vec{4, 6}));
        QCOMPARE(tile(9).collision[0].size, (Vec{16, 24}));
        app.trigger("edit.undo");
        QVERIFY(tile(9).collision.empty());
        QTRY_VERIFY(canvas->document().map().layers.back().objects.empty());
    }
};

LOZENGE_TEST(ObjectsWindowTest)

} // namespace lozenge::test

#include "objects_window_test.moc"
