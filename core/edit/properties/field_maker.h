// Makes the fields of several things of one type from their members.
#pragma once

#include "core/base/tr.h"
#include "core/edit/properties/custom_fields.h"

namespace lozenge {

template <class Thing>
class FieldMaker {
public:
    /// Calls its second argument on each of the things in a copy of the map.
    using Editor = std::function<void(Map &, const std::function<void(Thing &)> &)>;
    using Getter = std::function<QVariant(const Thing &)>;
    using Setter = std::function<void(Thing &, const QVariant &)>;

    /// There is at least one thing.
    FieldMaker(std::vector<const Thing *> things, Editor edit) : m_things(std::move(things)), m_edit(std::move(edit)) {}

    const std::vector<const Thing *> &things() const { return m_things; }
    const Editor &editor() const { return m_edit; }
    bool all(const std::function<bool(const Thing &)> &test) const
    {
        return std::ranges::all_of(m_things, [&test](const Thing *thing) { return test(*thing); });
    }

    Field field(FieldKind kind, const QString &label, const Getter &get, Setter set) const
    {
        const QVariant first = get(*m_things.front());
        Field made{kind, label, all([&](const Thing &thing) { return get(thing) == first; }) ? first : QVariant()};
        made.set = [edit = m_edit, set = std::move(set)](Map &map, const QVariant &value) {
            edit(map, [&](Thing &thing) { set(thing, value); });
        };
        return made;
    }

    /// `reach` is a pointer to a member, or a function that gives a reference into a thing.
    template <class Reach>
    Field field(FieldKind kind, const QString &label, Reach reach) const
    {
        using Value = std::remove_cvref_t<std::invoke_result_t<Reach, Thing &>>;
        using Shown = std::conditional_t<std::is_enum_v<Value>, int, Value>;
        return field(
            kind, label,
            [reach](const Thing &thing) { return QVariant::fromValue(static_cast<Shown>(std::invoke(reach, thing))); },
            [reach](Thing &thing, const QVariant &value) {
                std::invoke(reach, thing) = static_cast<Value>(value.value<Shown>());
            });
    }

    template <class Reach>
    Field choice(const QString &label, Reach reach, const QStringList &choices) const
    {
        Field made = field(FieldKind::Choice, label, reach);
        made.choices = choices;
        return made;
    }

    Field pair(const QString &label, Vec Thing::*member, const QString &x = Tr::tr("X"),
               const QString &y = Tr::tr("Y")) const
    {
        return {.kind = FieldKind::Row,
                .label = label,
                .parts = {field(FieldKind::Number, x, [member](auto &thing) -> auto & { return (thing.*member).x; }),
                          field(FieldKind::Number, y, [member](auto &thing) -> auto & { return (thing.*member).y; })}};
    }

    /// `use` is the word for these things in a class's "useAs".
    Field className(const PropertyTypes &types, const QString &use) const
    {
        Field made = field(FieldKind::Text, Tr::tr("Class"), &Thing::className);
        for (auto type = types.classes.begin(); type != types.classes.end(); ++type) {
            if (type->useAs.isEmpty() || type->useAs.contains(use))
                made.choices.append(type.key());
        }
        return made;
    }

    /// `addBases` says what a thing inherits. Without it, that is its class's members.
    void appendCustom(Fields &fields, const Map &map, const SharedTypes &types,
                      std::function<void(Holder &, const Thing &)> addBases = {}) const
    {
        const auto holderOf = [types, addBases = std::move(addBases)](const Thing &thing) {
            Holder holder{thing.properties, {}};
            if (addBases)
                addBases(holder, thing);
            else
                addClassBase(holder, thing.className, *types);
            return holder;
        };
        std::vector<Holder> holders;
        holders.reserve(m_things.size());
        for (const Thing *thing : m_things)
            holders.push_back(holderOf(*thing));
        const auto editHolders = [edit = m_edit, holderOf](Map &edited, const std::function<void(Holder &)> &change) {
            edit(edited, [&](Thing &thing) {
                Holder holder = holderOf(thing);
                change(holder);
                thing.properties = std::move(holder.own);
            });
        };
        appendCustomFields(fields, map, std::move(holders), editHolders, types);
    }

private:
    std::vector<const Thing *> m_things;
    Editor m_edit;
};

/// For a number, or a row of them.
inline Field limited(Field field, double minimum, double maximum, double step = 1)
{
    field.minimum = minimum;
    field.maximum = maximum;
    field.step = step;
    for (Field &part : field.parts)
        part = limited(std::move(part), minimum, maximum, step);
    return field;
}

/// For a value that is too far-reaching to be set at each key.
inline Field setWhenDone(Field field)
{
    field.live = false;
    for (Field &part : field.parts)
        part.live = false;
    return field;
}

inline Field explained(Field field, const QString &help)
{
    field.help = help;
    return field;
}

inline Field infoField(const QString &label, const QString &text) { return {FieldKind::Info, label, text}; }
inline Field rowField(const QString &label, Fields parts)
{
    return {.kind = FieldKind::Row, .label = label, .parts = std::move(parts)};
}

/// Fields that are seldom needed, folded away under one line.
inline Field groupField(const QString &label, const QString &summary, Fields children)
{
    return {.kind = FieldKind::Group,
            .label = label,
            .value = summary,
            .summary = summary,
            .children = [children = std::move(children)] { return children; }};
}

} // namespace lozenge
