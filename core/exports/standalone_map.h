#pragma once

#include "core/map/map.h"

namespace lozenge {

/// The same map with its tilesets embedded and its templates resolved, so that a game needs only it and the images.
/// Those that could not be read stay references. Sizes that a file left out or had wrong are stated.
Map standaloneMap(const Map &map);

} // namespace lozenge
