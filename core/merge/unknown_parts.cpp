#include "core/merge/unknown_parts.h"

#include "core/formats/tiled/syntax/foreign.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace lozenge::merge {
namespace {

using Entry = Foreign::Entry;
using Entries = std::vector<Entry>;

/// What the program that wrote the file says about itself is no part of the map.
bool isMeaningful(const Entry &entry)
{
    return entry.role == Foreign::Role::Unknown && entry.name != "tiledversion" && entry.name != "version"
        && entry.name != "compressionlevel";
}

bool hasUnknownParts(const ForeignData &form)
{
    return form && std::ranges::any_of(form->entries, [](const Entry &entry) {
               return isMeaningful(entry) || hasUnknownParts(entry.inner);
           });
}

std::set<std::string> namesIn(std::initializer_list<ForeignData> forms)
{
    std::set<std::string> names;
    for (const ForeignData &form : forms) {
        for (const Entry &entry : form ? std::span(form->entries) : std::span<const Entry>()) {
            if (isMeaningful(entry) || hasUnknownParts(entry.inner))
                names.insert(entry.name);
        }
    }
    return names;
}

Entries partsNamed(const ForeignData &form, const std::string &name)
{
    Entries parts;
    if (form)
        std::ranges::copy_if(form->entries, std::back_inserter(parts),
                             [&](const Entry &entry) { return entry.name == name && isMeaningful(entry); });
    return parts;
}

/// The form of the child of that name for which the model keeps none.
ForeignData innerOf(const ForeignData &form, const std::string &name)
{
    const Entry *entry = form ? form->find(name, Foreign::Role::Child) : nullptr;
    return entry ? entry->inner : nullptr;
}

bool sameParts(const Entries &a, const Entries &b) { return std::ranges::equal(a, b, {}, &Entry::text, &Entry::text); }

Entries without(Entries parts, const Entries &others)
{
    for (const Entry &other : others) {
        if (const auto found = std::ranges::find(parts, other.text, &Entry::text); found != parts.end())
            parts.erase(found);
    }
    return parts;
}

/// Empty when they clash: both changed one element, or there can be only one of the name.
std::optional<Entries> united(const Entries &base, const Entries &ours, const Entries &theirs, bool isJson)
{
    const Entries goneHere = without(base, ours);
    const Entries goneThere = without(base, theirs);
    const auto isAttribute = [](const Entry &entry) { return tiled::isScalar(entry.kind); };
    if (isJson || std::ranges::any_of(ours, isAttribute) || without(goneHere, goneThere).size() != goneHere.size())
        return {};
    Entries result = without(ours, goneThere);
    result.append_range(without(without(theirs, base), without(ours, base)));
    return result;
}

void putParts(Foreign &form, const std::string &name, const Entries &parts)
{
    const auto isOne = [&name](const Entry &entry) { return entry.name == name && isMeaningful(entry); };
    const auto place = std::ranges::find_if(form.entries, isOne) - form.entries.begin();
    std::erase_if(form.entries, isOne);
    form.entries.insert_range(form.entries.begin() + place, parts);
}

void putInner(Foreign &form, const std::string &name, const ForeignData &inner)
{
    if (!form.find(name, Foreign::Role::Child))
        form.entries.push_back({.role = Foreign::Role::Child, .kind = tiled::Kind::Object, .name = name});
    form.entries[form.find(name, Foreign::Role::Child) - form.entries.data()].inner = inner;
}

} // namespace

bool haveSameUnknownParts(const ForeignData &a, const ForeignData &b)
{
    if (!hasUnknownParts(a) && !hasUnknownParts(b))
        return true;
    return std::ranges::all_of(namesIn({a, b}), [&](const std::string &name) {
        return sameParts(partsNamed(a, name), partsNamed(b, name))
            && haveSameUnknownParts(innerOf(a, name), innerOf(b, name));
    });
}

ForeignData combineUnknownParts(const ForeignData &base, const ForeignData &ours, const ForeignData &theirs,
                                const PartJudge &judge)
{
    if (haveSameUnknownParts(ours, theirs))
        return ours;
    // Parts are kept as text, which one syntax cannot take from the other.
    if (ours && theirs && ours->json != theirs->json) {
        const bool isOursKept = haveSameUnknownParts(base, ours);
        const QString name = QString::fromStdString(*namesIn({ours, theirs}).begin());
        return isOursKept || judge(name, !haveSameUnknownParts(base, theirs)) ? theirs : ours;
    }
    Foreign result = ours ? *ours : Foreign{.json = theirs->json};
    for (const std::string &name : namesIn({ours, theirs})) {
        const ForeignData inner =
            combineUnknownParts(innerOf(base, name), innerOf(ours, name), innerOf(theirs, name), judge);
        if (inner != innerOf(ours, name))
            putInner(result, name, inner);
        const Entries old = partsNamed(base, name);
        const Entries mine = partsNamed(ours, name);
        const Entries other = partsNamed(theirs, name);
        if (sameParts(mine, other))
            continue;
        const bool isConflict = !sameParts(old, mine) && !sameParts(old, other);
        if (const std::optional<Entries> both = isConflict ? united(old, mine, other, result.json) : std::nullopt)
            putParts(result, name, *both);
        else if (sameParts(old, mine) || judge(QString::fromStdString(name), isConflict))
            putParts(result, name, other);
    }
    return std::make_shared<const Foreign>(std::move(result));
}

bool statesId(const ForeignData &form)
{
    const Entry *entry = form ? form->find("id", Foreign::Role::Field) : nullptr;
    return entry && !entry->respelled;
}

} // namespace lozenge::merge
