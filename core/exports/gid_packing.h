#pragma once

#include "core/map/map.h"

namespace lozenge {

/// The same tiles in the same places, renumbered so that the tilesets follow one another from gid 1 with no gap
/// or overlap. Some loaders count tiles instead of reading first gids. A gid below every tileset becomes empty.
Map withPackedGids(const Map &map);

} // namespace lozenge
