// Finding and loading a map's rules: a rules.txt, the lists that it includes, and their rule maps.
#pragma once

#include "core/formats/map_file.h"
#include "core/rules/rule_map.h"

#include <memory>

namespace lozenge::rules {

struct RuleSet {
    QString file;
    std::vector<std::shared_ptr<const RuleMap>> maps; ///< In the order in which they run.
};

/// The rules.txt that would lie beside the map.
QString listBeside(const QString &mapPath);
/// That file if it exists, else the one that the map's project names. Empty when there is neither.
QString findRules(const QString &mapPath);
bool isRuleList(const QString &path);

/// The rule maps that apply to the map of this name. `file` is a list or one rule map. `named` receives every file
/// that was needed, also when one of them is at fault.
Result<RuleSet> loadRules(const QString &file, const QString &mapPath, const LoadOptions &options = {},
                          QStringList *named = nullptr);
/// Names the rule map at the end of the list, which is made if it does not exist, for maps whose name fits the filter.
Result<> appendToRuleList(const QString &list, const QString &ruleMap, const QString &filter = QStringLiteral("*"));

} // namespace lozenge::rules
