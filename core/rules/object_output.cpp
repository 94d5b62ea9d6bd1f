#include "core/rules/object_output.h"

#include "core/edit/objects/object_store.h"
#include "core/edit/objects/references.h"
#include "core/edit/tiles/cell_access.h"

#include <QHash>
#include <QSet>

#include <ranges>
#include <tuple>

namespace lozenge::rules {
namespace {

/// What makes two objects on one layer doubles. Places are rounded, as files round them.
auto likenessOf(const Object &object)
{
    const auto rounded = [](double value) { return std::round(value * 64); };
    return std::tuple(rounded(object.position.x), rounded(object.position.y), rounded(object.size.x),
                      rounded(object.size.y), object.gid, object.shape, object.name, object.className);
}

} // namespace

Object ObjectOutput::objectOf(const Placed &placed) const
{
    Object object = placed.spawn->object;
    object.position = object.position + storedCentre(m_grid, m_projection, placed.cell);
    return object;
}

bool ObjectOutput::touches(const Object &object, const CellSet &cells) const
{
    const CellRect under = cellsUnder(m_grid, m_projection, object);
    return under.area() == 1 ? cells.contains({under.left, under.top}) : !clippedTo(cells, under).empty();
}

void ObjectOutput::erase(std::size_t target, const CellSet &cells)
{
    m_erased[target].unite(cells);
    std::erase_if(m_placed, [&](const Placed &placed) {
        return placed.spawn->target == target && touches(objectOf(placed), cells);
    });
}

bool ObjectOutput::places(std::size_t target, CellRect box) const
{
    return std::ranges::any_of(
        m_placed, [&](const Placed &placed) { return placed.spawn->target == target && box.contains(placed.cell); });
}

bool ObjectOutput::isCondemned(const Object &object, std::size_t target, const Destination &destination) const
{
    if (destination.made)
        return destination.box.contains(homeCell(m_grid, m_projection, object));
    const auto erased = m_erased.find(target);
    return erased != m_erased.end() && touches(object, erased->second);
}

void ObjectOutput::deliver(Map &map, const std::vector<Destination> &destinations) const
{
    using Likeness = decltype(likenessOf(Object()));
    std::vector<std::map<Likeness, int>> indices(destinations.size());
    QSet<int> condemned;
    for (std::size_t target = 0; target < destinations.size(); ++target) {
        const Destination &destination = destinations[target];
        if (destination.layerId == 0)
            continue;
        const ObjectList &objects = map.findLayer(destination.layerId)->objects;
        // Wide enough for the other members of a group that the box cuts through.
        const CellRect around = coveredFrom(destination.box, within(kChunkSide));
        for (int index = 0; index < objects.size(); ++index) {
            if (!around.contains(homeCell(m_grid, m_projection, objects[index])))
                continue;
            indices[target].try_emplace(likenessOf(objects[index]), index);
            if (isCondemned(objects[index], target, destination))
                condemned.insert(objects[index].id);
        }
    }

    const auto sameGroup = [](const Placed &a, const Placed &b) { return a.group == b.group; };
    for (const auto group : m_placed | std::views::chunk_by(sameGroup)) {
        QHash<int, int> newIds;
        std::vector<std::tuple<ObjectList *, int, Object>> fresh;
        std::map<std::pair<std::size_t, Likeness>, int> added;
        for (const Placed &placed : group) {
            const std::size_t target = placed.spawn->target;
            if (destinations[target].layerId == 0)
                continue;
            ObjectList &objects = map.findLayer(destinations[target].layerId)->objects;
            Object object = objectOf(placed);
            const auto twin = indices[target].find(likenessOf(object));
            const bool isNew = twin == indices[target].end();
            if (isNew && !destinations[target].box.contains(placed.cell))
                continue;
            const int index = isNew ? objects.size() : twin->second;
            object.id = newIds[placed.spawn->object.id] = isNew ? map.nextObjectId++ : objects[index].id;
            if (isNew) {
                objects.append(object);
                added.try_emplace({target, likenessOf(object)}, index);
            }
            if (isNew || condemned.remove(object.id))
                fresh.emplace_back(&objects, index, std::move(object));
        }
        for (const auto &[key, index] : added)
            indices[key.first].try_emplace(key.second, index);
        for (auto &[objects, index, object] : fresh) {
            changeReferences(object.properties, [&](int id) { return newIds.value(id, id); });
            object.foreign = (*objects)[index].foreign;
            if ((*objects)[index] != object)
                objects->edit(index) = std::move(object);
        }
    }
    if (!condemned.isEmpty())
        removeObjects(map, condemned);
}

} // namespace lozenge::rules
