#pragma once

#include "core/map/map.h"

namespace lozenge {

/// The same map with its tilesets embedded and its templates resolved, so that a game needs only it and the images.
/// Those that could not be read stay references.
Map standaloneMap(Map map);

} // namespace lozenge
