#pragma once

#include "core/edit/tiles/tile_options.h"
#include "core/edit/tool.h"

namespace lozenge {

enum class SculptMode : std::uint8_t { Raise, Lower, Flatten, Smooth, SetLevel, Block, Ramp, Water };
/// Which columns the first five modes take. Line to Ring are in the order of ShapeKind.
enum class SculptArea : std::uint8_t { Brush, Line, Box, Ellipse, Ring, Plateau };

struct SculptOptions {
    SculptMode mode = SculptMode::Raise;
    SculptArea area = SculptArea::Brush;
    int size = 2;
    int level = 3; ///< For SetLevel.

    bool movesColumns() const { return mode <= SculptMode::SetLevel; }
};

/// The options must outlive the tool.
std::shared_ptr<Tool> makeSculptTool(const SculptOptions &options);

} // namespace lozenge
