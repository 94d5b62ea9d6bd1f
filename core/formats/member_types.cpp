#include "core/formats/member_types.h"

#include "core/formats/project_file.h"

namespace lozenge {
namespace {

/// What JSON's value for such a member is read as, without the project.
PropertyType typeInJson(PropertyType type)
{
    using enum PropertyType;
    return type == Color || type == File ? String : type == Object ? Int : type;
}

} // namespace

Result<PropertyTypes> propertyTypesNear(const QString &path)
{
    const QString project = findProject(path);
    return project.isEmpty() ? PropertyTypes() : loadPropertyTypes(project);
}

const Property *declaredMember(const PropertyTypes &types, const QString &className, const QString &name)
{
    const auto type = types.classes.constFind(className);
    return type == types.classes.constEnd() ? nullptr : findProperty(type->members, name);
}

void applyMemberTypes(Property &value, const PropertyTypes &types, FilePaths &paths)
{
    for (Property &member : value.members) {
        const Property *declared = declaredMember(types, value.customType, member.name);
        if (!declared)
            continue;
        if (declared->type == PropertyType::Float && member.type == PropertyType::Int)
            member.value = member.toDouble();
        else if (typeInJson(declared->type) != member.type)
            continue;
        member.type = declared->type;
        member.customType = declared->customType;
        if (member.type == PropertyType::File)
            member.value = paths.resolve(member.text());
        else if (member.type == PropertyType::Class)
            applyMemberTypes(member, types, paths);
    }
}

} // namespace lozenge
