#pragma once

#include "core/rules/explain.h"

namespace lozenge {

/// Such as "Grass, Sand or empty", or "not Water".
QString tilesInWords(const Map &map, const std::vector<Gid> &gids, bool refused = false);
/// With its rule map's file name, when there are several.
QString ruleInWords(const rules::RuleSet &set, rules::RuleRef rule);
QString verdictInWords(const rules::Diagnosis &diagnosis, int sides);

} // namespace lozenge
