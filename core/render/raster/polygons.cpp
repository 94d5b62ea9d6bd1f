#include "core/render/raster/polygons.h"

#include "core/render/raster/pixel_math.h"

namespace lozenge {

void fillPolygon(const Surface &surface, std::span<const Vec> polygon, QRgb color)
{
    forEachSpan(polygon, surface.clip,
                [&](int y, int left, int right) { washRow(surface.row(y) + left, right - left, color); });
}

void strokePath(const Surface &surface, std::span<const Vec> points, bool closed, double width, QRgb color)
{
    const auto plot = [color](QRgb &pixel, unsigned coverage) {
        pixel = pixelOver(scaledPixel(color, coverage), pixel);
    };
    for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i)
        traceLine<LineEdges::Smooth>(surface, points[(i == 0 ? points.size() : i) - 1], points[i], width, plot);
}

} // namespace lozenge
