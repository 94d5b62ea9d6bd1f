#include "core/render/compose/object_shapes.h"

#include "core/render/raster/pixel_math.h"
#include "core/render/raster/polygons.h"

namespace lozenge {
namespace {

/// Below this many pixels across, every shape looks like its box.
constexpr double kLeastShapeSize = 9;
/// Below this, a shadow would only muddy the line.
constexpr double kLeastShadowedSize = 24;

void drawFramedBox(const Surface &surface, PixelBox box, int thickness, QRgb line, QRgb fill)
{
    const PixelBox inner = box.grown(-thickness);
    const PixelBox area = box.intersected(surface.clip);
    if (area.empty())
        return;
    const auto wash = [&](QRgb *row, int left, int right, QRgb color) {
        left = std::max(left, area.left);
        right = std::min(right, area.right);
        if (right - left >= 8 && color != 0) {
            washRow(row + left, right - left, color);
            return;
        }
        for (int x = left; x < right && color != 0; ++x)
            row[x] = qAlpha(color) == 255 ? color : pixelOver(color, row[x]);
    };
    for (int y = area.top; y < area.bottom; ++y) {
        QRgb *row = surface.row(y);
        if (inner.empty() || y < inner.top || y >= inner.bottom) {
            wash(row, box.left, box.right, line);
        } else {
            wash(row, box.left, inner.left, line);
            wash(row, inner.left, inner.right, fill);
            wash(row, inner.right, box.right, line);
        }
    }
}

void drawOutlined(const Surface &surface, PixelPolygon &polygon, bool closed, double width, const ShapeColors &colors,
                  bool shadowed)
{
    if (closed)
        fillPolygon(surface, polygon, colors.fill);
    if (shadowed)
        strokePath(surface, polygon, closed, width + 2 * surface.lineWidth, colors.shadow);
    strokePath(surface, polygon, closed, width, colors.line);
}

/// A point has no size, so it is a small diamond, which shrinks when the map does.
void drawPointMark(const Surface &surface, WorldPoint point, double width, const ShapeColors &colors)
{
    const double radius = std::min(16 * surface.scale, 5 * surface.lineWidth);
    const Vec centre = surface.toPixels(point);
    PixelPolygon diamond{centre + Vec{0, -radius}, centre + Vec{radius, 0}, centre + Vec{0, radius},
                         centre + Vec{-radius, 0}};
    ShapeColors solid = colors;
    solid.fill = scaledPixel(colors.line, 160);
    drawOutlined(surface, diamond, true, width, solid, true);
}

} // namespace

ShapeColors ShapeColors::of(const QColor &color, double opacity)
{
    return {withOpacity(color, opacity), withOpacity(color, opacity * 0.18), withOpacity(Qt::black, opacity * 0.4)};
}

void drawObjectShape(const Surface &surface, ObjectItemMaker &maker, const ObjectItem &item, const ShapeColors &colors,
                     double lineWidth)
{
    const double width = lineWidth * surface.lineWidth;
    const double size = std::max(item.bounds.width(), item.bounds.height()) * surface.scale;
    if (size == 0 && 32 * surface.scale >= kLeastShapeSize) {
        drawPointMark(surface, item.bounds.centre(), width, colors);
        return;
    }
    if (size < kLeastShapeSize || item.fillsBounds) {
        PixelBox box = surface.cover(size == 0 ? item.bounds.grown(12) : item.bounds);
        box = {box.left, box.top, std::max(box.right, box.left + 1), std::max(box.bottom, box.top + 1)};
        const int hairline = std::max(1, floorPixel(surface.lineWidth + 0.25));
        const int thickness = size < kLeastShadowedSize ? hairline : std::max(1, floorPixel(width + 0.25));
        if (size >= kLeastShadowedSize)
            drawFramedBox(surface, box.grown(hairline), thickness + 2 * hairline, colors.shadow, 0);
        // A speck would otherwise weigh more than it does up close, and a crowd of them would hide the map.
        const QRgb line =
            size < 4 && lineWidth == 1 ? scaledPixel(colors.line, 95 + floorPixel(size * 40)) : colors.line;
        drawFramedBox(surface, box, thickness, line, colors.fill);
        return;
    }
    const Object &object = maker.layer().layer->objects[item.index];
    const PlacedObject placed = maker.place(object);
    thread_local std::vector<WorldPoint> points;
    points.clear();
    appendOwnOutline(points, object, placed, std::clamp(floorPixel(std::sqrt(size) * 0.7), 2, 64));
    PixelPolygon polygon;
    for (const WorldPoint point : points)
        polygon.append(surface.toPixels(placed.toWorld(point)));
    const bool closed = item.art || object.shape != ObjectShape::Polyline;
    const bool large = size >= kLeastShadowedSize;
    drawOutlined(surface, polygon, closed, large ? width : surface.lineWidth, colors, large);
}

} // namespace lozenge
