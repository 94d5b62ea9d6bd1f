// How far a change carries through the rules, and what must be run again to get a part of the map right.
#pragma once

#include "core/rules/machine.h"

namespace lozenge::rules {

/// The cells that may come out differently once those in `changed` are different.
Boxes affectedBy(Machine &machine, Boxes changed);

/// Runs only as much as it takes for the cells in `needed` to come out as in a run on the whole map. With an `end`,
/// they come out as that rule sees them.
void runFor(Machine &machine, Boxes needed, const Step *end = nullptr);

} // namespace lozenge::rules
