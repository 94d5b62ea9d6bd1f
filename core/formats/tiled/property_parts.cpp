#include "core/formats/file_limits.h"
#include "core/formats/member_types.h"
#include "core/formats/tiled/parts.h"
#include "core/formats/tiled/syntax/printer.h"

namespace lozenge::tiled {
namespace {

constexpr ListName kPropertyList{"properties", "property", true};
constexpr ListName kItemList{"value", "item"};
constexpr std::string_view kOldProperties = "old-properties"; ///< A fact: their digest.
constexpr std::string_view kOddMember = "odd-member";         ///< A fact: JSON that no property can hold.
constexpr std::string_view kWithoutPoint = "without-point";   ///< A fact of a float member.

Property readProperty(Element &element, bool named, int depth);
void writeProperty(Draft &draft, const Property &property, bool named);

template <class T>
T decodedOrZero(std::string_view text)
{
    T value{};
    decode(text, value);
    return value;
}

Property::Value valueFromText(PropertyType type, std::string_view text, FilePaths &paths)
{
    if (type == PropertyType::Int || type == PropertyType::Object)
        return decodedOrZero<qint64>(text);
    if (type == PropertyType::Float)
        return decodedOrZero<double>(text);
    if (type == PropertyType::Bool)
        return decodedOrZero<bool>(text);
    if (type == PropertyType::File)
        return paths.resolve(toQString(text));
    return toQString(text);
}

bool isListOfItems(const Element &owner, const Node &node)
{
    bool onlyObjects = node.kind == Kind::Array;
    if (onlyObjects)
        owner.forEachPart(node, [&](const Node &item) { onlyObjects = onlyObjects && item.kind == Kind::Object; });
    return onlyObjects;
}

/// JSON gives the members of a class no types, so their values have to tell.
Property readMember(Element &owner, const Node &node, int depth)
{
    if (depth > limits::kNesting)
        owner.refuse(tooDeep());
    Property member;
    member.name = toQString(node.name);
    if (node.kind == Kind::Object) {
        member.type = PropertyType::Class;
        owner.forEachPart(node, [&](const Node &part) { member.members.append(readMember(owner, part, depth + 1)); });
    } else if (isListOfItems(owner, node)) {
        member.type = PropertyType::List;
        owner.forEachPart(node, [&](const Node &part) {
            Element item(owner.source(), part);
            member.members.append(readProperty(item, false, depth + 1));
        });
    } else if (isScalar(node.kind)) {
        if (node.kind == Kind::Bool)
            member.type = PropertyType::Bool;
        else if (node.kind == Kind::Number)
            member.type = node.text.size() > 18 || node.text.find_first_of(".eE") != std::string_view::npos
                ? PropertyType::Float
                : PropertyType::Int;
        member.value = valueFromText(member.type, node.text, owner.source().paths());
    } else {
        setFact(member.foreign, kOddMember, owner.source().syntax().verbatim(node));
    }
    return member;
}

/// Tiled writes a float that is whole as it would an int.
void noteWholeFloats(Properties &members, const Properties &asRead)
{
    for (qsizetype index = 0; index < members.size(); ++index) {
        if (members[index].type == PropertyType::Float && asRead[index].type == PropertyType::Int)
            setFact(members[index].foreign, kWithoutPoint, "1");
        else if (members[index].type == PropertyType::Class)
            noteWholeFloats(members[index].members, asRead[index].members);
    }
}

void applyTypesOfProject(Property &value, const Element &element)
{
    const Properties asRead = value.members;
    applyMemberTypes(value, element.source().types(), element.source().paths());
    if (element.json()) {
        noteWholeFloats(value.members, asRead);
        return;
    }
    // XML states types, but one that was made from JSON without the project has strings for files.
    for (qsizetype index = 0; index < asRead.size(); ++index) {
        if (value.members[index].type == asRead[index].type)
            value.members[index] = asRead[index];
    }
}

void readScalar(Element &element, Property &property)
{
    if (!element.json() && !element.has("value")) {
        if (const std::string_view text = element.content(); !text.empty()) {
            property.value = valueFromText(property.type, text, element.source().paths());
            return;
        }
    }
    if (property.type == PropertyType::Int || property.type == PropertyType::Object) {
        element.looseField("value", property.value.emplace<qint64>());
    } else if (property.type == PropertyType::Float) {
        element.looseField("value", property.value.emplace<double>());
    } else if (property.type == PropertyType::Bool) {
        const bool on = decodedOrZero<bool>(element.peekText("value"));
        property.value = on;
        element.respell("value", std::string(boolText(on, true)));
    } else if (property.type == PropertyType::File) {
        element.path("value", property.value.emplace<FileRef>(), When::Always);
    } else {
        element.looseField("value", property.value.emplace<QString>());
    }
}

Property readProperty(Element &element, bool named, int depth)
{
    if (depth > limits::kNesting)
        element.refuse(tooDeep());
    Property property;
    if (named)
        element.field("name", property.name, {}, When::Always);
    element.choice("type", property.type, kPropertyTypes);
    element.field("propertytype", property.customType);
    const Node *value = element.json() ? element.peek("value") : nullptr;
    if (value
        && ((property.type == PropertyType::Class && value->kind != Kind::Object)
            || (property.type == PropertyType::List && !isListOfItems(element, *value)))) {
        property.type = PropertyType::String;
        element.respell("type", "string");
    }
    if (property.type == PropertyType::List) {
        element.list(kItemList, [&](Element &item) { property.members.append(readProperty(item, false, depth + 1)); });
    } else if (property.type != PropertyType::Class) {
        readScalar(element, property);
    } else if (value) {
        property.members = readMember(element, *value, depth).members;
        element.take("value");
    } else {
        readProperties(element, property.members, depth + 1);
    }
    if (property.type == PropertyType::Class && !property.members.isEmpty() && !property.customType.isEmpty())
        applyTypesOfProject(property, element);
    property.foreign = element.form();
    return property;
}

Draft::Fill itemWriter(const Properties &items)
{
    return [&items](Draft &item, int index) { writeProperty(item, items[index], false); };
}

void writeMembers(Draft &draft, const Properties &members);

void writeMember(Draft &draft, const Property &member)
{
    draft.setTag(viewOf(member.name.toUtf8()));
    std::string text;
    const auto *file = std::get_if<FileRef>(&member.value);
    if (member.type == PropertyType::Class) {
        writeMembers(draft, member.members);
    } else if (member.type == PropertyType::List) {
        draft.content(Kind::Array, {});
        draft.children("items", "item", Kind::Object, member.members.size(), itemWriter(member.members));
    } else if (member.type == PropertyType::Bool) {
        draft.content(Kind::Bool, boolText(member.toBool(), true));
    } else if (member.type == PropertyType::Float) {
        encode(member.toDouble(), text);
        const bool needsPoint =
            text.find_first_of(".e") == std::string::npos && factOf(member.foreign, kWithoutPoint).empty();
        draft.content(Kind::Number, needsPoint ? text + ".0" : text);
    } else if (member.type == PropertyType::Int || member.type == PropertyType::Object) {
        draft.content(Kind::Number, std::to_string(member.toInt()));
    } else if (const std::string_view odd = factOf(member.foreign, kOddMember);
               !odd.empty() && member.text().isEmpty()) {
        draft.content(Kind::Null, odd);
    } else {
        encode(file ? draft.target().paths.spell(*file) : member.text(), text);
        draft.content(Kind::Text, text);
    }
}

void writeMembers(Draft &draft, const Properties &members)
{
    draft.children("members", {}, Kind::Object, members.size(),
                   [&members](Draft &member, int index) { writeMember(member, members[index]); });
}

void writeScalar(Draft &draft, const Property &property)
{
    if (property.type == PropertyType::Int || property.type == PropertyType::Object) {
        draft.field("value", property.toInt(), 0, When::Always);
    } else if (property.type == PropertyType::Float) {
        draft.field("value", property.toDouble(), 0, When::Always);
    } else if (property.type == PropertyType::Bool) {
        draft.text("value", Kind::Bool, boolText(property.toBool(), true));
    } else if (const auto *file = std::get_if<FileRef>(&property.value)) {
        draft.path("value", *file, When::Always);
    } else if (const QString text = property.text();
               !draft.json() && text.contains(u'\n') && (!draft.has("value") || property.foreign->json)) {
        draft.content(Kind::Object, viewOf(text.toUtf8()));
    } else {
        draft.field("value", text, {}, When::Always);
    }
}

void writeProperty(Draft &draft, const Property &property, bool named)
{
    draft.keep(property.foreign);
    if (named)
        draft.field("name", property.name, {}, When::Always);
    draft.choice("type", property.type, kPropertyTypes, PropertyType::String, When::Json);
    draft.field("propertytype", property.customType);
    if (property.type == PropertyType::List)
        draft.list(kItemList, property.members.size(), itemWriter(property.members), When::Always);
    else if (property.type != PropertyType::Class)
        writeScalar(draft, property);
    else if (draft.json())
        draft.child("value", true, [&property](Draft &value) { writeMembers(value, property.members); });
    else
        writeProperties(draft, property.members);
}

std::string digestOfProperties(const QString &file, const Properties &properties)
{
    return properties.isEmpty() ? "none" : digestOf(file, [&](Draft &draft) { writeProperties(draft, properties); });
}

} // namespace

Properties readKeyedProperties(Element &owner, const Node &values, const Node *types)
{
    std::unordered_map<std::string_view, std::string_view> typeNames;
    if (types)
        owner.forEachPart(*types, [&](const Node &type) { typeNames[type.name] = type.text; });
    Properties properties;
    owner.forEachPart(values, [&](const Node &value) {
        Property &property = properties.emplace_back(readMember(owner, value, 0));
        const auto type =
            static_cast<PropertyType>(std::ranges::find(kPropertyTypes, typeNames[value.name]) - kPropertyTypes);
        if (type < PropertyType::Class && isScalar(value.kind)) {
            property.type = type;
            property.value = valueFromText(type, value.text, owner.source().paths());
        }
    });
    return properties;
}

void readProperties(Element &owner, Properties &properties, int depth)
{
    if (const Node *keyed = owner.json() ? owner.peek("properties") : nullptr; keyed && keyed->kind == Kind::Object) {
        properties = readKeyedProperties(owner, *keyed, owner.peek("propertytypes"));
        owner.legacy("properties");
        owner.legacy("propertytypes");
        owner.fact(kOldProperties, digestOfProperties(owner.source().paths().file(), properties));
        return;
    }
    owner.list(kPropertyList, [&](Element &element) { properties.append(readProperty(element, true, depth)); });
}

void writeProperties(Draft &owner, const Properties &properties)
{
    const std::string_view old = owner.json() ? owner.fact(kOldProperties) : std::string_view();
    if (!old.empty() && old == digestOfProperties(owner.target().paths.file(), properties)) {
        owner.keepLegacy({"properties", "propertytypes"});
        return;
    }
    owner.list(kPropertyList, properties.size(),
               [&properties](Draft &draft, int index) { writeProperty(draft, properties[index], true); });
}

} // namespace lozenge::tiled
