// Building rules cell by cell, as the Rules panel does. Gids are the rule map's.
#pragma once

#include "core/map/cell_set.h"
#include "core/rules/rule_map.h"

namespace lozenge::rules {

/// With the map's grid and no rules.
RuleMap newRuleMap(const Map &map, const QString &file);
/// The rules as they are read back once they are saved, which is how they must be run. Those that are not complete
/// stay in their places, and never apply.
Result<RuleMap> settled(const RuleMap &draft);

enum class Want : std::uint8_t { These, AlsoThese, NotThese, Empty, Something, Anything };
/// In the rule's first pattern. Null when the cell may hold anything.
const Condition *conditionAt(const Rule &rule, const QString &layer, Axial at);
void setCondition(Rule &rule, const QString &layer, Axial at, Want want, const std::vector<Gid> &gids = {});

struct Alternative {
    Gid gid = 0;
    double weight = 0;

    friend bool operator==(Alternative, Alternative) = default;
};
/// What the rule may write there.
std::vector<Alternative> outputAt(const Rule &rule, const QString &layer, Axial at);
/// Each cell draws for itself, so the rule gets a choice for every mix. False if that would be too many.
bool setOutput(Rule &rule, const QString &layer, Axial at, const std::vector<Alternative> &alternatives);

/// Counts places from the rule's focus.
Rule centred(Rule rule);
/// Wherever the cells of one layer are as they are here, it writes what the other layers have here. Tilesets are added
/// to `ruleMap` as needed.
Rule ruleFromCells(const Map &map, const CellSet &cells, int inputLayerId, const std::vector<int> &outputLayerIds,
                   Map &ruleMap);

} // namespace lozenge::rules
