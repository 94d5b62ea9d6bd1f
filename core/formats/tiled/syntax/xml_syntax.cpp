#include "core/formats/tiled/syntax/syntax.h"
#include "core/map/tr.h"

#include <pugixml.hpp>

#include <algorithm>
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

pugi::xml_node xmlNodeOf(const void *handle)
{
    return pugi::xml_node(static_cast<pugi::xml_node_struct *>(const_cast<void *>(handle)));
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
            m_document.load_buffer_inplace(m_bytes.data(), text.size(), pugi::parse_full | pugi::parse_ws_pcdata,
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
    bool nextPart(Node &part) const override
    {
        if (!part.owner)
            return childFrom(xmlNodeOf(part.handle).next_sibling(), part);
        const pugi::xml_attribute attribute(static_cast<pugi::xml_attribute_struct *>(const_cast<void *>(part.handle)));
        return attributeFrom(xmlNodeOf(part.owner), attribute.next_attribute(), part);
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
    std::string verbatim(const Node &node) const override { return sourceOf(xmlNodeOf(node.handle)); }
    int lineOf(const Node &node) const override
    {
        return lineOfOffset(xmlNodeOf(node.owner ? node.owner : node.handle).offset_debug());
    }
    double fractionAt(const Node &node) const override
    {
        return std::min(
            1.0, static_cast<double>(xmlNodeOf(node.handle).offset_debug()) / static_cast<double>(m_bytes.size()));
    }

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
        const std::string_view gap = m_document.document_element().child_value();
        if (const std::size_t end = gap.rfind('\n'); trimmed(gap).empty() && gap.size() - end <= 16 && end < gap.size())
            facts.emplace_back(style::kIndent, gap.substr(end + 1));
        if (m_crLf)
            facts.emplace_back(style::kCrLf, "1");
        return facts;
    }

private:
    int lineOfOffset(std::ptrdiff_t offset) const
    {
        return 1 + static_cast<int>(std::ranges::lower_bound(m_lineEnds, offset) - m_lineEnds.begin());
    }

    static bool attributeFrom(pugi::xml_node element, pugi::xml_attribute attribute, Node &part)
    {
        if (!attribute)
            return childFrom(element.first_child(), part);
        part = {attribute.name(), attribute.value(), attribute.internal_object(), element.internal_object(),
                Kind::Text};
        return true;
    }

    static bool childFrom(pugi::xml_node child, Node &part)
    {
        for (; child; child = child.next_sibling()) {
            if (child.type() == pugi::node_element) {
                part = {child.name(), {}, child.internal_object(), nullptr, Kind::Object};
                return true;
            }
            const bool isText = isXmlText(child);
            const char *first = child.value();
            while (isBlank(*first))
                ++first;
            if (!isText || *first != '\0') {
                part = {isText ? kTextNode : kCommentNode, {}, child.internal_object(), nullptr, Kind::Markup};
                return true;
            }
        }
        return false;
    }

    QByteArray m_bytes;
    bool m_crLf;
    bool m_endsInNewline = false;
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
