#include "core/base/tr.h"
#include "core/formats/tiled/syntax/syntax.h"

#include <pugixml.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <deque>

namespace lozenge::tiled {
namespace {

struct XmlCollector : pugi::xml_writer {
    void write(const void *data, std::size_t size) override { text.append(static_cast<const char *>(data), size); }
    std::string text;
};

std::string sourceOf(pugi::xml_node node)
{
    XmlCollector collector;
    node.print(collector, "", pugi::format_raw);
    return std::string(trimmed(collector.text));
}

/// pugixml's nodes and attributes are bare pointers, and its own conversions are calls into the library.
template <class Handle>
const void *handleOf(Handle handle)
{
    return std::bit_cast<const void *>(handle);
}
pugi::xml_node xmlNodeOf(const void *handle) { return std::bit_cast<pugi::xml_node>(handle); }

/// Names and values are mostly too short to be worth a call to strlen().
std::string_view shortText(const char *text)
{
    constexpr std::size_t kShort = 8;
    for (std::size_t size = 0; size < kShort; ++size) {
        if (text[size] == '\0')
            return {text, size};
    }
    return text;
}

bool isXmlText(pugi::xml_node node) { return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata; }

/// Parses in place. An attribute's Node has its element as `owner`; a child's has none.
class XmlSyntax final : public Syntax {
public:
    XmlSyntax(QByteArray bytes, bool isUtf8) : m_bytes(std::move(bytes)), m_crLf(usesCrLf(viewOf(m_bytes)))
    {
        const std::string_view text = viewOf(m_bytes);
        for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
            m_lineEnds.push_back(static_cast<std::uint32_t>(at));
        m_endsInNewline = text.ends_with('\n');
        const std::size_t invalid = findInvalidUtf8(text);
        const std::size_t length = text.find_last_not_of(kBlanks);
        const pugi::xml_parse_result result =
            m_document.load_buffer_inplace(m_bytes.data(), text.size(), pugi::parse_full | pugi::parse_ws_pcdata_single,
                                           isUtf8 ? pugi::encoding_utf8 : pugi::encoding_auto);
        if (invalid != std::string_view::npos && result.encoding == pugi::encoding_utf8)
            throw encodingError(lineOfOffset(static_cast<std::ptrdiff_t>(invalid)));
        if (!result) {
            const bool atEnd = static_cast<std::size_t>(result.offset) >= length;
            throw Error{atEnd ? Tr::tr("the file is cut short")
                              : Tr::tr("the XML is damaged: %1").arg(QString(result.description()).toLower()),
                        {},
                        lineOfOffset(result.offset)};
        }
        const std::string gap = blanksBefore(m_document.document_element().first_child());
        if (const std::size_t end = gap.rfind('\n'); end < gap.size() && gap.size() - end <= 16)
            m_indent = gap.substr(end + 1);
    }

    bool isJson() const override { return false; }
    Node root() const override
    {
        Node node;
        childFrom(m_document.document_element(), node);
        return node;
    }
    bool firstPart(const Node &parent, Node &part) const override
    {
        const pugi::xml_node element = xmlNodeOf(parent.handle);
        return attributeFrom(element, element.first_attribute(), part);
    }
    bool nextPart(const Node &part, Node &next) const override
    {
        if (!part.owner)
            return childFrom(xmlNodeOf(part.handle).next_sibling(), next);
        return attributeFrom(xmlNodeOf(part.owner), std::bit_cast<pugi::xml_attribute>(part.handle).next_attribute(),
                             next);
    }
    void discard(const Node &parent, const Node &child) override
    {
        xmlNodeOf(parent.handle).remove_child(xmlNodeOf(child.handle));
    }
    std::string_view content(const Node &node) override
    {
        const pugi::xml_node element = xmlNodeOf(node.handle);
        if (element.first_child() == element.last_child())
            return element.child_value();
        std::string &joined = m_joined.emplace_back();
        for (const pugi::xml_node child : element) {
            if (isXmlText(child))
                joined += child.value();
        }
        return joined;
    }
    std::string verbatim(const Node &node) const override
    {
        pugi::xml_document scratch;
        const pugi::xml_node original = xmlNodeOf(node.handle);
        const pugi::xml_node copy = scratch.append_copy(original);
        std::vector<std::pair<pugi::xml_node, pugi::xml_node>> pending{{original, copy}};
        while (!pending.empty()) {
            auto [from, to] = pending.back();
            pending.pop_back();
            const auto addBlanks = [](pugi::xml_node text, const std::string &blanks) {
                text.set_value(blanks.c_str());
            };
            pugi::xml_node place = to.first_child();
            for (const pugi::xml_node child : from) {
                if (const std::string gap = blanksBefore(child); !gap.empty())
                    addBlanks(to.insert_child_before(pugi::node_pcdata, place), gap);
                pending.emplace_back(child, place);
                place = place.next_sibling();
            }
            // The place of an end tag is not known, so it goes one level left of the last child.
            std::string blanks = blanksBefore(from.last_child());
            if (const std::size_t start = blanks.rfind('\n'); start != std::string::npos) {
                blanks.resize(blanks.size() - std::min(m_indent.size(), blanks.size() - start - 1));
                addBlanks(to.append_child(pugi::node_pcdata), blanks.substr(start));
            }
        }
        return sourceOf(copy);
    }
    int lineOf(const Node &node) const override
    {
        return lineOfOffset(xmlNodeOf(node.owner ? node.owner : node.handle).offset_debug());
    }
    qint64 offsetOf(const Node &node) const override { return xmlNodeOf(node.handle).offset_debug(); }
    qint64 size() const override { return m_bytes.size(); }

    std::vector<std::pair<std::string_view, std::string>> style() const override
    {
        std::string prolog;
        std::string epilog;
        bool pastRoot = false;
        for (const pugi::xml_node node : m_document) {
            if (node == m_document.document_element())
                pastRoot = true;
            else if (pastRoot)
                epilog += '\n' + sourceOf(node);
            else if (node.type() == pugi::node_declaration)
                prolog += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
            else
                prolog += sourceOf(node) + '\n';
        }
        std::vector<std::pair<std::string_view, std::string>> facts{
            {style::kProlog, prolog}, {style::kEpilog, m_endsInNewline ? epilog + '\n' : epilog}};
        facts.emplace_back(style::kIndent, m_indent);
        if (m_crLf)
            facts.emplace_back(style::kCrLf, "1");
        return facts;
    }

private:
    /// Blanks between tags would be half of all nodes, so the parser leaves them out. They are still in the buffer.
    std::string blanksBefore(pugi::xml_node node) const
    {
        if ((node.type() != pugi::node_element && node.type() != pugi::node_comment)
            || node.previous_sibling().type() == pugi::node_pcdata)
            return {};
        const bool isElement = node.type() == pugi::node_element;
        const std::ptrdiff_t offset = node.offset_debug();
        const char *const buffer = (isElement ? node.name() : node.value()) - offset;
        const std::ptrdiff_t opening = isElement ? std::ssize("<") - 1 : std::ssize("<!--") - 1;
        if (offset < opening)
            return {};
        const std::string_view before(buffer, static_cast<std::size_t>(offset - opening));
        return withoutReturns(before.substr(before.find_last_not_of(kBlanks) + 1));
    }

    int lineOfOffset(std::ptrdiff_t offset) const
    {
        return 1 + static_cast<int>(std::ranges::lower_bound(m_lineEnds, offset) - m_lineEnds.begin());
    }

    static bool attributeFrom(pugi::xml_node element, pugi::xml_attribute attribute, Node &part)
    {
        if (!handleOf(attribute))
            return childFrom(element.first_child(), part);
        part = {shortText(attribute.name()), shortText(attribute.value()), handleOf(attribute), handleOf(element),
                Kind::Text};
        return true;
    }

    static bool childFrom(pugi::xml_node child, Node &part)
    {
        for (; handleOf(child); child = child.next_sibling()) {
            if (child.type() == pugi::node_element) {
                part = {shortText(child.name()), {}, handleOf(child), nullptr, Kind::Object};
                return true;
            }
            const bool isText = isXmlText(child);
            const char *first = child.value();
            while (isBlank(*first))
                ++first;
            if (!isText || *first != '\0') {
                part = {isText ? kTextNode : kCommentNode, {}, handleOf(child), nullptr, Kind::Markup};
                return true;
            }
        }
        return false;
    }

    QByteArray m_bytes;
    bool m_crLf;
    bool m_endsInNewline = false;
    std::string m_indent = " ";            ///< One level.
    std::vector<std::uint32_t> m_lineEnds; ///< Noted first, as parsing overwrites some.
    pugi::xml_document m_document;
    std::deque<std::string> m_joined;
};

} // namespace

std::unique_ptr<Syntax> parseXml(QByteArray bytes, bool isUtf8)
{
    return std::make_unique<XmlSyntax>(std::move(bytes), isUtf8);
}

} // namespace lozenge::tiled
