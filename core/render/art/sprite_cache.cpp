#include "core/render/art/sprite_cache.h"

#include "core/render/raster/pixel_math.h"
#include "core/render/raster/resample.h"

namespace lozenge {
namespace {

constexpr qint64 kMaxSpritePixels = 320 * 320;
constexpr std::size_t kScalesKept = 4;

bool isWhole(double value) { return std::abs(value - std::round(value)) < 1e-9; }

/// Where a level line at this height crosses the outline, when that may be moved by up to `slack` each way.
std::pair<double, double> mayOwnBetween(const CellShape &shape, double y, Vec slack)
{
    double left = -HUGE_VAL;
    double right = HUGE_VAL;
    for (const auto &[normal, distance] : shape.sides) {
        const double room = distance + slack.x * std::abs(normal.x) + slack.y * std::abs(normal.y) - normal.y * y;
        if (normal.x > 0)
            right = std::min(right, room / normal.x);
        else if (normal.x < 0)
            left = std::max(left, room / normal.x);
        else if (room < 0)
            return {};
    }
    return {left, right};
}

/// Smoothing makes the edges of a tile translucent, and two such edges do not add up to an opaque join. So every
/// pixel that the outline may own gets back the alpha that the art has just inside that outline.
void sealRim(const Surface &sprite, const Texture &texture, WorldRect box, const CellShape &shape, Vec slack)
{
    const Pixels source = texture.pixels();
    const Pixels smoothed = texture.pixelsFor(box.width() * sprite.scale, box.height() * sprite.scale);
    const double blurred = 3 / sprite.scale + 1.5;
    const PixelBox area = sprite.cover(shape.box).grown(1).intersected(sprite.clip);
    for (int y = area.top; y < area.bottom; ++y) {
        const auto [left, right] =
            mayOwnBetween(shape, sprite.toWorld({0, y + 0.5}).y, (slack + Vec{0.01, 0.01}) / sprite.scale);
        const PixelBox owned = sprite.cover({left, 0, right, 0}).intersected(area);
        for (int x = owned.left; x < owned.right; ++x) {
            QRgb &pixel = sprite.row(y)[x];
            if (qAlpha(pixel) == 255)
                continue;
            const Vec point = sprite.toWorld({x + 0.5, y + 0.5}) - WorldPoint{};
            if (shape.distanceOutside(point) < -blurred)
                continue;
            const Vec rim = shape.rimTowards(point);
            const QRgb atRim = source.sample(box, WorldPoint{} + rim);
            const QRgb atPoint = dot(point, point) < dot(rim, rim) ? source.sample(box, WorldPoint{} + point) : atRim;
            const int alpha = std::min(qAlpha(atRim), qAlpha(atPoint));
            if (alpha <= qAlpha(pixel))
                continue;
            // A faint pixel has lost its colour. One from the art itself may be a speck, so it is the last choice.
            const QRgb nearby = smoothed.sample(box, WorldPoint{} + rim * 0.7);
            const QRgb color = qAlpha(pixel) >= 128 ? pixel : qAlpha(nearby) >= 128 ? nearby : atPoint;
            pixel = scaledPixel(qUnpremultiply(color) | 0xFF000000, alpha);
        }
    }
}

/// Solid ground needs no soft edge, as its sealed neighbours cover it. Without one it is copied, not blended.
void trimSoftEdge(const Surface &sprite)
{
    for (int y = 0; y < sprite.clip.bottom; ++y) {
        QRgb *first = sprite.row(y);
        QRgb *end = first + sprite.clip.right;
        for (; first < end && qAlpha(*first) < 255; ++first)
            *first = 0;
        for (; first < end && qAlpha(end[-1]) < 255; --end)
            end[-1] = 0;
    }
}

} // namespace

void SpriteCache::setScale(double scale)
{
    std::size_t total = 0;
    // Two views may take turns. Beyond that, reusing a large set's memory gains more than keeping its sprites.
    m_sets.remove_if([&, age = 0](const Set &set) mutable {
        return (total += set.bytes) > (age++ < 2 ? kMaxBytes : kMaxBytes / 8);
    });
    const auto known = std::ranges::find(m_sets, scale, &Set::scale);
    if (known != m_sets.end()) {
        m_sets.splice(m_sets.begin(), m_sets, known);
        m_current = &*known;
        return;
    }
    if (m_sets.size() == kScalesKept)
        m_sets.pop_back();
    Set &set = m_sets.emplace_front();
    m_current = &set;
    set.scale = scale;
    const Vec centre = (m_grid.centre(Axial{}) - WorldPoint{}) * scale;
    for (const auto axis : {&Vec::x, &Vec::y}) {
        if (isWhole(m_grid.stepQ().*axis * scale) && isWhole(m_grid.stepR().*axis * scale))
            set.phase.*axis = centre.*axis - std::floor(centre.*axis);
        else
            set.slack.*axis = 0.5;
    }
}

void SpriteCache::rememberPlain(Gid gid, const TileSprite &sprite)
{
    const std::scoped_lock lock(m_mutex);
    m_current->byGid.set(gid, &sprite);
}

const TileSprite &SpriteCache::makeTile(const TileArt &art)
{
    Set &set = *m_current;
    const auto index = static_cast<Gid>(art.index);
    std::unique_lock lock(m_mutex);
    if (const TileSprite *known = set.byIndex.find(index))
        return *known;
    lock.unlock();
    TileSprite scaled = scaledTile(art);
    lock.lock();
    const TileSprite &made = set.tiles.emplace_back(std::move(scaled));
    set.byIndex.set(index, &made);
    set.bytes += made.sprite ? made.sprite->bytes() : 0;
    return made;
}

TileSprite SpriteCache::scaledTile(const TileArt &art) const
{
    const Set &set = *m_current;
    const double scale = set.scale;
    const bool reduced = scale < 1;
    if (scale > 1 && set.slack != Vec{})
        return {};
    // At 100%, art on half pixels is moved to whole ones and not resampled.
    const Vec slack = reduced ? set.slack : Vec{};
    const Vec phase = scale == 1 ? Vec{0.001 - art.box.left, 0.001 - art.box.top} : set.phase;
    PixelBox area{
        pixelEdge(art.box.left * scale + phase.x - slack.x), pixelEdge(art.box.top * scale + phase.y - slack.y),
        pixelEdge(art.box.right * scale + phase.x + slack.x), pixelEdge(art.box.bottom * scale + phase.y + slack.y)};
    if (area.empty() || area.area() > kMaxSpritePixels)
        return {};

    const Vec origin = Vec{1.0 * area.left, 1.0 * area.top} - phase;
    TileSprite made{Sprite(area.width(), area.height()), origin + Vec{0.5, 0.5}};
    Surface surface = made.sprite->surface();
    surface.scale = scale;
    surface.origin = origin;
    if (reduced) {
        fillSmoothly(surface, art.texture->pixelsFor(art.box.width() * scale, art.box.height() * scale), art.box);
        const CellShape &shape = m_catalog.shape();
        const CellFit &fit = m_catalog.fit(art);
        if (fit.touchesRim && !(shape.upright && art.box == shape.box))
            sealRim(surface, *art.texture, art.box, shape, slack);
        if (const Vec down{0, shape.box.top - fit.top}; fit.raisedFace) {
            surface.origin = origin + down * scale;
            sealRim(surface, *art.texture, art.box.translated(down), shape, slack);
        }
        if (fit.confined && fit.fillsRim && !shape.upright)
            trimSoftEdge(surface);
        made.confined = fit.confined;
        made.seeThrough = fit.seeThrough;
    } else {
        drawStretched(surface, art.texture->pixels(), art.box, {});
    }
    made.sprite->finish();
    return made;
}

const Sprite *SpriteCache::resized(const Texture &texture, int width, int height)
{
    if (width <= 0 || height <= 0 || qint64{width} * height > kMaxSpritePixels)
        return nullptr;
    Set &set = *m_current;
    const SizeKey key{&texture, width, height};
    std::unique_lock lock(m_mutex);
    if (const auto known = set.resized.find(key); known != set.resized.end())
        return &known->second;
    lock.unlock();
    Sprite sprite(width, height);
    const WorldRect box{0, 0, 1.0 * width, 1.0 * height};
    if (set.scale < 1 && (width < texture.size().width() || height < texture.size().height()))
        fillSmoothly(sprite.surface(), texture.pixelsFor(width, height), box);
    else
        drawStretched(sprite.surface(), texture.pixels(), box, {});
    sprite.finish();
    lock.lock();
    set.bytes += sprite.bytes();
    return &set.resized.try_emplace(key, std::move(sprite)).first->second;
}

} // namespace lozenge
