#include "core/formats/tiled/syntax/element.h"

#include "core/base/tr.h"

#include "core/formats/member_types.h"
#include <algorithm>
#include <array>
#include <cstring>

namespace lozenge::tiled {
namespace {

using Role = Foreign::Role;

constexpr qsizetype kMostSearched = 1 << 20;

/// Bytes that are equal for two elements exactly when their forms are. Appends without a call for each short piece.
class Signature {
public:
    explicit Signature(std::vector<char> &buffer) : m_buffer(buffer) {}

    template <class T>
    void addValue(const T &value)
    {
        std::memcpy(room(sizeof value), &value, sizeof value);
    }
    void addText(std::string_view text)
    {
        char *out = room(text.size() + 1);
        for (const char byte : text)
            *out++ = byte;
        *out = '\xFF'; // Not a byte of UTF-8.
    }
    std::string_view bytes() const { return {m_buffer.data(), m_size}; }

private:
    char *room(std::size_t count)
    {
        m_size += count;
        if (m_size > m_buffer.size())
            m_buffer.resize(2 * m_size);
        return &m_buffer[m_size - count];
    }

    std::vector<char> &m_buffer;
    std::size_t m_size = 0;
};

} // namespace

Source::Source(QByteArray bytes, const QString &path, bool isRecoveryCopy)
    : mayUseTemplates(bytes.size() > kMostSearched || bytes.contains("template") || bytes.left(4).contains('\0')),
      m_syntax(parseSyntax(std::move(bytes))), m_paths(path)
{
    if (!isRecoveryCopy)
        return;
    Element root(*this, m_syntax->root());
    root.child(recovery::kForms, [&](Element &table) {
        m_recovered = unpackForms(QByteArray::fromBase64(QByteArrayView(table.content()).toByteArray()));
    });
}

const PropertyTypes &Source::types()
{
    if (m_types)
        return *m_types;
    for (const QString &path : QStringList{m_paths.file()} + relatives) {
        const Result<PropertyTypes> types = propertyTypesNear(path);
        m_types = types.value_or(PropertyTypes());
        if (!types)
            typesError = types.error();
        if (!types || !types->classes.isEmpty())
            break;
    }
    return *m_types;
}

Element::Element(Source &source, const Node &node, std::string_view skipped)
    : m_source(source), m_node(node), m_json(source.syntax().isJson()),
      m_parts(source.m_depth < source.m_partsAtDepth.size() ? source.m_partsAtDepth[source.m_depth]
                                                            : source.m_partsAtDepth.emplace_back())
{
    m_parts.clear();
    constexpr std::size_t kLongList = 64;
    const bool mayHaveRuns = !m_json || node.kind == Kind::Array;
    // Each node is made in its place. Copying one that was just written would stall the processor.
    const Syntax &syntax = source.syntax();
    for (bool more = syntax.firstPart(node, m_parts.emplace_back().node); more;) {
        Node &part = m_parts.back().node;
        const bool isChild = part.kind == Kind::Object;
        Part *before = m_parts.size() > kLongList ? &m_parts[m_parts.size() - 2] : nullptr;
        const bool joinsRun = isChild && mayHaveRuns && skipped.empty() && before && before->node.kind == Kind::Object
            && before->node.name == part.name;
        if (joinsRun) {
            ++before->count;
            m_hasRuns = true;
        }
        if (joinsRun || (isChild && !skipped.empty() && part.name == skipped)) {
            more = syntax.nextPart(part, part);
        } else {
            Node &next = m_parts.emplace_back().node;
            more = syntax.nextPart(m_parts[m_parts.size() - 2].node, next);
        }
    }
    m_parts.pop_back();
    m_firstChild = static_cast<std::size_t>(
        std::ranges::find_if_not(m_parts, [](const Part &part) { return isScalar(part.node.kind); }) - m_parts.begin());
    m_fieldCount = m_json ? m_parts.size() : m_firstChild;
    for (std::size_t index = m_fieldCount; index-- > 0;) {
        const std::size_t slot = slotOf(m_parts[index].node.name);
        m_usedSlots |= std::uint64_t{1} << slot;
        m_firstInSlot[slot] = static_cast<std::uint32_t>(index);
    }
    ++source.m_depth;
}

Element::Part *Element::searchField(std::string_view name) const
{
    const std::span fields = std::span(m_parts).first(m_fieldCount);
    const auto found = std::ranges::find(fields, name, [](const Part &part) { return part.node.name; });
    return found == fields.end() ? nullptr : &*found;
}

void Element::refuse(const QString &cause) const { throw Error{cause, {}, m_source.syntax().lineOf(m_node)}; }

void Element::refuseNumber(const Node &node) const
{
    double number = 0;
    const QString cause = decode(node.text, number) ? Tr::tr("%1 is %2, which is out of range")
                                                    : Tr::tr("%1 is “%2”, which is not a number such as 12 or 0.5");
    throw Error{cause.arg(toQString(node.name), excerpt(node.text)), {}, m_source.syntax().lineOf(node)};
}

void Element::requireOnlyItems(std::string_view name) const
{
    for (const Part &part : m_parts) {
        if (m_json && part.node.kind != Kind::Object)
            refuse(Tr::tr("“%1” lists “%2”, which is not an object").arg(toQString(name), excerpt(part.node.text)));
    }
}

bool Element::isAmong(std::string_view name, std::string_view names)
{
    if (names.size() <= name.size() || name.empty())
        return name == names;
    for (std::size_t at = names.find(name); at != std::string_view::npos; at = names.find(name, at + 1)) {
        const std::size_t end = at + name.size();
        if ((at == 0 || names[at - 1] == ' ') && (end == names.size() || names[end] == ' '))
            return true;
    }
    return false;
}

void Element::setMeaning(Part &part, std::string meaning)
{
    part.meaning = static_cast<int>(m_source.m_meanings.size());
    m_source.m_meanings.push_back(std::move(meaning));
}

void Element::imply(std::string_view name, std::string meaning)
{
    setMeaning(m_parts.emplace_back(Part{.node = {.name = name}, .role = Role::Implied}), std::move(meaning));
}

void Element::fact(std::string_view name, std::string text)
{
    setMeaning(m_parts.emplace_back(Part{.node = {.name = name}, .role = Role::Fact}), std::move(text));
}

void Element::respell(std::string_view name, std::string meaning)
{
    if (Part *part = claim(name); part && part->node.text != meaning)
        setMeaning(*part, std::move(meaning));
}

std::size_t Element::readChoice(std::string_view name, Names names, std::size_t fallback, When when)
{
    Part *part = claim(name);
    if (!part) {
        if (when == When::Always)
            imply(name, std::string(names[fallback]));
        return fallback;
    }
    auto index = static_cast<std::size_t>(std::ranges::find(names, part->node.text) - names.begin());
    if (index == names.size()) {
        index = fallback;
        setMeaning(*part, std::string(names[fallback]));
    }
    part->wasDefault = index == fallback;
    return index;
}

void Element::size(std::string_view width, std::string_view height, QSize &value, When when)
{
    const bool hasWidth = field(width, value.rwidth(), 0, when);
    if (!field(height, value.rheight(), 0, when) && !hasWidth)
        value = {};
}

void Element::point(QPoint &value)
{
    field("x", value.rx());
    field("y", value.ry());
}

void Element::path(std::string_view name, FileRef &value, When when)
{
    QString written;
    field(name, written, {}, when);
    value = m_source.paths().resolve(written);
    if (m_source.isRecoveryCopy() && !value.empty())
        value.written = toQString(take(recovery::kWritten));
}

void Element::usual(std::string_view name, Kind, std::string_view text, When)
{
    if (Part *part = findField(name); part && part->node.text == text) {
        part->role = Role::Field;
        part->wasDefault = true;
    }
}

std::string_view Element::take(std::string_view name)
{
    const Part *part = claim(name);
    return part ? part->node.text : std::string_view();
}

std::string_view Element::content()
{
    for (Part &part : m_parts)
        part.dropped = part.dropped || (part.node.kind == Kind::Markup && part.node.name == kTextNode);
    return m_source.syntax().content(m_node);
}

void Element::legacy(std::string_view name)
{
    for (Part &part : m_parts) {
        if (part.node.name == name && part.node.handle)
            part = {.node = part.node, .role = Role::Legacy, .count = part.count};
    }
}

ForeignData Element::form(std::string_view recoveryField)
{
    m_formTaken = true;
    if (!m_source.m_recovered)
        return sharedForm();
    Gid index = 0;
    const std::vector<ForeignData> &forms = *m_source.m_recovered;
    return decode(peekText(recoveryField), index) && index < forms.size() ? forms[index] : nullptr;
}

void Element::splitRuns(const std::function<bool(const Part &)> &isChosen, const std::function<void(Part &)> &change)
{
    std::vector<Part> parts;
    for (const Part &run : m_parts) {
        if (!isChosen(run)) {
            parts.push_back(run);
            continue;
        }
        Part sibling = run;
        for (sibling.count = 1; sibling.count <= run.count; ++sibling.count) {
            Part part = sibling;
            part.count = 1;
            change(part);
            Part *last = sibling.count > 1 ? &parts.back() : nullptr;
            if (last && part.role == Role::Child && last->role == Role::Child && last->inner == part.inner)
                ++last->count;
            else
                parts.push_back(part);
            m_source.syntax().nextPart(sibling.node, sibling.node);
        }
    }
    m_parts.swap(parts);
}

const ForeignData &Element::sharedForm()
{
    if (m_hasRuns)
        splitRuns([](const Part &part) { return part.role != Role::Child; }, [](Part &) {});
    Signature signature(m_source.m_signature);
    for (const Part &part : m_parts) {
        if (part.dropped)
            continue;
        const bool carried = part.role == Role::Unknown || part.role == Role::Legacy;
        signature.addValue(static_cast<char>(static_cast<int>(part.role) << 5 | static_cast<int>(part.node.kind) << 2
                                             | int{part.wasDefault} << 1 | int{part.meaning >= 0}));
        signature.addText(part.node.name);
        if (part.role == Role::Child)
            signature.addValue(
                std::array{reinterpret_cast<std::uintptr_t>(part.inner), static_cast<std::uintptr_t>(part.count)});
        else if (carried && !isScalar(part.node.kind))
            signature.addText(m_source.syntax().verbatim(part.node));
        else if (carried || part.meaning >= 0)
            signature.addText(part.node.text);
        if (part.meaning >= 0)
            signature.addText(m_source.m_meanings[static_cast<std::size_t>(part.meaning)]);
    }
    if (const auto known = m_source.m_forms.find(signature.bytes()); known != m_source.m_forms.end())
        return known->second;
    return m_source.m_forms[m_source.m_signatures.emplace_back(signature.bytes())] = makeForm();
}

ForeignData Element::makeForm() const
{
    const auto form = std::make_shared<Foreign>();
    form->json = m_json;
    for (const Part &part : m_parts) {
        if (part.dropped)
            continue;
        const Node &node = part.node;
        Foreign::Entry entry{part.role, node.kind, part.wasDefault, part.meaning >= 0, part.count};
        entry.name = part.role == Role::Child ? part.list : node.name;
        if (entry.respelled)
            (part.role == Role::Fact ? entry.text : entry.meaning) =
                m_source.m_meanings[static_cast<std::size_t>(part.meaning)];
        if (part.role == Role::Child) {
            entry.inner = part.inner ? *part.inner : nullptr;
            Foreign::Entry *run = form->entries.empty() ? nullptr : &form->entries.back();
            if (run && run->role == Role::Child && run->name == entry.name && run->inner == entry.inner) {
                run->count += part.count;
                continue;
            }
        } else if (node.handle && (part.role != Role::Field || entry.respelled)) {
            entry.text = isScalar(node.kind) ? std::string(node.text) : m_source.syntax().verbatim(node);
        }
        form->entries.push_back(std::move(entry));
    }
    return form;
}

} // namespace lozenge::tiled
