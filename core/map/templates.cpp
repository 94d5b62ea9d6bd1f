#include "core/map/templates.h"

#include "core/base/tr.h"

#include <QSet>

namespace lozenge {
namespace {

/// Calls visit(field, member) for each member of Object that a template can give.
template <class Visit>
void forEachTemplateField(Visit visit)
{
    visit(NameField, &Object::name);
    visit(ClassField, &Object::className);
    visit(SizeField, &Object::size);
    visit(RotationField, &Object::rotation);
    visit(TileField, &Object::gid);
    visit(VisibleField, &Object::visible);
    visit(OpacityField, &Object::opacity);
    visit(ShapeField, &Object::shape);
    visit(ShapeField, &Object::points);
    visit(TextField, &Object::text);
}

Gid templateGidIn(Map &map, const ObjectTemplate &source)
{
    if (source.object.gid == 0 || !source.tileset)
        return 0;
    const QString &path = source.tileset->tileset->source.path;
    const auto listed =
        std::ranges::find_if(map.tilesets, [&](const MapTileset &entry) { return entry.tileset->source.path == path; });
    const Gid firstGid = listed != map.tilesets.end() ? listed->firstGid : map.addTileset(source.tileset->tileset);
    return source.object.gid - source.tileset->firstGid + firstGid;
}

Properties propertiesInEffect(const Object &object)
{
    Properties merged = object.source ? object.source->object.properties : Properties();
    for (const Property &own : object.properties)
        setProperty(merged, own);
    return merged;
}

} // namespace

std::uint16_t differingFields(const Object &a, const Object &b)
{
    std::uint16_t fields = 0;
    forEachTemplateField([&](ObjectField field, auto member) {
        if (a.*member != b.*member)
            fields |= field;
    });
    return fields;
}

Result<SharedTemplate> makeTemplate(const Map &map, const Object &object, const QString &path)
{
    ObjectTemplate made;
    made.file.path = path;
    made.object = object;
    detachFromTemplate(made.object);
    made.object.id = 0;
    made.object.position = {};
    made.object.foreign = {};
    if (object.gid != 0) {
        const TileRef tile = map.tileRef(object.gid);
        if (!tile || tile.tileset().source.empty())
            return failure(Tr::tr("A template can only use a tileset that has a file of its own."), path);
        made.tileset = MapTileset{1, tile.entry->tileset, {}};
        made.object.gid = object.gid - tile.entry->firstGid + 1;
    }
    return std::make_shared<const ObjectTemplate>(std::move(made));
}

void inheritFrom(Map &map, Object &object, const SharedTemplate &source)
{
    object.source = source;
    if (!source->loadError.isEmpty())
        return;
    Object inherited = source->object;
    if (!(object.overrides & TileField))
        inherited.gid = templateGidIn(map, *source);
    forEachTemplateField([&](ObjectField field, auto member) {
        if (!(object.overrides & field))
            object.*member = inherited.*member;
    });
}

void resetToTemplate(Map &map, Object &object)
{
    if (!object.source || !object.source->loadError.isEmpty())
        return;
    object.overrides = 0;
    object.properties.clear();
    inheritFrom(map, object, object.source);
}

void detachFromTemplate(Object &object)
{
    object.properties = propertiesInEffect(object);
    object.source = {};
    object.overrides = 0;
}

bool canStateOverrides(const Object &object)
{
    if (!object.source || !object.source->loadError.isEmpty())
        return true;
    const Object &base = object.source->object;
    return (!object.name.isEmpty() || base.name.isEmpty()) && (!object.className.isEmpty() || base.className.isEmpty())
        && ((object.size.x > 0 && object.size.y > 0) || object.size == base.size)
        && (object.shape != ObjectShape::Rectangle || base.shape == ObjectShape::Rectangle)
        && (object.gid != 0 || base.gid == 0 || (object.overrides & TileField) == 0);
}

void detachUnstatable(Map &map)
{
    for (Layer *layer : map.allLayers()) {
        for (int index = 0; index < layer->objects.size(); ++index) {
            if (!canStateOverrides(layer->objects[index]))
                detachFromTemplate(layer->objects.edit(index));
        }
    }
}

void replaceTemplate(Map &map, const QString &path, const SharedTemplate &source)
{
    for (Layer *layer : map.allLayers()) {
        for (int index = 0; index < layer->objects.size(); ++index) {
            const SharedTemplate &old = layer->objects[index].source;
            if (old && old != source && old->file.path == path)
                inheritFrom(map, layer->objects.edit(index), source);
        }
    }
}

std::vector<SharedTemplate> templatesOf(const Map &map)
{
    std::vector<SharedTemplate> found;
    QSet<QString> paths;
    for (const Layer *layer : map.allLayers()) {
        for (const Object &object : layer->objects) {
            if (object.source && !paths.contains(object.source->file.path)) {
                paths.insert(object.source->file.path);
                found.push_back(object.source);
            }
        }
    }
    return found;
}

} // namespace lozenge
