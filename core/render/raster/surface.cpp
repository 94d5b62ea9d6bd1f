#include "core/render/raster/surface.h"

#include "core/render/raster/blend_modes.h"
#include "core/render/raster/lanes.h"

namespace lozenge {
namespace {

unsigned opacityByte(double opacity)
{
    return static_cast<unsigned>(std::clamp(floorPixel(opacity * 255 + 0.5), 0, 255));
}

template <bool Tinted>
void paintRowNormally(QRgb *target, const QRgb *source, int count, QRgb factor)
{
    if (count < FourLanes::kCount) {
        for (int x = 0; x < count; ++x)
            target[x] = pixelOver(Tinted ? pixelProduct(source[x], factor) : source[x], target[x]);
        return;
    }
    runOnLanes(lanesFor(count), [=]<class Lanes>() {
        const auto blend = [=](QRgb *to, const QRgb *from) {
            if constexpr (Tinted)
                Lanes::blendTinted(to, from, factor);
            else
                Lanes::blend(to, from);
        };
        // The last step overlaps the one before, so it is worked out first and written last.
        const int last = count - Lanes::kCount;
        std::array<QRgb, Lanes::kCount> end;
        Lanes::copy(end.data(), target + last);
        blend(end.data(), source + last);
        for (int x = 0; x < last; x += Lanes::kCount)
            blend(target + x, source + x);
        Lanes::copy(target + last, end.data());
    });
}

} // namespace

Pixels Pixels::of(const QImage &image, QRect part)
{
    const qsizetype stride = image.bytesPerLine() / 4;
    return {reinterpret_cast<const QRgb *>(image.constBits()) + part.y() * stride + part.x(), stride, part.width(),
            part.height()};
}

Surface Surface::of(QImage &image, double scale, Vec origin)
{
    return {reinterpret_cast<QRgb *>(image.bits()), image.bytesPerLine() / 4, PixelBox::of(image.rect()), scale,
            origin};
}

WorldRect Surface::world(double margin) const
{
    const WorldPoint first = toWorld({clip.left - margin, clip.top - margin});
    const WorldPoint last = toWorld({clip.right + margin, clip.bottom + margin});
    return {first.x, first.y, last.x, last.y};
}

Surface Surface::shifted(Vec by) const
{
    const Vec pixels = by * scale;
    Surface moved = *this;
    moved.origin = origin
        - (scale > 1 ? Vec{toSubpixel(pixels.x), toSubpixel(pixels.y)}
                     : Vec{std::floor(pixels.x + 0.5), std::floor(pixels.y + 0.5)});
    return moved;
}

Blending Blending::faded(double opacity) const { return {scaledPixel(factor, opacityByte(opacity)), mode}; }

QRgb withOpacity(const QColor &color, double opacity)
{
    return scaledPixel(qPremultiply(color.rgba()), opacityByte(opacity));
}

void paintRow(QRgb *target, const QRgb *source, int count, Blending ink)
{
    if (ink.mode != BlendMode::Normal)
        blendRow(target, source, count, ink);
    else if (ink.factor == Blending::kWhite)
        paintRowNormally<false>(target, source, count, ink.factor);
    else
        paintRowNormally<true>(target, source, count, ink.factor);
}

void washRow(QRgb *target, int count, QRgb color)
{
    const Quad colors = Quad::filled(color);
    int x = 0;
    if (colors.opaque()) {
        for (; x + 8 <= count; x += 8) {
            colors.store(target + x);
            colors.store(target + x + 4);
        }
    }
    for (; x + 4 <= count; x += 4)
        colors.over(Quad::load(target + x)).store(target + x);
    for (; x < count; ++x)
        target[x] = pixelOver(color, target[x]);
}

void washBox(const Surface &surface, PixelBox box, QRgb color)
{
    box = box.intersected(surface.clip);
    if (box.empty())
        return;
    // The library's memcpy() writes whole cache lines without reading them first.
    const bool copies = qAlpha(color) == 255 && box.width() >= 64;
    washRow(surface.row(box.top) + box.left, box.width(), color);
    for (int y = box.top + 1; y < box.bottom; ++y) {
        if (copies)
            std::memcpy(surface.row(y) + box.left, surface.row(box.top) + box.left, box.width() * sizeof(QRgb));
        else
            washRow(surface.row(y) + box.left, box.width(), color);
    }
}

} // namespace lozenge
