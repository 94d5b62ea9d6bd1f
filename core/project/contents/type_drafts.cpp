#include "core/project/contents/type_drafts.h"

#include "core/base/tr.h"
#include "core/formats/file_paths.h"
#include "core/formats/project_file.h"
#include "core/formats/tiled/words.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QSet>

#include <algorithm>
#include <ranges>

namespace lozenge {
namespace {

// Tiled spells the key one way in a class's members, and another in properties.
constexpr QStringView kMemberTypeKey = u"propertyType";
constexpr QStringView kPropertyTypeKey = u"propertytype";

QJsonObject propertyJson(const Property &property, QStringView typeKey, FilePaths &paths);

QJsonValue valueJson(const Property &property, FilePaths &paths)
{
    if (const auto *file = std::get_if<FileRef>(&property.value))
        return paths.spell(*file);
    QJsonObject members;
    QJsonArray items;
    switch (property.type) {
    case PropertyType::Class:
        for (const Property &member : property.members)
            members.insert(member.name, valueJson(member, paths));
        return members;
    case PropertyType::List:
        for (const Property &item : property.members)
            items.append(propertyJson(item, kPropertyTypeKey, paths));
        return items;
    case PropertyType::Int:
    case PropertyType::Object:
        return property.toInt();
    case PropertyType::Float:
        return property.toDouble();
    case PropertyType::Bool:
        return property.toBool();
    default:
        return property.text();
    }
}

QJsonObject propertyJson(const Property &property, QStringView typeKey, FilePaths &paths)
{
    const QString type = QString::fromStdString(std::string(tiled::kPropertyTypes[std::to_underlying(property.type)]));
    QJsonObject json{{"type", type}, {"value", valueJson(property, paths)}};
    if (!property.name.isEmpty())
        json.insert(u"name", property.name);
    if (!property.customType.isEmpty())
        json.insert(typeKey, property.customType);
    return json;
}

/// Only the keys that differ between `before` and `after` are touched.
QJsonObject withDifferences(QJsonObject json, const QJsonObject &before, const QJsonObject &after)
{
    for (const QString &key : before.keys() + after.keys()) {
        if (before[key] != after[key])
            json.insert(key, after[key]); // An undefined value takes the key away.
    }
    return json;
}

QJsonArray withProperties(const QJsonArray &old, const Properties &now, const QList<int> &origins, QStringView typeKey,
                          const QString &path)
{
    FilePaths paths(path);
    const Properties was = propertiesFromJson(old, paths.folder());
    QJsonArray json;
    for (const auto &[property, origin] : std::views::zip(now, origins)) {
        const QJsonObject after = propertyJson(property, typeKey, paths);
        json.append(origin < 0
                        ? after
                        : withDifferences(old[origin].toObject(), propertyJson(was[origin], typeKey, paths), after));
    }
    return json;
}

QList<int> placesUpTo(qsizetype count)
{
    return std::views::iota(0, static_cast<int>(count)) | std::ranges::to<QList<int>>();
}

TypeDraft draftFromJson(const QJsonObject &json, const QString &path)
{
    TypeDraft draft{.name = json[u"name"].toString(),
                    .isClass = json[u"type"].toString() == u"class",
                    .values = {json[u"values"].toVariant().toStringList(), json[u"storageType"].toString() == u"int",
                               json[u"valuesAsFlags"].toBool()},
                    .members = propertiesFromJson(json[u"members"].toArray(), QFileInfo(path).absolutePath()),
                    .useAs = json[u"useAs"].toVariant().toStringList(),
                    .color = QColor::fromString(json[u"color"].toString()),
                    .json = json};
    draft.origins = placesUpTo(draft.isClass ? draft.members.size() : draft.values.values.size());
    return draft;
}

/// All but its id and members.
QJsonObject draftSettings(const TypeDraft &draft)
{
    if (draft.isClass) {
        return {{"name", draft.name},
                {"type", "class"},
                {"color", draft.color.name(QColor::HexArgb)},
                {"drawFill", true},
                {"useAs", QJsonArray::fromStringList(draft.useAs)}};
    }
    return {{"name", draft.name},
            {"type", "enum"},
            {"storageType", draft.values.storedAsInt ? "int" : "string"},
            {"values", QJsonArray::fromStringList(draft.values.values)},
            {"valuesAsFlags", draft.values.flags}};
}

QJsonArray definitionsJson(const std::vector<TypeDraft> &drafts, qint64 lastId, const QString &path)
{
    QJsonArray definitions;
    for (const TypeDraft &draft : drafts) {
        QJsonObject json = draftSettings(draft);
        if (draft.json.isEmpty())
            json.insert(u"id", ++lastId);
        else
            json = withDifferences(draft.json, draftSettings(draftFromJson(draft.json, path)), json);
        if (draft.isClass && (draft.json.isEmpty() || draft.json.contains(u"members") || !draft.members.isEmpty()))
            json.insert(
                u"members",
                withProperties(draft.json[u"members"].toArray(), draft.members, draft.origins, kMemberTypeKey, path));
        definitions.append(json);
    }
    return definitions;
}

bool holdsClass(const Properties &members, const QString &name, const PropertyTypes &types, QSet<QString> &seen)
{
    return std::ranges::any_of(members, [&](const Property &member) {
        if (member.type != PropertyType::Class || seen.contains(member.customType))
            return false;
        seen.insert(member.customType);
        return member.customType == name
            || holdsClass(types.classes.value(member.customType).members, name, types, seen);
    });
}

/// Empty when it is sound.
QString faultOfDraft(const TypeDraft &draft, const PropertyTypes &types)
{
    QStringList values = draft.values.values;
    if (draft.name.trimmed().isEmpty() || values.contains(QString()))
        return Tr::tr("A name cannot be empty.");
    if (values.removeDuplicates() > 0)
        return Tr::tr("The enum has a value of that name already.");
    if (draft.values.flags && values.join(u' ').contains(u','))
        return Tr::tr("Commas separate flags, so a flag’s name cannot hold one.");
    if (QSet<QString> seen; holdsClass(draft.members, draft.name, types, seen))
        return Tr::tr("A class cannot hold itself.");
    return {};
}

} // namespace

void TypeDraft::setMembers(Properties edited)
{
    const auto place =
        std::ranges::mismatch(members, edited, {}, &Property::name, &Property::name).in1 - members.begin();
    if (edited.size() < members.size())
        origins.removeAt(place);
    else if (edited.size() > members.size())
        origins.insert(place, -1);
    members = std::move(edited);
}

void TypeDraft::addValue(const QString &value)
{
    values.values.append(value);
    origins.append(-1);
}

void TypeDraft::removeValue(int place)
{
    values.values.removeAt(place);
    origins.removeAt(place);
}

void TypeDraft::moveValue(int from, int to)
{
    values.values.move(from, to);
    origins.move(from, to);
}

TypeDrafts::TypeDrafts(QJsonObject project, QString path) : m_project(std::move(project)), m_path(std::move(path))
{
    for (const auto definition : m_project.value(u"propertyTypes").toArray())
        m_drafts.push_back(draftFromJson(definition.toObject(), m_path));
}

bool TypeDrafts::isTaken(const QString &name) const { return std::ranges::contains(m_drafts, name, &TypeDraft::name); }

void TypeDrafts::add(bool isClass)
{
    const QString stem = isClass ? Tr::tr("Class") : Tr::tr("Enum");
    TypeDraft draft{.name = stem, .isClass = isClass};
    for (int number = 2; isTaken(draft.name); ++number)
        draft.name = stem + QString::number(number);
    draft.useAs =
        QStringList{"property", "map", "layer", "object", "tile", "tileset", "wangcolor", "wangset", "project"};
    // Steps of the golden angle keep any number of hues apart.
    draft.color = QColor::fromHsv(static_cast<int>((30 + m_drafts.size() * 137) % 360), 170, 235).toRgb();
    m_drafts.push_back(std::move(draft));
}

Result<> TypeDrafts::edit(std::size_t index, const std::function<void(TypeDraft &)> &change)
{
    TypeDrafts step(project(), m_path);
    change(step.m_drafts[index]);
    const TypeRenames renamed = step.renames();
    TypeDrafts next = *this;
    TypeDraft &edited = next.m_drafts[index];
    change(edited);
    if (edited.name != m_drafts[index].name && isTaken(edited.name))
        return failure(Tr::tr("There is a type of that name already."));
    QString fault;
    for (TypeDraft &draft : next.m_drafts)
        draft.members = renamed.carried(draft.members, {}, &fault);
    if (fault.isEmpty())
        fault = faultOfDraft(edited, next.types());
    if (!fault.isEmpty())
        return failure(fault);
    *this = std::move(next);
    return {};
}

PropertyTypes TypeDrafts::types() const
{
    PropertyTypes types;
    addPropertyTypes(types, definitionsJson(m_drafts, 0, m_path), QFileInfo(m_path).absolutePath());
    return types;
}

TypeRenames TypeDrafts::renames() const
{
    TypeRenames found{TypeDrafts(m_project, m_path).types()};
    for (const TypeDraft &draft : m_drafts) {
        const TypeDraft was = draftFromJson(draft.json, m_path);
        if (was.name.isEmpty())
            continue;
        if (was.name != draft.name)
            found.types.insert(was.name, draft.name);
        for (const auto &[member, origin] : std::views::zip(draft.members, draft.origins)) {
            if (origin >= 0 && was.members[origin].name != member.name)
                found.members[was.name].insert(was.members[origin].name, member.name);
        }
        const auto &[values, asInt, flags] = was.values;
        const bool onlyGrew = draft.values.values.mid(0, values.size()) == values
            && draft.origins.mid(0, values.size()) == was.origins && asInt == draft.values.storedAsInt
            && flags == draft.values.flags;
        if (draft.isClass || onlyGrew)
            continue;
        TypeRenames::EnumChange &change = found.enums[was.name] = {draft.values, {}};
        for (const int place : was.origins) {
            // A value that was removed and typed in again is still that value.
            const qsizetype same = draft.values.values.indexOf(values[place]);
            const bool isBack = same >= 0 && draft.origins[same] < 0;
            change.newPlaces.append(
                static_cast<int>(draft.origins.contains(place) || !isBack ? draft.origins.indexOf(place) : same));
        }
    }
    return found;
}

QJsonObject TypeDrafts::project() const
{
    qint64 lastId = 0;
    for (const auto definition : m_project.value(u"propertyTypes").toArray())
        lastId = std::max(lastId, definition.toObject().value(u"id").toInteger());
    QJsonObject json = m_project;
    if (!m_drafts.empty() || json.contains(u"propertyTypes"))
        json.insert(u"propertyTypes", definitionsJson(m_drafts, lastId, m_path));
    return json;
}

void carryIntoJson(QJsonObject &owner, const QString &path, const TypeRenames &renames, QString *fault)
{
    const QJsonArray old = owner.value(u"properties").toArray();
    const Properties now = renames.carried(propertiesFromJson(old, QFileInfo(path).absolutePath()), {}, fault);
    if (!old.isEmpty())
        owner.insert(u"properties", withProperties(old, now, placesUpTo(now.size()), kPropertyTypeKey, path));
}

} // namespace lozenge
