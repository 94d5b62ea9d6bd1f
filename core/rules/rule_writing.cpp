#include "core/edit/objects/references.h"
#include "core/edit/tiles/gid_translator.h"
#include "core/map/match_tiles.h"
#include "core/rules/rule_map.h"

#include <QHash>

#include <ranges>

namespace lozenge::rules {
namespace {

Properties propertiesOf(const RuleOptions &options)
{
    const RuleOptions usual;
    Properties properties;
    if (options.chance != usual.chance)
        properties.append(Property::ofFloat("Probability", options.chance));
    for (const auto &[name, field] : {std::pair{"ModX", &RuleOptions::modX},
                                      {"ModY", &RuleOptions::modY},
                                      {"OffsetX", &RuleOptions::offsetX},
                                      {"OffsetY", &RuleOptions::offsetY}}) {
        if (options.*field != usual.*field)
            properties.append(Property::ofInt(name, options.*field));
    }
    for (const auto &[name, field] : {std::pair{"NoOverlappingOutput", &RuleOptions::noOverlap},
                                      {"Disabled", &RuleOptions::disabled},
                                      {"IgnoreLock", &RuleOptions::ignoreLock},
                                      {kTurnProperty.data(), &RuleOptions::turn},
                                      {kMirrorProperty.data(), &RuleOptions::mirror}}) {
        if (options.*field)
            properties.append(Property::ofBool(name, true));
    }
    return properties;
}

Properties propertiesOf(const RuleMap &rules)
{
    Properties properties{Property::ofBool(kPanelProperty, true)};
    for (const auto &[name, isOn] : {std::pair{"MatchInOrder", rules.inOrder},
                                     {"DeleteTiles", rules.deleteTiles},
                                     {"MatchOutsideMap", rules.border == Border::Empty},
                                     {"OverflowBorder", rules.border == Border::Nearest},
                                     {"WrapBorder", rules.border == Border::Wrapped}}) {
        if (isOn)
            properties.append(Property::ofBool(name, true));
    }
    if (rules.radius != 0)
        properties.append(Property::ofInt("AutomappingRadius", rules.radius));
    return properties;
}

/// Every cell that the rule says something about.
std::vector<Axial> cellsOfRule(const Rule &rule)
{
    std::vector<Axial> cells = rule.inputRegion;
    for (const Condition &condition : rule.patterns | std::views::join)
        cells.push_back(condition.at);
    forEachOutput(rule, [&](const Output &output) {
        cells.append_range(output.tiles | std::views::transform(&OutputTile::at));
        cells.append_range(output.objects | std::views::transform(&OutputObject::at));
    });
    return cells;
}

class RuleWriter {
public:
    explicit RuleWriter(const RuleMap &rules) : m_rules(rules)
    {
        m_map.spec = rules.map.spec;
        m_map.tilesets = rules.map.tilesets;
        m_map.properties = propertiesOf(rules);
        m_special = adoptTileset(m_map, matchTiles());
    }

    Map write()
    {
        // In rows of equal height, so that they are read in this order.
        constexpr int kGap = 3;
        constexpr int kRowLength = 40;
        const Grid grid = m_map.grid();
        std::vector<std::pair<Axial, CellRect>> places;
        Cell next{2, 2};
        for (const Rule &rule : m_rules.rules) {
            if (next.column > kRowLength)
                next = {2, m_map.height + 1};
            const std::vector<Axial> cells = cellsOfRule(rule);
            const auto boxFrom = [&](Cell origin) {
                CellRect box = CellRect::of(origin);
                for (std::size_t i = 0; i < cells.size(); ++i) {
                    const CellRect one = CellRect::of(grid.toCell(grid.toAxial(origin) + cells[i]));
                    box = i == 0 ? one : box.united(one);
                }
                return box;
            };
            Cell origin = next;
            origin.column += next.column - boxFrom(origin).left;
            origin.row += next.row - boxFrom(origin).top;
            origin.column += next.column - boxFrom(origin).left;
            const CellRect box = boxFrom(origin);
            places.emplace_back(grid.toAxial(origin), box);
            next.column = box.right + kGap;
            m_map.width = std::max(m_map.width, box.right + 2);
            m_map.height = std::max(m_map.height, box.bottom + 2);
        }
        m_map.width = std::max(m_map.width, 1);
        m_map.height = std::max(m_map.height, 1);
        m_grid = m_map.grid();
        m_projection = m_map.objectProjection();
        for (const auto &[rule, place] : std::views::zip(m_rules.rules, places)) {
            m_origin = place.first;
            if (rule.isComplete())
                writeRule(rule, place.second);
        }
        if (m_map.layers.empty()) {
            layerFor(QStringLiteral("input_Ground"), LayerKind::Tiles);
            layerFor(QStringLiteral("output_Ground"), LayerKind::Tiles);
        }
        std::ranges::stable_sort(m_map.layers, {}, [](const Layer &layer) { return layer.name.front(); });
        return std::move(m_map);
    }

private:
    Gid special(MatchType type) const { return m_special + static_cast<Gid>(type); }
    Cell cellAt(Axial at) const { return m_grid.toCell(m_origin + at); }

    /// The lowest of that name in which the cell is free.
    Layer &layerFor(const QString &name, LayerKind kind, Cell cell = {-1, -1})
    {
        for (Layer &layer : m_map.layers) {
            if (layer.name == name && layer.kind == kind && layer.cells.at(cell) == 0)
                return layer;
        }
        return m_map.layers.emplace_back(m_map.makeLayer(kind, name));
    }

    void put(const QString &name, Cell cell, Gid gid)
    {
        layerFor(name, LayerKind::Tiles, cell).cells.set(cell, gid != 0 ? gid : special(MatchType::Empty));
    }

    Layer &outputLayer(const QString &index, double weight, const QString &target, LayerKind kind, Cell cell = {-1, -1})
    {
        Layer &layer = layerFor(QStringLiteral("output%1_%2").arg(index, target), kind, cell);
        for (const OutputLayer &output : m_rules.outputs) {
            if (output.name == target && output.kind == kind)
                layer.properties = output.properties;
        }
        if (weight != 1)
            setProperty(layer.properties, Property::ofFloat("Probability", weight));
        return layer;
    }

    void writeOutput(const Output &output, const QString &index)
    {
        for (const auto &[target, at, gid, writes] : output.tiles) {
            outputLayer(index, output.weight, target, LayerKind::Tiles, cellAt(at))
                .cells.set(cellAt(at), gid != 0 ? gid : special(writes ? MatchType::Empty : MatchType::Ignore));
        }
        QHash<int, int> newIds;
        for (const OutputObject &placed : output.objects)
            newIds.insert(placed.object.id, m_map.nextObjectId++);
        for (auto [target, at, object] : output.objects) {
            object.id = newIds.value(object.id);
            object.position = object.position + storedCentre(m_grid, m_projection, cellAt(at));
            changeReferences(object.properties, [&](int id) { return newIds.value(id, id); });
            outputLayer(index, output.weight, target, LayerKind::Objects).objects.append(std::move(object));
        }
    }

    void writeRule(const Rule &rule, CellRect box)
    {
        const QString joiner = "input_" + std::ranges::find(rule.patterns, false, &Pattern::empty)->front().layer;
        for (const auto [number, pattern] : std::views::enumerate(rule.patterns)) {
            const QString index = number == 0 ? QString() : QString::number(number + 1);
            for (const auto &[target, at, wanted, refused] : pattern) {
                for (const Gid gid : wanted)
                    put(QStringLiteral("input%1_%2").arg(index, target), cellAt(at), gid);
                for (const Gid gid : refused)
                    put(QStringLiteral("inputnot%1_%2").arg(index, target), cellAt(at), gid);
            }
        }
        // A rule is the cells that touch, so a path of Ignore tiles leads to any that would lie apart.
        const auto isInput = [&](Cell cell) {
            return std::ranges::any_of(m_map.layers, [&](const Layer &layer) {
                return layer.name.startsWith(u"input") && layer.cells.at(cell) != 0;
            });
        };
        for (const Axial at : rule.inputRegion) {
            if (!isInput(cellAt(at)))
                put(joiner, cellAt(at), special(MatchType::Ignore));
        }
        std::vector<Cell> cells;
        for (const Axial at : cellsOfRule(rule))
            cells.push_back(cellAt(at));
        for (const Cell cell : bridgesBetween(std::move(cells)))
            put(joiner, cell, special(MatchType::Ignore));

        writeOutput(rule.always, {});
        // A weight belongs to an index, which all rules share.
        for (const auto [number, choice] : std::views::enumerate(rule.choices))
            writeOutput(choice,
                        QString::number(number + 1) + (choice.weight == 1 ? "" : "x" + QString::number(choice.weight)));
        writeOptions(rule, box);
    }

    static std::vector<Cell> bridgesBetween(std::vector<Cell> apart)
    {
        std::vector<Cell> bridges;
        std::vector<Cell> joined{apart.back()};
        while (!apart.empty()) {
            const auto gap = [](const auto &pair) {
                const auto &[a, b] = pair;
                return std::max(std::abs(a.column - b.column), std::abs(a.row - b.row));
            };
            const auto pairs = std::views::cartesian_product(joined, apart);
            std::tuple<Cell, Cell> closest = *std::ranges::min_element(pairs, {}, gap);
            auto &[from, to] = closest;
            while (gap(closest) > 1) {
                from = {from.column + std::clamp(to.column - from.column, -1, 1),
                        from.row + std::clamp(to.row - from.row, -1, 1)};
                bridges.push_back(from);
                joined.push_back(from);
            }
            joined.push_back(to);
            std::erase(apart, to);
        }
        return bridges;
    }

    void writeOptions(const Rule &rule, CellRect box)
    {
        Object frame{.name = rule.name, .properties = propertiesOf(rule.options)};
        if (frame.name.isEmpty() && frame.properties.isEmpty())
            return;
        frame.id = m_map.nextObjectId++;
        frame.position = storedCentre(m_grid, m_projection, {box.left - 1, box.top - 1});
        frame.size = storedCentre(m_grid, m_projection, {box.right, box.bottom}) - frame.position;
        layerFor(QStringLiteral("rule_options"), LayerKind::Objects).objects.append(std::move(frame));
    }

    const RuleMap &m_rules;
    Map m_map;
    Gid m_special = 0;
    Grid m_grid;
    Affine m_projection;
    Axial m_origin; ///< Of the rule being written.
};

} // namespace

Map layOutRuleMap(const RuleMap &rules) { return RuleWriter(rules).write(); }

} // namespace lozenge::rules
