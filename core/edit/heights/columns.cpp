#include "core/edit/heights/columns.h"

#include "core/edit/heights/block_tiles.h"
#include "core/edit/objects/placement.h"

namespace lozenge {

Heights heightsOf(const Map &map, int stackId) { return *placeLayer(map, {}, stackId).heights; }

Foothold footholdAt(const PlacedLayer &layer, WorldPoint point)
{
    const Pick pick = layer.pick(point);
    if (pick.face != Face::Side)
        return {pick.cell, std::max(pick.level, 0), point};
    const int level = layer.heights->surface(pick.cell, pick.level);
    return {pick.cell, level, layer.grid.centre(pick.axial) + layer.shift + layer.lift(level)};
}

ColumnEditor::ColumnEditor(Map &map, int stackId)
    : m_map(map), m_stackId(stackId), m_before(heightsOf(map, stackId)), m_heights(m_before)
{
}

void ColumnEditor::setBlock(Cell cell, int level, Gid gid)
{
    if (!m_heights.limits.contains(cell) || (gid == 0 && level >= m_heights.count()))
        return;
    m_heights.levels.resize(std::max(m_heights.count(), level + 1));
    m_heights.levels[level].set(cell, gid);
}

void ColumnEditor::carry(Cell cell, int from, int to)
{
    if (std::max(from, 0) != std::max(to, 0))
        m_carried[std::max(from, 0)].set(cell, static_cast<Gid>(std::max(to, 0) + 1));
}

void ColumnEditor::moveTop(Cell cell, int from, int to, Gid land)
{
    for (int level = from + 1; level <= std::min(to, m_heights.count()); ++level) {
        if (m_heights.at(cell, level) != 0)
            to = level - 1;
    }
    if (to == from)
        return;
    // Water does not pile up into a hill: its bed comes out of it. And lowered to its bed, it is gone.
    int bed = from;
    while (isWaterTile(m_map, m_heights.at(cell, bed)))
        --bed;
    const bool staysWater = bed < to && to < from;
    Gid top = m_heights.at(cell, staysWater ? from : bed);
    top = top != 0 ? top : land;
    const Gid side = sideTileOf(m_map, top, m_heights.at(cell, bed - 1));
    for (int level = std::max(bed, 0); level < to && !staysWater; ++level)
        setBlock(cell, level, side);
    for (int level = to + 1; level <= from; ++level)
        setBlock(cell, level, 0);
    setBlock(cell, to, top);
    carry(cell, from, to);
    if (!staysWater)
        carry(cell, bed, to);
}

void ColumnEditor::replaceTop(Cell cell, int level, Gid gid)
{
    const Gid oldSide = sideTileOf(m_map, m_heights.at(cell, level));
    const Gid side = sideTileOf(m_map, gid, oldSide);
    setBlock(cell, level, gid);
    // Water that is painted on land lies on it.
    for (--level; level >= 0 && oldSide != 0 && m_heights.at(cell, level) == oldSide && !isWaterTile(m_map, gid);
         --level)
        setBlock(cell, level, side);
}

void ColumnEditor::carryTiles(const std::vector<StackPart> &parts)
{
    std::map<std::pair<QString, int>, TileData> arriving;
    for (const StackPart &part : parts) {
        const auto carried = m_carried.find(part.level);
        if (part.holdsBlocks || carried == m_carried.end() || part.layer->kind != LayerKind::Tiles)
            continue;
        const QString kind = part.kind();
        TileData &tiles = m_map.findLayer(part.layer->id)->cells;
        forEachChangedTile({}, carried->second, [&](Cell cell, Gid, Gid to) {
            if (const Gid gid = tiles.at(cell)) {
                arriving[{kind, static_cast<int>(to) - 1}].set(cell, gid);
                tiles.set(cell, 0);
            }
        });
    }
    for (const auto &[place, tiles] : arriving) {
        TileData &target = standingLayer(m_map, m_stackId, place.second, LayerKind::Tiles, place.first).cells;
        forEachChangedTile({}, tiles, [&](Cell cell, Gid, Gid gid) { target.set(cell, gid); });
    }
}

void ColumnEditor::carryObjects()
{
    moveToLevels(
        m_map, m_stackId, [&](int level) { return m_carried.contains(level); },
        [&](const Object &, Cell cell, int level) {
            const Gid to = m_carried.at(level).at(cell);
            return to == 0 ? level : static_cast<int>(to) - 1;
        });
}

void ColumnEditor::finish()
{
    m_before.levels.resize(m_heights.levels.size());
    for (int level = 0; level < m_heights.count(); ++level) {
        TileData &now = m_heights.levels[level];
        const TileData &before = m_before.levels[level];
        if (now.sharesWith(before))
            continue;
        for (const ChunkKey key : now.changedSince(before)) {
            if (now.find(key) && *now.find(key) == TileChunk{})
                now.slot(key) = {};
        }
        Layer &layer = blocksLayer(m_map, m_stackId, level);
        if (layer.cells.sharesWith(before) || before.sharesWith({})) {
            layer.cells = now;
            continue;
        }
        // The level is spread over several layers.
        for (const StackPart &part : partsOf(*m_map.findLayer(m_stackId))) {
            if (!part.holdsBlocks || !part.visible || part.level != level)
                continue;
            TileData &tiles = m_map.findLayer(part.layer->id)->cells;
            forEachChangedTile(before, now,
                               [&](Cell cell, Gid, Gid gid) { tiles.set(cell, part.layer == &layer ? gid : 0); });
        }
    }
    if (!m_carried.empty()) {
        carryTiles(partsOf(*m_map.findLayer(m_stackId)));
        carryObjects();
    }
    dropEmptyLevels(*m_map.findLayer(m_stackId));
}

void moveToLevels(Map &map, int stackId, const std::function<bool(int level)> &looksAt,
                  const std::function<int(const Object &, Cell, int level)> &levelFor)
{
    std::map<std::pair<QString, int>, std::vector<Cow<Object>>> arriving;
    for (const StackPart &part : partsOf(*map.findLayer(stackId))) {
        const ObjectList objects = part.layer->objects;
        if (objects.empty() || !looksAt(part.level))
            continue;
        const Placer placer(map, {}, part.layer->id);
        ObjectList staying;
        for (int index = 0; index < objects.size(); ++index) {
            const Object &object = objects[index];
            const int level = levelFor(object, placer.layer().pick(placer.middle(object)).cell, part.level);
            if (level == part.level)
                staying.append(objects.shared(index));
            else
                arriving[{part.kind(), level}].push_back(objects.shared(index));
        }
        if (staying.size() != objects.size())
            map.findLayer(part.layer->id)->objects = std::move(staying);
    }
    for (const auto &[place, objects] : arriving) {
        Layer &layer = standingLayer(map, stackId, place.second, LayerKind::Objects, place.first);
        for (const Cow<Object> &object : objects)
            layer.objects.append(object);
    }
}

void settleObjects(Map &map, const QSet<int> &ids, std::optional<int> from)
{
    if (!hasStack(map))
        return;
    std::map<int, QSet<int>> levelsByStack;
    int lastLayer = 0;
    for (const ObjectSlot slot : findObjects(map, ids)) {
        if (std::exchange(lastLayer, slot.layerId) == slot.layerId)
            continue;
        if (const PlacedLayer placed = placeLayer(map, {}, slot.layerId); placed.stackId != 0)
            levelsByStack[placed.stackId].insert(placed.level);
    }
    for (const auto &[stackId, levels] : levelsByStack) {
        const Heights heights = heightsOf(map, stackId);
        moveToLevels(
            map, stackId, [&](int level) { return levels.contains(level); },
            [&](const Object &object, Cell cell, int level) {
                return ids.contains(object.id) ? std::max(0, heights.surface(cell, from.value_or(level))) : level;
            });
        dropEmptyLevels(*map.findLayer(stackId));
    }
}

void settleMovedObjects(const Map &before, Map &after)
{
    // When the map is reshaped, its objects move with their ground.
    if (before.spec != after.spec || before.width != after.width || before.height != after.height)
        return;
    QHash<int, Vec> moved;
    for (const Layer *stack : std::as_const(after).allLayers()) {
        if (stepOf(*stack) == 0 || !before.findLayer(stack->id))
            continue;
        for (const StackPart &part : partsOf(*stack)) {
            const ObjectList &objects = part.layer->objects;
            const Layer *old = objects.empty() ? nullptr : before.findLayer(part.layer->id);
            for (const int index : objects.changedSince(old ? old->objects : ObjectList())) {
                if (index < objects.size())
                    moved.insert(objects[index].id, objects[index].position);
            }
        }
    }
    if (moved.isEmpty())
        return;
    QSet<int> ids(moved.keyBegin(), moved.keyEnd());
    for (const ObjectSlot slot : findObjects(before, ids)) {
        if (const Object &was = objectAt(before, slot); was.position == moved[was.id])
            ids.remove(was.id);
    }
    settleObjects(after, ids);
}

} // namespace lozenge
