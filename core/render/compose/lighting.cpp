#include "core/render/compose/lighting.h"

#include "core/render/raster/pixel_math.h"

namespace lozenge {

std::optional<Lighting> Lighting::of(const Map &map, const View &view, double ambient)
{
    Lighting lighting;
    lighting.m_light = ambient < 1 && map.game ? map.game->light(map, view.elevation) : nullptr;
    if (!lighting.m_light)
        return {};
    lighting.m_ambient = qRound(255 * std::max(ambient, 0.0));
    const Affine fromWorld = lighting.m_light->toWorld.inverted();
    lighting.m_fromView = fromWorld * map.grid().turned(view.turn).turnAffine().inverted();
    lighting.m_fromStored = fromWorld * map.objectProjection();
    return lighting;
}

Blending Lighting::dimmed(Blending ink, int level)
{
    ink.factor = (ink.factor & 0xFF000000) | (scaledPixel(ink.factor, level) & 0xFFFFFF);
    return ink;
}

Blending Lighting::at(const Object &object, Blending ink) const
{
    const QImage &levels = m_light->levels;
    const WorldPoint place = m_fromStored(WorldPoint{} + object.position);
    const QPoint pixel(floorPixel(place.x + 0.5), floorPixel(place.y + 0.5));
    return dimmed(ink, std::max<int>(m_ambient, levels.valid(pixel) ? levels.constScanLine(pixel.y())[pixel.x()] : 0));
}

int Lighting::levelAt(WorldPoint pixel) const
{
    constexpr double kMargin = 2;
    const QImage &levels = m_light->levels;
    const int width = levels.width();
    const int height = levels.height();
    if (!(pixel.x > -kMargin && pixel.y > -kMargin && pixel.x < width + kMargin && pixel.y < height + kMargin))
        return 255;
    const int x = std::clamp(static_cast<int>(pixel.x * 256), 0, (width - 1) * 256 - 1);
    const int y = std::clamp(static_cast<int>(pixel.y * 256), 0, (height - 1) * 256 - 1);
    const auto along = [&](int row) {
        const uchar *pair = levels.constScanLine(row) + (x >> 8);
        return std::max<int>(pair[0], m_ambient) * (256 - (x & 255)) + std::max<int>(pair[1], m_ambient) * (x & 255);
    };
    return (along(y >> 8) * (256 - (y & 255)) + along((y >> 8) + 1) * (y & 255)) >> 16;
}

void Lighting::shadeGround(const Surface &surface) const
{
    // Blocks of pixels share a level. They are fixed in the world, so that a part drawn later joins without a seam.
    constexpr int kBlock = 4;
    const PixelBox clip = surface.clip;
    const int firstLeft = clip.left - floorMod(clip.left + floorPixel(surface.origin.x), kBlock);
    const int firstTop = clip.top - floorMod(clip.top + floorPixel(surface.origin.y), kBlock);
    std::vector<int> levels(clip.right - firstLeft + kBlock);
    for (int top = firstTop; top < clip.bottom; top += kBlock) {
        for (int left = firstLeft; left < clip.right; left += kBlock) {
            const WorldPoint middle = surface.toWorld({left + kBlock / 2.0, top + kBlock / 2.0});
            std::fill_n(levels.begin() + (left - firstLeft), kBlock, levelAt(m_fromView(middle)));
        }
        for (int y = std::max(top, clip.top); y < std::min(top + kBlock, clip.bottom); ++y) {
            QRgb *row = surface.row(y);
            for (int x = clip.left; x < clip.right; ++x)
                row[x] = (row[x] & 0xFF000000) | (scaledPixel(row[x], levels[x - firstLeft]) & 0xFFFFFF);
        }
    }
}

} // namespace lozenge
