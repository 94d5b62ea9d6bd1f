#pragma once

#include "core/formats/file_paths.h"
#include "core/formats/tiled/syntax/syntax.h"
#include "core/formats/tiled/syntax/values.h"

#include <QPoint>
#include <QSize>

#include "core/map/property_types.h"
#include <cstring>
#include <deque>
#include <functional>
#include <optional>
#include <unordered_map>

namespace lozenge::tiled {

/// One file that is being read.
class Source {
public:
    Source(QByteArray bytes, const QString &path, bool isRecoveryCopy = false);

    Syntax &syntax() { return *m_syntax; }
    FilePaths &paths() { return m_paths; }
    bool isRecoveryCopy() const { return m_recovered.has_value(); }
    /// Those of the project that the file is in or, if that has no classes, that the first of `relatives` is in.
    const PropertyTypes &types();

    QStringList relatives;
    std::optional<Error> typesError; ///< Set once types() has met a project that cannot be read.
    const bool mayUseTemplates;      ///< False is certain.

private:
    friend class Element;

    struct Part {
        Node node;
        Foreign::Role role = Foreign::Role::Unknown;
        bool dropped = false;
        bool wasDefault = false;
        int meaning = -1; ///< An index into m_meanings.
        int count = 1;    ///< In a long list, one part stands for a run of siblings that are alike.
        const ForeignData *inner = nullptr;
        std::string_view list; ///< Where a Child belongs.
    };

    std::unique_ptr<Syntax> m_syntax;
    FilePaths m_paths;
    std::optional<PropertyTypes> m_types;
    std::optional<std::vector<ForeignData>> m_recovered;
    std::deque<std::string> m_signatures;
    std::unordered_map<std::string_view, ForeignData> m_forms;
    std::deque<std::vector<Part>> m_partsAtDepth; ///< Reused, so that an element allocates nothing.
    std::size_t m_depth = 0;
    std::vector<std::string> m_meanings;
    std::vector<char> m_signature;
};

/// Reads one XML element or JSON object. Each part that is asked for is the model's; form() gathers the rest.
/// Its field functions mirror Draft's, so that one description serves both.
class Element {
public:
    /// Children named `skipped` are left to the caller.
    Element(Source &source, const Node &node, std::string_view skipped = {});
    ~Element() { --m_source.m_depth; }
    Q_DISABLE_COPY_MOVE(Element)

    Source &source() const { return m_source; }
    const Node &node() const { return m_node; }
    bool json() const { return m_json; }
    /// Looks without taking. In XML it finds attributes only.
    Q_ALWAYS_INLINE const Node *peek(std::string_view name) const
    {
        const Part *part = findField(name);
        return part ? &part->node : nullptr;
    }
    std::string_view peekText(std::string_view name) const
    {
        const Node *node = peek(name);
        return node && isScalar(node->kind) ? node->text : std::string_view();
    }
    bool has(std::string_view name) const { return peek(name) != nullptr; }
    [[noreturn]] void refuse(const QString &cause) const;

    /// Refuses a number that is none. Any other bad value reads as `fallback`, and is saved as it was.
    template <class T>
    Q_ALWAYS_INLINE bool field(std::string_view name, T &value, const std::type_identity_t<T> &fallback = {},
                               When when = When::Set)
    {
        return read(name, value, fallback, when, kindOf<T> == Kind::Number);
    }
    /// Refuses nothing.
    template <class T>
    bool looseField(std::string_view name, T &value)
    {
        return read(name, value, T{}, When::Always, false);
    }
    /// `names` lists an enumeration's values, or false and true.
    template <class T>
    void choice(std::string_view name, T &value, Names names, std::type_identity_t<T> fallback = {},
                When when = When::Set)
    {
        value = static_cast<T>(readChoice(name, names, static_cast<std::size_t>(fallback), when));
    }
    void size(std::string_view width, std::string_view height, QSize &value, When when);
    void point(QPoint &value);
    void path(std::string_view name, FileRef &value, When when = When::Set);
    /// A field that the model does not hold, with the value that new files get. Another value is carried through.
    void usual(std::string_view name, Kind kind, std::string_view text, When when);
    /// A field whose value the caller works out, and which the writer makes anew.
    std::string_view take(std::string_view name);
    /// A field that has `meaning` in the writer's words.
    void respell(std::string_view name, std::string meaning);
    /// Takes the text inside an XML element.
    std::string_view content();
    /// Marks every part of this name as an old dialect, whether or not it was read.
    void legacy(std::string_view name);
    void fact(std::string_view name, std::string text);
    /// Leaves this whole element to be carried through by its parent.
    void leave() { m_left = true; }

    /// Calls read(Element &) for each child of this name.
    template <class Read>
    bool child(std::string_view name, Read read, std::string_view skipped = {})
    {
        return visit(name, name, Kind::Object, skipped, read);
    }
    template <class Read>
    bool list(const ListName &name, Read read)
    {
        if (!m_json && !name.wrapped)
            return visit(name.item, name.plural, Kind::Object, {}, read);
        const auto readItems = [&](Element &wrapper) {
            wrapper.visit(m_json ? "" : name.item, name.plural, Kind::Object, {}, read);
            wrapper.requireOnlyItems(name.plural);
        };
        return visit(name.plural, name.plural, m_json ? Kind::Array : Kind::Object, {}, readItems);
    }
    /// Calls read(const Node &) for each part of a JSON object or array that the caller reads by itself.
    template <class Read>
    void forEachPart(const Node &parent, Read read) const
    {
        m_source.syntax().forEachPart(parent, read);
    }

    /// Call last. If it is not called, the parent's form keeps this one.
    ForeignData form(std::string_view recoveryField = recovery::kForm);

private:
    using Part = Source::Part;

    /// A hash. Most names that are asked for are absent, and the rest are nearly always the first with theirs.
    static constexpr std::size_t slotOf(std::string_view name)
    {
        return (name.size() * 7 + (name.empty() ? 0U : static_cast<unsigned char>(name.front()))) & 63;
    }
    Q_ALWAYS_INLINE Part *findField(std::string_view name) const
    {
        if ((m_usedSlots >> slotOf(name) & 1) == 0)
            return nullptr;
        Part &first = m_parts[m_firstInSlot[slotOf(name)]];
        // Spelled out, so that compilers compare with a constant name in place.
        const bool same = first.node.name.size() == name.size() && !name.empty()
            && std::memcmp(first.node.name.data(), name.data(), name.size()) == 0;
        return same ? &first : searchField(name);
    }
    Part *searchField(std::string_view name) const;
    Q_ALWAYS_INLINE Part *claim(std::string_view name)
    {
        Part *part = findField(name);
        if (part)
            part->role = Foreign::Role::Field;
        return part;
    }
    void imply(std::string_view name, std::string meaning);
    void setMeaning(Part &part, std::string meaning);
    std::size_t readChoice(std::string_view name, Names names, std::size_t fallback, When when);
    [[noreturn]] void refuseNumber(const Node &node) const;
    void requireOnlyItems(std::string_view name) const;
    static bool isAmong(std::string_view name, std::string_view names);
    /// Calls change() for each sibling in the chosen runs. Children that are still alike then stay one run.
    void splitRuns(const std::function<bool(const Part &)> &isChosen, const std::function<void(Part &)> &change);
    const ForeignData &sharedForm();
    ForeignData makeForm() const;

    template <class T>
    std::string textOf(const T &value) const
    {
        std::string text;
        if constexpr (std::is_same_v<T, bool>)
            text = boolText(value, m_json);
        else
            encode(value, text);
        return text;
    }

    template <class T>
    Q_ALWAYS_INLINE bool read(std::string_view name, T &value, const T &fallback, When when, bool strict)
    {
        if (Part *part = claim(name)) {
            readPart(*part, value, fallback, strict);
            return true;
        }
        value = fallback;
        if (when == When::Always)
            imply(name, textOf(fallback));
        return false;
    }

    template <class T>
    void readPart(Part &part, T &value, const T &fallback, bool strict)
    {
        const Node &node = part.node;
        const bool rightKind = !m_json || node.kind == kindOf<T>;
        if constexpr (kindOf<T> == Kind::Number) {
            if (const int whole = rightKind ? plainWholeNumber(node.text) : -1; whole >= 0) {
                value = static_cast<T>(whole);
                part.wasDefault = value == fallback;
                return;
            }
        }
        const bool valid = isScalar(node.kind) && decode(node.text, value);
        if (!valid && strict && node.kind != Kind::Null && !trimmed(node.text).empty())
            refuseNumber(node);
        if (!valid)
            value = fallback;
        part.wasDefault = value == fallback;
        if (valid && rightKind && std::is_same_v<T, QString>)
            return;
        if (valid && rightKind && std::is_same_v<T, double> && isPlainNumber(node.text))
            return;
        if (valid && strict && node.text.contains(',')) // Saved with a point, as no other program reads the comma.
            return;
        if (std::string meaning = textOf(value); !rightKind || meaning != node.text)
            setMeaning(part, std::move(meaning));
    }

    template <class Read>
    bool visit(std::string_view names, std::string_view listName, Kind kind, std::string_view skipped, Read &read)
    {
        bool found = false;
        const auto isWanted = [&](const Part &part) {
            return part.role == Foreign::Role::Unknown && part.node.kind == kind && isAmong(part.node.name, names);
        };
        const auto readChild = [&](Part &part) {
            Element element(m_source, part.node, skipped);
            read(element);
            if (element.m_left)
                return;
            found = true;
            part.role = Foreign::Role::Child;
            part.wasDefault = element.m_parts.empty();
            part.inner = element.m_formTaken ? nullptr : &element.sharedForm();
            part.list = listName;
        };
        if (m_hasRuns) {
            splitRuns(isWanted, readChild);
            return found;
        }
        for (Part &part : std::span(m_parts).subspan(m_firstChild)) {
            if (isWanted(part))
                readChild(part);
        }
        return found;
    }

    Source &m_source;
    Node m_node;
    bool m_json;
    bool m_formTaken = false;
    bool m_left = false;
    bool m_hasRuns = false;
    std::vector<Part> &m_parts;
    std::size_t m_fieldCount = 0; ///< The first parts: XML's attributes, or all of JSON's members.
    std::size_t m_firstChild = 0; ///< No part before this one has parts of its own.
    std::uint64_t m_usedSlots = 0;
    std::array<std::uint32_t, 64> m_firstInSlot; ///< Only the used slots are set.
};

} // namespace lozenge::tiled
