#include "core/edit/properties/fields.h"
#include "core/edit/properties/retyping.h"
#include "core/edit/tilesets/collision_outlines.h"
#include "core/edit/tilesets/slicing.h"
#include "core/map/conventions.h"
#include "core/map/qt_geometry.h"
#include "tests/app/commands/finding.h"
#include "widgets/canvas/marks.h"
#include "widgets/tilesets/sheet_views.h"
#include "widgets/tilesets/tile_table.h"

#include <QComboBox>
#include <QPainter>
#include <QTabWidget>

namespace lozenge::test {

class ObjectCommandsTest : public QObject {
    Q_OBJECT

    static Map threeBoxes()
    {
        Map map = makeTestMap({});
        addObject(map, 3, {.position = {10, 20}, .size = {20, 10}});
        addObject(map, 3, {.position = {50, 40}, .size = {40, 20}});
        addObject(map, 3, {.position = {200, 200}, .size = {60, 30}});
        return map;
    }

    static ScreenPoint onScreen(WindowFixture &fixture, WorldPoint point)
    {
        return fixture.canvas().camera().toScreen(point);
    }

private slots:
    void objectsAreFlippedTurnedOrderedAndCopied()
    {
        Map map = threeBoxes();
        map.layers[2].sortObjects = false;
        map.layers.push_back(map.makeLayer(LayerKind::Objects, "other"));
        WindowFixture fixture(map);
        fixture.document().selectObjects({1});
        for (const auto &[id, index] :
             {std::pair("object.toTop", 2), {"object.lower", 1}, {"object.toBottom", 0}, {"object.raise", 1}}) {
            fixture.trigger(id);
            QCOMPARE(mapIn(fixture).layers[2].objects.indexOf(1), index);
        }
        fixture.trigger("object.duplicate");
        QCOMPARE(objectIn(fixture, 4).position, (Vec{42, 20}));
        fixture.trigger("object.moveToLayer");
        chooseInPopup("other");
        QCOMPARE(mapIn(fixture).layers[3].objects.indexOf(4), 0);

        fixture.document().edit(
            {}, [](Map &edited) { addObject(edited, 3, {.position = {64, 64}, .size = {32, 32}, .gid = 1}); });
        fixture.document().selectObjects({5});
        for (const auto &[id, gid, angle] : {std::tuple("object.flipAcross", 1 | kFlipHorizontal, 0),
                                             {"object.flipDown", 1 | kFlipVertical, 0},
                                             {"object.turnRight", 1, 90},
                                             {"object.turnLeft", 1, -90}}) {
            fixture.trigger(id);
            QVERIFY2(objectIn(fixture, 5).gid == gid && objectIn(fixture, 5).rotation == angle, id);
            fixture.trigger("edit.undo");
        }
    }

    void objectsAreAlignedAndDistributed()
    {
        WindowFixture fixture(threeBoxes());
        fixture.document().selectObjects({1, 2, 3});
        const std::vector<std::pair<const char *, QList<Vec>>> cases{
            {"align.left", {{10, 20}, {10, 40}, {10, 200}}},     {"align.column", {{125, 20}, {115, 40}, {105, 200}}},
            {"align.right", {{240, 20}, {220, 40}, {200, 200}}}, {"align.top", {{10, 20}, {50, 20}, {200, 20}}},
            {"align.row", {{10, 120}, {50, 115}, {200, 110}}},   {"align.bottom", {{10, 220}, {50, 210}, {200, 200}}},
            {"align.across", {{10, 20}, {95, 40}, {200, 200}}},  {"align.down", {{10, 20}, {50, 105}, {200, 200}}}};
        for (const auto &[id, places] : cases) {
            fixture.trigger(id);
            for (int i = 0; i < 3; ++i)
                QVERIFY2(objectIn(fixture, i + 1).position == places[i], id);
            fixture.trigger("edit.undo");
        }
        fixture.canvas().rotateTo(90);
        fixture.trigger("align.top");
        QCOMPARE(objectIn(fixture, 3).position, (Vec{10, 200}));
    }

    void eachShapeIsDrawnWithOrWithoutSnapping()
    {
        WindowFixture fixture(makeTestMap({}));
        fixture.trigger("tool.drawObject");
        fixture.trigger("object.snap");
        fixture.drag({onScreen(fixture, {40, 40}), onScreen(fixture, {90, 70})});
        QCOMPARE(objectIn(fixture, 1).position, (Vec{40, 40}));
        fixture.trigger("object.snap");
        const QStringList shapes{"rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text"};
        for (const QString &shape : shapes) {
            fixture.canvas().setFocus();
            fixture.trigger("object.draw." + shape);
            const int id = mapIn(fixture).nextObjectId;
            for (const Cell cell : shape.startsWith("poly") ? QList<Cell>{{5, 5}, {8, 5}, {8, 8}} : QList<Cell>{{5, 5}})
                fixture.drag({fixture.at(cell) + Vec{1, 1}});
            if (shape.startsWith("poly"))
                fixture.key(Qt::Key_Return);
            QCOMPARE(objectIn(fixture, id).id, id);
            QCOMPARE(static_cast<int>(objectIn(fixture, id).shape), shapes.indexOf(shape));
        }
    }

    void referencesAreShownOnRequest()
    {
        Map map = threeBoxes();
        map.layers[2].objects.edit(0).properties = {{"to", PropertyType::Object, qint64{3}}};
        WindowFixture fixture(map);
        fixture.key(Qt::Key_S);
        const QImage withArrow = canvasPicture(fixture);
        fixture.trigger("object.showReferences");
        QVERIFY(canvasPicture(fixture) != withArrow);
    }

    void severalPointsMoveTogether()
    {
        Map map = makeTestMap({});
        addObject(map, 3,
                  {.position = {64, 64},
                   .shape = ObjectShape::Polygon,
                   .points = {{0, 0}, {128, 0}, {160, 64}, {128, 128}, {0, 128}}});
        WindowFixture fixture(map);
        fixture.key(Qt::Key_S);
        fixture.document().selectObjects({1});
        fixture.key(Qt::Key_Return);
        fixture.drag({onScreen(fixture, {170, 40}), onScreen(fixture, {250, 140})});
        fixture.drag({onScreen(fixture, {192, 192})}, Qt::ShiftModifier);
        fixture.drag({onScreen(fixture, {192, 64}), onScreen(fixture, {222, 66})});
        fixture.key(Qt::Key_Down);
        QCOMPARE(objectIn(fixture, 1).points, (QList<Vec>{{0, 0}, {160, 1}, {192, 65}, {160, 129}, {0, 128}}));
        fixture.drag({onScreen(fixture, {224, 65})}, Qt::ShiftModifier);
        fixture.key(Qt::Key_Delete);
        QCOMPARE(objectIn(fixture, 1).points, (QList<Vec>{{0, 0}, {160, 1}, {0, 128}}));
    }

    void aNewNumberIsTypedOverAndCanChangeItsType()
    {
        WindowFixture fixture(makeTestMap({}));
        fixture.trigger("map.properties");
        inNextDialog([](QDialog &dialog) {
            dialog.activateWindow();
            QApplication::processEvents();
            dialog.findChild<QLineEdit *>()->setText("lives");
            dialog.findChild<QComboBox *>()->setCurrentText("Integer");
        });
        clickButton(fixture.window, "Add Property");
        QTRY_VERIFY(buttonCalled(fixture.window, "More for lives"));
        fixture.settle();
        QTest::keyClick(fixture.window.windowHandle(), '3');
        fixture.key(Qt::Key_Return);
        QCOMPARE(mapIn(fixture).properties, Properties{Property::ofInt("lives", 3)});
        clickButton(fixture.window, "More for lives");
        QVERIFY(!menuItem(*qobject_cast<QMenu *>(QApplication::activePopupWidget()), "Yes/no")->isEnabled());
        chooseInPopup("Text");
        fixture.settle();
        QCOMPARE(mapIn(fixture).properties, Properties{Property::ofText("lives", "3")});
    }

    void aChangeOfTypeNeverLosesTheValue()
    {
        PropertyTypes types;
        types.enums.insert("Side", {{"left", "right"}, true});
        const Properties blanks = blankProperties(types);
        const auto as = [&](const Property &property, const char *type) {
            const std::optional<Property> result = retyped(property, *findProperty(blanks, type), types, "/maps");
            return result ? result->text() : QString("refused");
        };
        const auto text = [](const char *words) { return Property::ofText("p", words); };
        QCOMPARE(as(text(" 12 "), "Integer"), "12");
        QCOMPARE(as(text("9007199254740993"), "Integer"), "9007199254740993");
        QCOMPARE(as(text("1.5"), "Number"), "1.5");
        QCOMPARE(as(text("Yes"), "Yes/no"), "true");
        QCOMPARE(as(text("#102030"), "Colour"), "#ff102030");
        QCOMPARE(as(text("../art/a.png"), "File"), "/art/a.png");
        QCOMPARE(as({"p", PropertyType::File, FileRef{"/art/a.png", {}}}, "Text"), "../art/a.png");
        QCOMPARE(as(text("right"), "Side"), "1");
        QCOMPARE(as({"p", PropertyType::Int, qint64{1}, "Side"}, "Text"), "right");
        for (const char *type : {"Integer", "Number", "Yes/no", "Colour", "Object", "Side"})
            QCOMPARE(as(text("door"), type), "refused");
        QCOMPARE(as(Property::ofFloat("p", 1.5), "Integer"), "refused");
    }

    void theMapThatAPropertyNamesOpens()
    {
        const MapFolder folder;
        Map map = folder.load();
        for (const char *name : {"cellar.tmx", "road.tmx"})
            LOZENGE_VERIFY_OK(saveMap(map, folder.path(name)));
        map.properties = {Property::ofText("east", "road")};
        map.layers.push_back(map.makeLayer(LayerKind::Objects, "events"));
        addObject(map, 2, {.properties = {Property::ofText("act", "teleport cellar.tmx,4,6")}});
        LOZENGE_VERIFY_OK(saveMap(map, folder.path()));
        WindowFixture fixture;
        fixture.open(folder.path());
        fixture.document().selectObjects({1});
        fixture.trigger("object.openLinkedMap");
        QCOMPARE(fixture.document().title(), "cellar.tmx");
        fixture.open(folder.path());
        fixture.trigger("map.properties");
        clickButton(fixture.window, "More for east");
        chooseInPopup("Open road.tmx");
        QTRY_COMPARE(fixture.document().title(), "road.tmx");
    }

    void facingsFootprintsAndBlockersAreSetByClicking()
    {
        WindowFixture fixture(makeTestMap({Orientation::Isometric, 64, 32}));
        emit fixture.workspace().tilesFocused(1, {4});
        fixture.trigger("tileset.edit");
        const auto &editor = *fixture.window.findChild<QDialog *>("tilesetEditor");
        const auto said = [&](int id, QLatin1StringView name) {
            return textProperty(mapIn(fixture).tilesets[0].tileset->tiles.value(id).properties, name);
        };
        editor.findChild<QTabWidget *>()->setCurrentIndex(3);
        clickButton(editor, "The tile after turning by 90°");
        const auto *table = editor.findChild<TileTable *>();
        for (const int id : {9, 2, 7})
            QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, table->slotRect(id).center());
        QCOMPARE(said(4, kFacingsProperty), "4,9,2,7");
        QCOMPARE(said(2, kFacingsProperty), "2,7,4,9");
        auto *cells = editor.findChild<FootprintView *>();
        for (const Axial cell : {Axial{1, 0}, {0, 1}, {2, 0}, {0, 1}})
            QTest::mouseClick(cells, Qt::LeftButton, {}, cells->pointOf(cell));
        QCOMPARE(said(4, kFootprintProperty), "0,0 1,0 2,0");
        QCOMPARE(said(9, kFootprintProperty), "0,0 0,1 0,2");
        clickButton(editor, "Blocks walkers");
        QCOMPARE(said(4, kBlocksProperty), "true");
        clickButton(editor, "Clear");
        QCOMPARE(said(4, kFacingsProperty) + said(7, kFacingsProperty), "");
    }

    void collisionShapesLieOnTheirArt()
    {
        Map map = makeTestMap({});
        map.tilesets[0].tileset.edit().editTile(0).collision.append({.id = 1, .position = {2, 4}, .size = {6, 10}});
        map.layers[0].cells.write({1, 1, 4, 2}, std::vector<Gid>{1, 1 | kFlipHorizontal, 1 | kFlipDiagonal});
        addObject(map, 3, {.position = {100, 200}, .size = {64, 64}, .gid = 1 | kFlipVertical});
        QList<QRectF> boxes;
        for (const Mark &mark : collisionOutlines(map, {}, {0, 0, 300, 300}, {{3, 1, 0}}))
            boxes.append(toQt(mark.points).boundingRect());
        QCOMPARE(boxes, (QList<QRectF>{{34, 36, 6, 10}, {88, 36, 6, 10}, {100, 34, 10, 6}, {104, 172, 12, 20}}));
    }

    void marksAreCutToTheView()
    {
        const QRectF view(0, 0, 100, 100);
        QCOMPARE(clippedLine(QRectF(-1e9, 50, 2e9, 1e9), true, view).boundingRect(), QRectF(0, 50, 100, 50));
        QCOMPARE(clippedLine(QList<QPointF>{{-50, 0}, {150, 100}}, false, view),
                 QPolygonF(QList<QPointF>{{0, 25}, {100, 75}}));
        QPolygonF dense;
        for (int i = 0; i < 100'000; ++i)
            dense.append({i / 1000.0, 50});
        QVERIFY(clippedLine(dense, false, view).size() <= 101);
    }

    void aPackedSheetWithOddsAndEndsIsCut()
    {
        QImage image(914, 936, QImage::Format_ARGB32_Premultiplied);
        image.fill(0);
        QPainter painter(&image);
        for (const Cell cell : cellsIn({0, 0, 12, 13}))
            painter.fillRect(cell.column * 72, cell.row * 72, 70, 70,
                             QColor::fromHsv((cell.column * 13 + cell.row) * 47 % 360, 200, 200));
        painter.fillRect(855, 20, 57, 140, Qt::red);
        painter.end();
        const Tileset sheet = guessSheet({{"/a/packed.png", {}}, image}, {});
        QVERIFY(sheet.tileSize == QSize(70, 70) && sheet.spacing == 2 && sheet.margin == 0);
    }
};

LOZENGE_TEST(ObjectCommandsTest)

} // namespace lozenge::test

#include "object_commands_test.moc"
