// One gesture on cells costs as much as it is long, and on an infinite map nothing else bounds that.
#pragma once

#include "core/edit/tool.h"

namespace lozenge {

bool isWithinReach(const ToolContext &context, WorldPoint from, WorldPoint to);
QString outOfReachMessage();
/// While the pointer is out of reach of `start`, as after a jump of the view, the drag waits, and cannot end.
std::unique_ptr<Drag> keptWithinReach(std::unique_ptr<Drag> drag, WorldPoint start);

} // namespace lozenge
