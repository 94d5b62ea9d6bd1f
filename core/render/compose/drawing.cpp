// Composition::draw().
#include "core/render/compose/composition.h"
#include "core/render/compose/object_shapes.h"
#include "core/render/compose/object_text.h"
#include "core/render/raster/pixel_math.h"
#include "core/render/raster/polygons.h"
#include "core/render/raster/resample.h"

namespace lozenge {
namespace {

constexpr double kFadedOpacity = 0.3;
constexpr QColor kDefaultObjectColor(226, 230, 238);

/// Draws the pieces of one layer.
class LayerPainter {
public:
    LayerPainter(const Composition &composition, const ShownLayer &layer, Blending ink, const Surface &surface,
                 std::optional<qint64> &nextChange)
        : m_art(composition.art()), m_layer(layer), m_ink(ink), m_surface(surface.shifted(layer.placed.shift)),
          m_milliseconds(composition.look().milliseconds), m_nextChange(nextChange),
          m_classColors(composition.look().classColors),
          m_color(layer.layer().objectColor.isValid() ? layer.layer().objectColor : kDefaultObjectColor),
          m_colors(ShapeColors::of(m_color, layer.opacity)), m_plain(layer.fadedCells.empty() && ink.plain())
    {
        if (layer.objects)
            m_objects = layer.objects->twin();
    }

    Q_ALWAYS_INLINE void drawTile(Gid gid, WorldPoint centre, Cell cell)
    {
        if (const TileSprite *scaled = m_plain ? m_art.sprites.plain(gid) : nullptr) {
            const QPoint place = placeOf(*scaled, centre);
            scaled->sprite->draw(m_surface, place.x(), place.y());
        } else {
            drawAnyTile(gid, centre, cell);
        }
    }

    void drawObject(const ObjectItem &item)
    {
        if (item.art) {
            const bool faded = std::ranges::find(m_layer.fadedObjects, item.index) != m_layer.fadedObjects.end();
            const double opacity = item.opacity * (faded ? kFadedOpacity : 1);
            const Blending ink =
                m_layer.lighting ? m_layer.lighting->at(m_layer.layer().objects[item.index], m_ink) : m_ink;
            drawObjectPicture(item, *shownNow(*item.art).texture, opacity == 1 ? ink : ink.faded(opacity));
        } else if (item.kind == PlacedObject::Kind::Text) {
            const Object &object = m_layer.layer().objects[item.index];
            const PlacedObject placed = m_objects->place(object);
            const Surface part = m_surface.clipped(m_surface.cover(item.bounds).grown(2));
            if (!part.clip.empty())
                drawObjectText(part, object, placed.box, placed.toWorld, m_layer.opacity * item.opacity);
        } else {
            const QColor color = m_classColors.isEmpty()
                ? m_color
                : m_classColors.value(m_layer.layer().objects[item.index].className, m_color);
            const bool usual = item.opacity == 1 && color == m_color;
            drawObjectShape(m_surface, *m_objects, item,
                            usual ? m_colors : ShapeColors::of(color, m_layer.opacity * item.opacity));
        }
    }

    void drawImage(WorldRect box)
    {
        const Layer &layer = m_layer.layer();
        const QImage &image = layer.image.pixels;
        if (image.isNull()) {
            drawStretched(m_surface.clipped(m_surface.cover(box)), m_art.catalog.missingPicture().pixels(),
                          {box.left, box.top, box.left + 48, box.top + 48}, m_ink, {true, true});
            return;
        }
        drawTexture(m_art.catalog.textures().texture({image, image.rect(), {}}), box, m_ink,
                    {layer.repeatX, layer.repeatY});
    }

private:
    struct KnownSprite {
        const Texture *texture = nullptr;
        QSize size;
        const Sprite *sprite = nullptr;
    };

    /// A crowd of objects has few pictures, and asking the cache takes a lock.
    const Sprite *resized(const TileArt &art, const Texture &texture, QSize size)
    {
        KnownSprite &known =
            m_resized[(art.index * 4 + (size.width() & 1) * 2 + (size.height() & 1)) % m_resized.size()];
        if (known.texture != &texture || known.size != size)
            known = {&texture, size, m_art.sprites.resized(texture, size.width(), size.height())};
        return known.sprite;
    }

    const TileArt &shownNow(const TileArt &art)
    {
        if (!art.frames.empty())
            m_nextChange = earliest(m_nextChange, art.nextChange(m_milliseconds));
        return art.at(m_milliseconds);
    }

    Pixels pixelsOf(const Texture &texture, WorldRect box) const
    {
        const double scale = m_surface.scale;
        return scale >= 1 ? texture.pixels() : texture.pixelsFor(box.width() * scale, box.height() * scale);
    }

    void drawTexture(const Texture &texture, WorldRect box, Blending ink, Repeat repeat = {}) const
    {
        if (repeat.x || repeat.y || !m_surface.cover(box).grown(1).intersected(m_surface.clip).empty())
            drawStretched(m_surface, pixelsOf(texture, box), box, ink, repeat);
    }

    QPoint placeOf(const TileSprite &scaled, WorldPoint centre) const
    {
        // The tile is near the surface, so adding this makes a cast round down.
        constexpr qint64 kAway = qint64{1} << 28;
        const Vec place = m_surface.toPixels(centre) + scaled.offset + Vec{kAway, kAway};
        return {static_cast<int>(static_cast<qint64>(place.x) - kAway),
                static_cast<int>(static_cast<qint64>(place.y) - kAway)};
    }

    /// Reduced sprites overlap their neighbours by a pixel, which would show through anything translucent.
    Q_NEVER_INLINE void drawAnyTile(Gid gid, WorldPoint centre, Cell cell)
    {
        const TileArt &tile = m_art.catalog.art(gid);
        const TileArt &art = shownNow(tile);
        const TileSprite &scaled = m_art.sprites.tile(art);
        if (m_plain && scaled.sprite && !scaled.seeThrough && tile.frames.empty())
            m_art.sprites.rememberPlain(gid, scaled);
        const bool faded = std::ranges::find(m_layer.fadedCells, cell) != m_layer.fadedCells.end();
        const Blending ink = faded ? m_ink.faded(kFadedOpacity) : m_ink;
        const WorldRect box = art.box.translated(centre - WorldPoint{});
        if (!scaled.sprite) {
            drawTexture(*art.texture, box, ink);
            return;
        }
        const QPoint place = placeOf(scaled, centre);
        const int x = place.x();
        const int y = place.y();
        const CellShape &shape = m_art.catalog.shape();
        if (m_surface.scale >= 1 || (ink.covers() && !scaled.seeThrough)) {
            scaled.sprite->draw(m_surface, x, y, ink);
        } else if (scaled.confined && !shape.upright) {
            std::array<Vec, 6> outline;
            for (std::size_t i = 0; i < shape.corners.size(); ++i)
                outline[i] = m_surface.toPixels(centre + shape.corners[i]);
            scaled.sprite->drawWithin(m_surface, x, y, ink, std::span(outline).first(shape.corners.size()));
        } else {
            scaled.sprite->draw(m_surface.clipped(m_surface.cover(box)), x, y, ink);
        }
    }

    void drawObjectPicture(const ObjectItem &item, const Texture &texture, Blending ink)
    {
        const Vec size = Vec{item.bounds.width(), item.bounds.height()} * m_surface.scale;
        if (size.x * size.y < 1) {
            const Vec centre = m_surface.toPixels(item.bounds.centre());
            const int x = floorPixel(centre.x);
            const int y = floorPixel(centre.y);
            const QRgb speck = scaledPixel(texture.meanColor(), floorPixel(size.x * size.y * 255));
            if (!PixelBox{x, y, x + 1, y + 1}.intersected(m_surface.clip).empty())
                paintRow(m_surface.row(y) + x, &speck, 1, ink);
        } else if (item.fillsBounds) {
            const PixelBox box = m_surface.cover(item.bounds);
            const bool worthKeeping = m_surface.scale < 1 || QSize(box.width(), box.height()) == texture.size();
            if (const Sprite *sprite =
                    worthKeeping ? resized(*item.art, texture, {box.width(), box.height()}) : nullptr)
                sprite->draw(m_surface, box.left, box.top, ink);
            else
                drawTexture(texture, item.bounds, ink);
        } else {
            const Object &object = m_layer.layer().objects[item.index];
            const PlacedObject placed = m_objects->place(object);
            const WorldRect box = m_objects->pictureBox(object, placed);
            const Pixels pixels = pixelsOf(texture, box);
            const Affine toBox{{box.width() / pixels.width, 0}, {0, box.height() / pixels.height}, {box.left, box.top}};
            drawWarped(m_surface, pixels, placed.toWorld * toBox, ink);
        }
    }

    ArtSet &m_art;
    const ShownLayer &m_layer;
    Blending m_ink;
    Surface m_surface;
    qint64 m_milliseconds;
    std::optional<qint64> &m_nextChange;
    const ClassColors &m_classColors;
    QColor m_color;
    ShapeColors m_colors;
    bool m_plain;
    std::unique_ptr<ObjectItemMaker> m_objects; ///< The layer's own may be in use on another thread.
    std::array<KnownSprite, 64> m_resized;
};

/// Calls onStack(first layer, stack) for the tile layers that can share an overview, and onOther(layer) for the rest.
template <class OnStack, class OnOther>
void forEachStack(const Overviews &overviews, std::span<const ShownLayer> layers, OnStack onStack, OnOther onOther)
{
    while (!layers.empty()) {
        const ShownLayer &first = layers.front();
        std::vector<OverviewLayer> stack;
        for (const ShownLayer &shown : layers) {
            const bool joins = shown.placed.parallax == first.placed.parallax && shown.ink.mode == BlendMode::Normal
                && first.ink.mode == BlendMode::Normal;
            if (shown.layer().kind != LayerKind::Tiles || (!stack.empty() && !joins))
                break;
            stack.push_back({shown.layer().id, shown.ink.factor,
                             overviews.cellsAcross(shown.placed.offset - first.placed.offset), shown.tiles});
        }
        if (stack.empty())
            onOther(first);
        else
            onStack(first, stack);
        layers = layers.subspan(std::max<std::size_t>(stack.size(), 1));
    }
}

/// Small tiles are quicker drawn plainly on a clear sheet, which is then laid with the layer's ink, than each with
/// that ink. The two differ only where the layer's art overlaps, which is hard to see at this size.
bool needsSheet(const ShownLayer &layer, const CellShape &shape, double scale)
{
    constexpr double kLargestCell = 20 * 20; // Pixels.
    return !layer.ink.plain() && scale < 1 && shape.area * scale * scale < kLargestCell;
}

} // namespace

void Composition::drawTiles(const ShownLayer &layer, const Surface &surface, std::optional<qint64> &nextChange) const
{
    const auto drawOn = [&](const Surface &target, Blending ink) {
        LayerPainter painter(*this, layer, ink, target, nextChange);
        bool any = false;
        forEachTileIn(layer, target.world(2), [&](Gid gid, WorldPoint centre, Cell cell) {
            painter.drawTile(gid, centre, cell);
            any = true;
        });
        return any;
    };
    if (!needsSheet(layer, m_art->catalog.shape(), surface.scale)) {
        drawOn(surface, layer.ink);
        return;
    }
    constexpr int kSheetRows = 64;
    const PixelBox clip = surface.clip;
    thread_local std::vector<QRgb> clear; // And clear again after each use.
    clear.resize(std::max(clear.size(), static_cast<std::size_t>(clip.width()) * kSheetRows));
    for (int top = clip.top; top < clip.bottom; top += kSheetRows) {
        const Surface sheet{clear.data(),
                            clip.width(),
                            {0, 0, clip.width(), std::min(kSheetRows, clip.bottom - top)},
                            surface.scale,
                            surface.origin + Vec{1.0 * clip.left, 1.0 * top}};
        if (!drawOn(sheet, {}))
            continue;
        for (int y = 0; y < sheet.clip.bottom; ++y) {
            paintRow(surface.row(top + y) + clip.left, sheet.row(y), clip.width(), layer.ink);
            std::fill_n(sheet.row(y), clip.width(), 0);
        }
    }
}

void Composition::drawPass(Pass pass, const Surface &surface, const TopPainter &paintTop,
                           std::optional<qint64> &nextChange) const
{
    const ShownLayer &first = pass.front();
    if (first.layer().kind == LayerKind::Tiles && !sortsByDepth(pass)) {
        drawTiles(first, surface, nextChange);
        return;
    }
    std::vector<LayerPainter> painters;
    for (const ShownLayer &layer : pass)
        painters.emplace_back(*this, layer, layer.ink, surface, nextChange);
    if (first.layer().kind == LayerKind::Image) {
        if (const WorldRect box = imageLayerBox(m_map, first.placed); !box.empty())
            painters.front().drawImage(box);
        return;
    }
    forEachPiece(
        pass, surface.world(kObjectMargin * surface.lineWidth),
        [&](const ShownLayer &layer, Gid gid, WorldPoint centre, Cell cell) {
            painters[&layer - pass.data()].drawTile(gid, centre, cell);
        },
        [&](const ShownLayer &layer, const ObjectItem &item) { painters[&layer - pass.data()].drawObject(item); },
        paintTop);
}

bool Composition::prepare(const Surface &surface, const QRegion &parts, Pace pace) const
{
    m_art->sprites.setScale(surface.scale);
    for (const ShownLayer &layer : m_layers) {
        if (layer.objects)
            indexOf(layer);
    }
    bool ready = true;
    if (!isFromAfar(surface.scale))
        return ready;
    forEachStack(
        m_art->overviews, m_layers,
        [&](const ShownLayer &first, std::span<const OverviewLayer> stack) {
            if (ready || pace != Pace::Slice)
                ready &= m_art->overviews.prepare(surface.shifted(first.placed.shift), parts, stack,
                                                  first.placed.limits, pace);
        },
        [](const ShownLayer &) {});
    return ready;
}

std::optional<qint64> Composition::draw(const Surface &surface, std::span<const ShownLayer> layers,
                                        const TopPainter &paintTop) const
{
    std::optional<qint64> nextChange;
    if (surface.clip.empty())
        return nextChange;
    const auto shadeAfter = [&](Pass drawn) {
        if (m_lighting && std::ranges::any_of(drawn, &ShownLayer::endsGround))
            m_lighting->shadeGround(surface);
    };
    if (!isFromAfar(surface.scale)) {
        for (const Pass pass : passesOf(layers)) {
            drawPass(pass, surface, paintTop, nextChange);
            shadeAfter(pass);
        }
        return nextChange;
    }
    forEachStack(
        m_art->overviews, layers,
        [&](const ShownLayer &first, std::span<const OverviewLayer> stack) {
            m_art->overviews.draw(surface.shifted(first.placed.shift), stack, first.placed.limits, first.ink.mode);
            shadeAfter({&first, stack.size()});
        },
        [&](const ShownLayer &layer) {
            drawPass({&layer, 1}, surface, {}, nextChange);
            shadeAfter({&layer, 1});
        });
    for (const ShownLayer &layer : layers) {
        if (!paintTop || !layer.placed.holdsBlocks)
            continue;
        TileReader overhead(layer.overhead);
        forEachTileIn(layer, surface.world(2), [&](Gid, WorldPoint centre, Cell cell) {
            if (overhead.at(cell) == 0)
                paintTop(layer, centre, cell);
        });
    }
    return nextChange;
}

} // namespace lozenge
