#include "core/edit/objects/object_store.h"

#include "core/base/tr.h"
#include "core/map/conventions.h"
#include "core/map/game.h"
#include "core/map/id_lookup.h"
#include "core/map/stack.h"
#include "core/map/templates.h"

#include <QStringMatcher>

#include <numeric>

namespace lozenge {
namespace {

/// Ids mostly rise through a layer, so bisecting usually finds one. -1 says nothing of whether it is there.
int bisectForId(const ObjectList &objects, int id)
{
    int low = 0;
    for (int high = objects.size(); low < high;) {
        if (const int middle = std::midpoint(low, high); objects[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < objects.size() && objects[low].id == id ? low : -1;
}

bool propertiesMention(const Properties &properties, const QStringMatcher &word)
{
    return std::ranges::any_of(properties, [&word](const Property &property) {
        return word.indexIn(property.name) >= 0 || word.indexIn(property.text()) >= 0
            || propertiesMention(property.members, word);
    });
}

bool objectMentions(const Map &map, const Object &object, const QStringMatcher &word)
{
    if (word.indexIn(object.className) >= 0 || word.indexIn(objectTitle(map, object)) >= 0
        || propertiesMention(object.properties, word) || (map.game && word.indexIn(map.game->searchText(object)) >= 0))
        return true;
    const ObjectTemplate *source = object.source.get();
    return source
        && (word.indexIn(source->file.path, source->file.path.lastIndexOf(u'/') + 1) >= 0
            || propertiesMention(source->object.properties, word));
}

} // namespace

std::vector<ObjectSlot> findObjects(const Map &map, const QSet<int> &ids)
{
    constexpr qsizetype kMostBisected = 500;
    std::vector<ObjectSlot> found;
    for (const Layer *layer : ids.size() <= kMostBisected ? map.allLayers() : std::vector<const Layer *>()) {
        const auto before = std::ssize(found);
        for (const int id : ids) {
            if (const int index = bisectForId(layer->objects, id); index >= 0)
                found.push_back({layer->id, index});
        }
        std::ranges::sort(found.begin() + before, found.end(), {}, &ObjectSlot::index);
    }
    if (std::ssize(found) == ids.size())
        return found;
    found.clear();
    const IdLookup wanted(ids);
    for (const Layer *layer : map.allLayers()) {
        for (int index = 0; index < layer->objects.size() && std::ssize(found) < ids.size(); ++index) {
            if (wanted.contains(layer->objects[index].id))
                found.push_back({layer->id, index});
        }
    }
    return found;
}

const Object &objectAt(const Map &map, ObjectSlot slot) { return map.findLayer(slot.layerId)->objects[slot.index]; }

const Object *findObject(const Map &map, int id)
{
    const std::vector<ObjectSlot> found = findObjects(map, {id});
    return found.empty() ? nullptr : &objectAt(map, found.front());
}

void editObject(Map &map, ObjectSlot slot, const std::function<void(Object &)> &change)
{
    const Object &before = objectAt(map, slot);
    Object after = before;
    change(after);
    if (after == before)
        return;
    if (after.source)
        after.overrides |= differingFields(before, after);
    if (!canStateOverrides(after))
        detachFromTemplate(after);
    map.findLayer(slot.layerId)->objects.edit(slot.index) = std::move(after);
}

int addObject(Map &map, int layerId, Object object)
{
    const int id = map.nextObjectId++;
    object.id = id;
    map.findLayer(layerId)->objects.append(std::move(object));
    return id;
}

void removeObjects(Map &map, const QSet<int> &ids)
{
    for (Layer *layer : map.allLayers()) {
        ObjectList kept;
        for (int index = 0; index < layer->objects.size(); ++index) {
            if (!ids.contains(layer->objects[index].id))
                kept.append(layer->objects.shared(index));
        }
        if (kept.size() != layer->objects.size())
            layer->objects = std::move(kept);
    }
}

bool hasOwnGrid(const Layer &layer) { return !textProperty(layer.properties, kGridProperty).isEmpty(); }

int ensureObjectLayer(Map &map, const View &view, int currentLayerId, bool freeShapes, int level)
{
    if (const Layer *stack = stackAround(map, currentLayerId)) {
        const std::vector<StackPart> parts = partsOf(*stack);
        const auto own = std::ranges::find_if(
            parts, [](const StackPart &part) { return part.layer->kind == LayerKind::Objects && part.visible; });
        const QString kind = own == parts.end() ? Tr::tr("Objects") : own->kind();
        return standingLayer(map, stack->id, level, LayerKind::Objects, kind).id;
    }
    int top = 0;
    for (const PlacedLayer &placed : placeLayers(map, view)) {
        const Layer &layer = *placed.layer;
        const bool elsewhere = placed.elevation >= 0 && placed.elevation != view.elevation;
        if (layer.kind != LayerKind::Objects || elsewhere || (freeShapes && hasOwnGrid(layer)))
            continue;
        if (layer.id == currentLayerId)
            return layer.id;
        if (placed.stackId == 0 && placed.visible && !placed.locked && placed.parallax == Vec{1, 1})
            top = layer.id;
    }
    if (top != 0)
        return top;
    Layer layer = map.makeLayer(LayerKind::Objects, Tr::tr("Objects"));
    const int id = layer.id;
    addLayerOnTop(map, view, std::move(layer));
    return id;
}

void addLayerOnTop(Map &map, const View &view, Layer layer)
{
    const std::vector<const Layer *> elevations = elevationsOf(map);
    const bool onElevation = view.elevation >= 0 && view.elevation < std::ssize(elevations);
    (onElevation ? map.findLayer(elevations[view.elevation]->id)->children : map.layers).push_back(std::move(layer));
}

std::vector<ObjectSlot> searchObjects(const Map &map, const QString &query)
{
    std::vector<ObjectSlot> found;
    for (const Layer *layer : map.allLayers()) {
        std::vector<std::pair<QStringMatcher, int>> words;
        for (const QString &word : query.split(u' ', Qt::SkipEmptyParts)) {
            if (!layer->name.contains(word, Qt::CaseInsensitive))
                words.emplace_back(QStringMatcher(word, Qt::CaseInsensitive), word.toInt());
        }
        for (int index = 0; index < layer->objects.size(); ++index) {
            const auto matches = [&](const auto &word) {
                const Object &object = layer->objects[index];
                return (word.second != 0 && word.second == object.id) || objectMentions(map, object, word.first);
            };
            if (std::ranges::all_of(words, matches))
                found.push_back({layer->id, index});
        }
    }
    std::ranges::reverse(found);
    return found;
}

QString objectTitle(const Map &map, const Object &object)
{
    if (!object.name.isEmpty())
        return object.name;
    if (QString kind = map.game ? map.game->objectName(map, object) : QString(); !kind.isEmpty())
        return kind;
    if (!object.className.isEmpty())
        return object.className;
    if (object.gid == 0)
        return object.shape == ObjectShape::Text && !object.text->text.isEmpty()
            ? object.text->text.left(40).simplified()
            : shapeName(object.shape);
    const TileRef ref = map.tileRef(object.gid);
    const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
    QString name = tile ? textProperty(tile->properties, kNameProperty) : QString();
    if (!name.isEmpty())
        return name;
    if (tile && !tile->className.isEmpty())
        return tile->className;
    const QString image = tile ? tile->image.file.path.section(u'/', -1).section(u'.', 0, -2) : QString();
    return image.isEmpty() ? Tr::tr("Tile %1").arg(ref.id) : image;
}

QString shapeName(ObjectShape shape)
{
    switch (shape) {
    case ObjectShape::Rectangle:
        return Tr::tr("Rectangle");
    case ObjectShape::Ellipse:
        return Tr::tr("Ellipse");
    case ObjectShape::Capsule:
        return Tr::tr("Capsule");
    case ObjectShape::Point:
        return Tr::tr("Point");
    case ObjectShape::Polygon:
        return Tr::tr("Polygon");
    case ObjectShape::Polyline:
        return Tr::tr("Polyline");
    case ObjectShape::Text:
        return Tr::tr("Text");
    }
    return {};
}

} // namespace lozenge
