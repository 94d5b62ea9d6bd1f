// Rules for the starter art, to learn from: walls and woods that grow from a plan.
#pragma once

#include "core/rules/rule_map.h"

namespace lozenge::rules {

inline constexpr QLatin1StringView kPlanLayer{"Plan"};
inline constexpr QLatin1StringView kGrownLayer{"Grown"};

enum class PlanTile : std::uint8_t { Wall, Forest };

/// Whether the map has the starter art that the rules draw with.
bool suitsExampleRules(const Map &map);
/// Adds the plan's tileset and the two layers, unless they are there. Returns the gid of that tile of the plan.
Gid addPlan(Map &map, PlanTile tile = PlanTile::Wall);
/// For a map that suits them and has the plan.
void addExampleRules(RuleMap &rules, const Map &map);

} // namespace lozenge::rules
