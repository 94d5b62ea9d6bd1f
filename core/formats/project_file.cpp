#include "core/formats/project_file.h"

#include "core/base/tr.h"
#include "core/formats/file_io.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace lozenge {
namespace {

constexpr qint64 kLargestProject = qint64{64} << 20;

Property projectMember(const QJsonObject &definition, const QString &folder);

/// The members of a class's value come without types, so `type` may be empty.
Property projectValue(const QString &name, const QString &type, const QJsonValue &value, const QString &folder)
{
    if (type == u"class" || value.isObject()) {
        Properties members;
        const QJsonObject object = value.toObject();
        for (auto member = object.begin(); member != object.end(); ++member)
            members.append(projectValue(member.key(), {}, member.value(), folder));
        return Property::ofClass(name, {}, members);
    }
    if (type == u"list" || value.isArray()) {
        Properties items;
        for (const auto item : value.toArray())
            items.append(projectMember(item.toObject(), folder));
        return Property::ofList(name, items);
    }
    if (type == u"bool" || value.isBool())
        return Property::ofBool(name, value.toBool());
    if (type == u"float" || (type.isEmpty() && value.toDouble() != static_cast<double>(value.toInteger())))
        return Property::ofFloat(name, value.toDouble());
    const bool whole = type == u"int" || type == u"object" || value.isDouble();
    Property property = whole ? Property::ofInt(name, value.toInteger()) : Property::ofText(name, value.toString());
    if (type == u"object") {
        property.type = PropertyType::Object;
    } else if (type == u"color") {
        property.type = PropertyType::Color;
    } else if (type == u"file") {
        const QString written = value.toString();
        property.type = PropertyType::File;
        property.value = FileRef{written.isEmpty() ? QString() : QDir::cleanPath(QDir(folder).filePath(written)), {}};
    }
    return property;
}

Property projectMember(const QJsonObject &definition, const QString &folder)
{
    Property member =
        projectValue(definition[u"name"].toString(), definition[u"type"].toString(), definition[u"value"], folder);
    member.customType = definition[u"propertyType"].toString(definition[u"propertytype"].toString());
    return member;
}

} // namespace

QString findProject(const QString &mapPath)
{
    if (mapPath.isEmpty())
        return {};
    QDir folder = QFileInfo(mapPath).absoluteDir();
    do {
        const QStringList names = folder.entryList({QStringLiteral("*.tiled-project")}, QDir::Files | QDir::Hidden);
        if (!names.isEmpty())
            return folder.filePath(names.first());
    } while (!folder.isRoot() && folder.cdUp());
    return {};
}

Properties propertiesFromJson(const QJsonArray &list, const QString &folder)
{
    Properties properties;
    for (const auto item : list)
        properties.append(projectMember(item.toObject(), folder));
    return properties;
}

void addPropertyTypes(PropertyTypes &types, const QJsonArray &definitions, const QString &folder)
{
    for (const auto entry : definitions) {
        const QJsonObject definition = entry.toObject();
        const QString name = definition[u"name"].toString();
        if (name.isEmpty())
            continue;
        if (definition[u"type"].toString() == u"class") {
            const ClassType type{propertiesFromJson(definition[u"members"].toArray(), folder),
                                 definition[u"useAs"].toVariant().toStringList(),
                                 QColor::fromString(definition[u"color"].toString())};
            types.classes.insert(name, type);
        } else {
            types.enums.insert(name,
                               {definition[u"values"].toVariant().toStringList(),
                                definition[u"storageType"].toString() == u"int",
                                definition[u"valuesAsFlags"].toBool()});
        }
    }
}

Result<PropertyTypes> loadPropertyTypes(const QString &projectPath)
{
    const Result<QByteArray> bytes = readFile(projectPath, kLargestProject);
    if (!bytes)
        return std::unexpected(bytes.error());
    QJsonParseError error;
    const QJsonDocument project = QJsonDocument::fromJson(*bytes, &error);
    if (error.error != QJsonParseError::NoError)
        return failure(bytes->isEmpty() ? Tr::tr("the file is empty")
                                        : Tr::tr("this is not valid JSON: %1").arg(error.errorString()),
                       projectPath, static_cast<int>(bytes->left(error.offset).count('\n')) + 1);
    if (!project.isObject())
        return failure(Tr::tr("This is not a Tiled project."), projectPath);
    PropertyTypes types;
    addPropertyTypes(types, project[u"propertyTypes"].toArray(), QFileInfo(projectPath).absolutePath());
    return types;
}

} // namespace lozenge
