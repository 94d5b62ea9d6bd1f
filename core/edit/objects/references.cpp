#include "core/edit/objects/references.h"

#include <QHash>

namespace lozenge {
namespace {

void collectReferredIds(const Properties &properties, std::vector<int> &ids)
{
    for (const Property &property : properties) {
        if (property.type == PropertyType::Object && property.toInt() != 0)
            ids.push_back(static_cast<int>(property.toInt()));
        else if (!property.members.isEmpty())
            collectReferredIds(property.members, ids);
    }
}

} // namespace

std::vector<Reference> findReferences(const Map &map)
{
    std::vector<ObjectSlot> sources;
    std::vector<int> targets;
    for (const Layer *layer : map.allLayers()) {
        for (int index = 0; index < layer->objects.size(); ++index) {
            collectReferredIds(layer->objects[index].properties, targets);
            sources.resize(targets.size(), {layer->id, index});
        }
    }
    QHash<int, ObjectSlot> slotById;
    for (const ObjectSlot slot : findObjects(map, {targets.begin(), targets.end()}))
        slotById.insert(objectAt(map, slot).id, slot);

    std::vector<Reference> references;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (slotById.contains(targets[i]))
            references.push_back({sources[i], slotById.value(targets[i])});
    }
    return references;
}

void changeReferences(Properties &properties, const std::function<int(int)> &newId)
{
    std::vector<int> ids;
    collectReferredIds(properties, ids);
    if (ids.empty())
        return;
    for (Property &property : properties) {
        if (property.type == PropertyType::Object && property.toInt() != 0)
            property.value = qint64{newId(static_cast<int>(property.toInt()))};
        changeReferences(property.members, newId);
    }
}

} // namespace lozenge
