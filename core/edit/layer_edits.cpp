#include "core/edit/layer_edits.h"

#include "core/base/tr.h"
#include "core/map/colors.h"
#include "core/map/conventions.h"
#include "core/map/stack.h"
#include "core/map/view.h"

#include <QHash>

namespace lozenge {
namespace {

int placeAmong(const std::vector<Layer> &siblings, int id)
{
    return static_cast<int>(std::ranges::find(siblings, id, &Layer::id) - siblings.begin());
}

QString freeLayerName(const std::vector<Layer> &siblings, const QString &wanted)
{
    QString name = wanted;
    for (int number = 2; std::ranges::find(siblings, name, &Layer::name) != siblings.end(); ++number)
        name = wanted + u' ' + QString::number(number);
    return name;
}

int insertLayer(std::vector<Layer> &siblings, int index, Layer layer)
{
    layer.name = freeLayerName(siblings, layer.name);
    return siblings.insert(siblings.begin() + index, std::move(layer))->id;
}

Layer takeLayer(Map &map, int id)
{
    std::vector<Layer> &siblings = *map.siblingsOf(id);
    const auto place = siblings.begin() + placeAmong(siblings, id);
    Layer layer = std::move(*place);
    siblings.erase(place);
    return layer;
}

bool isWithinLayer(const Map &map, int id, int ancestorId)
{
    const Layer *layer = map.findLayer(id);
    while (layer && layer->id != ancestorId)
        layer = map.parentOf(layer->id);
    return layer != nullptr;
}

template <class Visit>
void visitLayerTree(Layer &layer, const Visit &visit)
{
    visit(layer);
    for (Layer &child : layer.children)
        visitLayerTree(child, visit);
}

void redirectReferences(Properties &properties, const QHash<qint64, int> &newIds)
{
    for (Property &property : properties) {
        if (property.type == PropertyType::Object && newIds.contains(property.toInt()))
            property.value = qint64{newIds[property.toInt()]};
        redirectReferences(property.members, newIds);
    }
}

Layer makeElevation(Map &map, std::vector<Layer> children)
{
    Layer group = map.makeLayer(LayerKind::Group, QStringLiteral("Elevation %1").arg(elevationsOf(map).size()));
    group.className = kElevationClass;
    group.children = std::move(children);
    return group;
}

} // namespace

int addLayer(Map &map, Layer layer, int besideId)
{
    Layer *beside = map.findLayer(besideId);
    if (beside && (beside->kind != LayerKind::Group || stepOf(*beside) != 0)) {
        std::vector<Layer> &siblings = *map.siblingsOf(besideId);
        return insertLayer(siblings, placeAmong(siblings, besideId) + 1, std::move(layer));
    }
    std::vector<Layer> &list = beside ? beside->children : map.layers;
    return insertLayer(list, static_cast<int>(list.size()), std::move(layer));
}

void removeLayer(Map &map, int id)
{
    if (map.findLayer(id))
        takeLayer(map, id);
}

int duplicateLayer(Map &map, int id)
{
    if (!map.findLayer(id))
        return 0;
    Layer copy = *map.findLayer(id);
    QHash<qint64, int> newIds;
    visitLayerTree(copy, [&](Layer &layer) {
        layer.id = map.nextLayerId++;
        for (int i = 0; i < layer.objects.size(); ++i) {
            newIds.insert(layer.objects[i].id, map.nextObjectId);
            layer.objects.edit(i).id = map.nextObjectId++;
        }
    });
    visitLayerTree(copy, [&](Layer &layer) {
        for (int i = 0; i < layer.objects.size(); ++i)
            redirectReferences(layer.objects.edit(i).properties, newIds);
    });
    std::vector<Layer> &siblings = *map.siblingsOf(id);
    return insertLayer(siblings, placeAmong(siblings, id) + 1, std::move(copy));
}

void moveLayer(Map &map, int id, int parentId, int index)
{
    const auto target = [&] { return parentId == 0 ? &map.layers : &map.findLayer(parentId)->children; };
    const Layer *parent = map.findLayer(parentId);
    if (!map.findLayer(id)
        || (parentId != 0 && (!parent || parent->kind != LayerKind::Group || isWithinLayer(map, parentId, id))))
        return;
    if (map.siblingsOf(id) == target() && placeAmong(*target(), id) < index)
        --index;
    Layer layer = takeLayer(map, id);
    std::vector<Layer> &list = *target();
    list.insert(list.begin() + std::clamp(index, 0, static_cast<int>(list.size())), std::move(layer));
}

void stepLayer(Map &map, int id, int step)
{
    const std::vector<Layer> *siblings = map.siblingsOf(id);
    if (!siblings)
        return;
    const auto parentIdOf = [&](int child) { return map.parentOf(child) ? map.parentOf(child)->id : 0; };
    const int next = placeAmong(*siblings, id) + step;
    const int past = step > 0 ? 1 : 0;
    if (next >= 0 && next < std::ssize(*siblings))
        moveLayer(map, id, parentIdOf(id), next + past);
    else if (const Layer *group = map.parentOf(id); group && group->className != kElevationClass)
        moveLayer(map, id, parentIdOf(group->id), placeAmong(*map.siblingsOf(group->id), group->id) + past);
}

int groupLayers(Map &map, const QList<int> &ids)
{
    QList<int> outermost;
    for (const Layer *layer : std::as_const(map).allLayers()) {
        if (ids.contains(layer->id) && (outermost.isEmpty() || !isWithinLayer(map, layer->id, outermost.last())))
            outermost.append(layer->id);
    }
    if (outermost.isEmpty())
        return 0;
    std::vector<Layer> &siblings = *map.siblingsOf(outermost.last());
    const int groupId = insertLayer(siblings, placeAmong(siblings, outermost.last()) + 1,
                                    map.makeLayer(LayerKind::Group, Tr::tr("Group")));
    for (const int id : std::as_const(outermost))
        moveLayer(map, id, groupId, static_cast<int>(ids.size()));
    return groupId;
}

void ungroupLayer(Map &map, int id)
{
    if (!map.findLayer(id) || map.findLayer(id)->kind != LayerKind::Group)
        return;
    std::vector<Layer> &siblings = *map.siblingsOf(id);
    const int place = placeAmong(siblings, id);
    Layer group = takeLayer(map, id);
    for (Layer &child : group.children) {
        child.offset = child.offset + group.offset;
        child.parallax = {child.parallax.x * group.parallax.x, child.parallax.y * group.parallax.y};
        child.opacity *= group.opacity;
        child.visible = child.visible && group.visible;
        child.locked = child.locked || group.locked;
        if (group.tint.isValid())
            child.tint = child.tint.isValid() ? multipliedColors(child.tint, group.tint) : group.tint;
    }
    siblings.insert(siblings.begin() + place, group.children.begin(), group.children.end());
}

int addElevation(Map &map)
{
    if (elevationsOf(map).empty()) {
        Layer ground = makeElevation(map, map.layers);
        map.layers = {std::move(ground)};
    }
    Layer elevation = makeElevation(map, elevationsOf(map).back()->children);
    visitLayerTree(elevation, [&](Layer &layer) {
        if (&layer != &elevation)
            layer.id = map.nextLayerId++;
        layer.cells = {};
        layer.objects = {};
        layer.image = {};
        layer.foreign = {};
        layer.properties.removeIf([](const Property &property) { return !property.name.startsWith(u"lozenge."); });
    });
    return insertLayer(map.layers, static_cast<int>(map.layers.size()), std::move(elevation));
}

} // namespace lozenge
