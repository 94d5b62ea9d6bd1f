// What a map points to, and which of those things are not there.
#pragma once

#include "core/map/map.h"

namespace lozenge {

struct Problem {
    QString text;    ///< Names the place and the cause.
    int layerId = 0; ///< These three say where to look, as far as they are set.
    int objectId = 0;
    std::optional<Cell> cell;
};

/// Broken references to files, objects and tiles, cells with no tile, and what breaks Fallout's rules.
std::vector<Problem> checkMap(const Map &map);

} // namespace lozenge
