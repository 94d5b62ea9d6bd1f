#pragma once

#include "core/map/map.h"

namespace lozenge::fallout {

/// Game::settle(). New objects get their own ids and script slots. In those that changed, the slot follows the script,
/// the light's flag its strength, an exit's art its destination, and a ladder that is first given a hex stays on its
/// map.
void settleObjects(const Map &before, Map &after);

} // namespace lozenge::fallout
