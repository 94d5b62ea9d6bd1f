#include "core/edit/new_map.h"
#include "core/edit/objects/object_store.h"
#include "core/edit/objects/placement.h"
#include "core/edit/tiles/tile_layers.h"
#include "core/fallout/layout.h"
#include "core/map/game.h"
#include "tests/app/next_dialog.h"
#include "tests/app/window_fixture.h"
#include "tests/support/suite.h"
#include "tests/support/tile_helpers.h"
#include "widgets/tiles/marks_dialog.h"
#include "widgets/tiles/marks_sheet.h"
#include "widgets/tiles/resize_dialog.h"
#include "widgets/tiles/terrain_panel.h"
#include "widgets/tiles/tiles_panel.h"

#include <QAction>
#include <QApplication>
#include <QMenu>
#include <QSpinBox>
#include <QTreeWidget>
#include <QtTestWidgets>

#include <mutex>

namespace lozenge::test {

class TilesWindowTest : public QObject {
    Q_OBJECT

    static TileSheet &paletteOf(WindowFixture &fixture)
    {
        return *fixture.window.findChild<TilesPanel *>()->findChild<TileSheet *>();
    }

    static void chooseNamed(WindowFixture &fixture, const QString &name)
    {
        TileSheet &sheet = paletteOf(fixture);
        const auto index = static_cast<int>(sheet.page().captions.indexOf(name));
        sheet.reveal(index);
        QTest::mouseClick(sheet.viewport(), Qt::LeftButton, {}, sheet.slotRect(index).center());
    }

private slots:
    void selectionsFlipInPlaceAndInHand()
    {
        Map map = makeTestMap({});
        map.layers[0].cells.write({2, 2, 5, 3}, std::vector<Gid>{1, 2, 3});
        WindowFixture fixture(map);
        fixture.workspace().setTool("select");
        fixture.drag({fixture.at({2, 2}), fixture.at({4, 2})});
        fixture.key(Qt::Key_X);
        constexpr Gid kFlip = kFlipHorizontal;
        const TilesByCell flipped{{{2, 2}, 3 | kFlip}, {{3, 2}, 2 | kFlip}, {{4, 2}, 1 | kFlip}};
        QCOMPARE(tilesOn(fixture.document().map()), flipped);

        fixture.trigger("edit.cut");
        fixture.move(fixture.at({3, 5}));
        fixture.trigger("edit.paste");
        fixture.key(Qt::Key_X);
        QCOMPARE(tilesOn(fixture.document().map()), TilesByCell());
        fixture.drag({fixture.at({3, 5})});
        QCOMPARE(tilesOn(fixture.document().map()), (TilesByCell{{{2, 5}, 1}, {{3, 5}, 2}, {{4, 5}, 3}}));
    }

    void aCrowdThatWasCutComesBackWithItsIds()
    {
        Map map = makeTestMap({});
        while (map.layers[2].objects.size() <= kMostObjectsAtOnce)
            map.layers[2].objects.append(Object{.id = map.nextObjectId++, .position = {8, 8}, .size = {2, 2}});
        WindowFixture fixture(map);
        fixture.document().setCurrentLayer(3);
        fixture.trigger("edit.selectAll");
        fixture.trigger("edit.cut");
        QVERIFY(fixture.document().map().layers[2].objects.empty());
        fixture.trigger("edit.pasteInPlace");
        QVERIFY(fixture.document().map().layers[2].objects == map.layers[2].objects);
        QCOMPARE(fixture.document().selection().objects.size(), kMostObjectsAtOnce + 1);
    }

    void everyToolWorksInARotatedZoomedView_data() { addSpecRows(); }
    void everyToolWorksInARotatedZoomedView()
    {
        QFETCH(GridSpec, spec);
        WindowFixture fixture(makeTestMap(spec));
        const auto map = [&] { return fixture.document().map(); };
        Camera camera = fixture.canvas().camera();
        camera.angle = 37;
        camera.zoom *= 0.83;
        fixture.canvas().setCamera(camera);

        TileSheet &sheet = paletteOf(fixture);
        QTest::mouseClick(sheet.viewport(), Qt::LeftButton, {}, sheet.slotRect(2).center());
        // Just inside each corner, where a wrong pick would show first.
        const Grid grid = map().grid();
        for (const Vec corner : grid.corners())
            fixture.drag({fixture.canvas().camera().toScreen(grid.centre(Cell{3, 3}) + corner * 0.93)});
        QCOMPARE(tilesOn(map()), (TilesByCell{{{3, 3}, 3}}));

        fixture.key(Qt::Key_P);
        fixture.drag({fixture.at({2, 2}), fixture.at({4, 5})});
        const Map boxed = map();
        QCOMPARE(tilesOn(boxed).size(), 12U);

        fixture.key(Qt::Key_BracketRight);
        fixture.key(Qt::Key_W);
        fixture.drag({fixture.at({3, 3})});
        QCOMPARE(listedCells(fixture.document().selection().cells), occupiedCells(boxed));
        fixture.drag({fixture.at({3, 3}), fixture.at({5, 5}), fixture.at({8, 8})});
        QCOMPARE(shapeOfTiles(map()), shapeOfTiles(boxed));
        QVERIFY(tilesOn(map()).contains({8, 8}) && !tilesOn(map()).contains({3, 3}));

        fixture.key(Qt::Key_X, Qt::ControlModifier);
        QVERIFY(tilesOn(map()).empty());
        fixture.key(Qt::Key_V, Qt::ControlModifier);
        fixture.drag({fixture.at({5, 4})});
        QCOMPARE(shapeOfTiles(map()), shapeOfTiles(boxed));

        fixture.key(Qt::Key_Escape);
        fixture.key(Qt::Key_F);
        fixture.drag({fixture.at({11, 11})});
        QCOMPARE(tilesOn(map()).size(), 144U);
        fixture.key(Qt::Key_E);
        fixture.drag({fixture.at({7, 2})});
        QVERIFY(!tilesOn(map()).contains({7, 2}));
        fixture.key(Qt::Key_A, Qt::ControlModifier);
        fixture.key(Qt::Key_Delete);
        QVERIFY(tilesOn(map()).empty());
        QVERIFY(fixture.notices.empty());
    }

    void choosingATileGoesToItsLayerAndTool()
    {
        WindowFixture fixture(newMap(GridPreset::Diamond));
        const auto nameAt = [&](Cell cell) {
            return tileName(fixture.document().map(), fixture.document().currentLayer()->cells.at(cell));
        };
        fixture.drag({fixture.at({5, 5})});
        QCOMPARE(nameAt({5, 5}), "Grass");

        fixture.key(Qt::Key_E);
        chooseNamed(fixture, "Oak");
        QCOMPARE(fixture.workspace().toolId(), "brush");
        QCOMPARE(fixture.document().currentLayer()->name, "Props");
        fixture.drag({fixture.at({5, 5})});
        QCOMPARE(nameAt({5, 5}), "Oak");

        fixture.key(Qt::Key_T);
        QCOMPARE(fixture.document().currentLayer()->name, "Ground");
        fixture.key(Qt::Key_Equal);
        fixture.key(Qt::Key_Equal);
        auto *terrains = fixture.window.findChild<TerrainPanel *>()->findChild<QTreeWidget *>();
        QTest::mouseClick(terrains->viewport(), Qt::LeftButton, {},
                          terrains->visualItemRect(terrains->topLevelItem(1)->child(0)).center());
        fixture.drag({fixture.at({5, 8}), fixture.at({9, 8})});
        QCOMPARE(fixture.document().currentLayer()->name, "Roads");
        QCOMPARE(tilesOn(fixture.document().map(), fixture.document().selection().layerId).size(), 5U);

        Map map = fixture.document().map();
        const int own = insertTileLayer(map, 0, "Mine");
        fixture.document().apply({}, map);
        fixture.document().setCurrentLayer(own);
        fixture.key(Qt::Key_B);
        chooseNamed(fixture, "Pine");
        QCOMPARE(fixture.document().selection().layerId, own);
    }

    void propsBecomeObjectsOnAFalloutStyleMap()
    {
        WindowFixture fixture(newMap(GridPreset::Fallout));
        chooseNamed(fixture, "Oak");
        QCOMPARE(fixture.workspace().toolId(), "placeObject");
        fixture.drag({fixture.at({100, 100})});
        QCOMPARE(fixture.document().currentLayer()->objects.size(), 1);
        for (const auto &[name, layer] : {std::pair("Roof", "roof"), {"Sand", "floor"}}) {
            chooseNamed(fixture, name);
            QCOMPARE(fixture.workspace().toolId(), "brush");
            QCOMPARE(fixture.document().currentLayer()->name, layer);
        }
    }

    void thePaletteMakesStampsByPointerAndKeys()
    {
        WindowFixture fixture(makeTestMap({}));
        QList<int> focused;
        connect(&fixture.workspace(), &Workspace::tilesFocused, this,
                [&](Gid, const QList<int> &ids) { focused = ids; });
        TileSheet &sheet = paletteOf(fixture);
        QTest::mousePress(sheet.viewport(), Qt::LeftButton, {}, sheet.slotRect(1).center());
        QTest::mouseMove(sheet.viewport(), sheet.slotRect(6).center());
        QTest::mouseRelease(sheet.viewport(), Qt::LeftButton, {}, sheet.slotRect(6).center());
        QCOMPARE(focused, (QList{1, 2, 5, 6}));
        fixture.key(Qt::Key_1, Qt::ControlModifier);

        QTest::keyClick(&sheet, Qt::Key_Down);
        QTest::keyClick(&sheet, Qt::Key_Left, Qt::ShiftModifier);
        QCOMPARE(focused, (QList{9, 10}));

        Map other = makeTestMap({});
        other.tilesets.front().tileset.edit().name = "another";
        fixture.workspace().addEditor(std::make_unique<Document>(other));
        fixture.settle();
        fixture.key(Qt::Key_1);
        fixture.drag({fixture.at({4, 4})});
        QCOMPARE(tilesOn(fixture.document().map()),
                 (TilesByCell{{{4, 4}, 18}, {{5, 4}, 19}, {{4, 5}, 22}, {{5, 5}, 23}}));
        QCOMPARE(sheet.page().firstGid, 17U);
        fixture.key(Qt::Key_X);
        fixture.drag({fixture.at({9, 9})});
        QCOMPARE(tilesOn(fixture.document().map())[(Cell{8, 9})], 19 | kFlipHorizontal);
    }

    void thePaletteReadsOnlyTheGameArtInView()
    {
        struct CountingArt : Game {
            Picture tile(Gid gid) const override
            {
                const std::scoped_lock lock(mutex);
                asked.insert(gid);
                return {};
            }
            std::optional<ObjectArt> object(const Object & /*object*/, int /*turn*/) const override { return {}; }
            bool offersTile(Gid gid) const override { return gid != 2; }
            mutable std::mutex mutex;
            mutable std::set<Gid> asked;
        };
        const auto art = std::make_shared<CountingArt>();
        Map map = fallout::emptyLayout();
        map.addTileset(Cow(fallout::gameTileset()));
        map.game = art;
        WindowFixture fixture(map);
        paletteOf(fixture).viewport()->repaint();
        QCOMPARE(paletteOf(fixture).page().count, 4095);
        const std::scoped_lock lock(art->mutex);
        QVERIFY(art->asked.contains(3) && !art->asked.contains(2) && art->asked.size() < 100);
    }

    void theClipboardCarriesObjectsToo()
    {
        Map map = makeTestMap({});
        addObject(map, 3, {.position = {64, 64}, .size = {32, 32}, .gid = 5});
        WindowFixture fixture(map);
        fixture.document().setCurrentLayer(3);
        fixture.trigger("edit.selectAll");
        fixture.trigger("edit.cut");
        QVERIFY(fixture.document().map().findLayer(3)->objects.empty());

        Map other = makeTestMap({});
        other.tilesets.front().tileset.edit().name = "another";
        fixture.workspace().addEditor(std::make_unique<Document>(other));
        fixture.trigger("edit.pasteInPlace");
        const ObjectList objects = fixture.document().map().findLayer(3)->objects;
        QCOMPARE(objects.size(), 1);
        QCOMPARE(objects[0].position, (Vec{64, 64}));
        QCOMPARE(objects[0].gid, 21U);
    }

    void convertingMovesNothingOnTheScreen()
    {
        Map map = makeTestMap({Orientation::Staggered, 64, 32});
        map.findLayer(1)->cells.set({3, 7}, 5);
        WindowFixture fixture(map);
        const ScreenPoint before = fixture.at({3, 7});
        for (const char *id : {"map.toDiamond", "map.infinite", "map.toStaggered", "map.infinite"}) {
            const Document::Revision revision = fixture.document().revision();
            fixture.trigger(id);
            QVERIFY(fixture.document().revision() != revision);
            QVERIFY2(length(fixture.at(tilesOn(fixture.document().map()).begin()->first) - before) < 1, id);
        }
    }

    void theResizeDialogResizes()
    {
        Map map = makeTestMap({});
        map.findLayer(1)->cells.set({0, 0}, 5);
        WindowFixture fixture(map);
        inNextDialog<ResizeDialog>([](ResizeDialog &dialog) {
            const QList<QSpinBox *> fields = dialog.findChildren<QSpinBox *>();
            for (const auto &[index, value] : {std::pair(0, 20), {1, 9}, {2, 3}, {3, 1}})
                fields[index]->setValue(value);
        });
        fixture.trigger("map.resize");
        QCOMPARE(fixture.document().map().extent(), (CellRect{0, 0, 20, 9}));
        QCOMPARE(tilesOn(fixture.document().map()), (TilesByCell{{{3, 1}, 5}}));
        QCOMPARE(fixture.document().undoStack().count(), 1);
    }

    void aTemplateAndAClickMarkASheet()
    {
        WindowFixture fixture(makeTestMap({Orientation::Isometric, 64, 32}));
        inNextDialog<MarksDialog>([](MarksDialog &dialog) {
            dialog.findChild<QMenu *>()->actions().first()->trigger();
            // The first tile has only its left corner. Its right one is added.
            auto *sheet = dialog.findChild<MarksSheet *>();
            const QRect slot = sheet->slotRect(0);
            QTest::mouseClick(sheet->viewport(), Qt::LeftButton, {}, slot.center() + QPoint(slot.width() / 3, 0));
        });
        fixture.trigger("terrain.edit");
        const QList<TerrainSet> sets = fixture.document().map().tilesets.front().tileset->terrainSets;
        QCOMPARE(sets.size(), 1);
        QCOMPARE(sets.first().marks.size(), 15);
        QCOMPARE(sets.first().marks[0], (TerrainMarks{0, 1, 0, 0, 0, 1, 0, 0}));
        QCOMPARE(fixture.document().undoStack().count(), 1);
        fixture.drag({fixture.at({5, 5})}, Qt::ControlModifier);
        QCOMPARE(tilesOn(fixture.document().map()).size(), 9U);
    }
};

LOZENGE_TEST(TilesWindowTest)

} // namespace lozenge::test

#include "tiles_window_test.moc"
