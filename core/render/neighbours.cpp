#include "core/render/neighbours.h"

#include "core/render/compose/cell_overlays.h"
#include "core/render/compose/damage.h"
#include "core/render/raster/pixel_math.h"
#include "core/render/raster/resample.h"

namespace lozenge {

WorldRect artBounds(Scene &scene, const View &view)
{
    constexpr double kEverywhere = kMaxCoordinate;
    const Composition composition(scene.caches(), scene.map(), {view});
    const WorldRect frame = pictureBounds(scene.map(), view);
    const WorldRect cell = composition.art().catalog.shape().box;
    const WorldRect reach = composition.art().catalog.reach().united(cell);
    WorldRect bounds{frame.left + reach.left - cell.left, frame.top + reach.top - cell.top,
                     frame.right + reach.right - cell.right, frame.bottom + reach.bottom - cell.bottom};
    for (const ShownLayer &layer : composition.layers()) {
        if (!layer.objects)
            continue;
        for (const ObjectItem *item : composition.objectsIn(layer, WorldRect::of({}).grown(kEverywhere)))
            bounds = bounds.united(item->bounds.translated(layer.placed.shift));
    }
    return bounds;
}

Likeness Likeness::of(Scene &scene, const View &view, WorldRect bounds, double scale)
{
    const Raster raster{scale, floorPixel(bounds.left * scale), floorPixel(bounds.top * scale)};
    const WorldPoint corner{static_cast<double>(raster.originX) / scale, static_cast<double>(raster.originY) / scale};
    QImage image(1 + floorPixel((bounds.right - corner.x) * scale), 1 + floorPixel((bounds.bottom - corner.y) * scale),
                 QImage::Format_ARGB32_Premultiplied);
    if (image.isNull())
        return {};
    image.fill(0);
    scene.draw(image, image.rect(), raster, {view});
    return {image, {corner.x, corner.y, corner.x + image.width() / scale, corner.y + image.height() / scale}, scale};
}

std::size_t groundLayerCount(const Composition &composition, double scale)
{
    const std::span<const ShownLayer> layers = composition.layers();
    if (composition.isFromAfar(scale))
        return layers.size();
    return !layers.empty() && layers.front().placed.depthGroup == 0 ? 1 : 0;
}

struct NeighbourPainter::Entry : ShownNeighbour {
    std::unique_ptr<Composition> composition;

    WorldRect viewBounds() const { return bounds.translated(shift); }
    /// Not Surface::shifted(), whose whole pixels would open seams between maps.
    Surface within(Surface surface) const
    {
        surface.origin = surface.origin - Vec{toSubpixel(shift.x * surface.scale), toSubpixel(shift.y * surface.scale)};
        return surface;
    }
    Surface partOf(const Surface &surface) const
    {
        return within(surface).clipped(surface.cover(viewBounds()).grown(2));
    }
    bool liesAs(const Entry &other) const
    {
        return shift == other.shift && depth == other.depth && bounds == other.bounds && grid == other.grid
            && cells == other.cells && background == other.background && !composition == !other.composition
            && (composition || likeness.image.cacheKey() == other.likeness.image.cacheKey());
    }
};

NeighbourPainter::NeighbourPainter() = default;

NeighbourPainter::~NeighbourPainter() = default;

bool NeighbourPainter::empty() const { return m_entries.empty(); }

QRegion NeighbourPainter::setNeighbours(std::vector<ShownNeighbour> neighbours, const Surface &picture)
{
    if (neighbours.empty() && empty())
        return {};
    std::vector<Entry> before = std::exchange(m_entries, {});
    std::unordered_map<qsizetype, Entry *> unmatched;
    for (Entry &entry : before)
        unmatched[entry.id] = &entry;
    Damage moved(picture);
    QRegion edited;
    m_entries.reserve(neighbours.size());
    for (ShownNeighbour &neighbour : neighbours) {
        Entry &entry = m_entries.emplace_back(std::move(neighbour));
        if (entry.scene)
            entry.composition = std::make_unique<Composition>(entry.scene->caches(), *entry.map, Look{entry.view});
        const auto old = unmatched.find(entry.id);
        if (old == unmatched.end() || !entry.liesAs(*old->second)) {
            moved.add(entry.viewBounds());
            continue;
        }
        if (entry.composition && (entry.map != old->second->map || entry.view != old->second->view)) {
            Damage changes(entry.within(picture));
            changes.addChanges(*old->second->composition, *entry.composition);
            edited += changes.region() & entry.partOf(picture).clip.toRect();
        }
        unmatched.erase(old);
    }
    for (const auto &[id, entry] : unmatched)
        moved.add(entry->viewBounds());
    return moved.region() + edited;
}

bool NeighbourPainter::prepare(const Surface &surface, const QRegion &parts, Pace pace) const
{
    bool ready = true;
    for (const Entry &entry : m_entries) {
        if (const Surface part = entry.partOf(surface); entry.composition && !part.clip.empty())
            ready &= entry.composition->prepare(entry.within(surface), parts & part.clip.toRect(), pace);
    }
    return ready;
}

void NeighbourPainter::draw(const Surface &band, Stage stage, QRgb paper) const
{
    using Depth = ShownNeighbour::Depth;
    for (const Entry &entry : m_entries) {
        if (const Surface part = entry.partOf(band); stage == Stage::Ground && !part.clip.empty()) {
            const QRgb color = entry.background.isValid() ? pixelOver(withOpacity(entry.background, 1), paper) : paper;
            fillPaper(part, {.grid = entry.grid, .limits = entry.cells}, color, 0);
        }
    }
    for (const Entry &entry : m_entries) {
        const Surface part = entry.partOf(band);
        if (part.clip.empty())
            continue;
        const Stage last = entry.depth == Depth::InFront ? Stage::InFront
            : entry.depth == Depth::Behind               ? Stage::Behind
                                                         : Stage::Ground;
        if (const Composition *composition = entry.composition.get()) {
            const std::span<const ShownLayer> layers = composition->layers();
            const std::size_t ground = groundLayerCount(*composition, part.scale);
            if (stage == Stage::Ground)
                composition->draw(part, layers.first(ground));
            if (stage == last)
                composition->draw(part, layers.subspan(ground));
        } else if (const QImage &image = entry.likeness.image;
                   !image.isNull() && stage == (last == Stage::InFront ? last : Stage::Ground)) {
            drawStretched(part, Pixels::of(image, image.rect()), entry.likeness.box, {});
        }
    }
}

} // namespace lozenge
