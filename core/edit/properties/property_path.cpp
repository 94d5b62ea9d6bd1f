#include "core/edit/properties/property_path.h"

#include "core/base/tr.h"

namespace lozenge {
namespace {

/// JSON stores a class's members without their types.
Property withTypeOf(Property member, const Property &definition)
{
    const auto nests = [](const Property &p) { return p.type == PropertyType::Class || p.type == PropertyType::List; };
    const auto counts = [](const Property &p) {
        return p.type == PropertyType::Int || p.type == PropertyType::Float || p.type == PropertyType::Object;
    };
    const bool bare = member.type == PropertyType::String || member.type == PropertyType::Int;
    if (bare && !nests(definition) && definition.type != PropertyType::Bool && counts(member) == counts(definition))
        member.type = definition.type;
    if (member.customType.isEmpty() && member.type == definition.type)
        member.customType = definition.customType;
    return member;
}

std::optional<ResolvedProperty> resolveIn(const Holder &holder, const QString &name, bool isMember)
{
    std::optional<ResolvedProperty> found;
    for (const Holder::Base &base : holder.bases) {
        if (const Property *inherited = findProperty(base.properties, name))
            found = {*inherited, base.name};
    }
    const Property *own = findProperty(holder.own, name);
    if (!own)
        return found;
    const bool takesType = found && (isMember || own->type == found->property.type);
    return ResolvedProperty{takesType ? withTypeOf(*own, found->property) : *own, {}, found.has_value()};
}

Holder holderOfMembers(const Property &value, const PropertyTypes &types)
{
    Holder members{value.members, {}};
    addClassBase(members, value.customType, types);
    return members;
}

std::optional<ResolvedProperty> resolveStep(const Property &parent, const PathStep &step, const PropertyTypes &types)
{
    if (step.index >= 0) {
        const bool present = parent.type == PropertyType::List && step.index < parent.members.size();
        return present ? std::optional(ResolvedProperty{parent.members[step.index]}) : std::nullopt;
    }
    return parent.type == PropertyType::Class ? resolveIn(holderOfMembers(parent, types), step.name, true)
                                              : std::nullopt;
}

} // namespace

void addClassBase(Holder &holder, const QString &className, const PropertyTypes &types)
{
    if (const auto type = types.classes.find(className); type != types.classes.end())
        holder.bases.push_back({Tr::tr("class %1").arg(className), type->members});
}

std::optional<ResolvedProperty> resolveProperty(const Holder &holder, const PropertyPath &path,
                                                const PropertyTypes &types)
{
    std::optional<ResolvedProperty> found = resolveIn(holder, path.first().name, false);
    for (qsizetype depth = 1; found && depth < path.size(); ++depth) {
        const QString outer = found->inheritedFrom;
        found = resolveStep(found->property, path[depth], types);
        if (found && found->inheritedFrom.isEmpty())
            found->inheritedFrom = outer;
    }
    return found;
}

QList<PathStep> stepsFrom(const Holder &holder, const PropertyPath &path, const PropertyTypes &types)
{
    QList<PathStep> steps;
    if (!path.isEmpty()) {
        const std::optional<ResolvedProperty> found = resolveProperty(holder, path, types);
        if (found && found->property.type == PropertyType::Class)
            return stepsFrom(holderOfMembers(found->property, types), {}, types);
        for (int index = 0; found && index < found->property.members.size(); ++index)
            steps.append({{}, index});
        return steps;
    }
    for (const Holder::Base &base : holder.bases) {
        for (const Property &property : base.properties)
            steps.append({property.name});
    }
    for (const Property &property : holder.own)
        steps.append({property.name});
    return steps;
}

Property *ownProperty(Holder &holder, const PropertyPath &path, const PropertyTypes &types)
{
    const std::optional<ResolvedProperty> found = resolveProperty(holder, path, types);
    if (!found)
        return nullptr;
    Properties &siblings = *ownMembers(holder, path.first(path.size() - 1), types);
    if (path.last().index >= 0)
        return &siblings[path.last().index];
    setProperty(siblings, found->property);
    return &*std::ranges::find(siblings, path.last().name, &Property::name);
}

Properties *ownMembers(Holder &holder, const PropertyPath &path, const PropertyTypes &types)
{
    if (path.isEmpty())
        return &holder.own;
    Property *property = ownProperty(holder, path, types);
    return property ? &property->members : nullptr;
}

} // namespace lozenge
