// Running rules on a map. All of these may be called on any thread.
#pragma once

#include "core/map/cell_set.h"
#include "core/rules/program.h"

#include <optional>

namespace lozenge::rules {

bool isMadeByRules(const Layer &layer);
/// The lowest of that name and kind, which is the one that rules mean. Null when there is none.
const Layer *layerNamed(const Map &map, const QString &name, LayerKind kind);

/// Once `progress` is cancelled, the result of these is to be dropped. Of a JoinedMap, the first member is the whole.
Map applyRules(const Program &program, const Map &map, Progress *progress = nullptr);
/// Tries each rule wherever its input touches the area.
Map applyRulesWithin(const Program &program, const Map &map, const CellSet &area, Progress *progress = nullptr);

/// As applyRules(), but only the layers that are made by rules change.
Map refreshMadeLayers(const Program &program, const Map &map, Progress *progress = nullptr);

enum class Following : std::uint8_t { MadeLayers, AllLayers };
/// Runs the rules around what the edit changed. Layers made by rules come out as from applyRules(), if they were up to
/// date before.
Map applyRulesAfterEdit(const Program &program, const Map &before, const Map &after, Following following,
                        Progress *progress = nullptr);

} // namespace lozenge::rules
