#include "core/fallout/fallout_file.h"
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

} // namespace

void adoptObjects(Map &map, const QList<int> &ids)
{
    if (!isFalloutMap(map))
        return;
    const QSet<int> adopted(ids.begin(), ids.end());
    FreshIds fresh(map);
    for (Layer *layer : map.allLayers()) {
        for (int index = 0; index < layer->objects.size(); ++index) {
            if (!adopted.contains(layer->objects[index].id))
                continue;
            Object &object = layer->objects.edit(index);
            adoptProperties(object.properties, object.className == names().spatialClass, fresh);
        }
    }
}

} // namespace lozenge::fallout
