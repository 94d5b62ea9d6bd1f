// What changed between versions of a map, and how two lines of changes combine. All of it may run on any thread.
#pragma once

#include "core/base/result.h"
#include "core/map/map.h"
#include "core/merge/change.h"

#include <functional>

namespace lozenge {

struct Comparison {
    Map before; ///< With the cells, gids and ids of the later version.
    std::vector<Change> changes;
};

/// Encoding, first gids and syntax are no changes.
Comparison compareMaps(const Map &before, const Map &after);

/// `after` without the changes that `chooses` says yes to. It may narrow a change of cells to some of them.
Map withChangesReverted(const Map &before, const Map &after, const std::function<bool(Change &)> &chooses);

struct Merged {
    Map ours; ///< With our side of each conflict.
    /// With their side, if there are any. The conflicts are the changes from this map to the other.
    std::optional<Map> theirs;
};

/// Fails only when the two sides together make the map too large.
Result<Merged> mergeMaps(Map base, Map ours, Map theirs);

/// A tileset is compared and merged as the only one of an empty map.
Map mapAround(Tileset tileset);

} // namespace lozenge
