// Pixels to draw on and to draw from. All are premultiplied ARGB32.
#pragma once

#include "core/map/layer.h"

namespace lozenge {

/// Rounds down, within limits that leave room for sums. Not-a-number gives the lowest.
inline int floorPixel(double value)
{
    constexpr double kLimit = 1 << 29;
    const double held = value > -kLimit ? (value < kLimit ? value : kLimit) : -kLimit;
    const int whole = static_cast<int>(held);
    return whole - (held < whole ? 1 : 0);
}

/// Rounds to a 2048th. Sums of such values are exact, so what is drawn does not depend on where the origin is.
inline double toSubpixel(double position)
{
    constexpr double kRounder = 0x1.8p41;
    return position + kRounder - kRounder;
}

/// The first pixel whose centre is at or past this position. Shapes that share an edge so share no pixel.
inline int pixelEdge(double position) { return -floorPixel(0.5 - position); }

/// The box around a box that has been mapped.
inline WorldRect boundsOf(const Affine &map, WorldRect box)
{
    const WorldPoint corner = map({box.left, box.top});
    const Vec across = map.xAxis * box.width();
    const Vec down = map.yAxis * box.height();
    return {corner.x + std::min(across.x, 0.0) + std::min(down.x, 0.0),
            corner.y + std::min(across.y, 0.0) + std::min(down.y, 0.0),
            corner.x + std::max(across.x, 0.0) + std::max(down.x, 0.0),
            corner.y + std::max(across.y, 0.0) + std::max(down.y, 0.0)};
}

/// Columns [left, right) and rows [top, bottom).
struct PixelBox {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    static PixelBox of(QRect rect) { return {rect.x(), rect.y(), rect.x() + rect.width(), rect.y() + rect.height()}; }
    QRect toRect() const { return {left, top, width(), height()}; }
    int width() const { return right - left; }
    int height() const { return bottom - top; }
    bool empty() const { return right <= left || bottom <= top; }
    qint64 area() const { return empty() ? 0 : qint64{width()} * height(); }
    PixelBox grown(int by) const { return {left - by, top - by, right + by, bottom + by}; }
    PixelBox intersected(PixelBox o) const
    {
        return {std::max(left, o.left), std::max(top, o.top), std::min(right, o.right), std::min(bottom, o.bottom)};
    }
};

/// A view of pixels that someone else owns.
struct Pixels {
    const QRgb *bits = nullptr;
    qsizetype stride = 0;
    int width = 0;
    int height = 0;

    static Pixels of(const QImage &image, QRect part);
    const QRgb *row(int y) const { return bits + y * stride; }
    /// Clear outside.
    QRgb at(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height ? row(y)[x] : 0; }
    /// The pixel at a point, when they are stretched over `box`.
    QRgb sample(WorldRect box, WorldPoint point) const
    {
        return at(floorPixel((point.x - box.left) * width / box.width()),
                  floorPixel((point.y - box.top) * height / box.height()));
    }
};

/// An image being drawn on: pixel = world * scale - origin. Nothing is written outside `clip`.
struct Surface {
    QRgb *bits = nullptr;
    qsizetype stride = 0;
    PixelBox clip;
    double scale = 1;
    Vec origin;
    double lineWidth = 1; ///< Of a hairline: the display's pixel ratio.

    static Surface of(QImage &image, double scale = 1, Vec origin = {});
    QRgb *row(int y) const { return bits + y * stride; }
    Vec toPixels(WorldPoint point) const
    {
        return Vec{toSubpixel(point.x * scale), toSubpixel(point.y * scale)} - origin;
    }
    WorldPoint toWorld(Vec pixel) const { return {(pixel.x + origin.x) / scale, (pixel.y + origin.y) / scale}; }
    /// The pixels whose centres lie in the box, clipped or not.
    PixelBox cover(WorldRect box) const
    {
        const Vec first = toPixels({box.left, box.top});
        const Vec last = toPixels({box.right, box.bottom});
        return {pixelEdge(first.x), pixelEdge(first.y), pixelEdge(last.x), pixelEdge(last.y)};
    }
    /// What the clip shows, with a margin in pixels.
    WorldRect world(double margin = 0) const;
    Surface clipped(PixelBox box) const
    {
        Surface part = *this;
        part.clip = clip.intersected(box);
        return part;
    }
    /// For a layer that is drawn this far from its place. Unless it is enlarged, it moves by whole pixels.
    Surface shifted(Vec by) const;
};

/// How pixels are laid on others.
struct Blending {
    static constexpr QRgb kWhite = 0xFFFFFFFF;

    QRgb factor = kWhite; ///< Multiplies each channel: tint and opacity, premultiplied.
    BlendMode mode = BlendMode::Normal;

    bool plain() const { return factor == kWhite && mode == BlendMode::Normal; }
    /// Whether laying an opaque pixel twice is the same as laying it once.
    bool covers() const { return qAlpha(factor) == 255 && mode == BlendMode::Normal; }
    Blending faded(double opacity) const;

    friend bool operator==(Blending, Blending) = default;
};

/// Premultiplied.
QRgb withOpacity(const QColor &color, double opacity);

void paintRow(QRgb *target, const QRgb *source, int count, Blending ink = {});
/// Lays one colour over the pixels.
void washRow(QRgb *target, int count, QRgb color);
void washBox(const Surface &surface, PixelBox box, QRgb color);

} // namespace lozenge
