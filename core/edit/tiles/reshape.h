// Changing the size, the addressing or the bearing of a whole map. Objects and image layers go along.
#pragma once

#include "core/base/result.h"
#include "core/edit/tiles/symmetry.h"
#include "core/map/map.h"

namespace lozenge {

struct Reshaped {
    Map map;
    Affine world; ///< From where things were to where they are.
};

/// Not when a layer has a grid of its own, which would not follow.
bool canReshape(const Map &map);

/// The cells of `keep`, which may reach beyond the map, become the map. An infinite map loses none, and only shifts.
/// With `wrap`, what leaves on one side comes back on the other. Objects outside the new edges are kept.
/// In this and the next, `progress` may be null, and after a cancel the result is to be dropped.
Result<Reshaped> resizedMap(const Map &map, CellRect keep, bool wrap = false, Progress *progress = nullptr);
/// A map that becomes finite grows, if it must, to hold all of its tiles.
Result<Reshaped> withInfinity(const Map &map, bool infinite, Progress *progress = nullptr);
/// Staggered to diamond, or back. The picture stays the same.
Result<Reshaped> convertedMap(const Map &map, Progress *progress = nullptr);
/// `change` is on the map's unturned grid. Tiles become their facings or matching terrain, else flip or turn.
Result<Reshaped> reorientedMap(const Map &map, const Reorientation &change, Progress *progress = nullptr);

/// The rectangle around the tiles of all layers.
CellRect usedCellsOf(const Map &map);

} // namespace lozenge
