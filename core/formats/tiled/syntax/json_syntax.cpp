#include "core/base/tr.h"
#include "core/formats/tiled/syntax/syntax.h"

#include <simdjson.h>

#include <algorithm>
#include <deque>

namespace lozenge::tiled {
namespace {

constexpr int kDeepestJson = 800;

/// The text without the numbers of its "data" arrays. Those are nearly all of a large map, and the reader of
/// comma-separated cells takes them in a fraction of the time and memory that an index of each would cost.
class JsonOutline {
public:
    explicit JsonOutline(std::string_view source)
    {
        constexpr std::string_view kKey = "\"data\"";
        std::size_t copied = 0;
        std::size_t close = 0;
        for (std::size_t at = source.find(kKey); at != std::string_view::npos; at = source.find(kKey, at)) {
            const bool escaped = at > 0 && source[at - 1] == '\\';
            at += kKey.size();
            const std::size_t open = source.find_first_not_of(": \t\r\n", at);
            if (escaped || open == std::string_view::npos || source[open] != '[')
                continue;
            if (close <= open)
                close = source.find(']', open);
            if (close == std::string_view::npos)
                break;
            const std::string_view inside = source.substr(open + 1, close - open - 1);
            if (std::ranges::any_of("\"[{", [&](char mark) { return inside.contains(mark); }))
                continue;
            m_text.append(source, copied, open + 1 - copied);
            m_gaps.emplace_back(m_text.size(), close - m_text.size());
            at = copied = close;
        }
        m_text.reserve(m_text.size() + source.size() - copied + simdjson::SIMDJSON_PADDING);
        m_text.append(source, copied);
        m_length = m_text.size();
        m_text.append(simdjson::SIMDJSON_PADDING, ' ');
    }

    simdjson::padded_string_view padded() const
    {
        return simdjson::padded_string_view(m_text.data(), m_length, m_text.size());
    }
    std::size_t sourceOffset(const char *place) const
    {
        const auto offset = std::min(m_length, static_cast<std::size_t>(place - m_text.data()));
        const auto after = std::ranges::upper_bound(m_gaps, offset, {}, &Gap::first);
        return after == m_gaps.begin() ? offset : offset + (after - 1)->second;
    }

private:
    using Gap = std::pair<std::size_t, std::size_t>; ///< An offset here, and all that was left out up to it.

    std::string m_text;
    std::size_t m_length = 0;
    std::vector<Gap> m_gaps;
};

class JsonSyntax final : public Syntax {
public:
    explicit JsonSyntax(QByteArray bytes) : m_bytes(std::move(bytes)), m_outline(viewOf(m_bytes))
    {
        const std::string_view source = viewOf(m_bytes);
        if (const std::size_t invalid = findInvalidUtf8(source); invalid != std::string_view::npos)
            throw encodingError(lineAt(source, invalid));
        if (!trimmed(source).ends_with('}'))
            throw Error{Tr::tr("the file is cut short"), {}, lineAt(source, source.size())};
        if (const auto error = m_parser.iterate(m_outline.padded()).get(m_document))
            throw Error{Tr::tr("the JSON is damaged: %1").arg(simdjson::error_message(error))};
        Value &root = m_values.emplace_back(Value{.text = trimmed(source), .kind = Kind::Object});
        readMembers(root, take(m_document.get_object()), 0);
        if (m_document.current_location().error() == simdjson::SUCCESS)
            refuse(Tr::tr("there is more text after its end"));
    }

    bool isJson() const override { return true; }
    Node root() const override
    {
        Node node;
        nodeFrom(&m_values.front(), node);
        return node;
    }
    bool firstPart(const Node &parent, Node &part) const override { return nodeFrom(valueOf(parent).first, part); }
    bool nextPart(const Node &part, Node &next) const override { return nodeFrom(valueOf(part).next, next); }
    std::string_view content(const Node &) override { return {}; }
    std::string verbatim(const Node &node) const override { return withoutReturns(node.text); }
    int lineOf(const Node &node) const override { return lineAt(viewOf(m_bytes), valueOf(node).offset); }
    qint64 offsetOf(const Node &node) const override { return valueOf(node).offset; }
    qint64 size() const override { return m_bytes.size(); }

    std::vector<std::pair<std::string_view, std::string>> style() const override
    {
        const std::string_view text = m_values.front().text.substr(1);
        const std::string_view gap = text.substr(0, text.find_first_not_of(kBlanks));
        std::vector<std::pair<std::string_view, std::string>> facts{
            {style::kEpilog, m_bytes.endsWith('\n') ? "\n" : ""}};
        if (const std::size_t end = gap.rfind('\n'); end != std::string_view::npos)
            facts.emplace_back(style::kIndent, gap.substr(end + 1, 16));
        else if (gap.empty())
            facts.emplace_back(style::kCompact, "1");
        else if (m_itemsInRow > 0)
            facts.emplace_back(style::kItemsInRow, std::to_string(m_itemsInRow));
        if (usesCrLf(viewOf(m_bytes)))
            facts.emplace_back(style::kCrLf, "1");
        return facts;
    }

private:
    struct Value {
        std::string_view name;
        std::string_view text;
        const Value *first = nullptr;
        const Value *next = nullptr;
        std::uint32_t offset = 0;
        Kind kind = Kind::Null;
    };

    static const Value &valueOf(const Node &node) { return *static_cast<const Value *>(node.handle); }
    static bool nodeFrom(const Value *value, Node &node)
    {
        if (value)
            node = {value->name, value->text, value, nullptr, value->kind};
        return value != nullptr;
    }

    std::size_t position()
    {
        const char *place = nullptr;
        return m_document.current_location().get(place) ? viewOf(m_bytes).size() : m_outline.sourceOffset(place);
    }
    [[noreturn]] void refuse(const QString &cause)
    {
        throw Error{Tr::tr("the JSON is damaged: %1").arg(cause), {}, lineAt(viewOf(m_bytes), position())};
    }
    template <class T>
    T take(simdjson::simdjson_result<T> result)
    {
        if (const simdjson::error_code error = result.error()) {
            refuse(error == simdjson::TAPE_ERROR ? Tr::tr("a comma, colon or bracket is missing or out of place")
                                                 : Tr::tr("a value is not well formed"));
        }
        return std::move(result).value_unsafe();
    }

    void readMembers(Value &parent, simdjson::ondemand::object object, int depth)
    {
        const Value **link = &parent.first;
        for (auto result : object) {
            simdjson::ondemand::field member = take(std::move(result));
            const std::string_view name = take(member.unescaped_key());
            Value &value = readValue(member.value(), depth + 1);
            value.name = name;
            *std::exchange(link, &value.next) = &value;
        }
    }

    bool followsBlankLine(const Value &value) const
    {
        const std::string_view before = viewOf(m_bytes).substr(0, value.offset);
        return std::ranges::count(before.substr(before.find_last_not_of(kBlanks) + 1), '\n') == 2;
    }

    void readItems(Value &parent, simdjson::ondemand::array array, int depth)
    {
        const Value **link = &parent.first;
        int index = 0;
        for (auto result : array) {
            Value &value = readValue(take(result), depth + 1);
            if (m_itemsInRow == 0 && index > 0 && value.kind == Kind::Object && followsBlankLine(value))
                m_itemsInRow = index;
            ++index;
            *std::exchange(link, &value.next) = &value;
        }
    }

    Value &readValue(simdjson::ondemand::value json, int depth)
    {
        using simdjson::ondemand::json_type;
        if (depth > kDeepestJson)
            refuse(Tr::tr("it is nested more than %1 levels deep").arg(kDeepestJson));
        const json_type type = take(json.type());
        Value &value = m_values.emplace_back();
        value.text = trimmed(json.raw_json_token());
        value.offset = static_cast<std::uint32_t>(m_outline.sourceOffset(std::to_address(value.text.begin())));
        if (type == json_type::string) {
            value.kind = Kind::Text;
            value.text = take(json.get_string());
        } else if (type == json_type::number) {
            value.kind = Kind::Number;
            take(json.get_double());
        } else if (type == json_type::boolean) {
            value.kind = Kind::Bool;
            take(json.get_bool());
        } else if (type == json_type::null) {
            if (value.text != "null")
                refuse(Tr::tr("a value is not well formed"));
        } else {
            value.kind = type == json_type::object ? Kind::Object : Kind::Array;
            if (type == json_type::object)
                readMembers(value, take(json.get_object()), depth);
            else
                readItems(value, take(json.get_array()), depth);
            value.text = trimmed(viewOf(m_bytes).substr(value.offset, position() - value.offset));
        }
        return value;
    }

    QByteArray m_bytes;
    JsonOutline m_outline;
    simdjson::ondemand::parser m_parser; ///< Holds the unescaped strings.
    simdjson::ondemand::document m_document;
    std::deque<Value> m_values;
    int m_itemsInRow = 0;
};

/// Tiled leaves most control characters in a string as they are, which JSON forbids. Throws at a string left open.
QByteArray withControlsEscaped(const QByteArray &bytes)
{
    QByteArray mended;
    bool inString = false;
    bool escaped = false;
    for (const char &byte : bytes) {
        if (inString && (byte == '\n' || byte == '\r')) {
            throw Error{Tr::tr("the JSON is damaged: %1").arg(Tr::tr("a text has no closing quote on its line")),
                        {},
                        lineAt(viewOf(bytes), static_cast<std::size_t>(&byte - bytes.constData()))};
        }
        if (inString && byte > 0 && byte < ' ')
            mended += "\\u00" + QByteArray(1, byte).toHex();
        else
            mended += byte;
        inString = inString != (byte == '"' && !escaped);
        escaped = byte == '\\' && !escaped;
    }
    return mended;
}

} // namespace

std::unique_ptr<Syntax> parseJson(QByteArray bytes)
{
    try {
        return std::make_unique<JsonSyntax>(bytes);
    } catch (const Error &error) {
        if (error.line != 0) // Only faults inside strings come without a line.
            throw;
    }
    bytes = withControlsEscaped(bytes);
    return std::make_unique<JsonSyntax>(std::move(bytes));
}

} // namespace lozenge::tiled
