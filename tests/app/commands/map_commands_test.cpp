#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/tile_pick.h"
#include "core/map/conventions.h"
#include "tests/app/commands/finding.h"
#include "widgets/tiles/marks_dialog.h"
#include "widgets/tiles/resize_dialog.h"

#include <QSpinBox>

namespace lozenge::test {

class MapCommandsTest : public QObject {
    Q_OBJECT

    static QString layerNames(WindowFixture &fixture)
    {
        QStringList names;
        for (const Layer *layer : mapIn(fixture).allLayers())
            names.append(layer->name);
        return names.join(u' ');
    }

private slots:
    void layersAreAddedMovedAndMarked()
    {
        WindowFixture fixture(makeTestMap({}));
        const auto current = [&] { return *fixture.document().currentLayer(); };
        fixture.trigger("layer.above");
        QCOMPARE(current().name, "top");
        fixture.trigger("layer.below");
        fixture.trigger("layer.raise");
        QCOMPARE(layerNames(fixture), "top ground things");
        fixture.trigger("layer.roof");
        fixture.trigger("layer.hide");
        QVERIFY(current().className == kRoofClass && !current().visible);
        fixture.trigger("layer.hide");
        fixture.trigger("layer.lock");
        fixture.drag({fixture.at({1, 1})});
        QVERIFY(current().locked && tilesOn(mapIn(fixture)).empty());
        fixture.trigger("edit.applyFix");
        QVERIFY(!current().locked);
        fixture.drag({fixture.at({1, 1})});
        fixture.trigger("layer.duplicate");
        QVERIFY(current().id != 1 && tilesOn(mapIn(fixture), current().id).size() == 1);
        fixture.trigger("layer.addGroup");
        fixture.trigger("layer.depthSort");
        QVERIFY(boolProperty(current().properties, kDepthSortProperty));
        const int group = current().id;
        fixture.trigger("layer.addObjects");
        QVERIFY(current().kind == LayerKind::Objects && mapIn(fixture).parentOf(current().id)->id == group);
        fixture.document().setCurrentLayer(group);
        fixture.trigger("layer.ungroup");
        QVERIFY(current().kind == LayerKind::Objects && !mapIn(fixture).findLayer(group));
    }

    void layersMergeDownUnlessThatChangesThePicture()
    {
        Map map = makeTestMap({});
        map.layers[0].cells.write({0, 0, 3, 1}, std::vector<Gid>{1, 2, 0});
        map.layers[1].cells.write({0, 0, 3, 1}, std::vector<Gid>{0, 5, 6});
        map.layers[1].opacity = 0.5;
        map.layers.push_back(map.makeLayer(LayerKind::Objects, "more"));
        map.layers.back().offset = {7, -3};
        addObject(map, 4, {.position = {10, 10}});
        WindowFixture fixture(map);
        QVERIFY(!fixture.workspace().action("layer.mergeDown")->isEnabled());
        fixture.document().setCurrentLayer(2);
        fixture.trigger("layer.mergeDown");
        QVERIFY(mapIn(fixture) == map && fixture.notices.back().text.contains("opacity"));
        fixture.document().edit({}, [](Map &edited) { edited.layers[1].opacity = 1; });
        fixture.trigger("layer.mergeDown");
        QCOMPARE(tilesOn(mapIn(fixture)), (TilesByCell{{{0, 0}, 1}, {{1, 0}, 5}, {{2, 0}, 6}}));
        fixture.document().setCurrentLayer(4);
        fixture.trigger("layer.mergeDown");
        QCOMPARE(layerNames(fixture), "ground things");
        QCOMPARE(objectIn(fixture, 1).position, (Vec{17, 7}));
        fixture.trigger("layer.hideOthers");
        QVERIFY(!mapIn(fixture).layers[0].visible && mapIn(fixture).layers[1].visible);
        fixture.trigger("layer.hideOthers");
        QVERIFY(mapIn(fixture).layers[0].visible);
    }

    void theDataIsTurnedMirroredShiftedAndCropped()
    {
        Map map = makeTestMap({}, 6, 4);
        map.layers[0].cells.set({1, 0}, 5);
        WindowFixture fixture(map);
        for (const auto &[id, cell] : {std::pair("map.turnRight", Cell{3, 1}),
                                       {"map.turnLeft", {0, 4}},
                                       {"map.mirrorHorizontal", {4, 0}},
                                       {"map.mirrorVertical", {1, 3}},
                                       {"map.cropToTiles", {0, 0}}}) {
            fixture.trigger(id);
            QCOMPARE(occupiedCells(mapIn(fixture)), std::set{cell});
            fixture.trigger("edit.undo");
        }
        inNextDialog<ResizeDialog>([](ResizeDialog &dialog) {
            for (QSpinBox *field : dialog.findChildren<QSpinBox *>()) {
                if (field->isVisible())
                    field->setValue(2);
            }
        });
        fixture.trigger("map.shift");
        QCOMPARE(occupiedCells(mapIn(fixture)), (std::set{Cell{3, 2}}));
        fixture.trigger("tool.select");
        fixture.drag({fixture.at({0, 0}), fixture.at({1, 3})});
        fixture.trigger("edit.invertSelection");
        fixture.trigger("map.cropToSelection");
        QCOMPARE(mapIn(fixture).extent(), (CellRect{0, 0, 4, 4}));
        QCOMPARE(occupiedCells(mapIn(fixture)), (std::set{Cell{1, 2}}));
        fixture.trigger("edit.selectAll");
        fixture.trigger("edit.selectNone");
        QVERIFY(fixture.document().selection().cells.empty());
    }

    void theBrushIsTurnedStoredAndSized()
    {
        WindowFixture fixture(makeTestMap({}));
        const auto gid = [&] { return fixture.document().brush().stamp.pieces.value(0).gid; };
        for (Gid number = 1; number <= 9; ++number) {
            setStamp(fixture.document(), Stamp::of(number));
            fixture.trigger(QString("stamp.store%1").arg(number));
        }
        for (Gid number = 1; number <= 9; ++number) {
            fixture.trigger(QString("stamp.recall%1").arg(number));
            QCOMPARE(gid(), number);
        }
        fixture.trigger("edit.turnRight");
        QCOMPARE(gid(), 9 | kFlipDiagonal | kFlipHorizontal);
        fixture.trigger("edit.flipVertical");
        QCOMPARE(gid(), 9 | kFlipDiagonal | kFlipHorizontal | kFlipVertical);

        setStamp(fixture.document(), {{{{0, 0}, 1}, {{1, 0}, 2}}});
        fixture.trigger("edit.random");
        for (const char *id : {"brush.larger", "brush.larger", "brush.smaller"})
            fixture.trigger(id);
        fixture.drag({fixture.at({5, 5})});
        QCOMPARE(tilesOn(mapIn(fixture)).size(), 9U);
        fixture.trigger("settings.rightClickErases");
        fixture.drag({fixture.at({5, 5})}, {}, Qt::RightButton);
        QVERIFY(tilesOn(mapIn(fixture)).empty());
    }

    void terrainMarksStayWhenTheirDialogIsDismissed()
    {
        WindowFixture fixture(makeTestMap({}));
        inNextDialog<MarksDialog>([](MarksDialog &dialog) {
            dialog.findChild<QMenu *>()->actions().first()->trigger();
            QTest::keyClick(&dialog, Qt::Key_Escape);
            QVERIFY(!dialog.isVisible());
        });
        fixture.trigger("terrain.edit");
        QCOMPARE(mapIn(fixture).tilesets[0].tileset->terrainSets.value(0).marks.size(), 15);
        fixture.trigger("edit.undo");
        QVERIFY(mapIn(fixture).tilesets[0].tileset->terrainSets.isEmpty());
    }

    /// Each of these took without end, or all memory.
    void farApartChunksCostLittle()
    {
        constexpr int kFar = 50'000'000;
        Map map = makeTestMap({});
        map.infinite = true;
        for (const int place : {-kFar, kFar})
            map.layers[0].cells.set({place, place}, 1);
        WindowFixture fixture(map);
        for (const Qt::Key key : {Qt::Key_S, Qt::Key_I, Qt::Key_K, Qt::Key_O, Qt::Key_B}) {
            fixture.key(key);
            fixture.move({200, 200});
            fixture.settle();
        }
        const auto lookAt = [&](int place) {
            fixture.canvas().setCamera(
                {.centre = map.grid().centre(Cell{place, place}), .viewport = fixture.canvas().camera().viewport});
            return fixture.at({place + 1, place});
        };
        fixture.drag({lookAt(-kFar)});
        fixture.drag({lookAt(kFar)}, Qt::ShiftModifier);
        for (const Qt::Key key : {Qt::Key_B, Qt::Key_P, Qt::Key_R}) {
            QCOMPARE(std::exchange(fixture.notices.back().text, {}), "That is too far for one stroke.");
            fixture.key(key);
            fixture.press(lookAt(-kFar));
            fixture.release(lookAt(kFar));
        }
        QCOMPARE(fixture.document().undoStack().count(), 1);
    }
};

LOZENGE_TEST(MapCommandsTest)

} // namespace lozenge::test

#include "map_commands_test.moc"
