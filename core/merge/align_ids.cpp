#include "core/merge/alignment.h"

#include "core/edit/objects/references.h"
#include "core/map/part_walk.h"
#include "core/merge/likeness.h"
#include "core/merge/unknown_parts.h"

#include <ranges>

namespace lozenge::merge {
namespace {

using NewIds = QHash<int, int>;

std::vector<const Object *> allObjects(const Map &map)
{
    std::vector<const Object *> objects;
    for (const Layer *layer : map.allLayers()) {
        for (const Object &object : layer->objects)
            objects.push_back(&object);
    }
    return objects;
}

/// Pairs off the things of `model` and `other` that have the same key, in order, and takes them off both lists.
template <class Thing, class Key>
void pairOff(std::vector<const Thing *> &model, std::vector<const Thing *> &other, NewIds &ids, Key key)
{
    QHash<std::size_t, QList<const Thing **>> waiting;
    for (const Thing *&thing : model)
        waiting[key(*thing, true)].append(&thing);
    for (const Thing *&thing : other) {
        if (QList<const Thing **> &twins = waiting[key(*thing, false)]; !twins.isEmpty())
            ids.insert(std::exchange(thing, nullptr)->id, std::exchange(*twins.takeFirst(), nullptr)->id);
    }
    std::erase(model, nullptr);
    std::erase(other, nullptr);
}

std::size_t hashOf(const Properties &properties)
{
    std::size_t hash = 0;
    for (const Property &property : properties)
        hash += qHashMulti(0, property.name, property.members.isEmpty() ? property.text() : QString());
    return hash;
}

/// What is left after the exact matches: an object that was both moved and edited keeps most of its properties.
void pairSimilar(std::vector<const Object *> &model, const std::vector<const Object *> &other, NewIds &ids)
{
    constexpr std::size_t kMostComparisons = 1'000'000;
    for (const Object *object :
         model.size() * other.size() > kMostComparisons ? std::span(other).first(0) : std::span(other)) {
        const auto score = [object](const Object *candidate) {
            if (candidate->className != object->className || candidate->gid != object->gid)
                return 0.0;
            const auto shared = std::ranges::count_if(candidate->properties, [object](const Property &property) {
                const Property *twin = findProperty(object->properties, property.name);
                return twin && same(property, *twin);
            });
            const int places = (candidate->position == object->position)
                + (!object->name.isEmpty() && candidate->name == object->name);
            const qsizetype all = std::min(candidate->properties.size(), object->properties.size());
            return static_cast<double>(shared + places) / static_cast<double>(all + 1);
        };
        const auto best = std::ranges::max_element(model, {}, score);
        if (best != model.end() && score(*best) > 0.7) {
            ids.insert(object->id, (*best)->id);
            model.erase(best);
        }
    }
}

NewIds objectsByContent(const Map &model, const Map &other)
{
    std::vector<const Object *> first = allObjects(model);
    std::vector<const Object *> second = allObjects(other);
    const auto content = [](const Object &o, bool) {
        return qHashMulti(hashOf(o.properties), o.name, o.className, o.gid);
    };
    NewIds ids;
    pairOff(first, second, ids,
            [&](const Object &o, bool) { return qHashMulti(content(o, true), o.position.x, o.position.y); });
    pairOff(first, second, ids, content);
    pairSimilar(first, second, ids);
    return ids;
}

NewIds layersByName(const Map &model, const Map &other)
{
    std::vector<const Layer *> first = model.allLayers();
    std::vector<const Layer *> second = other.allLayers();
    const auto placeOf = [&](const Layer &layer, bool isModel) {
        const Layer *parent = (isModel ? model : other).parentOf(layer.id);
        return qHashMulti(0, std::to_underlying(layer.kind), parent ? parent->name : QString());
    };
    NewIds ids;
    pairOff(first, second, ids,
            [&](const Layer &layer, bool isModel) { return qHash(layer.name, placeOf(layer, isModel)); });
    pairOff(first, second, ids, placeOf); // Renamed.
    return ids;
}

void giveIds(Map &map, const NewIds &layerIds, const NewIds &objectIds)
{
    for (Layer *layer : map.allLayers()) {
        layer->id = layerIds.value(layer->id, layer->id);
        for (int index = 0; index < layer->objects.size() && !objectIds.isEmpty(); ++index) {
            const int id = layer->objects[index].id;
            if (objectIds.value(id, id) != id)
                layer->objects.edit(index).id = objectIds[id];
        }
    }
    // A tile's properties name no object of this map.
    const auto follow = [&](const Properties &properties, const QString &, const PartPlace &place) {
        Properties changed = properties;
        if (!place.tileset)
            changeReferences(changed, [&](int id) { return objectIds.value(id, id); });
        return changed.isSharedWith(properties) ? std::nullopt : std::optional(changed);
    };
    if (objectIds.isEmpty())
        return;
    if (std::optional<Map> changed = walkParts(map, {.reach = Reach::OwnFile, .properties = follow}))
        map = std::move(*changed);
}

/// Those that `ids` leaves out get fresh ones.
template <class Things>
NewIds completed(NewIds ids, const Things &things, int &next)
{
    for (const auto *thing : things) {
        if (!ids.contains(thing->id))
            ids.insert(thing->id, next++);
    }
    return ids;
}

/// Fresh ids for what both sides added under one id, unless it is the very same.
template <class Things, class IsSame>
NewIds clashing(const Things &base, const Things &ours, const Things &theirs, int &next, IsSame isSame)
{
    QHash<int, typename Things::value_type> added;
    for (const auto *thing : ours)
        added.insert(thing->id, thing);
    for (const auto *thing : base)
        added.remove(thing->id);
    NewIds ids;
    for (const auto *thing : theirs) {
        if (const auto *mine = added.value(thing->id); mine && !isSame(*mine, *thing))
            ids.insert(thing->id, next++);
    }
    return ids;
}

} // namespace

bool alignIds(Map &base, Map &ours, Map &theirs)
{
    int nextLayer = std::max({base.nextLayerId, ours.nextLayerId, theirs.nextLayerId});
    int nextObject = std::max({base.nextObjectId, ours.nextObjectId, theirs.nextObjectId});
    // What has no form was made in the editor, unless a game's file was read.
    const auto hasId = [&base](const auto *thing) { return thing->foreign ? statesId(thing->foreign) : !base.game; };
    const auto layersOf = [](const Map &map) { return map.allLayers(); };
    const bool hasLayerIds = std::ranges::any_of(layersOf(base), hasId);
    const std::vector<const Object *> baseObjects = allObjects(base);
    const bool hasObjectIds = baseObjects.empty() ? !base.game : std::ranges::any_of(baseObjects, hasId);

    for (const auto &[model, other] : {std::pair(&ours, &base), std::pair(&base, &theirs)}) {
        giveIds(*other, hasLayerIds ? NewIds() : completed(layersByName(*model, *other), layersOf(*other), nextLayer),
                hasObjectIds ? NewIds() : completed(objectsByContent(*model, *other), allObjects(*other), nextObject));
    }
    const auto isSameLayer = [](const Layer &a, const Layer &b) {
        return a.kind == b.kind && a.name == b.name && a.cells == b.cells && same(a.objects, b.objects)
            && same(a.image, b.image);
    };
    const NewIds layerIds = clashing(layersOf(base), layersOf(ours), layersOf(theirs), nextLayer, isSameLayer);
    giveIds(theirs, layerIds,
            clashing(allObjects(base), allObjects(ours), allObjects(theirs), nextObject,
                     [](const Object &a, const Object &b) { return same(a, b); }));
    // In unrelated files one id may stand for layers of different kinds.
    for (Map *other : {&base, &theirs}) {
        for (Layer *layer : other->allLayers()) {
            if (const Layer *mine = ours.findLayer(layer->id); mine && mine->kind != layer->kind)
                layer->id += nextLayer;
        }
    }
    theirs.nextLayerId = nextLayer;
    theirs.nextObjectId = nextObject;
    return hasObjectIds;
}

} // namespace lozenge::merge
