#pragma once

#include "core/base/result.h"
#include "core/map/property_types.h"
#include "core/map/view.h"

namespace lozenge {

inline constexpr int kLongestPngSide = 1 << 21;

struct PngOptions {
    View view;
    double scale = 1;
    int fitWithin = 0; ///< When not 0, the scale is lowered until neither side has more pixels than this.
    ClassColors classColors;
};

/// Fails when a side would pass kLongestPngSide.
Result<QSize> pngSize(const Map &map, const PngOptions &options);
/// What the game would show: no grid, no parallax shift, and a clear background.
Result<> exportPng(const Map &map, const QString &path, const PngOptions &options, Progress *progress = nullptr);

/// One of several maps in a picture.
struct PngPart {
    Map map;
    View view;
    std::optional<WorldRect> bounds; ///< When it is known to draw nothing outside these.
};
/// Likewise, for what these draw within `bounds`, one over the other. `options.view` is not used.
Result<> exportPng(std::vector<PngPart> parts, WorldRect bounds, const QString &path, const PngOptions &options,
                   Progress *progress = nullptr);

} // namespace lozenge
