#pragma once

#include "core/map/game.h"

namespace lozenge::fallout {

/// The light on each hex, by column and row. Strengths and their falling off are the engine's. Shadows are cast along
/// straight lines of hexes, where the engine has a table of its own.
LightMap castLight(const Map &map, int elevation);

} // namespace lozenge::fallout
