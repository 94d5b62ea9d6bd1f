// Rules on a whole map, through the command line and while drawing; and terrain marks from the art.
#include "core/edit/terrain/mark_proposal.h"
#include "core/rules/example_rules.h"
#include "core/rules/rule_edits.h"
#include "core/rules/runner.h"
#include "core/starter/starter_art.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"
#include "widgets/rules/rule_book.h"

#include <random>

namespace lozenge::bench {
namespace {

constexpr int kBenchRules = 400;

/// The example rules, and then patterns of five cells of ground and plan, up to kBenchRules.
rules::RuleMap manyRules(const Map &map, const std::array<Gid, 2> &plan)
{
    rules::RuleMap draft = rules::newRuleMap(map, {});
    draft.map.tilesets = map.tilesets;
    rules::addExampleRules(draft, map);
    const Grid grid = map.grid();
    const QList<Gid> grass = starter::tilesNamed(map, "Grass");
    const Gid rock = starter::tilesNamed(map, "Rock").constFirst();
    std::mt19937 random(1);
    while (draft.rules.size() < kBenchRules) {
        rules::Rule &rule = draft.rules.emplace_back();
        rules::setCondition(rule, starter::kGroundLayer, {}, rules::Want::These,
                            {grass.at(static_cast<qsizetype>(random() % 97) % grass.size())});
        for (const Axial way : grid.directions().first(4))
            rules::setCondition(rule, rules::kPlanLayer, way, rules::Want::These,
                                {random() % 3 == 0 ? 0 : plan.at(random() % 2)});
        rules::setOutput(rule, rules::kGrownLayer, {}, {{rock, 1}});
    }
    return rules::settled(draft).value();
}

void timeRules(Bench &bench, GridPreset preset, int side)
{
    Map map = landMap(preset, side);
    const std::array plan{rules::addPlan(map, rules::PlanTile::Wall), rules::addPlan(map, rules::PlanTile::Forest)};
    const int planId = rules::layerNamed(map, rules::kPlanLayer, LayerKind::Tiles)->id;
    scatterTiles(*map.findLayer(planId), map.extent(), plan.front(), 2, 0.3, 1);
    const QString input = mapLabel(preset, side) + QStringLiteral(", %1 rules").arg(kBenchRules);
    const auto ruleMap = std::make_shared<rules::RuleMap>(manyRules(map, plan));
    rules::Runner runner({{}, {ruleMap}});
    bench.once("Apply to the whole map", input, 0, [&] { map = rules::applyRules(*runner.programFor(map), map); });

    for (const bool isMade : {true, false}) {
        Map before = map;
        if (!isMade)
            before.findLayer(rules::layerNamed(map, rules::kGrownLayer, LayerKind::Tiles)->id)->properties.clear();
        Map stroke = before;
        bench.series(isMade ? "Rules in a stroke's step, layer made by rules"
                            : "Rules in a stroke's step, ordinary layer",
                     input, 4, 200, [&](int step) {
                         const Cell cell{20 + step, 20 + step / 2};
                         TileData &cells = stroke.findLayer(planId)->cells;
                         cells.set(cell, plan.at(cells.at(cell) == plan.front() ? 1 : 0));
                         runner.follow(before, stroke, rules::Following::AllLayers);
                     });
    }
    if (side > 1024)
        return;

    const QString path = bench.scratchFile("ruled.tmx");
    const QString rulesPath = bench.scratchFile("many-rules.tmx");
    if (!saveMap(map, path) || !saveMap(ruleMap->map, rulesPath))
        bench.fail("the inputs were not saved");
    bench.command("lozenge automap", input, 0, {"automap", path, path, "--rules", rulesPath});

    BenchWindow window(map);
    window.view(1);
    RuleBook &book = *RuleBook::current(window.workspace());
    const std::size_t index = book.mapForNewRules();
    bench.once("Change a rule in the panel", input, 0, [&] {
        book.change("Rules", index, *ruleMap);
        window.settle();
    });
    window.document().setCurrentLayer(planId);
    window.document().setBrush({.stamp = Stamp::of(plan.front())});
    window.press(BenchWindow::wander(0));
    bench.series("Stroke step with rules, painted", input, 4, 150, [&](int step) {
        window.move(BenchWindow::wander(step));
        window.settle();
    });
    window.release(BenchWindow::wander(150));
}

LOZENGE_BENCH(automap, "Rules, and marks from the art")
{
    timeRules(bench, GridPreset::Square, 256);
    timeRules(bench, GridPreset::HexPointy, 1024);
    timeRules(bench, GridPreset::Staggered, 4096);

    const Map map = newMap(GridPreset::HexPointy);
    const Tileset &ground = *map.tilesets.front().tileset;
    TerrainSet set = ground.terrainSets.constFirst();
    set.marks.removeIf([whole = wholeTiles(set)](auto entry) { return !whole.contains(entry.key()); });
    bench.once("Propose terrain marks", QStringLiteral("%1 hex tiles").arg(ground.tileCount()), 0,
               [&] { proposeMarks(map, ground, set); });
}

} // namespace
} // namespace lozenge::bench
