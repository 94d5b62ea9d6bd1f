#pragma once

#include "core/map/properties.h"

#include <string>
#include <string_view>
#include <vector>

namespace lozenge {

namespace tiled {

struct PackedCells;

/// Every XML attribute is Text. Object is also an XML element. Markup is a comment or stray text.
enum class Kind : std::uint8_t { Text, Number, Bool, Object, Array, Null, Markup };

constexpr bool isScalar(Kind kind) { return kind <= Kind::Bool; }

} // namespace tiled

/// The form of one XML element or JSON object: its parts in file order, without the values that the model holds.
/// Elements of the same form share one record, so a million objects need only a few.
struct Foreign {
    enum class Role : std::uint8_t {
        Field,   ///< A value that the model holds.
        Implied, ///< A field that was left out, and stays out while its value is `meaning`.
        Child,   ///< A run of `count` children that the model holds.
        Unknown, ///< Carried through in `text`.
        Legacy,  ///< An old dialect, carried through in `text` until what it describes is edited.
        Fact     ///< Not a part: something that the reader noted for the writer, in `text`.
    };

    struct Entry {
        Role role = Role::Field;
        tiled::Kind kind = tiled::Kind::Text;
        bool wasDefault = false; ///< The file stated what goes without saying.
        bool respelled = false;  ///< The file has `text` where we would write `meaning`.
        int count = 1;
        std::string name;
        std::string text;
        std::string meaning;
        ForeignData inner; ///< The form of children for which the model keeps none.
    };

    bool json = false;
    std::vector<Entry> entries;
    std::shared_ptr<const tiled::PackedCells> packed; ///< A tile layer's compressed cells, as they were read.

    const Entry *find(std::string_view name, Role role) const;
};

namespace tiled {

/// Empty when there is no such fact, or no form.
std::string_view factOf(const ForeignData &form, std::string_view name);
void setFact(ForeignData &form, std::string_view name, std::string text);
/// For a number that the reader corrected: the file's own word is saved again while the number stays `now`.
void keepSpelling(ForeignData &form, std::string_view name, qint64 asRead, qint64 now);

/// A recovery copy is always XML, so it carries the original's forms in a table.
QByteArray packForms(const std::vector<ForeignData> &forms);
std::vector<ForeignData> unpackForms(const QByteArray &bytes);

/// The names that only recovery copies use.
namespace recovery {
inline constexpr std::string_view kForms = "lozenge-forms";
inline constexpr std::string_view kForm = "lozenge-form";
inline constexpr std::string_view kEntryForm = "lozenge-entry-form";
inline constexpr std::string_view kWritten = "lozenge-written";
inline constexpr std::string_view kSource = "lozenge-source";
inline constexpr std::string_view kUnsavedName = "lozenge-unsaved";
inline constexpr std::string_view kEncoding = "lozenge-encoding";
} // namespace recovery

/// Facts about a whole file, kept in the form of its root.
namespace style {
inline constexpr std::string_view kCrLf = "crlf";
inline constexpr std::string_view kIndent = "indent"; ///< One level. In JSON, absent means Tiled's own layout.
inline constexpr std::string_view kCompact = "compact";
inline constexpr std::string_view kItemsInRow = "items-in-row"; ///< Tiled breaks every array as it does rows of cells.
inline constexpr std::string_view kProlog = "prolog";
inline constexpr std::string_view kEpilog = "epilog";
} // namespace style

} // namespace tiled
} // namespace lozenge
