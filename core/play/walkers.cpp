#include "core/play/walkers.h"

#include "core/base/tr.h"
#include "core/edit/heights/block_tiles.h"
#include "core/edit/heights/columns.h"
#include "core/edit/layer_edits.h"
#include "core/edit/objects/placement.h"
#include "core/edit/tiles/tile_layers.h"
#include "core/geometry/paths.h"
#include "core/map/conventions.h"
#include "core/starter/props.h"
#include "core/starter/sheet.h"

namespace lozenge {
namespace {

Tileset walkerTileset(const GridSpec &spec)
{
    const starter::Plane plane(spec);
    const QRect frame = plane.frame({-plane.unit / 2, -plane.unit, plane.unit / 2, plane.unit / 2});
    starter::Sheet sheet("Walker", frame);
    QImage picture = sheet.blank();
    {
        starter::Stage stage(picture, plane, plane.centreIn(frame));
        starter::drawWalker(stage);
    }
    sheet.add(std::move(picture), starter::labelled("Walker", {})).className = kWalkerClass;
    return std::move(sheet).pack(spec, 1);
}

Gid ensureWalkerTile(Map &map)
{
    for (const MapTileset &entry : map.tilesets) {
        for (const auto [id, tile] : entry.tileset->tiles.asKeyValueRange()) {
            if (tile.className == kWalkerClass)
                return entry.firstGid + static_cast<Gid>(id);
        }
    }
    return map.addTileset(Cow(walkerTileset(map.spec)));
}

bool hasTallArt(const Map &map, const Layer &layer)
{
    return layer.cells.anyChunk([&](const TileChunk &chunk) {
        const auto first = std::ranges::find_if(chunk, [](Gid gid) { return gid != 0; });
        return first != chunk.end() && map.picture(*first).rect.height() * 4 > map.spec.cellHeight * 5;
    });
}

/// The tile layer among whose art a walker should stand, or 0. It is never the lowest, which is the ground.
int layerToStandIn(const Map &map, const View &view, Gid walker)
{
    const TileRef ref = map.tileRef(walker);
    const QString home = textProperty(ref.tileset().tile(ref.id)->properties, kLayerProperty);
    const std::vector<PlacedLayer> layers = tileLayersOn(map, view, view.elevation);
    for (std::size_t i = layers.size(); i-- > 1;) {
        const Layer &layer = *layers[i].layer;
        if (isPaintable(layers[i]) && layer.className != kRoofClass && layers[i].parallax == Vec{1, 1}
            && (layer.name == home || layers[i].depthGroup != 0 || hasTallArt(map, layer)))
            return layer.id;
    }
    return 0;
}

int ensureWalkerLayer(Map &map, const View &view, int currentLayerId, Gid walker)
{
    if (stackAround(map, currentLayerId))
        return ensureObjectLayer(map, view, currentLayerId);
    const std::vector<ObjectSlot> walkers = findWalkers(map, view);
    int best = 0;
    for (const PlacedLayer &placed : placeLayers(map, view)) {
        const Layer &layer = *placed.layer;
        if (layer.kind != LayerKind::Objects || !placed.visible || placed.below || placed.locked)
            continue;
        if (layer.id == currentLayerId)
            return layer.id;
        if (placed.depthGroup != 0 || hasOwnGrid(layer)
            || std::ranges::count(walkers, layer.id, &ObjectSlot::layerId) > 0)
            best = layer.id;
    }
    if (best != 0)
        return best;
    const Layer layer = map.makeLayer(LayerKind::Objects, Tr::tr("Walkers"));
    const int neighbour = layerToStandIn(map, view, walker);
    if (neighbour == 0) {
        addLayerOnTop(map, view, layer);
        return layer.id;
    }
    addLayer(map, layer, neighbour);
    if (placeLayer(map, view, neighbour).depthGroup == 0) {
        Layer &group = *map.findLayer(groupLayers(map, {neighbour, layer.id}));
        group.name = Tr::tr("Sorted by depth");
        setProperty(group.properties, Property::ofBool(kDepthSortProperty, true));
    }
    return layer.id;
}

} // namespace

bool isWalker(const Map &map, const Object &object)
{
    if (!object.className.isEmpty() || object.gid == 0)
        return object.className == kWalkerClass;
    const TileRef ref = map.tileRef(object.gid);
    const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
    return tile && tile->className == kWalkerClass;
}

bool holdsObject(const Map &map, ObjectSlot slot, int objectId)
{
    const Layer *layer = map.findLayer(slot.layerId);
    return layer && slot.index < layer->objects.size() && layer->objects[slot.index].id == objectId;
}

std::vector<ObjectSlot> findWalkers(const Map &map, const View &view)
{
    std::vector<ObjectSlot> found;
    for (const PlacedLayer &placed : placeLayers(map, view)) {
        const ObjectList &objects = placed.layer->objects;
        for (int index = 0; placed.visible && !placed.below && index < objects.size(); ++index) {
            if (objects[index].visible && isWalker(map, objects[index]))
                found.push_back({placed.layer->id, index});
        }
    }
    return found;
}

PlacedLayer groundOfLayer(const Map &map, const View &view, int layerId)
{
    const Layer *stack = stackAround(map, layerId);
    return placeLayer(map, view, stack ? stack->id : layerId);
}

ObjectSlot addWalker(Map &map, const View &view, int currentLayerId, WorldPoint point)
{
    Object walker;
    walker.className = kWalkerClass;
    walker.gid = ensureWalkerTile(map);
    walker.size = naturalTileSize(map, walker.gid);
    const int layerId = ensureWalkerLayer(map, view, currentLayerId, walker.gid);
    const ObjectSlot slot{layerId, map.findLayer(layerId)->objects.size()};
    addObject(map, layerId, std::move(walker));
    const Foothold ground = footholdAt(groundOfLayer(map, view, layerId), point);
    putFeet(map, slot, placeLayer(map, {}, layerId).shiftedGrid().centre(ground.cell));
    return putOnLevel(map, slot, ground.level);
}

ObjectSlot putOnLevel(Map &map, ObjectSlot slot, int level)
{
    const PlacedLayer placed = placeLayer(map, {}, slot.layerId);
    if (placed.stackId == 0 || placed.level == level)
        return slot;
    const int id = objectAt(map, slot).id;
    moveToLevels(
        map, placed.stackId, [&](int each) { return each == placed.level; },
        [&](const Object &object, Cell, int own) { return object.id == id ? level : own; });
    dropEmptyLevels(*map.findLayer(placed.stackId));
    return findObjects(map, {id}).front();
}

WorldPoint feetOf(const Map &map, ObjectSlot slot) { return Placer(map, {}, slot.layerId).spot(objectAt(map, slot)); }

void putFeet(Map &map, ObjectSlot slot, WorldPoint feet)
{
    Object moved = objectAt(map, slot);
    Placer(map, {}, slot.layerId).moveSpot(moved, feet);
    map.findLayer(slot.layerId)->objects.edit(slot.index).position = moved.position;
}

WorldPoint feetInView(const PlacedLayer &layer, WorldPoint feet)
{
    return layer.grid.turnAffine()(feet - layer.offset) + layer.shift;
}

WorldPoint feetFromView(const PlacedLayer &layer, WorldPoint shown)
{
    return layer.grid.turnAffine().inverted()(shown - layer.shift) + layer.offset;
}

WorldPoint Walk::feetAfter(double elapsed) const { return pointAlong(points, elapsed * speed); }

double Walk::riseAfter(double elapsed) const
{
    double left = elapsed * speed;
    for (std::size_t i = 1; i < rises.size(); ++i) {
        const double leg = length(points[i] - points[i - 1]);
        if (left < leg)
            return std::lerp(rises[i - 1], rises[i], left / leg);
        left -= leg;
    }
    return 0;
}

void Walk::show(Map &map, double elapsed) const
{
    putFeet(map, slot, feetAfter(elapsed));
    const double rise = riseAfter(elapsed);
    if (rise == 0)
        return;
    // A layer of its own keeps it sorted by where it stands, whatever its height.
    Layer own = *map.findLayer(slot.layerId);
    own.id = -objectId;
    own.offset.y -= std::round(rise);
    own.objects = {};
    own.objects.append(objectAt(map, slot));
    map.findLayer(slot.layerId)->objects.edit(slot.index).visible = false;
    map.siblingsOf(slot.layerId)->push_back(std::move(own));
}

bool Walk::appliesTo(const Map &map) const
{
    return holdsObject(map, slot, objectId) && length(feetOf(map, slot) - points.back()) < 1e-3;
}

Walk makeWalk(const Map &map, ObjectSlot slot, WorldPoint feet, std::span<const Axial> path,
              std::span<const int> levels)
{
    constexpr double kCellsASecond = 3.5;
    constexpr double kMostSeconds = 12;
    const Grid grid = placeLayer(map, {}, slot.layerId).shiftedGrid();
    Walk walk{slot, objectAt(map, slot).id, {feet}};
    for (const Axial cell : path.subspan(path.size() > 1 ? 1 : 0))
        walk.points.push_back(grid.centre(cell));
    const PlacedLayer ground = groundOfLayer(map, {}, slot.layerId);
    const int ownLevel = placeLayer(map, {}, slot.layerId).level;
    for (std::size_t i = 0; ground.heights && !levels.empty() && i < walk.points.size(); ++i) {
        const std::size_t at = std::min(i, levels.size() - 1);
        const bool passesRamp =
            i > 0 && i + 1 < levels.size() && rampRise(map, ground.heights->at(grid.toCell(path[at]), levels[at]));
        walk.rises.push_back((levels[at] - ownLevel - (passesRamp ? 0.5 : 0)) * ground.heights->step);
    }
    const double step = (length(grid.stepQ()) + length(grid.stepR())) / 2;
    walk.speed = std::max(step * kCellsASecond, lengthAlong(walk.points) / kMostSeconds);
    return walk;
}

} // namespace lozenge
