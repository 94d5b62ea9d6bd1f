#include "core/rules/example_rules.h"

#include "core/base/tr.h"
#include "core/edit/layer_edits.h"
#include "core/edit/tiles/gid_translator.h"
#include "core/map/qt_geometry.h"
#include "core/rules/automap.h"
#include "core/rules/rule_edits.h"
#include "core/starter/sheet.h"
#include "core/starter/stage.h"
#include "core/starter/starter_art.h"

#include <QPainter>

#include <bit>

namespace lozenge::rules {
namespace {

constexpr std::array kPlanTileNames{"Wall plan", "Forest plan"};

Tileset planTileset(const GridSpec &spec)
{
    const starter::Plane plane(spec);
    const QRect frame = plane.frame(plane.grid.cellBox());
    starter::Sheet sheet(kPlanLayer, frame);
    QPolygonF outline;
    for (const Vec corner : plane.grid.corners())
        outline.append(plane.centreIn(frame) + toQt(corner * 0.9));
    for (const auto &[name, color] :
         {std::pair{kPlanTileNames[0], QColor(150, 120, 220)}, {kPlanTileNames[1], QColor(16, 92, 52)}}) {
        QImage picture = sheet.blank();
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(color, 1.2));
        painter.setBrush(QColor(color.red(), color.green(), color.blue(), 140));
        painter.drawPolygon(outline);
        painter.end();
        sheet.add(std::move(picture), starter::labelled(name, kPlanLayer));
    }
    return std::move(sheet).pack(spec, 2);
}

Gid planTile(const Map &map, PlanTile tile)
{
    return starter::tilesNamed(map, kPlanTileNames.at(static_cast<std::size_t>(tile))).value(0);
}

/// Of all the ways in which these edges lie when turned, the one with the lowest number.
unsigned lowestTurn(unsigned edges, int sides)
{
    unsigned lowest = edges;
    for (int turn = 1; turn < sides; ++turn)
        lowest = std::min(lowest, (edges << turn | edges >> (sides - turn)) & ((1U << sides) - 1));
    return lowest;
}

} // namespace

bool suitsExampleRules(const Map &map)
{
    return !map.game
        && std::ranges::all_of(std::array{"Pillar", "Pine", "Oak", "Maple", "Bush", "Tower"},
                               [&](const char *name) { return !starter::tilesNamed(map, name).isEmpty(); });
}

Gid addPlan(Map &map, PlanTile tile)
{
    if (planTile(map, tile) == 0)
        map.addTileset(Cow(planTileset(map.spec)));
    const auto addAbove = [&](const QString &name, const QString &below, Properties properties) {
        if (layerNamed(map, name, LayerKind::Tiles))
            return;
        const Layer *beside = layerNamed(map, below, LayerKind::Tiles);
        const int besideId = beside ? beside->id : 0;
        Layer layer = map.makeLayer(LayerKind::Tiles, name);
        layer.properties = std::move(properties);
        addLayer(map, std::move(layer), besideId);
    };
    addAbove(kPlanLayer, starter::kRoadsLayer, {});
    addAbove(kGrownLayer, kPlanLayer, {Property::ofBool(kMadeProperty, true)});
    return planTile(map, tile);
}

void addExampleRules(RuleMap &rules, const Map &map)
{
    const Grid grid = map.grid();
    GidTranslator translate(map, rules.map);
    const Gid wall = translate(planTile(map, PlanTile::Wall));
    const Gid forest = translate(planTile(map, PlanTile::Forest));
    const auto anyOf = [&](std::initializer_list<const char *> names) {
        std::vector<Alternative> tiles;
        for (const char *name : names) {
            for (const Gid gid : starter::tilesNamed(map, name))
                tiles.push_back({translate(gid), 1});
        }
        return tiles;
    };
    const auto add = [&](const QString &name, Gid here, const std::vector<Alternative> &output, bool turns) -> Rule & {
        Rule &rule = rules.rules.emplace_back(Rule{.name = name, .options = {.turn = turns}});
        setCondition(rule, kPlanLayer, {}, Want::These, {here});
        setOutput(rule, kGrownLayer, {}, output);
        return rule;
    };

    const Axial beside = grid.directions().front();
    add(Tr::tr("Deep forest"), forest, anyOf({"Pine"}), false);
    setCondition(add(Tr::tr("Forest edge"), forest, anyOf({"Oak", "Maple"}), true), kPlanLayer, beside, Want::NotThese,
                 {forest});
    Rule &bushes = add(Tr::tr("Bushes beside it"), 0, anyOf({"Bush"}), true);
    bushes.options.chance = 0.15;
    setCondition(bushes, kPlanLayer, beside, Want::These, {forest});

    // The starter art has a wall for each set of edges, counting from the pillar, and their facings do the turning.
    const Gid pillar = translate(starter::tilesNamed(map, "Pillar").constFirst());
    for (unsigned edges = 0; edges < 1U << grid.sides(); ++edges) {
        if (edges != lowestTurn(edges, grid.sides()))
            continue;
        const int arms = std::popcount(edges);
        const QString name = arms == 0 ? Tr::tr("Pillar")
            : arms == 1                ? Tr::tr("Tower at a wall’s end")
                                       : Tr::tr("Wall with %1 arms").arg(arms);
        Rule &rule =
            add(name, wall, arms == 1 ? anyOf({"Tower"}) : std::vector<Alternative>{{pillar + edges, 1}}, true);
        for (unsigned side = 0; const Axial way : grid.directions())
            setCondition(rule, kPlanLayer, way, (edges >> side++ & 1) != 0 ? Want::These : Want::NotThese, {wall});
    }
}

} // namespace lozenge::rules
