#include "core/project/contents/type_renames.h"

#include "core/base/tr.h"

#include <ranges>

namespace lozenge {
namespace {

constexpr int kEnumBits = 63;

/// The places of the values that it holds, and the names among them that the enum does not list.
std::pair<QList<qint64>, QStringList> enumValuesIn(const Property &property, const EnumType &type)
{
    QList<qint64> places;
    QStringList unlisted;
    if (property.type == PropertyType::Int && type.flags) {
        for (int bit = 0; bit < kEnumBits; ++bit) {
            if (property.toInt() >> bit & 1)
                places.append(bit);
        }
    } else if (property.type == PropertyType::Int) {
        places.append(property.toInt());
    } else {
        const QString text = property.text();
        for (const QString &name : type.flags ? text.split(u',', Qt::SkipEmptyParts) : QStringList{text}) {
            if (type.values.contains(name))
                places.append(type.values.indexOf(name));
            else if (!name.isEmpty())
                unlisted.append(name);
        }
    }
    return {places, unlisted};
}

/// False when the new form has no way to say what it holds.
bool carryEnumValue(Property &property, const EnumType &before, const TypeRenames::EnumChange &change)
{
    const auto &[after, newPlaces] = change;
    auto [oldPlaces, unlisted] = enumValuesIn(property, before);
    const bool changesForm = before.storedAsInt != after.storedAsInt;
    const bool asInt = changesForm ? after.storedAsInt : property.type == PropertyType::Int;
    QList<int> places;
    for (const qint64 old : std::as_const(oldPlaces)) {
        if (old < 0 || old >= newPlaces.size())
            return !changesForm && before.flags == after.flags && (!before.flags || oldPlaces.size() == 1);
        if (newPlaces[old] >= 0)
            places.append(newPlaces[old]);
        else
            unlisted.append(before.values[old]);
    }
    if ((asInt && !unlisted.isEmpty()) || (!after.flags && places.size() + unlisted.size() > 1))
        return false;
    std::ranges::sort(places);
    if (!asInt) {
        const auto nameAt = [&](int place) { return after.values[place]; };
        property.type = PropertyType::String;
        property.value =
            ((places | std::views::transform(nameAt) | std::ranges::to<QStringList>()) + unlisted).join(u',');
        return true;
    }
    if (after.flags && places.value(places.size() - 1) >= kEnumBits)
        return false;
    qint64 number = 0;
    for (const int place : std::as_const(places))
        number |= after.flags ? qint64{1} << place : place;
    property.type = PropertyType::Int;
    property.value = number;
    return true;
}

} // namespace

TypeRenames TypeRenames::reversed(const PropertyTypes &after) const
{
    TypeRenames back{after};
    for (const auto [old, now] : types.asKeyValueRange())
        back.types.insert(now, old);
    for (const auto [owner, renamed] : members.asKeyValueRange()) {
        for (const auto [old, now] : renamed.asKeyValueRange())
            back.members[types.value(owner, owner)].insert(now, old);
    }
    for (const auto [name, change] : enums.asKeyValueRange()) {
        EnumChange &undone = back.enums[types.value(name, name)] = {before.enums.value(name), {}};
        for (int place = 0; place < change.after.values.size(); ++place)
            undone.newPlaces.append(static_cast<int>(change.newPlaces.indexOf(place)));
    }
    return back;
}

Properties TypeRenames::carried(Properties properties, const QString &className, QString *fault) const
{
    const auto refuse = [fault](const QString &cause) {
        if (fault)
            *fault = cause;
    };
    const QHash<QString, QString> newNames = members.value(className);
    const Properties defined = before.classes.value(className).members;
    const Properties old = properties;
    for (Property &property : properties) {
        // JSON stores a class's members without their types.
        const Property *definition = findProperty(defined, property.name);
        const QString type = property.customType.isEmpty() && definition ? definition->customType : property.customType;
        const auto change = enums.constFind(type);
        if (property.type == PropertyType::Class || property.type == PropertyType::List) {
            property.members =
                carried(property.members, property.type == PropertyType::Class ? type : QString(), fault);
        } else if (change != enums.constEnd()
                   && (property.type == PropertyType::Int || property.type == PropertyType::String)
                   && !carryEnumValue(property, before.enums.value(type), *change)) {
            refuse(Tr::tr("“%1” has the value %2, which the enum “%3” could no longer hold")
                       .arg(property.name, property.text(), type));
        }
        property.customType = types.value(property.customType, property.customType);
        const QString name = newNames.value(property.name, property.name);
        if (name != property.name && findProperty(old, name) && !newNames.contains(name))
            refuse(Tr::tr("a thing of class “%1” has both “%2” and “%3”").arg(className, property.name, name));
        else
            property.name = name;
    }
    return properties;
}

PartVisitor TypeRenames::visitor(Reach reach, QString *fault) const
{
    PartVisitor visit{reach};
    visit.properties = [this, fault](const Properties &old, const QString &className, const PartPlace &) {
        Properties now = carried(old, className, fault);
        return now == old ? std::nullopt : std::optional(std::move(now));
    };
    visit.className = [this](const QString &name) {
        return types.contains(name) && before.classes.contains(name) ? std::optional(types[name]) : std::nullopt;
    };
    return visit;
}

} // namespace lozenge
