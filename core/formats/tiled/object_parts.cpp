#include "core/base/tr.h"
#include "core/formats/tiled/parts.h"

#include <unordered_set>

namespace lozenge::tiled {
namespace {

constexpr ListName kObjectList{"objects", "object"};
constexpr ObjectShape kMarkedShapes[] = {ObjectShape::Ellipse, ObjectShape::Capsule, ObjectShape::Point};
constexpr ObjectShape kPointShapes[] = {ObjectShape::Polygon, ObjectShape::Polyline};
/// A fact of an instance: how it names its template, where another file or object that came first has another way.
constexpr std::string_view kTemplateAsWritten = "template-as-written";
/// Facts of an object whose id another had first: the id in the file, and the one that it got instead.
constexpr std::string_view kSharedId = "shared-id";
constexpr std::string_view kGivenId = "given-id";
/// A fact of a map whose objects had no ids: its next id once they had got some.
constexpr std::string_view kUnnumbered = "unnumbered";

template <class Io, class Text>
void textFields(Io &io, Text &text)
{
    static const ObjectText usual;
    io.field("fontfamily", text.fontFamily, usual.fontFamily);
    io.field("pixelsize", text.pixelSize, usual.pixelSize);
    io.field("wrap", text.wrap);
    io.field("color", text.color, usual.color);
    io.field("bold", text.bold);
    io.field("italic", text.italic);
    io.field("underline", text.underline);
    io.field("strikeout", text.strikeout);
    io.field("kerning", text.kerning, true);
    if (io.json())
        io.field("text", text.text, {}, When::Always);
}

void readText(Element &element, ObjectText &text)
{
    textFields(element, text);
    std::size_t horizontal = 0;
    std::size_t vertical = 0;
    element.choice("halign", horizontal, kHorizontalNames);
    element.choice("valign", vertical, kVerticalNames);
    text.alignment = kHorizontalFlags[horizontal] | kVerticalFlags[vertical];
    if (!element.json())
        text.text = toQString(element.content());
}

void writeText(Draft &draft, const ObjectText &text)
{
    textFields(draft, text);
    draft.choice("halign", indexOfAlignment(text.alignment, kHorizontalFlags), kHorizontalNames);
    draft.choice("valign", indexOfAlignment(text.alignment, kVerticalFlags), kVerticalNames);
    if (!draft.json())
        draft.content(Kind::Object, viewOf(text.text.toUtf8()));
}

std::string pointsText(const QList<Vec> &points)
{
    std::string text;
    for (const Vec point : points) {
        if (!text.empty())
            text += ' ';
        encode(point.x, text);
        text += ',';
        encode(point.y, text);
    }
    return text;
}

void readXmlPoints(Element &element, QList<Vec> &points)
{
    bool plain = true;
    for (std::string_view rest = trimmed(element.take("points")); !rest.empty();) {
        const std::string_view pair(rest.begin(), std::ranges::find_if(rest, isBlank));
        const std::size_t comma = pair.find(',');
        Vec point;
        if (comma == std::string_view::npos || comma != pair.rfind(',') || !decode(pair.substr(0, comma), point.x)
            || !decode(pair.substr(comma + 1), point.y))
            element.refuse(Tr::tr("“%1” is not a point such as 12,0.5").arg(excerpt(pair)));
        plain = plain && isPlainNumber(pair.substr(0, comma)) && isPlainNumber(pair.substr(comma + 1));
        points.append(point);
        rest = trimmed(rest.substr(pair.size()));
    }
    if (!plain)
        element.respell("points", pointsText(points));
}

template <class Io, class Point>
void pointFields(Io &io, Point &point, When when = When::Always)
{
    io.field("x", point.x, 0, when);
    io.field("y", point.y, 0, when);
}

void readShape(Element &element, Object &object)
{
    for (const ObjectShape shape : kMarkedShapes) {
        const std::string_view name = wordFor(shape, kShapes);
        bool marked = false;
        if (element.json())
            element.field(name, marked);
        else
            marked = element.child(name, [](Element &) {});
        if (marked)
            object.shape = shape;
    }
    for (const ObjectShape shape : kPointShapes) {
        const std::string_view name = wordFor(shape, kShapes);
        if (element.json() ? element.list({name, "point"},
                                          [&](Element &point) { pointFields(point, object.points.emplace_back()); })
                           : element.child(name, [&](Element &list) { readXmlPoints(list, object.points); }))
            object.shape = shape;
    }
    if (element.child("text", [&](Element &text) { readText(text, object.text.edit()); }))
        object.shape = ObjectShape::Text;
}

void writeShape(Draft &draft, const Object &object)
{
    for (const ObjectShape shape : kMarkedShapes) {
        const std::string_view name = wordFor(shape, kShapes);
        if (draft.json())
            draft.field(name, object.shape == shape);
        else if (object.shape == shape)
            draft.child(name, true, [](Draft &) {});
    }
    for (const ObjectShape shape : kPointShapes) {
        const std::string_view name = wordFor(shape, kShapes);
        if (object.shape != shape)
            continue;
        if (draft.json()) {
            draft.list(
                {name, "point"}, object.points.size(),
                [&object](Draft &point, int index) { pointFields(point, object.points[index]); }, When::Always);
        } else {
            draft.child(name, true,
                        [&object](Draft &list) { list.text("points", Kind::Text, pointsText(object.points)); });
        }
    }
    if (object.shape == ObjectShape::Text)
        draft.child("text", true, [&object](Draft &text) { writeText(text, *object.text); });
}

/// Gives an instance its template's values wherever it states none of its own. Tiles are left to inheritTiles().
void inherit(const Element &element, Object &object)
{
    const Object &base = object.source->object;
    const auto settle = [&](ObjectField field, bool stated, auto Object::*member) {
        if (stated)
            object.overrides |= field;
        else
            object.*member = base.*member;
    };
    const bool hasShape = object.shape != ObjectShape::Rectangle;
    settle(NameField, !object.name.isEmpty(), &Object::name);
    settle(ClassField, !object.className.isEmpty(), &Object::className);
    settle(SizeField, object.size != Vec{}, &Object::size);
    settle(RotationField, element.has("rotation"), &Object::rotation);
    settle(VisibleField, element.has("visible"), &Object::visible);
    settle(OpacityField, element.has("opacity"), &Object::opacity);
    settle(TextField, object.shape == ObjectShape::Text, &Object::text);
    settle(ShapeField, hasShape, &Object::shape);
    settle(ShapeField, hasShape, &Object::points);
    if (object.gid != 0)
        object.overrides |= TileField;
}

bool refersToObject(const Properties &properties)
{
    return std::ranges::any_of(properties, [](const Property &property) {
        return property.type == PropertyType::Object || refersToObject(property.members);
    });
}

int idInFile(const Object &object)
{
    int given = 0;
    int shared = 0;
    const std::string_view fact = factOf(object.foreign, kGivenId);
    const bool kept = !fact.empty() && decode(fact, given) && given == object.id;
    return kept && decode(factOf(object.foreign, kSharedId), shared) ? shared : object.id;
}

} // namespace

void readClassName(Element &element, QString &className)
{
    if (element.has("class") && (!element.peekText("class").empty() || !element.has("type")))
        element.field("class", className);
    else
        element.field("type", className);
}

std::string_view classKey(const Draft &draft) { return draft.has("class") ? "class" : "type"; }

void readObject(Element &element, Loader &loader, Object &object)
{
    loader.countObject(element);
    element.field("id", object.id);
    if (!element.peekText("template").empty()) {
        FileRef file;
        element.path("template", file);
        object.source = loader.objectTemplate(element, file);
        if (object.source->file.written != file.written)
            element.fact(kTemplateAsWritten, file.written.toStdString());
    }
    element.field("name", object.name);
    readClassName(element, object.className);
    element.field("gid", object.gid);
    pointFields(element, object.position);
    element.field("width", object.size.x);
    element.field("height", object.size.y);
    element.field("rotation", object.rotation);
    element.field("opacity", object.opacity, 1);
    element.field("visible", object.visible, true);
    readProperties(element, object.properties);
    readShape(element, object);
    if (object.source)
        inherit(element, object);
    object.foreign = element.form();
}

void writeObject(Draft &draft, const Object &object)
{
    draft.keep(object.foreign);
    const Object *base = object.source ? &object.source->object : nullptr;
    if (!base && draft.has("template"))
        draft.restate();
    const auto states = [&](ObjectField field, auto Object::*member) {
        return !base || (object.overrides & field) != 0 || object.*member != base->*member;
    };
    // What an instance overrides is written even when it is the default.
    const auto when = [&](When otherwise) { return base ? When::Always : otherwise; };

    if (!draft.target().omitIds || draft.has("id"))
        draft.field("id", draft.target().recovery ? object.id : idInFile(object));
    if (base) {
        const FileRef &file = object.source->file;
        const std::string_view own = factOf(object.foreign, kTemplateAsWritten);
        draft.path("template", own.empty() ? file : FileRef{file.path, toQString(own)});
    }
    draft.field("name", states(NameField, &Object::name) ? object.name : QString(), {}, base ? When::Set : When::Json);
    draft.field(classKey(draft), states(ClassField, &Object::className) ? object.className : QString(), {},
                base ? When::Set : When::Json);
    draft.field("gid", !base || (object.overrides & TileField) != 0 ? object.gid : 0);
    pointFields(draft, object.position, object.id != 0 ? When::Always : When::Set);
    const Vec size = states(SizeField, &Object::size) ? object.size : Vec{};
    draft.field("width", size.x, 0, base ? When::Set : When::Json);
    draft.field("height", size.y, 0, base ? When::Set : When::Json);
    if (states(RotationField, &Object::rotation))
        draft.field("rotation", object.rotation, 0, when(When::Json));
    if (states(OpacityField, &Object::opacity))
        draft.field("opacity", object.opacity, 1, when(When::Set));
    if (states(VisibleField, &Object::visible))
        draft.field("visible", object.visible, true, when(When::Json));
    writeProperties(draft, object.properties);
    if (states(ShapeField, &Object::shape) || states(ShapeField, &Object::points) || states(TextField, &Object::text))
        writeShape(draft, object);
}

void readObjects(Element &group, Loader &loader, ObjectList &objects)
{
    // The objects then grow into the memory of those already read.
    std::optional<Node> spent;
    group.list(kObjectList, [&](Element &element) {
        if (spent)
            group.source().syntax().discard(group.node(), *spent);
        Cow<Object> object;
        readObject(element, loader, object.edit());
        objects.append(std::move(object));
        if (!loader.isRehearsing())
            spent = element.node();
    });
}

void writeObjects(Draft &group, const ObjectList &objects)
{
    group.list(
        kObjectList, objects.size(), [&objects](Draft &draft, int index) { writeObject(draft, objects[index]); },
        When::Always);
}

void numberObjects(Map &map)
{
    const std::vector<Layer *> layers = map.allLayers();
    std::vector<int> ids;
    for (const Layer *layer : layers) {
        for (const Object &object : layer->objects)
            ids.push_back(object.id);
    }
    if (!std::ranges::is_sorted(ids))
        std::ranges::sort(ids);
    const int asRead = map.nextObjectId;
    map.nextObjectId = std::max({1, asRead, ids.empty() ? 1 : ids.back() + 1});
    const bool allNumbered = ids.empty() || ids.front() > 0;
    if (!allNumbered || std::ranges::adjacent_find(ids) != ids.end()) {
        std::unordered_set<int> seen;
        for (Layer *layer : layers) {
            for (int index = 0; index < layer->objects.size(); ++index) {
                const int id = layer->objects[index].id;
                if (id > 0 && seen.insert(id).second)
                    continue;
                Object &object = layer->objects.edit(index);
                object.id = map.nextObjectId++;
                if (id != 0) {
                    setFact(object.foreign, kSharedId, std::to_string(id));
                    setFact(object.foreign, kGivenId, std::to_string(object.id));
                }
            }
        }
    }
    keepSpelling(map.foreign, "nextobjectid", asRead, map.nextObjectId);
    if (std::ranges::binary_search(ids, 0))
        setFact(map.foreign, kUnnumbered, std::to_string(map.nextObjectId));
}

void decideOnIds(Draft &root, const Map &map)
{
    if (root.fact(kUnnumbered) != std::to_string(map.nextObjectId))
        return;
    bool needed = refersToObject(map.properties);
    for (const Layer *layer : map.allLayers()) {
        needed = needed || refersToObject(layer->properties);
        for (const Object &object : layer->objects)
            needed = needed || refersToObject(object.properties);
    }
    root.target().omitIds = !needed;
    if (needed)
        root.restate();
}

} // namespace lozenge::tiled
