#include "core/render/scene.h"

#include "core/map/map_shape.h"
#include "core/render/compose/composition.h"

namespace lozenge {
namespace {

WorldRect roundedOut(WorldRect box)
{
    return {std::floor(box.left), std::floor(box.top), std::ceil(box.right), std::ceil(box.bottom)};
}

} // namespace

Scene::Scene(Map map) : m_map(std::move(map)), m_caches(std::make_unique<RenderCaches>()) {}

Scene::~Scene() = default;

const Map &Scene::map() const { return m_map; }

void Scene::setMap(const Map &map) { m_map = map; }

void Scene::draw(QImage &target, QRect area, const Raster &raster, const Look &look)
{
    const Vec origin{static_cast<double>(raster.originX), static_cast<double>(raster.originY)};
    const Composition composition(*m_caches, m_map, look);
    const Surface surface = Surface::of(target, raster.scale, origin).clipped(PixelBox::of(area));
    composition.prepare(surface, surface.clip.toRect(), Pace::Whole);
    composition.draw(surface, composition.layers());
}

std::vector<Hit> Scene::hitsAt(WorldPoint point, const Look &look, double tolerance)
{
    return Composition(*m_caches, m_map, look).hitsAt(point, tolerance);
}

std::vector<Hit> Scene::objectsIn(WorldRect area, const Look &look)
{
    const Composition composition(*m_caches, m_map, look);
    std::vector<Hit> hits;
    for (const ShownLayer &shown : composition.layers()) {
        if (!shown.objects || shown.placed.below)
            continue;
        for (const ObjectItem *item : composition.objectsIn(shown, area))
            hits.push_back({shown.layer().id, item->id, item->index, {}, shown.layer().objects[item->index].gid});
    }
    return hits;
}

WorldRect pictureBounds(const Map &map, const View &view)
{
    const Grid grid = map.grid().turned(view.turn);
    const CellRect cells = MapShape::of(map).framedCells();
    const WorldRect frame = grid.turnSteps() == 0 || cells.empty()
        ? pictureFrame(map.spec, map.height, cells).translated(map.origin())
        : roundedOut(grid.bounds(cells));
    WorldRect bounds = frame;
    WorldRect margins = WorldRect::of({});
    for (const PlacedLayer &placed : placeLayers(map, view)) {
        if (placed.layer->kind == LayerKind::Tiles)
            margins = margins.united(roundedOut(WorldRect::of(WorldPoint{} + placed.offset)));
        if (placed.layer->kind != LayerKind::Image)
            continue;
        // Hidden ones count too, and one without a picture by its corner.
        WorldRect image = imageLayerBox(map, placed);
        image =
            roundedOut((image.empty() ? WorldRect::of(WorldPoint{} + map.origin()) : image).translated(placed.offset));
        if (placed.layer->repeatX)
            image = {frame.left, image.top, frame.right, image.bottom};
        if (placed.layer->repeatY)
            image = {image.left, frame.top, image.right, frame.bottom};
        bounds = bounds.united(image);
    }
    return {bounds.left + margins.left, bounds.top + margins.top, bounds.right + margins.right,
            bounds.bottom + margins.bottom};
}

QImage thumbnail(const Map &map, QSize size, const View &view)
{
    const WorldRect bounds = pictureBounds(map, view);
    const double scale =
        std::min(size.width() / std::max(bounds.width(), 1.0), size.height() / std::max(bounds.height(), 1.0));
    if (!(scale > 0))
        return {};
    const auto pixels = [scale](double length) { return std::max(1, floorPixel(length * scale + 0.5)); };
    QImage image(pixels(bounds.width()), pixels(bounds.height()), QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    Scene(map).draw(image, image.rect(), {scale, std::llround(bounds.left * scale), std::llround(bounds.top * scale)},
                    {view});
    return image;
}

} // namespace lozenge
