#include "core/map/view.h"

#include "core/geometry/camera.h"
#include "core/map/colors.h"
#include "core/map/conventions.h"

namespace lozenge {
namespace {

bool isElevation(const Layer &layer) { return layer.kind == LayerKind::Group && layer.className == kElevationClass; }

PlacedLayer placeMap(const Map &map, const View &view)
{
    PlacedLayer root;
    root.grid = map.grid().turned(view.turn);
    root.limits = map.infinite ? CellRect{-kMaxCoordinate, -kMaxCoordinate, kMaxCoordinate, kMaxCoordinate}
                               : CellRect{0, 0, map.width, map.height};
    return root;
}

PlacedLayer placeChild(const Map &map, const View &view, PlacedLayer placed, const Layer &layer)
{
    placed.layer = &layer;
    placed.offset = placed.offset + layer.offset;
    placed.parallax = {placed.parallax.x * layer.parallax.x, placed.parallax.y * layer.parallax.y};
    placed.shift = placed.offset;
    if (view.parallaxCamera)
        placed.shift =
            placed.shift + parallaxShift(placed.parallax, *view.parallaxCamera - WorldPoint{} - map.parallaxOrigin);
    placed.opacity *= layer.opacity;
    if (layer.tint.isValid())
        placed.tint = multipliedColors(placed.tint, layer.tint);
    placed.visible = placed.visible && layer.visible && (view.showRoofs || layer.className != kRoofClass);
    placed.locked = placed.locked || layer.locked;
    if (layer.kind == LayerKind::Group && placed.depthGroup == 0 && boolProperty(layer.properties, kDepthSortProperty))
        placed.depthGroup = layer.id;
    if (layer.kind == LayerKind::Objects && textProperty(layer.properties, kGridProperty) == kFalloutHexGridName) {
        placed.grid = falloutHexGrid().warped(placed.grid.turnAffine());
        placed.limits = {0, 0, kFalloutHexes, kFalloutHexes};
    }
    return placed;
}

template <class Visit>
void visitPlaced(const Map &map, const View &view, const PlacedLayer &placed, Visit &visit)
{
    visit(placed);
    for (const Layer &child : placed.layer->children)
        visitPlaced(map, view, placeChild(map, view, placed, child), visit);
}

template <class Visit>
void visitAllPlaced(const Map &map, const View &view, Visit visit)
{
    const PlacedLayer root = placeMap(map, view);
    int elevation = 0;
    for (const Layer &layer : map.layers) {
        PlacedLayer placed = placeChild(map, view, root, layer);
        if (isElevation(layer)) {
            placed.elevation = elevation++;
            placed.below = view.showElevationBelow && placed.elevation == view.elevation - 1;
            placed.visible = placed.visible && (placed.below || placed.elevation == view.elevation);
        }
        visitPlaced(map, view, placed, visit);
    }
}

} // namespace

std::vector<PlacedLayer> placeLayers(const Map &map, const View &view)
{
    std::vector<PlacedLayer> leaves;
    visitAllPlaced(map, view, [&](const PlacedLayer &placed) {
        if (placed.layer->kind != LayerKind::Group)
            leaves.push_back(placed);
    });
    return leaves;
}

PlacedLayer placeLayer(const Map &map, const View &view, int layerId)
{
    PlacedLayer found = placeMap(map, view);
    visitAllPlaced(map, view, [&](const PlacedLayer &placed) {
        if (placed.layer->id == layerId)
            found = placed;
    });
    return found;
}

std::vector<const Layer *> elevationsOf(const Map &map)
{
    std::vector<const Layer *> groups;
    for (const Layer &layer : map.layers) {
        if (isElevation(layer))
            groups.push_back(&layer);
    }
    return groups;
}

} // namespace lozenge
