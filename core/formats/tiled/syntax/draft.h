#pragma once

#include "core/base/result.h"
#include "core/formats/file_paths.h"
#include "core/formats/tiled/syntax/values.h"

#include <QPoint>
#include <QSize>

#include <functional>
#include <unordered_map>

namespace lozenge::tiled {

class Output;

/// One file that is being written.
struct Target {
    Target(const QString &path, bool asJson) : paths(path), json(asJson) {}

    FilePaths paths;
    Progress *progress = nullptr;
    bool json;
    bool bare = false;     ///< Forms are ignored.
    bool omitIds = false;  ///< Objects that were read without an id stay without.
    bool recovery = false; ///< Forms are not applied, but listed in `forms`.
    std::vector<ForeignData> forms;
    std::unordered_map<const Foreign *, int> formIndex;
};

/// One XML element or JSON object on its way out. Describe it in Tiled's order for XML; steps() merges that with
/// the form that it was read in. Children are described when their turn comes, so their functions may hold on to
/// the model, but to no local variable.
class Draft {
public:
    using Fill = std::function<void(Draft &, int index)>;
    /// Writes raw text; `depth` is that of the element.
    using Stream = std::function<void(Output &, int depth)>;

    struct Item {
        std::string_view name;
        Kind kind = Kind::Text;
        bool isField = true;
        bool written = true;
        std::size_t start = 0; ///< A field's text, or the index of the children's function.
        std::size_t length = 0;
        std::string_view tag;
        const Foreign::Entry *entry = nullptr;
    };
    /// A field, a run of children, or something carried through.
    struct Step {
        const Item *item = nullptr;
        const Foreign::Entry *entry = nullptr;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    explicit Draft(Target &target) : m_target(target) {}
    void reset(std::string_view tag, Kind kind, const Foreign *form);

    Target &target() const { return m_target; }
    bool json() const { return m_target.json; }
    /// Call before any field.
    void keep(const ForeignData &form, std::string_view recoveryField = recovery::kForm);
    /// Whether the form has such a field or child, from either syntax.
    bool has(std::string_view name) const;
    /// Empty unless the form is from this syntax.
    std::string_view fact(std::string_view name) const;
    /// Every usual field is written, in its usual spelling, whatever the original had.
    void restate() { m_restate = true; }
    void keepLegacy(std::initializer_list<std::string_view> names) { m_keptLegacy.insert(m_keptLegacy.end(), names); }
    /// Its name in XML or, in a JSON object, its key.
    void setTag(std::string_view tag) { m_tag = tag; }

    template <class T>
    void field(std::string_view name, const T &value, const std::type_identity_t<T> &fallback = {},
               When when = When::Set)
    {
        if (!beginField(name, kindOf<T>, value == fallback, when))
            return;
        if constexpr (std::is_same_v<T, bool>)
            m_text += boolText(value, json());
        else
            encode(value, m_text);
        endField(when);
    }
    template <class T>
    void choice(std::string_view name, T value, Names names, std::type_identity_t<T> fallback = {},
                When when = When::Set)
    {
        text(name, Kind::Text, names[static_cast<std::size_t>(value)], value == fallback, when);
    }
    void text(std::string_view name, Kind kind, std::string_view text, bool isDefault = false, When when = When::Set);
    void size(std::string_view width, std::string_view height, QSize value, When when);
    void point(QPoint value);
    void path(std::string_view name, const FileRef &value, When when = When::Set);
    void usual(std::string_view name, Kind kind, std::string_view value, When when);
    /// Leaves out what the form carries under this name.
    void drop(std::string_view name) { m_dropped.push_back(name); }
    /// The text inside an XML element or, with another kind than Object, a bare JSON value.
    void content(Kind kind, std::string_view text);
    /// The inside of an XML element, or the value of this JSON member.
    void stream(std::string_view name, Stream write);

    template <class Write>
    void child(std::string_view name, bool present, Write write, Kind kind = Kind::Object)
    {
        children(name, name, kind, present ? 1 : 0, [write = std::move(write)](Draft &draft, int) { write(draft); });
    }
    /// An empty list is written by `when`.
    void list(const ListName &name, qsizetype count, Fill fill, When when = When::Set);
    /// Children without a wrapper. In JSON they are this array's items, or members that name themselves.
    void children(std::string_view name, std::string_view tag, Kind kind, qsizetype count, Fill fill);

    // For printing.
    const std::vector<Step> &steps();
    std::string_view tag() const { return m_tag; }
    Kind kind() const { return m_kind; }
    std::string_view textOf(const Item &item) const { return std::string_view(m_text).substr(item.start, item.length); }
    std::string_view contentText() const { return m_content; }
    const Fill &fillOf(const Item &item) const { return m_fills[item.start]; }
    const Stream &streamed() const { return m_stream; }

private:
    bool sameSyntax() const { return m_form && m_form->json == m_target.json; }
    bool statesDefault(const Foreign::Entry *entry, When when) const;
    bool beginField(std::string_view name, Kind kind, bool isDefault, When when);
    void endField(When when);
    bool isTaken(const Foreign::Entry &entry) const;
    void adoptUnknownFields();
    void followForm();
    void followDescription();
    void insertStep(const Item &item);

    Target &m_target;
    std::string m_tag;
    Kind m_kind = Kind::Object;
    const Foreign *m_form = nullptr;
    bool m_restate = false;
    std::vector<std::string_view> m_keptLegacy;
    std::vector<Item> m_items;
    std::string m_text;
    std::string m_content;
    std::vector<Fill> m_fills;
    Stream m_stream;
    std::vector<std::string_view> m_dropped;
    std::vector<Step> m_steps;
    std::vector<std::size_t> m_placed; ///< For each item, how much of it the steps cover.
};

/// Whether a field from the other syntax can be carried into this one.
bool canCross(const Foreign::Entry &entry);

} // namespace lozenge::tiled
