#include "core/formats/tiled/syntax/draft.h"

#include <algorithm>
#include <map>

namespace lozenge::tiled {

bool canCross(const Foreign::Entry &entry)
{
    const auto startsName = [](char c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const auto inName = [&](char c) { return startsName(c) || c == '-' || c == '.' || (c >= '0' && c <= '9'); };
    return isScalar(entry.kind) && !entry.name.empty() && startsName(entry.name.front())
        && std::ranges::all_of(entry.name, inName);
}

void Draft::reset(std::string_view tag, Kind kind, const Foreign *form)
{
    m_tag = tag;
    m_kind = kind;
    m_form = form;
    m_restate = false;
    m_keptLegacy.clear();
    m_items.clear();
    m_text.clear();
    m_content.clear();
    m_fills.clear();
    m_stream = nullptr;
    m_dropped.clear();
}

void Draft::keep(const ForeignData &form, std::string_view recoveryField)
{
    if (!m_target.recovery) {
        m_form = m_target.bare ? nullptr : form.get();
    } else if (form) {
        const auto [place, isNew] = m_target.formIndex.try_emplace(form.get(), static_cast<int>(m_target.forms.size()));
        if (isNew)
            m_target.forms.push_back(form);
        field(recoveryField, place->second, -1);
    }
}

bool Draft::has(std::string_view name) const
{
    return m_form && (m_form->find(name, Foreign::Role::Field) || m_form->find(name, Foreign::Role::Child));
}

std::string_view Draft::fact(std::string_view name) const
{
    const Foreign::Entry *entry = sameSyntax() ? m_form->find(name, Foreign::Role::Fact) : nullptr;
    return entry ? std::string_view(entry->text) : std::string_view();
}

bool Draft::statesDefault(const Foreign::Entry *entry, When when) const
{
    const bool isUsual = when == When::New || when == When::Always || (when == When::Json && json());
    if (entry)
        return entry->wasDefault || isUsual;
    return when == When::Always || (isUsual && (m_restate || !sameSyntax()));
}

bool Draft::beginField(std::string_view name, Kind kind, bool isDefault, When when)
{
    const Foreign::Entry *entry = sameSyntax() ? m_form->find(name, Foreign::Role::Field) : nullptr;
    const bool written = !isDefault || statesDefault(entry, when) || (entry && entry->respelled);
    if (written || (m_form && !sameSyntax()))
        m_items.push_back({name, kind, true, written, m_text.size(), 0, {}, entry});
    return written;
}

void Draft::endField(When when)
{
    Item &item = m_items.back();
    item.length = m_text.size() - item.start;
    if (!sameSyntax() || m_restate || when == When::Exact)
        return;
    const Foreign::Entry *entry = item.entry ? item.entry : m_form->find(item.name, Foreign::Role::Implied);
    if (!entry || !entry->respelled || entry->meaning != textOf(item))
        return;
    item.written = entry->role == Foreign::Role::Field;
    item.kind = entry->kind;
    item.length = entry->text.size();
    m_text.replace(item.start, std::string::npos, entry->text);
}

void Draft::text(std::string_view name, Kind kind, std::string_view text, bool isDefault, When when)
{
    if (!beginField(name, kind, isDefault, when))
        return;
    m_text += text;
    endField(when);
}

void Draft::size(std::string_view width, std::string_view height, QSize value, When when)
{
    field(width, std::max(value.width(), 0), 0, when);
    field(height, std::max(value.height(), 0), 0, when);
}

void Draft::point(QPoint value)
{
    field("x", value.x(), 0, When::New);
    field("y", value.y(), 0, When::New);
}

void Draft::path(std::string_view name, const FileRef &value, When when)
{
    if (m_target.recovery) {
        field(name, value.path.isEmpty() ? value.written : value.path, {}, when);
        field(recovery::kWritten, value.written);
    } else {
        field(name, m_target.paths.spell(value), {}, when);
    }
}

void Draft::usual(std::string_view name, Kind kind, std::string_view value, When when)
{
    const Foreign::Entry *other = m_form && !has(name) ? m_form->find(name, Foreign::Role::Unknown) : nullptr;
    if (!other)
        text(name, kind, value, true, when);
    else if (!sameSyntax() && kind == Kind::Text && isScalar(other->kind))
        text(name, kind, other->text);
}

void Draft::content(Kind kind, std::string_view text)
{
    m_kind = kind;
    m_content = text;
}

void Draft::stream(std::string_view name, Stream write)
{
    m_stream = std::move(write);
    if (json())
        text(name, Kind::Markup, {});
}

void Draft::list(const ListName &name, qsizetype count, Fill fill, When when)
{
    if (!json() && !name.wrapped) {
        children(name.plural, name.item, Kind::Object, count, std::move(fill));
        return;
    }
    const Foreign::Entry *entry = sameSyntax() ? m_form->find(name.plural, Foreign::Role::Child) : nullptr;
    if (count == 0 && !statesDefault(entry, when)) {
        children(name.plural, {}, Kind::Object, 0, nullptr);
        return;
    }
    children(name.plural, name.plural, json() ? Kind::Array : Kind::Object, 1,
             [name, count, fill = std::move(fill)](Draft &wrapper, int) {
                 wrapper.children(name.plural, name.item, Kind::Object, count, fill);
             });
}

void Draft::children(std::string_view name, std::string_view tag, Kind kind, qsizetype count, Fill fill)
{
    if (count == 0 && (!m_form || sameSyntax()))
        return;
    m_items.push_back({name, kind, false, count > 0, m_fills.size(), static_cast<std::size_t>(count), tag});
    m_fills.push_back(std::move(fill));
}

/// Whether something of ours has the name of this carried part.
bool Draft::isTaken(const Foreign::Entry &entry) const
{
    const auto clashes = [&](const Item &item) {
        return item.name == entry.name && (json() || (item.isField && isScalar(entry.kind)));
    };
    return std::ranges::any_of(m_items, clashes) || std::ranges::find(m_dropped, entry.name) != m_dropped.end();
}

void Draft::adoptUnknownFields()
{
    std::map<std::string_view, const Foreign::Entry *> adopted;
    for (const Foreign::Entry &entry : m_form->entries) {
        if (entry.role == Foreign::Role::Unknown && canCross(entry) && !isTaken(entry))
            adopted.emplace(entry.name, &entry);
    }
    for (const auto &[name, entry] : adopted)
        text(name, isPlainNumber(entry->text) ? Kind::Number : Kind::Text, entry->text);
}

void Draft::followForm()
{
    for (const Foreign::Entry &entry : m_form->entries) {
        const bool isKept = entry.role == Foreign::Role::Legacy && std::ranges::count(m_keptLegacy, entry.name) > 0;
        if (entry.role == Foreign::Role::Unknown || isKept) {
            if (!isTaken(entry))
                m_steps.push_back({nullptr, &entry});
            continue;
        }
        const bool isRun = entry.role == Foreign::Role::Child;
        const auto item = std::ranges::find_if(m_items, [&](const Item &candidate) {
            return isRun ? !candidate.isField && candidate.name == entry.name : candidate.entry == &entry;
        });
        if (item == m_items.end() || !item->written)
            continue;
        std::size_t &placed = m_placed[static_cast<std::size_t>(item - m_items.begin())];
        const std::size_t count = isRun ? std::min(static_cast<std::size_t>(entry.count), item->length - placed) : 1;
        if (count > 0)
            m_steps.push_back({&*item, &entry, placed, count});
        placed += count;
    }
}

/// Where Tiled would put it: JSON keys are sorted, and in XML it follows what was described before it.
void Draft::insertStep(const Item &item)
{
    const std::size_t placed = m_placed[static_cast<std::size_t>(&item - m_items.data())];
    auto place = m_steps.begin();
    if (json() && placed == 0) {
        place = std::ranges::find_if(m_steps, [&](const Step &step) {
            return (step.item ? step.item->name : std::string_view(step.entry->name)) > item.name;
        });
    } else {
        const Item *latest = nullptr;
        for (auto step = m_steps.begin(); step != m_steps.end(); ++step) {
            const Item *other = step->item;
            if (other && other->isField == item.isField && other <= &item && (!latest || other >= latest)) {
                latest = other;
                place = step + 1;
            }
        }
    }
    m_steps.insert(place, {&item, nullptr, placed, item.isField ? 1 : item.length - placed});
}

void Draft::followDescription()
{
    if (m_form && m_kind == Kind::Object)
        adoptUnknownFields();
    for (const Item &item : m_items) {
        const Foreign::Entry *entry = m_form && !item.isField ? m_form->find(item.name, Foreign::Role::Child) : nullptr;
        if (item.written)
            m_steps.push_back({&item, entry, 0, item.isField ? 1 : item.length});
    }
    if (json())
        std::ranges::sort(m_steps, {}, [](const Step &step) { return step.item->name; });
}

const std::vector<Draft::Step> &Draft::steps()
{
    m_steps.clear();
    if (!sameSyntax()) {
        followDescription();
        return m_steps;
    }
    m_placed.assign(m_items.size(), 0);
    followForm();
    for (std::size_t index = 0; index < m_items.size(); ++index) {
        const Item &item = m_items[index];
        if (item.written && m_placed[index] < (item.isField ? 1 : item.length))
            insertStep(item);
    }
    return m_steps;
}

} // namespace lozenge::tiled
