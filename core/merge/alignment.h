// Brings versions of a map into the same terms, so that equal cells, gids and ids mean the same thing in each.
#pragma once

#include "core/map/map.h"

namespace lozenge::merge {

/// Where the cells of `version` are among those of `base`. They differ by more than the size when the map was resized
/// at its top or left, which is told from where its tiles and objects went. Both must have the same gids.
CellRect frameWithin(const Map &base, const Map &version);

/// Gives each tileset the same first gid in all three. Ours moves only if a tileset needs more room.
void alignTilesets(Map &base, Map &ours, Map &theirs);

/// Gives each layer and object the same id in all three, and new ones on their side ids that ours does not use.
/// Ours stays as it is. False when objects had to be told by their content, as their files have no ids.
bool alignIds(Map &base, Map &ours, Map &theirs);

} // namespace lozenge::merge
