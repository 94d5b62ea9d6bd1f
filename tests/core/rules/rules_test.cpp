#include "core/edit/new_map.h"
#include "core/edit/tiles/cell_access.h"
#include "core/map/cell_difference.h"
#include "core/rules/example_rules.h"
#include "core/rules/explain.h"
#include "core/rules/rule_edits.h"
#include "core/rules/runner.h"
#include "core/starter/starter_art.h"
#include "tests/core/rules/rule_makers.h"
#include "tests/support/suite.h"
#include "tests/support/tile_helpers.h"

#include <bit>
#include <random>
#include <ranges>

namespace lozenge::test {

class RulesTest : public QObject {
    Q_OBJECT

    static int upTo(std::mt19937 &random, int count)
    {
        return static_cast<int>(random() % static_cast<unsigned>(count));
    }

    static Map filledMap(int side)
    {
        Map map = makeTestMap({}, side, side);
        for (const Cell cell : cellsIn(map.extent()))
            map.findLayer(1)->cells.set(cell, 1);
        return map;
    }

    static double shareOf(const Map &map, Gid gid)
    {
        return static_cast<double>(std::ranges::count(tilesOn(map, 2) | std::views::values, gid))
            / (map.width * map.height);
    }

    /// Three rules that read "ground" and the outputs "top" and "more", with any mix of options.
    static RuleSheet randomRules(const Map &map, std::mt19937 &random)
    {
        const auto oneIn = [&](int count) { return upTo(random, count) == 0; };
        RuleSheet sheet(map);
        for (const char *option :
             {"MatchInOrder", "NoOverlappingOutput", "MatchOutsideMap", "DeleteTiles", "lozenge.turn"})
            sheet.with(Property::ofBool(option, oneIn(3)));
        for (const char *option : {"WrapBorder", "OverflowBorder", "lozenge.mirror"})
            sheet.with(Property::ofBool(option, oneIn(6)));
        sheet.with(Property::ofFloat("Probability", oneIn(3) ? 0.6 : 1));
        sheet.with(Property::ofInt("ModX", oneIn(5) ? 3 : 1)).with(Property::ofInt("AutomappingRadius", oneIn(4)));
        for (int rule = 0; rule < 3; ++rule) {
            const auto spot = [&] { return Cell{1 + 5 * rule + upTo(random, 3), 1 + upTo(random, 3)}; };
            const auto tile = [&] { return oneIn(6) ? matchTile(MatchType::Empty) : 1U + upTo(random, 2); };
            for (const char *name : {"input_ground", "inputnot_ground", "input_top", "inputnot_top", "inputnot_more"}) {
                if (oneIn(3))
                    sheet.put(name, spot(), tile());
            }
            sheet.put("input_ground", {2 + 5 * rule, 2}, 1 + upTo(random, 2));
            // In one piece, it wants a tile. One that matches the void has no end on an infinite map.
            for (const Cell cell : cellsIn(map.infinite ? CellRect{1 + 5 * rule, 1, 4 + 5 * rule, 4} : CellRect()))
                sheet.put("input_more", cell, matchTile(MatchType::Ignore));
            sheet.put("output_top", spot(), tile()).put(oneIn(2) ? "output_top" : "output1_more", spot(), tile());
            if (oneIn(2))
                sheet.put("output2_more", spot(), tile());
            if (oneIn(3)) {
                sheet.layer("output_things", LayerKind::Objects)
                    .objects.append(
                        Object{.id = rule + 1,
                               .position = rules::storedCentre(sheet.map.grid(), sheet.map.objectProjection(), spot()),
                               .shape = ObjectShape::Point});
            }
        }
        return sheet;
    }

    static std::set<PixelKey> objectPlaces(const Map &map)
    {
        std::set<PixelKey> places;
        for (const Object &object : map.findLayer(3)->objects)
            places.insert(pixelKey(object.position));
        return places;
    }

private slots:
    void chanceHasTheRightFrequenciesAndStaysPut()
    {
        Map map = filledMap(100);
        RuleSheet sheet(map);
        sheet.put("input_ground", {}, 1).put("outputA_top", {}, 2).put("outputB_top", {}, 3);
        sheet.with(Property::ofFloat("Probability", 0.4)).layer("outputA_top").properties = {
            Property::ofInt("Probability", 3)};
        const Map once = sheet.appliedTo(map);
        // Four standard deviations.
        QVERIFY(std::abs(shareOf(once, 2) - 0.3) < 0.019);
        QVERIFY(std::abs(shareOf(once, 3) - 0.1) < 0.012);
        QVERIFY(sheet.appliedTo(once) == once);

        RuleSheet more = sheet;
        more.put("input_ground", {0, -3}, 9).put("outputA_top", {0, -3}, 4);
        map.findLayer(1)->cells.set({0, 0}, 0);
        QVERIFY(differingCells(more.appliedTo(map).findLayer(2)->cells, once.findLayer(2)->cells).count() <= 1);

        // Independent draws agree on 0.6² + 0.3² + 0.1² of the cells.
        lozenge::setProperty(map.properties, Property::ofInt(rules::kSeedProperty, 1));
        const auto moved = differingCells(sheet.appliedTo(map).findLayer(2)->cells, once.findLayer(2)->cells).count();
        QVERIFY(std::abs(moved - 5400) < 200);
    }

    void twinRulesDrawApart()
    {
        const Map map = filledMap(100);
        RuleSheet sheet(map);
        for (const int column : {0, 2})
            sheet.put("input_ground", {column, 0}, 1).put("output_top", {column, 0}, 2);
        QVERIFY(std::abs(shareOf(sheet.with(Property::ofFloat("Probability", 0.5)).appliedTo(map), 2) - 0.75) < 0.018);
    }

    void aLocalRunEqualsAWholeRun_data() { addSpecRows(); }
    void aLocalRunEqualsAWholeRun()
    {
        QFETCH(GridSpec, spec);
        std::mt19937 random(
            static_cast<unsigned>(spec.cellWidth * 131 + spec.cellHeight + qstrlen(QTest::currentDataTag())));
        for (int round = 0; round < 5; ++round) {
            Map map = makeTestMap(spec, 41, 37);
            map.infinite = round == 4;
            map.layers.push_back(map.makeLayer(LayerKind::Tiles, "more"));
            for (const int id : {2, 3, 4})
                markAsMade(map, id);
            scatterTiles(map, 1, {0, 0, 41, 37}, {0, 1, 1, 2}, static_cast<unsigned>(random()));
            rules::Runner runner({{}, {randomRules(map, random).read(), randomRules(map, random).read()}});
            map = rules::applyRules(*runner.programFor(map), map);
            // A stroke, which grows step by step.
            Map stroke = map;
            for (int step = 0; step < 4; ++step) {
                const Cell cell{step == 0 ? 40 * upTo(random, 2) : upTo(random, 41), upTo(random, 37)};
                stroke.findLayer(1)->cells.set(cell, (stroke.findLayer(1)->cells.at(cell) + 1) % 3);
                const Map local = runner.follow(map, stroke, rules::Following::MadeLayers);
                const Map whole = rules::applyRules(*runner.programFor(map), stroke);
                for (const int id : {1, 2, 4})
                    QVERIFY2(local.findLayer(id)->cells == whole.findLayer(id)->cells,
                             qPrintable(QString::number(round)));
                QVERIFY(objectPlaces(local) == objectPlaces(whole));
                QCOMPARE(local.findLayer(3)->objects.size(), whole.findLayer(3)->objects.size());
            }
        }
    }

    void parityChangesNothing_data() { addSpecRows(); }
    void parityChangesNothing()
    {
        QFETCH(GridSpec, spec);
        const Map blank = makeTestMap(spec, 24, 24);
        const Grid grid = blank.grid();
        for (unsigned seed = 0; seed < 6; ++seed) {
            std::set<std::map<PixelKey, Gid>> outcomes;
            for (const Cell inRules : {Cell{4, 4}, Cell{5, 5}}) {
                for (const Cell onMap : {Cell{12, 12}, Cell{13, 12}, Cell{12, 13}}) {
                    std::mt19937 random(seed);
                    const auto beside = [&](Cell cell) {
                        return grid.toCell(grid.toAxial(cell) + grid.directions()[random() % grid.directions().size()]);
                    };
                    RuleSheet sheet(blank);
                    sheet.put("inputnot_ground", beside(inRules), 2).put("input_ground", inRules, 1);
                    sheet.put("output_top", beside(inRules), 3).put("output_top", inRules, 4);
                    sheet.with(Property::ofBool("NoOverlappingOutput", seed % 2 == 0));
                    Map map = blank;
                    for (int i = 0; i < 36; ++i) {
                        const Axial at = grid.toAxial(onMap) + Axial{i % 6 - 3, i / 6 - 3};
                        map.findLayer(1)->cells.set(grid.toCell(at), i == 0 ? 1 : static_cast<Gid>(random() % 3));
                    }
                    std::map<PixelKey, Gid> outcome;
                    for (const auto &[cell, gid] : tilesOn(sheet.appliedTo(map), 2))
                        outcome[pixelKey(grid.centre(cell) - grid.centre(onMap))] = gid;
                    QVERIFY(!outcome.empty());
                    outcomes.insert(outcome);
                }
            }
            QCOMPARE(outcomes.size(), 1U);
        }
    }

    void aTurnedRuleReachesEveryNeighbour_data() { addSpecRows(); }
    void aTurnedRuleReachesEveryNeighbour()
    {
        QFETCH(GridSpec, spec);
        Map map = makeTestMap(spec);
        const Grid grid = map.grid();
        map.findLayer(1)->cells.set({5, 6}, 1);
        RuleSheet sheet(map);
        sheet.put("input_ground", {3, 3}, 1).put("output_top", cellsSharingAnEdge(grid, {3, 3}).front(), 2);
        QCOMPARE(occupiedCells(sheet.appliedTo(map), 2).size(), 1U);
        sheet.with(Property::ofBool(rules::kTurnProperty, true));
        const std::vector<Cell> around = cellsSharingAnEdge(grid, {5, 6});
        QVERIFY(occupiedCells(sheet.appliedTo(map), 2) == std::set(around.begin(), around.end()));
    }

    void aMirroredRuleFlipsItsTile()
    {
        Map map = makeTestMap({});
        map.findLayer(1)->cells.set({5, 5}, 1);
        RuleSheet sheet(map);
        sheet.put("input_ground", {0, 0}, 1)
            .put("output_top", {1, 1}, 2)
            .with(Property::ofBool(rules::kMirrorProperty, true));
        QVERIFY(tilesOn(sheet.appliedTo(map), 2) == (TilesByCell{{{4, 6}, 2 | kFlipHorizontal}, {{6, 6}, 2}}));
    }

    void exampleWallsJoinTheirNeighbours()
    {
        for (const GridPreset preset : {GridPreset::Staggered, GridPreset::HexFlat}) {
            Map map = newMap(preset, {14, 14}, {16, 16});
            const Gid wall = rules::addPlan(map);
            const int plan = rules::layerNamed(map, rules::kPlanLayer, LayerKind::Tiles)->id;
            scatterTiles(map, plan, map.extent(), {0, wall}, 1);
            rules::RuleMap draft = rules::newRuleMap(map, {});
            rules::addExampleRules(draft, map);
            map =
                rules::applyRules({{{}, {std::make_shared<rules::RuleMap>(rules::settled(draft).value())}}, map}, map);
            const Grid grid = map.grid();
            const Gid pillar = starter::tilesNamed(map, "Pillar").first();
            for (const Cell cell : occupiedCells(map, plan)) {
                unsigned edges = 0;
                for (unsigned side = 0; const Axial way : grid.directions())
                    edges |= (map.findLayer(plan)->cells.at(grid.toCell(grid.toAxial(cell) + way)) == wall ? 1U : 0U)
                        << side++;
                if (!std::has_single_bit(edges))
                    QCOMPARE(rules::layerNamed(map, rules::kGrownLayer, LayerKind::Tiles)->cells.at(cell),
                             pillar + edges);
            }
        }
    }

    void otherLayersFollowOnlyWhenAsked()
    {
        const Map before = makeTestMap({});
        Map after = before;
        after.findLayer(1)->cells.set({2, 2}, 1);
        const rules::Program program =
            RuleSheet(before).put("input_ground", {}, 1).put("output_top", {}, 2).programFor(before);
        QVERIFY(rules::applyRulesAfterEdit(program, before, after, rules::Following::MadeLayers) == after);
        const Map drawn = rules::applyRulesAfterEdit(program, before, after, rules::Following::AllLayers);
        QVERIFY(tilesOn(drawn, 2) == (TilesByCell{{{2, 2}, 2}}));
    }

    void clickedRulesSurviveTheirFile_data() { addSpecRows(); }
    void clickedRulesSurviveTheirFile()
    {
        QFETCH(GridSpec, spec);
        Map map = makeTestMap(spec, 20, 20);
        scatterTiles(map, 1, map.extent(), {0, 1, 2, 3}, 5);
        rules::RuleMap draft = rules::newRuleMap(map, {});
        draft.map.tilesets = map.tilesets;
        constexpr Axial kApart{3, -2};
        for (int i = 0; i < 12; ++i) {
            rules::Rule &rule =
                draft.rules.emplace_back(rules::Rule{.name = QString::number(i), .options = {.disabled = i != 9}});
            rules::setCondition(rule, "ground", {}, rules::Want::These, {1});
            rules::setCondition(rule, "ground", {}, rules::Want::AlsoThese, {2});
            rules::setCondition(rule, "ground", kApart, rules::Want::NotThese, {3});
            rules::setCondition(rule, "ground", {-1, 0}, rules::Want::Something);
            if (i != 4)
                QVERIFY(rules::setOutput(rule, "top", {}, {{5, 1}, {6, 1}, {6, 1}}));
        }
        const auto read = std::make_shared<rules::RuleMap>(rules::settled(draft).value());
        QCOMPARE(read->rules.size(), 12U);
        for (int i = 0; i < 12; ++i) {
            QCOMPARE(read->rules[i].name, QString::number(i));
            QVERIFY(read->rules[i].options == draft.rules[i].options);
        }
        QVERIFY(rules::outputAt(rules::centred(read->rules[9]), "top", {})
                == (std::vector<rules::Alternative>{{5, 1}, {6, 2}}));
        const Grid grid = map.grid();
        std::set<Cell> wanted;
        for (const Cell cell : cellsIn(map.extent())) {
            const auto at = [&](Axial way) {
                return map.findLayer(1)->cells.at(grid.toCell(grid.toAxial(cell) + way));
            };
            if ((at({}) == 1 || at({}) == 2) && at(kApart) != 3 && at({-1, 0}) != 0)
                wanted.insert(cell);
        }
        QVERIFY(occupiedCells(rules::applyRules({{{}, {read}}, map}, map), 2) == wanted);
    }

    void theWriterAndTheFailingCellAreNamed()
    {
        using Verdict = rules::Diagnosis::Verdict;
        Map map = filledMap(8);
        map.findLayer(1)->cells.set({4, 3}, 2);
        RuleSheet sheet(map);
        sheet.put("input_ground", {0, 0}, 1).put("output_top", {0, 0}, 5);
        sheet.put("input_ground", {2, 0}, 1).put("input_ground", {3, 0}, 1).put("output_top", {2, 0}, 6);
        const rules::Program program = sheet.programFor(map);
        QVERIFY(rules::writersOf(program, map, {0, 0}).at(0).differs);
        map = rules::applyRules(program, map);
        QCOMPARE(rules::writersOf(program, map, {0, 0}).at(0).rule.rule, 1U);
        QVERIFY(!rules::writersOf(program, map, {0, 0}).at(0).differs);
        QCOMPARE(rules::writersOf(program, map, {3, 3}).at(0).rule.rule, 0U);
        QVERIFY(rules::writersOf(program, map, {4, 3}).empty());

        QCOMPARE(rules::diagnose(program, map, {0, 1}, {0, 0}).verdict, Verdict::Applies);
        QCOMPARE(rules::diagnose(program, map, {0, 1}, {7, 0}).verdict, Verdict::OffMap);
        const rules::Diagnosis failed = rules::diagnose(program, map, {0, 1}, {3, 3});
        QCOMPARE(failed.verdict, Verdict::PatternFails);
        const auto culprit = std::ranges::find(failed.findings, false, &rules::Finding::passes);
        QCOMPARE(culprit->cell, (Cell{4, 3}));
        QCOMPARE(culprit->found, 2U);
    }
};

LOZENGE_TEST(RulesTest)

} // namespace lozenge::test

#include "rules_test.moc"
