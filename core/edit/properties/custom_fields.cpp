#include "core/edit/properties/custom_fields.h"

#include "core/base/tr.h"
#include "core/edit/objects/object_store.h"
#include "core/edit/properties/property_path.h"
#include "core/edit/properties/retyping.h"

#include <limits>

namespace lozenge {
namespace {

constexpr int kMostFlagBits = 63;

QStringList flagNames(const Property &property, const EnumType &type)
{
    if (property.type != PropertyType::Int)
        return property.text().split(u',', Qt::SkipEmptyParts);
    QStringList names;
    for (int bit = 0; bit < std::min<qsizetype>(type.values.size(), kMostFlagBits); ++bit) {
        if (property.toInt() >> bit & 1)
            names.append(type.values[bit]);
    }
    return names;
}

/// Flags that the type does not name are kept.
void setFlag(Property &property, const EnumType &type, int bit, bool on)
{
    if (property.type == PropertyType::Int) {
        const qint64 mask = qint64{1} << bit;
        property.value = on ? property.toInt() | mask : property.toInt() & ~mask;
        return;
    }
    QStringList names = flagNames(property, type);
    names.removeAll(type.values[bit]);
    if (on)
        names.append(type.values[bit]);
    std::ranges::stable_sort(names, {}, [&type](const QString &name) { return type.values.indexOf(name); });
    property.value = names.join(u',');
}

QVariant shownValue(const Property &property)
{
    switch (property.type) {
    case PropertyType::Int:
    case PropertyType::Object:
        return property.toInt();
    case PropertyType::Float:
        return property.toDouble();
    case PropertyType::Bool:
        return property.toBool();
    case PropertyType::Color:
        return QColor::fromString(property.text());
    default:
        const auto *file = std::get_if<FileRef>(&property.value);
        return file && !file->path.isEmpty() ? file->path : property.text();
    }
}

Property::Value storedValue(PropertyType type, const QVariant &value)
{
    switch (type) {
    case PropertyType::Int:
    case PropertyType::Object:
        return value.toLongLong();
    case PropertyType::Float:
        return value.toDouble();
    case PropertyType::Bool:
        return value.toBool();
    case PropertyType::Color:
        return value.value<QColor>().isValid() ? value.value<QColor>().name(QColor::HexArgb) : QString();
    case PropertyType::File:
        return FileRef{value.toString(), {}};
    default:
        return value.toString();
    }
}

QString summaryOf(const Property &group)
{
    if (group.type == PropertyType::List)
        return group.members.size() == 1 ? Tr::tr("1 item") : Tr::tr("%1 items").arg(group.members.size());
    QStringList words;
    for (const Property &member : group.members.mid(0, 12)) {
        if (member.type == PropertyType::Bool && member.toBool())
            words.append(member.name);
        else if (member.type != PropertyType::Bool && !member.text().isEmpty())
            words.append(member.name + u' ' + member.text().left(40).simplified());
    }
    return words.isEmpty() ? group.customType : words.join(u", ");
}

/// Makes the fields at and below a path. Each change reaches only the holders that have that path, with that type.
class CustomFieldMaker : public std::enable_shared_from_this<CustomFieldMaker> {
public:
    CustomFieldMaker(Map map, std::vector<Holder> holders, HolderEditor edit, SharedTypes types)
        : m_map(std::move(map)), m_holders(std::move(holders)), m_edit(std::move(edit)), m_types(std::move(types))
    {
    }

    Fields fieldsBelow(const PropertyPath &path, const QString &parentKey) const
    {
        Fields fields;
        QSet<QString> keys;
        for (const Holder &holder : m_holders) {
            for (const PathStep &step : stepsFrom(holder, path, *m_types)) {
                const QString key = childKey(parentKey, step.index < 0 ? step.name : QString::number(step.index));
                if (!keys.contains(key)) {
                    keys.insert(key);
                    fields.push_back(fieldAt(path + PropertyPath{step}, key));
                }
            }
        }
        return fields;
    }

    void allowAdding(Field &field, const PropertyPath &path) const
    {
        field.allHave = [self = shared_from_this(), path](const QString &name) {
            return self->countHolders(path + PropertyPath{{name}}) == std::ssize(self->m_holders);
        };
        field.add = [self = shared_from_this(), path, isList = field.isList](Map &map, Property added) {
            if (isList)
                added.name.clear();
            PropertyPath addedPath = path;
            addedPath.append({added.name});
            self->m_edit(map, [&](Holder &holder) {
                if (!isList && resolveProperty(holder, addedPath, *self->m_types))
                    return;
                if (Properties *members = ownMembers(holder, path, *self->m_types))
                    members->append(added);
            });
        };
    }

private:
    using Values = std::vector<ResolvedProperty>;

    std::ptrdiff_t countHolders(const PropertyPath &path) const
    {
        return std::ranges::count_if(
            m_holders, [&](const Holder &holder) { return resolveProperty(holder, path, *m_types).has_value(); });
    }

    template <class Read>
    static QVariant commonOf(const Values &values, Read read)
    {
        const QVariant first = read(values.front().property);
        const auto same = [&](const ResolvedProperty &each) { return QVariant(read(each.property)) == first; };
        return std::ranges::all_of(values, same) ? first : QVariant();
    }

    std::function<void(Map &, const QVariant &)> setter(const PropertyPath &path, PropertyType type,
                                                        std::function<void(Property &, const QVariant &)> change) const
    {
        return [self = shared_from_this(), path, type, change = std::move(change)](Map &map, const QVariant &value) {
            self->m_edit(map, [&](Holder &holder) {
                const std::optional<ResolvedProperty> found = resolveProperty(holder, path, *self->m_types);
                if (!found || found->property.type != type)
                    return;
                Property changed = found->property;
                change(changed, value);
                if (changed != found->property)
                    *ownProperty(holder, path, *self->m_types) = std::move(changed);
            });
        };
    }

    /// `change` gets the list that holds the property, and its index there. Inherited members are left alone.
    Field::Change amongSiblings(const PropertyPath &path, std::function<void(Properties &, qsizetype)> change) const
    {
        return [self = shared_from_this(), path, change = std::move(change)](Map &map) {
            self->m_edit(map, [&](Holder &holder) {
                const std::optional<ResolvedProperty> found = resolveProperty(holder, path, *self->m_types);
                if (!found || (path.last().index < 0 && !found->inheritedFrom.isEmpty()))
                    return;
                Properties &siblings = *ownMembers(holder, path.first(path.size() - 1), *self->m_types);
                const PathStep &step = path.last();
                change(siblings,
                       step.index >= 0 ? step.index : findProperty(siblings, step.name) - siblings.constData());
            });
        };
    }

    Field fieldAt(const PropertyPath &path, const QString &key) const
    {
        Values values;
        for (const Holder &holder : m_holders) {
            std::optional<ResolvedProperty> found = resolveProperty(holder, path, *m_types);
            if (found && (values.empty() || found->property.type == values.front().property.type))
                values.push_back(std::move(*found));
        }
        const Property &first = values.front().property;
        Field field{.label = path.last().index < 0 ? path.last().name : QString::number(path.last().index), .key = key};
        field.property = first;
        if (std::ranges::none_of(values, &QString::isEmpty, &ResolvedProperty::inheritedFrom))
            field.inheritedFrom = values.front().inheritedFrom;
        if (values.size() < m_holders.size())
            field.help = Tr::tr("Only %1 of the %2 have this.").arg(values.size()).arg(m_holders.size());

        const auto enumType = m_types->enums.find(first.customType);
        if (first.type == PropertyType::Class || first.type == PropertyType::List)
            describeGroup(field, path, values);
        else if (enumType == m_types->enums.end()
                 || (first.type != PropertyType::Int && first.type != PropertyType::String))
            describeScalar(field, path, values);
        else if (enumType->flags)
            describeFlags(field, path, values, *enumType);
        else
            describeEnum(field, path, values, *enumType);
        addCommands(field, path, values);
        return field;
    }

    void describeScalar(Field &field, const PropertyPath &path, const Values &values) const
    {
        using enum FieldKind;
        constexpr std::array kinds{LongText, Integer, Number, Bool, Color, File, Reference};
        const PropertyType type = values.front().property.type;
        field.kind = kinds[static_cast<std::size_t>(type)];
        field.value = commonOf(values, shownValue);
        field.minimum = std::numeric_limits<double>::lowest();
        field.maximum = std::numeric_limits<double>::max();
        field.set = setter(path, type, [](Property &property, const QVariant &value) {
            if (shownValue(property) != value)
                property.value = storedValue(property.type, value);
        });
        if (const int id = field.kind == Reference ? field.value.toInt() : 0; id != 0) {
            const Object *object = findObject(m_map, id);
            field.summary = object ? objectTitle(m_map, *object) : Tr::tr("missing");
        }
    }

    void describeEnum(Field &field, const PropertyPath &path, const Values &values, const EnumType &type) const
    {
        const bool byIndex = values.front().property.type == PropertyType::Int;
        const QVariant value = commonOf(values, shownValue);
        field.kind = FieldKind::Choice;
        field.choices = type.values;
        if (value.isValid()) {
            const qint64 index = byIndex ? value.toLongLong() : type.values.indexOf(value.toString());
            const bool listed = index >= 0 && index < type.values.size();
            field.value = static_cast<int>(listed ? index : type.values.size());
            if (!listed)
                field.choices.append(value.toString());
        }
        field.set =
            setter(path, values.front().property.type, [type, byIndex](Property &property, const QVariant &index) {
                if (index.toInt() < type.values.size())
                    property.value = byIndex ? Property::Value(index.toLongLong()) : type.values[index.toInt()];
            });
    }

    void describeFlags(Field &field, const PropertyPath &path, const Values &values, const EnumType &type) const
    {
        field.kind = FieldKind::Group;
        field.value = commonOf(values, [&type](const Property &each) { return flagNames(each, type).join(u", "); });
        field.summary = field.value.toString().isEmpty() ? Tr::tr("none") : field.value.toString();
        field.children = [self = shared_from_this(), path, values, type, key = field.key, from = field.inheritedFrom] {
            Fields flags;
            for (int bit = 0; bit < std::min<qsizetype>(type.values.size(), kMostFlagBits); ++bit) {
                const QString &name = type.values[bit];
                const auto isSet = [&](const Property &each) { return flagNames(each, type).contains(name); };
                const auto change = [type, bit](Property &each, const QVariant &on) {
                    setFlag(each, type, bit, on.toBool());
                };
                flags.push_back({FieldKind::Bool, name, commonOf(values, isSet),
                                 self->setter(path, values.front().property.type, change), childKey(key, name)});
                flags.back().inheritedFrom = from;
            }
            return flags;
        };
    }

    void describeGroup(Field &field, const PropertyPath &path, const Values &values) const
    {
        const Property &first = values.front().property;
        field.kind = FieldKind::Group;
        field.value = commonOf(values, summaryOf);
        field.summary = field.value.toString();
        field.children = [self = shared_from_this(), path, key = field.key] { return self->fieldsBelow(path, key); };
        field.isList = first.type == PropertyType::List;
        if (field.isList || !m_types->classes.contains(first.customType))
            allowAdding(field, path);
        if (field.isList && m_types->classes.contains(first.customType)) {
            field.newItem = Property::ofClass({}, first.customType, {});
        } else if (field.isList && !first.members.isEmpty()) {
            field.newItem = first.members.last();
            if (m_types->classes.contains(field.newItem->customType))
                field.newItem->members.clear();
        }
    }

    std::vector<Field::Command> retypings(const PropertyPath &path, const Values &values, const QString &folder) const
    {
        std::vector<Field::Command> commands;
        const Property &first = values.front().property;
        for (const Property &blank : blankProperties(*m_types)) {
            if (blank.type == first.type && blank.customType == first.customType)
                continue;
            const auto convert = [blank, types = m_types, folder](const Property &property) {
                return retyped(property, blank, *types, folder);
            };
            Field::Command &command = commands.emplace_back(blank.name);
            if (std::ranges::all_of(values,
                                    [&](const ResolvedProperty &each) { return convert(each.property).has_value(); })) {
                command.change = amongSiblings(path, [convert](Properties &siblings, qsizetype at) {
                    siblings[at] = convert(siblings[at]).value_or(siblings[at]);
                });
            }
        }
        return commands;
    }

    void addCommands(Field &field, const PropertyPath &path, const Values &values) const
    {
        const bool isItem = path.last().index >= 0;
        if (!isItem && !field.inheritedFrom.isEmpty())
            return;
        field.remove = amongSiblings(path, [](Properties &siblings, qsizetype at) { siblings.removeAt(at); });
        field.removeResets = std::ranges::any_of(values, &ResolvedProperty::overrides);
        if (!field.removeResets)
            field.retypings = [self = shared_from_this(), path, values](const QString &folder) {
                return self->retypings(path, values, folder);
            };
        if (isItem) {
            const auto move = [&](qsizetype by) {
                return amongSiblings(path, [by](Properties &items, qsizetype at) {
                    items.move(at, std::clamp<qsizetype>(at + by, 0, items.size() - 1));
                });
            };
            const auto duplicate = [](Properties &items, qsizetype at) { items.insert(at + 1, Property(items[at])); };
            field.commands = {{Tr::tr("Duplicate"), amongSiblings(path, duplicate)},
                              {Tr::tr("Move Up"), move(-1)},
                              {Tr::tr("Move Down"), move(1)}};
        } else if (!field.removeResets) {
            field.hasSibling = [self = shared_from_this(), path](const QString &name) {
                return self->countHolders(path.first(path.size() - 1) + PropertyPath{{name}}) > 0;
            };
            field.rename = [self = shared_from_this(), path](Map &map, const QString &name) {
                self->amongSiblings(path, [&name](Properties &siblings, qsizetype at) {
                    if (!findProperty(siblings, name))
                        siblings[at].name = name;
                })(map);
            };
        }
    }

    Map m_map;
    std::vector<Holder> m_holders;
    HolderEditor m_edit;
    SharedTypes m_types;
};

} // namespace

void appendCustomFields(Fields &fields, const Map &map, std::vector<Holder> holders, HolderEditor edit,
                        const SharedTypes &types)
{
    const auto maker = std::make_shared<CustomFieldMaker>(map, std::move(holders), std::move(edit), types);
    fields.push_back({.kind = FieldKind::Heading, .label = Tr::tr("Custom properties")});
    maker->allowAdding(fields.back(), {});
    std::ranges::move(maker->fieldsBelow({}, {}), std::back_inserter(fields));
}

Properties blankProperties(const PropertyTypes &types)
{
    Properties blanks{Property::ofText(Tr::tr("Text"), {}),
                      Property::ofInt(Tr::tr("Integer"), 0),
                      Property::ofFloat(Tr::tr("Number"), 0),
                      Property::ofBool(Tr::tr("Yes/no"), false),
                      {Tr::tr("Colour"), PropertyType::Color},
                      {Tr::tr("File"), PropertyType::File, FileRef{}},
                      {Tr::tr("Object"), PropertyType::Object, qint64{0}},
                      Property::ofList(Tr::tr("List"), {})};
    for (const auto [name, type] : types.enums.asKeyValueRange()) {
        blanks.append(type.storedAsInt ? Property::ofInt(name, 0)
                                       : Property::ofText(name, type.flags ? QString() : type.values.value(0)));
        blanks.last().customType = name;
    }
    for (const auto [name, type] : types.classes.asKeyValueRange()) {
        if (type.useAs.isEmpty() || type.useAs.contains(u"property"))
            blanks.append(Property::ofClass(name, name, {}));
    }
    return blanks;
}

} // namespace lozenge
