#include "core/fallout/mapping/mapping.h"
#include "core/fallout/mapping/scripts.h"

namespace lozenge::fallout {
namespace {

/// A new slot also keeps a copy out of its original's local variables.
void adoptProperties(Properties &properties, bool spatial, FreshIds &fresh)
{
    const Names &n = names();
    if (!spatial && !named(properties, n.pid))
        return;
    for (const QString &name : {n.sid, n.scriptLine, n.scriptSlot, n.combatId, n.leftovers})
        removeProperty(properties, name);
    if (!spatial)
        setProperty(properties, Property::ofInt(n.objectId, fresh.objectId()));
    if (wordOf(properties, n.script, -1) >= 0) {
        const int kind = spatial ? int{ScriptKind::Spatial} : scriptKindOf(wordOf(properties, n.pid));
        properties.append(Property::ofClass(n.scriptSlot, n.slotClass, {Property::ofInt(n.sid, fresh.sid(kind))}));
    }
    for (Property &property : properties) {
        if (property.name != n.inventory)
            continue;
        for (Property &entry : property.members)
            adoptProperties(entry.members, false, fresh);
    }
}

/// By id, the objects of `before` that are no longer in the same place in `after`.
QHash<int, const Object *> displacedObjects(const Map &before, const Map &after)
{
    QHash<int, const Object *> found;
    for (const Layer *layer : before.allLayers()) {
        const Layer *later = after.findLayer(layer->id);
        for (const int index : layer->objects.changedSince(later ? later->objects : ObjectList())) {
            if (index < layer->objects.size())
                found.insert(layer->objects[index].id, &layer->objects[index]);
        }
    }
    return found;
}

} // namespace

void settleObjects(const Map &before, Map &after)
{
    const QHash<int, const Object *> earlier = displacedObjects(before, after);
    std::optional<FreshIds> fresh;
    for (Layer *layer : after.allLayers()) {
        const Layer *old = before.findLayer(layer->id);
        for (const int index : layer->objects.changedSince(old ? old->objects : ObjectList())) {
            if (index >= layer->objects.size() || earlier.contains(layer->objects[index].id))
                continue;
            if (!fresh)
                fresh.emplace(after);
            Object &object = layer->objects.edit(index);
            adoptProperties(object.properties, object.className == names().spatialClass, *fresh);
        }
    }
}

} // namespace lozenge::fallout
