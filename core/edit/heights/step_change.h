#pragma once

#include "core/map/map.h"

namespace lozenge {

/// When an edit has changed a stack's step and not its layers, moves them so that each stays on its level.
void followStepChanges(const Map &before, Map &after);

} // namespace lozenge
