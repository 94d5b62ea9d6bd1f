#include "core/rules/rule_edits.h"

#include "core/edit/tiles/gid_translator.h"

#include <numeric>
#include <ranges>

namespace lozenge::rules {
namespace {

void addAlternative(std::vector<Alternative> &alternatives, Alternative added)
{
    if (const auto same = std::ranges::find(alternatives, added.gid, &Alternative::gid); same != alternatives.end())
        same->weight += added.weight;
    else
        alternatives.push_back(added);
}

/// Whole weights are brought to their lowest terms.
void reduce(std::vector<Alternative> &alternatives)
{
    int divisor = 0;
    for (const auto [gid, weight] : alternatives)
        divisor = weight == std::floor(weight) && weight < 1e9 ? std::gcd(divisor, static_cast<int>(weight)) : 1;
    for (Alternative &alternative : alternatives)
        alternative.weight /= std::max(divisor, 1);
}

} // namespace

RuleMap newRuleMap(const Map &map, const QString &file)
{
    RuleMap rules{.file = file, .border = Border::Empty};
    rules.map.spec = map.spec;
    rules.map.properties = {Property::ofBool(kPanelProperty, true)};
    return rules;
}

Result<RuleMap> settled(const RuleMap &draft)
{
    Result<RuleMap> read = readRuleMap(layOutRuleMap(draft), draft.file);
    for (const auto [index, rule] : std::views::enumerate(draft.rules)) {
        if (read && !rule.isComplete())
            read->rules.insert(read->rules.begin() + std::min(index, std::ssize(read->rules)), rule)
                ->inputRegion.clear();
    }
    return read;
}

const Condition *conditionAt(const Rule &rule, const QString &layer, Axial at)
{
    for (const Condition &condition : rule.patterns | std::views::take(1) | std::views::join) {
        if (condition.layer == layer && condition.at == at)
            return &condition;
    }
    return nullptr;
}

void setCondition(Rule &rule, const QString &layer, Axial at, Want want, const std::vector<Gid> &gids)
{
    const Condition *old = conditionAt(rule, layer, at);
    Condition condition{layer, at, {}, {}};
    const auto addTo = [&](std::vector<Gid> Condition::*list, bool keepsOld) {
        std::vector<Gid> &tiles = condition.*list;
        tiles = old && keepsOld ? old->*list : std::vector<Gid>();
        for (const Gid gid : gids) {
            if (!std::ranges::contains(tiles, gid))
                tiles.push_back(gid);
        }
    };
    if (want == Want::These || want == Want::AlsoThese)
        addTo(&Condition::wanted, want == Want::AlsoThese);
    else if (want == Want::NotThese)
        addTo(&Condition::refused, true);
    else if (want != Want::Anything)
        (want == Want::Empty ? condition.wanted : condition.refused) = {0};

    rule.inputRegion.clear();
    rule.patterns.resize(std::max<std::size_t>(rule.patterns.size(), 1));
    std::erase_if(rule.patterns.front(), [&](const Condition &each) { return each.layer == layer && each.at == at; });
    if (!condition.wanted.empty() || !condition.refused.empty())
        rule.patterns.front().push_back(std::move(condition));
}

std::vector<Alternative> outputAt(const Rule &rule, const QString &layer, Axial at)
{
    std::vector<Alternative> alternatives;
    const auto addFrom = [&](const Output &output) {
        for (const OutputTile &tile : output.tiles) {
            if (tile.layer == layer && tile.at == at && tile.writes)
                addAlternative(alternatives, {tile.gid, output.weight});
        }
    };
    std::ranges::for_each(rule.choices, addFrom);
    if (alternatives.empty())
        addFrom(rule.always);
    reduce(alternatives);
    return alternatives;
}

bool setOutput(Rule &rule, const QString &layer, Axial at, const std::vector<Alternative> &alternatives)
{
    constexpr std::size_t kMostChoices = 64;
    const auto isHere = [&](const OutputTile &tile) { return tile.layer == layer && tile.at == at; };
    std::vector<Alternative> distinct;
    for (const Alternative alternative : alternatives)
        addAlternative(distinct, alternative);

    // The choices for the other cells, each once.
    std::vector<Output> others;
    for (Output choice : rule.choices) {
        std::erase_if(choice.tiles, isHere);
        const auto same = std::ranges::find_if(others, [&](const Output &other) {
            return std::ranges::is_permutation(other.tiles, choice.tiles) && other.objects == choice.objects;
        });
        if (same != others.end())
            same->weight += choice.weight;
        else
            others.push_back(std::move(choice));
    }
    if (others.size() <= 1 && std::ranges::all_of(others, &Output::empty))
        others.assign(distinct.size() > 1 ? 1 : 0, Output());
    if (others.size() * distinct.size() > kMostChoices)
        return false;

    rule.inputRegion.clear();
    std::erase_if(rule.always.tiles, isHere);
    if (distinct.size() == 1)
        rule.always.tiles.push_back({layer, at, distinct.front().gid});
    rule.choices = distinct.size() > 1 ? std::vector<Output>() : others;
    for (const auto &[other, alternative] : std::views::cartesian_product(others, distinct)) {
        if (distinct.size() > 1) {
            rule.choices.push_back(other);
            rule.choices.back().weight *= alternative.weight;
            rule.choices.back().tiles.push_back({layer, at, alternative.gid});
        }
    }
    return true;
}

Rule centred(Rule rule)
{
    const Axial focus = rule.inputRegion.empty() ? Axial{} : rule.focus();
    const auto shift = [focus](Axial &at) { at = at - focus; };
    std::ranges::for_each(rule.inputRegion, shift);
    std::ranges::for_each(rule.outputRegion, shift);
    std::ranges::for_each(rule.patterns | std::views::join, shift, &Condition::at);
    forEachOutput(rule, [&](Output &output) {
        std::ranges::for_each(output.tiles, shift, &OutputTile::at);
        std::ranges::for_each(output.objects, shift, &OutputObject::at);
    });
    return rule;
}

Rule ruleFromCells(const Map &map, const CellSet &cells, int inputLayerId, const std::vector<int> &outputLayerIds,
                   Map &ruleMap)
{
    const Grid grid = map.grid();
    const CellRect box = cells.bounds();
    const Axial middle = grid.toAxial({(box.left + box.right - 1) >> 1, (box.top + box.bottom - 1) >> 1});
    const Layer &input = *map.findLayer(inputLayerId);
    GidTranslator translate(map, ruleMap);
    Rule rule;
    cells.forEach([&](Cell cell) {
        const Axial at = grid.toAxial(cell) - middle;
        setCondition(rule, input.name, at, Want::These, {translate(input.cells.at(cell))});
        for (const int id : outputLayerIds) {
            if (const Layer &output = *map.findLayer(id); output.cells.at(cell) != 0)
                rule.always.tiles.push_back({output.name, at, translate(output.cells.at(cell))});
        }
    });
    return rule;
}

} // namespace lozenge::rules
