#include "core/edit/new_map.h"
#include "core/rules/automap.h"
#include "core/rules/example_rules.h"
#include "core/rules/rule_edits.h"
#include "core/samples/landscape.h"
#include "core/samples/showcases.h"

namespace lozenge {

Map makeStronghold()
{
    Landscape land(newMap(GridPreset::HexPointy, {23, 19}), 14);
    const auto height = [&](Vec p) { return length(p - Vec{1.02, 1.05}) - 0.3 + 0.05 * land.noise(p, 5); };
    land.shapeGround(height, 0.05);
    land.road({{0.5, 0.5}, {0.41, 0.72}, {0.3, 1}});
    land.build("House", {0.5, 0.44});
    land.build("Cottage", {0.59, 0.5});
    land.build("Campfire", {0.45, 0.5});
    const Cell middle = land.cellAt({0.5, 0.5});
    std::vector<Cell> woods;
    for (int i = 0; i < 23 * 19; ++i) {
        const Cell cell{i % 23, i / 23};
        const Vec spot{cell.column / 22.0, cell.row / 18.0};
        const double depth = std::max({0.3 - length(spot - Vec{0.02, 0.15}), 0.26 - length(spot - Vec{0.92, 0.1}),
                                       0.15 - length(spot - Vec{0.06, 0.85})});
        if (depth + 0.06 * land.noise(spot, 5, 2) > 0)
            woods.push_back(cell);
    }

    Map map = std::move(land).finish();
    const Gid wall = rules::addPlan(map, rules::PlanTile::Wall);
    const Gid forest = rules::addPlan(map, rules::PlanTile::Forest);
    TileData &plan = map.findLayer(rules::layerNamed(map, rules::kPlanLayer, LayerKind::Tiles)->id)->cells;
    const Layer &roads = *rules::layerNamed(map, "Roads", LayerKind::Tiles);
    for (const Cell cell : woods)
        plan.set(cell, forest);
    const Grid grid = map.grid();
    std::vector<Axial> walls = grid.ring(grid.toAxial(middle), 4);
    walls.append_range(grid.line(grid.toAxial(middle) + Axial{4, 0}, grid.toAxial(middle) + Axial{8, 0}));
    for (const Axial at : walls)
        plan.set(grid.toCell(at), roads.cells.at(grid.toCell(at)) == 0 ? wall : 0);

    rules::RuleMap draft = rules::newRuleMap(map, {});
    rules::addExampleRules(draft, map);
    return rules::applyRules({{{}, {std::make_shared<rules::RuleMap>(rules::settled(draft).value())}}, map}, map);
}

} // namespace lozenge
