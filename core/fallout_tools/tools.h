// The tools that only Fallout maps have.
#pragma once

#include "core/edit/tool.h"

namespace lozenge::fallout {

/// A click sets the start hex and elevation, and a drag also the direction.
std::unique_ptr<Tool> makeStartTool();

/// The first four place Brush::object. The last two bring their own objects.
enum class Pattern : std::uint8_t { Trail, Line, Outline, Filled, ScrollFence, ExitEdge };

struct BuildOptions {
    Pattern pattern = Pattern::Trail;
    /// Walls keep to the two ways in which the game's art runs, each hex takes the piece that suits it,
    /// and a door takes the place of a wall that would block it.
    bool fitWalls = true;
    /// Exit grids were laid, and are selected. May be empty.
    std::function<void()> chooseDestination;
};

/// Places many objects with one drag, as one step.
std::unique_ptr<Tool> makeBuildTool(std::shared_ptr<const BuildOptions> options);

} // namespace lozenge::fallout
