#include "core/edit/objects/carried_objects.h"

#include "core/base/tr.h"
#include "core/edit/objects/placement.h"
#include "core/edit/objects/references.h"
#include "core/edit/tiles/gid_translator.h"
#include "core/edit/tiles/reshape_objects.h"
#include "core/edit/tiles/tile_layers.h"

#include <QHash>

namespace lozenge {
namespace {

bool belongsToCells(const Placer &placer, const Object &object, const Grid &grid, const CellSet &cells)
{
    const WorldPoint middle = placer.middle(object);
    const auto isSelected = [&](WorldPoint point) {
        return cells.contains(grid.pick(point - placer.layer().shift).cell);
    };
    if (placer.standsOnCell(object))
        return isSelected(middle);
    const Vec slack = Vec{grid.cellBox().width(), grid.cellBox().height()} * 0.49;
    return std::ranges::all_of(placer.outline(object), [&](WorldPoint point) {
        const Vec inward = middle - point;
        return isSelected(point)
            || isSelected(point
                          + Vec{std::clamp(inward.x, -slack.x, slack.x), std::clamp(inward.y, -slack.y, slack.y)});
    });
}

/// In their own map, objects that were cut take their ids back, so that references to them hold again.
QHash<int, int> idsForCopies(Map &map, const QList<int> &originals, bool sameMap)
{
    QSet<int> vacant;
    if (sameMap) {
        vacant = {originals.begin(), originals.end()};
        for (const ObjectSlot slot : findObjects(map, vacant))
            vacant.remove(objectAt(map, slot).id);
    }
    vacant.removeIf([&map](int id) { return id >= map.nextObjectId; });
    QHash<int, int> ids;
    for (const int id : originals)
        ids.insert(id, vacant.contains(id) ? id : map.nextObjectId++);
    return ids;
}

/// From the id of each original's layer to that of its copy's.
Result<QHash<int, int>> layersForCopies(Map &map, const std::vector<SeenObject> &originals, const CopyTarget &target)
{
    std::vector<const Layer *> models;
    for (const SeenObject &each : originals) {
        if (models.empty() || models.back()->id != each.slot.layerId)
            models.push_back(each.placer->layer().layer);
    }
    const std::vector<int> ids = target.allOnThatLayer ? std::vector(models.size(), target.layerId)
                                                       : layersLike(map, target.layerId, target.view.elevation, models);
    QHash<int, int> layers;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (ids[i] == 0)
            return failure(closedLayerMessage(*models[i]));
        layers.insert(models[i]->id, ids[i]);
    }
    return layers;
}

/// False when it is off its layer's own grid.
bool keepToOwnGrid(const Placer &placer, Object &object)
{
    if (!placer.ownGrid())
        return true;
    const WorldPoint spot = placer.spot(object);
    placer.moveSpot(object, placer.cellCentre(spot));
    return placer.allows(spot);
}

ObjectMover moverToCell(const CopiedObjects &copied, const Map &map, Cell at)
{
    const Grid from = copied.source.grid();
    const Grid to = map.grid();
    const Affine world = latticeMotion(from, from.toAxial(copied.held), to, to.toAxial(at));
    if (copied.source.spec != map.spec) {
        return [world](const Placer &before, const Object &was, const Placer &after, Object &object) {
            carryObject(before, was, after, object, world, nullptr);
        };
    }
    return [by = to.centre(at) - from.centre(copied.held)](const Placer &before, const Object &was, const Placer &after,
                                                           Object &object) {
        after.moveAnchor(object, before.geometry(was).anchor + by + (after.layer().shift - before.layer().shift));
    };
}

} // namespace

CopiedObjects CopiedObjects::goingTo(const Document &target) const
{
    CopiedObjects going = *this;
    going.staysInMap = document == &target;
    return going;
}

QSet<int> objectsOnCells(const Map &map, const std::vector<int> &layerIds, const CellSet &cells)
{
    constexpr double kLongestOffset = 1024; // Pixels between a picture's position and the cell that it stands on.
    QSet<int> ids;
    const Grid grid = map.grid();
    const WorldRect around = grid.bounds(cells.bounds()).grown(kLongestOffset);
    const Affine projection = map.objectProjection();
    for (const int layerId : cells.empty() ? std::vector<int>() : layerIds) {
        const Placer placer(map, {}, layerId);
        for (const Object &object : placer.layer().layer->objects) {
            const WorldPoint point = projection(WorldPoint{} + object.position);
            const bool isClose =
                !object.points.isEmpty() || around.grown(object.size.x + object.size.y).contains(point);
            if (object.visible && isClose && belongsToCells(placer, object, grid, cells))
                ids.insert(object.id);
        }
    }
    return ids;
}

CellSet cellsUnderObjects(const Map &map, const QSet<int> &ids)
{
    const Grid grid = map.grid();
    CellSet cells;
    for (const SeenObject &each : placeObjects(map, {}, findObjects(map, ids)))
        cells.insert(grid.pick(each.placer->middle(*each.object) - each.placer->layer().shift).cell);
    return cells;
}

Result<QSet<int>> addCopies(Map &map, const CopiedObjects &copied, const CopyTarget &target, const ObjectMover &move)
{
    const std::vector<SeenObject> originals =
        placeObjects(copied.source, target.view, findObjects(copied.source, copied.ids));
    const Result<QHash<int, int>> layers = layersForCopies(map, originals, target);
    if (!layers)
        return std::unexpected(layers.error());
    GidTranslator translate(copied.source, map);
    std::optional<Placer> placer;
    std::vector<std::pair<int, Object>> copies;
    QList<int> originalIds;
    for (const SeenObject &each : originals) {
        const int layerId = layers->value(each.slot.layerId);
        if (!placer || placer->layer().layer->id != layerId)
            placer.emplace(map, target.view, layerId);
        Object object = *each.object;
        object.gid = translate(object.gid);
        move(*each.placer, *each.object, *placer, object);
        if (target.cutAtEdges && !placer->layer().limits.contains(placer->layer().pick(placer->middle(object)).cell))
            continue;
        if (!keepToOwnGrid(*placer, object))
            return failure(offGridMessage());
        originalIds.append(object.id);
        copies.emplace_back(layerId, std::move(object));
    }
    const QHash<int, int> ids = idsForCopies(map, originalIds, copied.staysInMap);
    QSet<int> added;
    for (auto &[layerId, object] : copies) {
        object.id = ids.value(object.id);
        changeReferences(object.properties, [&](int id) { return ids.value(id, copied.staysInMap ? id : 0); });
        added.insert(object.id);
        map.findLayer(layerId)->objects.append(std::move(object));
    }
    return added;
}

Result<QSet<int>> dropCopies(Map &map, const CopiedObjects &copied, Cell at, int layerId, int elevation)
{
    return addCopies(map, copied, {.view = {.elevation = elevation}, .layerId = layerId, .cutAtEdges = true},
                     moverToCell(copied, map, at));
}

Result<> moveObjects(Map &map, const CopiedObjects &copied, Cell at)
{
    const ObjectMover move = moverToCell(copied, map, at);
    for (const SeenObject &each : placeObjects(copied.source, {}, findObjects(copied.source, copied.ids))) {
        Object moved = *each.object;
        move(*each.placer, *each.object, *each.placer, moved);
        if (!keepToOwnGrid(*each.placer, moved))
            return failure(offGridMessage());
        editObject(map, each.slot, [&](Object &object) { object = std::move(moved); });
    }
    return {};
}

CopiedObjects reorientedObjects(CopiedObjects copied, int viewTurn, const Reorientation &change, Cell to)
{
    const Map before = copied.source;
    const Grid grid = before.grid();
    const LatticeMap seen = grid.turn(viewTurn);
    const Reorientation unturned{seen.inverted() * change.lattice * seen, change.picture, change.steps};
    const Affine world = latticeMotion(grid, grid.toAxial(copied.held), grid, grid.toAxial(to), unturned.lattice);
    TileTurner turner(before, grid, unturned, TileTurner::Purpose::Stamp);
    for (const SeenObject &each : placeObjects(before, {}, findObjects(before, copied.ids))) {
        editObject(copied.source, each.slot, [&](Object &object) {
            carryObject(*each.placer, *each.object, *each.placer, object, world, &turner);
        });
    }
    return copied;
}

} // namespace lozenge
