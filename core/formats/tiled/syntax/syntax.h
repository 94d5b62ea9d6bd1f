// XML and JSON behind one interface, so that the formats are described once.
#pragma once

#include "core/base/result.h"
#include "core/formats/tiled/syntax/foreign.h"

#include <QByteArray>

namespace lozenge::tiled {

/// An attribute, element, comment, member or array item. Its texts live as long as its Syntax.
struct Node {
    std::string_view name;
    std::string_view text; ///< A scalar's value; the source of any other JSON value.
    const void *handle = nullptr;
    const void *owner = nullptr;
    Kind kind = Kind::Null;
};

/// The names of Markup nodes.
inline constexpr std::string_view kTextNode = "#text";
inline constexpr std::string_view kCommentNode = "#comment";

/// A parsed file. Readers in this folder throw Error; the functions of tiled_file.h catch it.
class Syntax {
public:
    virtual ~Syntax() = default;

    virtual bool isJson() const = 0;
    virtual Node root() const = 0;
    /// The attributes, then the children. Blank text is skipped.
    virtual bool firstPart(const Node &parent, Node &part) const = 0;
    /// The two may be the same node.
    virtual bool nextPart(const Node &part, Node &next) const = 0;
    template <class Read>
    void forEachPart(const Node &parent, Read read) const
    {
        Node part;
        for (bool more = firstPart(parent, part); more; more = nextPart(part, part))
            read(part);
    }
    /// Says that nothing more will be asked of this child, or of its ancestors' source text.
    virtual void discard(const Node & /*parent*/, const Node & /*child*/) {}
    /// The text inside an XML element.
    virtual std::string_view content(const Node &element) = 0;
    /// Source text for the node, with plain line feeds.
    virtual std::string verbatim(const Node &node) const = 0;
    virtual int lineOf(const Node &node) const = 0;
    /// Where an element or member starts, and the length of the file, in bytes.
    virtual qint64 offsetOf(const Node &node) const = 0;
    virtual qint64 size() const = 0;
    /// The facts of namespace `style`.
    virtual std::vector<std::pair<std::string_view, std::string>> style() const = 0;
};

/// Tells XML from JSON by the first character.
std::unique_ptr<Syntax> parseSyntax(QByteArray bytes);
/// False when a file that starts like this is surely neither.
bool mayStartSyntax(const QByteArray &start);
Error unknownSyntaxError();
/// Unless it is known to be UTF-8, the declaration gives the encoding.
std::unique_ptr<Syntax> parseXml(QByteArray bytes, bool isUtf8);
std::unique_ptr<Syntax> parseJson(QByteArray bytes);

inline constexpr std::string_view kBlanks = " \t\r\n";
constexpr bool isBlank(char character)
{
    return character == ' ' || character == '\n' || character == '\r' || character == '\t';
}
std::string_view trimmed(std::string_view text);
std::string withoutReturns(std::string_view text);
/// Whether its first line ends in CR LF.
bool usesCrLf(std::string_view text);
/// The line, from 1, that holds this offset.
int lineAt(std::string_view text, std::size_t offset);
/// The offset of the first line that is not UTF-8, or npos.
std::size_t findInvalidUtf8(std::string_view text);
Error encodingError(int line);

inline std::string_view viewOf(const QByteArray &bytes)
{
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}
inline QString toQString(std::string_view text)
{
    return text.empty() ? QString() : QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
/// Cut short, for a message.
QString excerpt(std::string_view text);

} // namespace lozenge::tiled
