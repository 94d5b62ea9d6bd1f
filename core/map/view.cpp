#include "core/map/view.h"

#include "core/geometry/camera.h"
#include "core/map/colors.h"
#include "core/map/conventions.h"
#include "core/map/stack.h"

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

/// Where a stack is, for the layers in it. The step is 0 outside of one.
struct StackFrame {
    Vec offset;
    int step = 0;
};

template <class Visit>
void visitPlaced(const Map &map, const View &view, PlacedLayer &placed, StackFrame stack, Visit &visit)
{
    const Layer &layer = *placed.layer;
    if (stack.step != 0) {
        stack.offset = stack.offset + layer.offset;
        placed.level = levelAtOffset(stack.offset, stack.step);
        placed.holdsBlocks = holdsBlocks(layer, stack.offset, stack.step);
        placed.visible = placed.visible && placed.level <= view.cutLevel;
    } else if (stack.step = stepOf(layer); stack.step != 0) {
        placed.stackId = placed.depthGroup = layer.id;
    }
    visit(placed);
    for (const Layer &child : layer.children) {
        PlacedLayer inner = placeChild(map, view, placed, child);
        visitPlaced(map, view, inner, stack, visit);
    }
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
        visitPlaced(map, view, placed, {}, visit);
    }
}

} // namespace

Pick PlacedLayer::pick(WorldPoint world) const
{
    return heights ? pickBlock(grid, heights->blocks(), world - shift) : grid.pick(world - shift);
}

Vec PlacedLayer::lift(int toLevel) const { return {0, heights ? -1.0 * std::max(toLevel, 0) * heights->step : 0}; }

WorldPoint PlacedLayer::centre(Axial cell) const
{
    return grid.centre(cell) + shift + (heights ? lift(heights->surface(grid.toCell(cell))) : Vec{});
}

std::vector<WorldPoint> PlacedLayer::outline(Axial cell) const
{
    return outline(Pick{.axial = cell, .level = heights ? heights->surface(grid.toCell(cell)) : -1});
}

std::vector<WorldPoint> PlacedLayer::outline(const Pick &picked) const
{
    return faceOutline(shiftedGrid(), heights ? heights->step : 0, picked);
}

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
    if (found.layer && found.stackId == layerId)
        found.heights = std::make_shared<const Heights>(Heights::of(*found.layer, found.limits, view.cutLevel));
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
