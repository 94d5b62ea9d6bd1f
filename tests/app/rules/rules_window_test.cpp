#include "core/edit/new_map.h"
#include "core/edit/tiles/cell_access.h"
#include "core/project/project.h"
#include "core/rules/example_rules.h"
#include "tests/app/window_fixture.h"
#include "tests/core/rules/rule_makers.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"
#include "tests/support/tile_helpers.h"
#include "widgets/rules/pattern_view.h"
#include "widgets/rules/rule_book.h"
#include "widgets/tiles/marks_dialog.h"
#include "widgets/tiles/marks_sheet.h"
#include "widgets/world/worlds.h"

#include <QAbstractButton>
#include <QAction>
#include <QLabel>
#include <QProcess>
#include <QTabWidget>
#include <QTreeWidget>

namespace lozenge::test {

class RulesWindowTest : public QObject {
    Q_OBJECT

    template <class Widget>
    static Widget *widgetNamed(const QWidget &window, const QString &name)
    {
        for (Widget *widget : window.findChildren<Widget *>()) {
            if (widget->accessibleName() == name || widget->property("text") == name)
                return widget;
        }
        return nullptr;
    }

    static RuleBook &bookOf(WindowFixture &fixture)
    {
        RuleBook &book = *RuleBook::current(fixture.workspace());
        std::ignore = QTest::qWaitFor([&] { return !book.isBusy(); });
        fixture.settle();
        return book;
    }

    static void clickCell(WindowFixture &fixture, const QString &view, Axial cell, Gid tile)
    {
        fixture.document().setBrush({.stamp = Stamp::of(tile)});
        auto *cells = widgetNamed<PatternView>(fixture.window, view);
        QVERIFY(cells && cells->isVisible());
        QTest::mouseClick(cells, Qt::LeftButton, {}, cells->centreOf(cell));
        fixture.settle();
    }

    static TilesByCell tilesNamedIn(const Map &map, const QString &layer)
    {
        const Layer *found = rules::layerNamed(map, layer, LayerKind::Tiles);
        return found ? tilesOn(map, found->id) : TilesByCell();
    }

    /// Tile 1 on "ground" puts `output` on "top", in the cell to its right.
    static void writeRules(const MapFolder &folder, Gid output)
    {
        RuleSheet sheet(folder.load());
        LOZENGE_VERIFY_OK(
            saveMap(sheet.put("input_ground", {0, 0}, 1).put("output_top", {1, 0}, output).map, folder.path("r.tmx")));
        replaceOnDisk(folder.path("rules.txt"), "r.tmx\n");
    }

private slots:
    void aClickedRuleChangesTheMapAndIsSaved()
    {
        const MapFolder folder;
        folder.writeMap(1);
        WindowFixture fixture;
        fixture.open(folder.path());
        bookOf(fixture);
        fixture.trigger("rules.new");
        fixture.settle();
        clickCell(fixture, "Pattern", {}, 1);
        clickCell(fixture, "Output", {1, 1}, 7);
        QVERIFY(tilesNamedIn(fixture.document().map(), "From Rules") == (TilesByCell{{{1, 1}, 7}}));
        widgetNamed<QAbstractButton>(fixture.window, "Not")->click();
        clickCell(fixture, "Pattern", {0, 0}, 1);
        // From every other cell, but for the last row and column, whose output is off the map.
        QCOMPARE(tilesNamedIn(fixture.document().map(), "From Rules").size(), 7U * 7 - 1);
        fixture.trigger("edit.undo");

        // Its output follows a stroke in the stroke's own step, and goes when the input does.
        fixture.document().setCurrentLayer(1);
        fixture.document().setBrush({.stamp = Stamp::of(1)});
        const int steps = fixture.document().undoStack().index();
        fixture.drag({fixture.at({4, 4})});
        QCOMPARE(fixture.document().undoStack().index(), steps + 1);
        fixture.workspace().setTool("eraser");
        fixture.drag({fixture.at({0, 0})});
        QVERIFY(tilesNamedIn(fixture.document().map(), "From Rules") == (TilesByCell{{{5, 5}, 7}}));

        bookOf(fixture);
        QCOMPARE(bytesOnDisk(folder.path("rules.txt")), "./rules.tmx\n");
        QCOMPARE(QProcess::execute(programPath("lozenge"),
                                   {"automap", folder.path(), folder.path("out.tmx"), "--seed", "3"}),
                 0);
        QVERIFY(tilesNamedIn(folder.load("out.tmx"), "From Rules") == (TilesByCell{{{1, 1}, 7}}));

        widgetNamed<QAbstractButton>(fixture.window, "Duplicate Rule")->click();
        QCOMPARE(bookOf(fixture).maps().front()->rules.size(), 2U);
        widgetNamed<QAbstractButton>(fixture.window, "Remove Rule")->click();
        fixture.settle();
        widgetNamed<QTreeWidget>(fixture.window, "Rules")->topLevelItem(0)->child(0)->setCheckState(0, Qt::Unchecked);
        QVERIFY(tilesNamedIn(fixture.document().map(), "From Rules").empty());
    }

    void tiledsRulesApplyAndFollowTheirFiles()
    {
        const MapFolder folder;
        folder.writeMap(1);
        writeRules(folder, 5);
        WindowFixture fixture;
        fixture.open(folder.path());
        RuleBook &book = bookOf(fixture);
        fixture.document().setBrush({.stamp = Stamp::of(1)});
        fixture.drag({fixture.at({3, 3})});
        QVERIFY(tilesNamedIn(fixture.document().map(), "top").empty());
        fixture.document().selectCells("Select", cellsOf({2, 2, 5, 5}));
        fixture.trigger("rules.apply");
        QVERIFY(tilesNamedIn(fixture.document().map(), "top") == (TilesByCell{{{4, 3}, 5}}));
        fixture.trigger("edit.selectNone");

        fixture.trigger("rules.whileDrawing");
        fixture.press(fixture.at({5, 6}));
        fixture.settle();
        const QPoint beside(qRound(fixture.at({6, 6}).x), qRound(fixture.at({6, 6}).y));
        const QRgb previewed = fixture.canvas().grab().toImage().pixel(beside);
        fixture.release(fixture.at({5, 6}));
        fixture.settle();
        QCOMPARE(tilesNamedIn(fixture.document().map(), "top").size(), 2U);
        QCOMPARE(fixture.canvas().grab().toImage().pixel(beside), previewed);

        writeRules(folder, 6);
        QTRY_COMPARE(book.maps().front()->rules.front().always.tiles.front().gid, 6U);
        replaceOnDisk(folder.path("rules.txt"), "r.tmx\ngone.tmx\n");
        QTRY_VERIFY(fixture.banners().contains("rules.txt:2"));
        const Map before = fixture.document().map();
        fixture.trigger("rules.apply");
        QVERIFY(fixture.notices.back().text.contains("gone.tmx") && fixture.document().map() == before);
    }

    void handingOverAPaintedLayerAsks()
    {
        const MapFolder folder;
        folder.writeMap(1);
        writeRules(folder, 5);
        WindowFixture fixture;
        fixture.open(folder.path());
        bookOf(fixture);
        fixture.trigger("rules.apply");
        const int top = rules::layerNamed(fixture.document().map(), "top", LayerKind::Tiles)->id;
        fixture.document().setCurrentLayer(top);
        fixture.trigger("rules.madeLayer");
        QVERIFY(fixture.asked.isEmpty() && rules::isMadeByRules(*fixture.document().currentLayer()));
        fixture.trigger("rules.madeLayer");
        fixture.document().edit("Paint", [&](Map &map) { map.findLayer(top)->cells.set({4, 4}, 9); });
        for (const char *answer : {"Cancel", "Hand It Over"}) {
            QCOMPARE(tilesOn(fixture.document().map(), top).size(), 2U);
            fixture.answerNext(answer);
            fixture.trigger("rules.madeLayer");
        }
        QCOMPARE(fixture.asked.size(), 2);
        QCOMPARE(tilesOn(fixture.document().map(), top).size(), 1U);
        QVERIFY(fixture.workspace().isChecked("rules.madeLayer"));
    }

    void aRuleFromTheSelectionIsPreviewedAndExplained()
    {
        Map map = makeTestMap({Orientation::Hexagonal, 28, 32, 16});
        for (const Cell cell : {Cell{2, 2}, Cell{7, 5}})
            map.findLayer(1)->cells.set(cell, 1);
        // The lower right neighbour, on an even row.
        map.findLayer(2)->cells.set({2, 3}, 4);
        WindowFixture fixture(map);
        fixture.document().setCurrentLayer(1);
        fixture.document().selectCells("Select", cellsOf({2, 2, 3, 4}));
        fixture.trigger("rules.fromSelection");
        QTRY_VERIFY(bookOf(fixture).isPreviewing());
        QCOMPARE(tilesOn(fixture.document().map(), 2).size(), 1U);
        fixture.trigger("edit.selectNone");
        fixture.trigger("rules.apply");
        QVERIFY(tilesOn(fixture.document().map(), 2) == (TilesByCell{{{2, 3}, 4}, {{8, 6}, 4}}));

        fixture.workspace().setTool("inspector");
        auto *pages = widgetNamed<QTabWidget>(fixture.window, "Picking inspector");
        pages->setCurrentIndex(pages->count() - 1);
        fixture.settle();
        fixture.move(fixture.at({8, 6}));
        QTRY_COMPARE(widgetNamed<QLabel>(fixture.window, "Rules that write the cell")->text(), "top: Rule 1");
        fixture.move(fixture.at({4, 6}));
        QTRY_VERIFY(
            widgetNamed<QLabel>(fixture.window, "How the rule fares")->text().contains("ground at 3, 5 is empty"));
    }

    void theExampleIsSavedWithItsMap()
    {
        const QTemporaryDir folder;
        WindowFixture fixture(newMap(GridPreset::HexFlat, {12, 12}, {16, 16}));
        fixture.trigger("rules.example");
        fixture.document().edit("Plant", [](Map &map) {
            const Gid forest = rules::addPlan(map, rules::PlanTile::Forest);
            setCells(map.findLayer(rules::layerNamed(map, "Plan", LayerKind::Tiles)->id)->cells, cellsOf({2, 2, 9, 9}),
                     forest);
        });
        const TilesByCell grown = tilesNamedIn(fixture.document().map(), "Grown");
        QVERIFY(grown.size() > 49);
        fixture.trigger("rules.reshuffle");
        const TilesByCell reshuffled = tilesNamedIn(fixture.document().map(), "Grown");
        QVERIFY(reshuffled != grown);

        fixture.answerNext(folder.filePath("map.tmx"));
        fixture.trigger("file.save");
        QTRY_VERIFY(QFile::exists(folder.filePath("rules.txt")));
        bookOf(fixture);
        const Map saved = loadMap(folder.filePath("map.tmx")).value();
        const rules::Program program(rules::loadRules(folder.filePath("rules.txt"), "map.tmx").value(), saved);
        QVERIFY(tilesNamedIn(saved, "Grown") == reshuffled);
        QVERIFY(rules::applyRules(program, saved) == saved);
    }

    void rulesCrossAWorldsBorders()
    {
        const MapFolder folder;
        writeRules(folder, 5);
        Map map = folder.load();
        map.layers.front().cells = {};
        map.layers.push_back(map.makeLayer(LayerKind::Tiles, "top"));
        markAsMade(map, map.layers.back().id);
        for (const char *name : {"west.tmx", "east.tmx"})
            LOZENGE_VERIFY_OK(saveMap(map, folder.path(name)));
        replaceOnDisk(folder.path("a.world"),
                      R"({"maps": [{"fileName": "west.tmx", "x": 0, "y": 0}, {"fileName": "east.tmx", "y": 0, "x": )"
                          + QByteArray::number(map.width * map.spec.cellWidth) + "}]}");
        WindowFixture fixture;
        fixture.open(folder.path("west.tmx"));
        const Worlds &worlds = *Worlds::of(fixture.workspace());
        QTRY_VERIFY(worlds.current() && !worlds.isBusy());
        bookOf(fixture);
        fixture.document().setCurrentLayer(1);
        fixture.document().setBrush({.stamp = Stamp::of(1)});
        fixture.drag({fixture.at({7, 3})});
        const Document *east = fixture.document().project().documentOf(folder.path("east.tmx"));
        QVERIFY(east && tilesNamedIn(east->map(), "top") == (TilesByCell{{{0, 3}, 5}}));
        fixture.trigger("edit.undo");
        QVERIFY(tilesNamedIn(east->map(), "top").empty());

        fixture.document().runAtOnce("Unfollowed", [](Map own, const Selection &, Progress &) {
            own.findLayer(1)->cells.set({7, 5}, 1);
            Edited edited(own);
            edited.isFollowed = true;
            return edited;
        });
        fixture.trigger("rules.apply");
        QVERIFY(tilesNamedIn(east->map(), "top") == (TilesByCell{{{0, 5}, 5}}));
    }

    void threeClicksMarkASheet()
    {
        Map map = newMap(GridPreset::Diamond, {4, 4}, {32, 16});
        const TerrainSet truth = std::exchange(map.tilesets.front().tileset.edit().terrainSets, {}).first();
        WindowFixture fixture;
        MarksDialog dialog(map, {1, 0, 1}, &fixture.window);
        dialog.show();
        widgetNamed<QAbstractButton>(dialog, "Propose &from the Art")->click();
        auto *sheet = dialog.findChild<MarksSheet *>();
        for (const int tile : wholeTiles(truth))
            QTest::mouseClick(sheet->viewport(), Qt::LeftButton, {}, sheet->slotRect(tile).center());
        const auto agrees = [&](const auto &entry) {
            return dialog.map().tilesets.front().tileset->terrainSets.first().marks.value(entry.first) == entry.second;
        };
        QTRY_VERIFY(std::all_of(truth.marks.keyValueBegin(), truth.marks.keyValueEnd(), agrees));
    }
};

LOZENGE_TEST(RulesWindowTest)

} // namespace lozenge::test

#include "rules_window_test.moc"
