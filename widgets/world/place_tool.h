#pragma once

#include "core/edit/tool.h"

namespace lozenge {

class Worlds;

/// Drags a world's maps into place, and adds new ones at the free sides of the current one.
std::shared_ptr<Tool> makePlaceMapsTool(Worlds &worlds);

} // namespace lozenge
