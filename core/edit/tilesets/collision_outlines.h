#pragma once

#include "core/edit/tool.h"

namespace lozenge {

/// The collision shapes of the shown tiles and tile objects in the area, where their art is. Nothing when the area
/// holds too many cells for the shapes to be told apart.
std::vector<Mark> collisionOutlines(const Map &map, const View &view, WorldRect area, const std::vector<Hit> &objects);

} // namespace lozenge
