#include "core/formats/tiled/syntax/output.h"

#include "core/base/tr.h"
#include "core/formats/tiled/syntax/syntax.h"

#include <algorithm>

namespace lozenge::tiled {

void Output::flush()
{
    const QByteArrayView bytes(m_buffer.get(), static_cast<qsizetype>(std::exchange(m_used, 0)));
    if (!(crLf ? m_sink(bytes.toByteArray().replace('\n', "\r\n")) : m_sink(bytes)))
        throw Error{Tr::tr("could not be written")};
}

void Output::writeLong(std::string_view text)
{
    for (; !text.empty(); text.remove_prefix(m_used)) {
        flush();
        m_used = text.copy(m_buffer.get(), kCapacity);
    }
}

std::string Output::lineStart(int depth) const
{
    std::string text = "\n";
    for (; depth > 0; --depth)
        text += indent;
    return text;
}

void Output::newLine(int depth)
{
    char *end = room(1 + indent.size() * static_cast<std::size_t>(depth));
    *end++ = '\n';
    for (; depth > 0; --depth) {
        for (const char blank : indent)
            *end++ = blank;
    }
    advance(end);
}

void Output::jsonString(std::string_view text)
{
    // Tiled's own layout also escapes slashes and everything beyond ASCII.
    const bool asTiled = jsonLayout == JsonLayout::Tiled;
    const auto isWide = [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; };
    const auto needsEscape = [&](char byte) {
        return static_cast<unsigned char>(byte) < 0x20 || byte == '"' || byte == '\\'
            || (asTiled && (byte == '/' || isWide(byte)));
    };
    constexpr std::string_view kShort = "\"\\/\b\f\n\r\t";
    constexpr std::string_view kShortNames = "\"\\/bfnrt";
    *this << '"';
    while (!text.empty()) {
        const auto plain = static_cast<std::size_t>(std::ranges::find_if(text, needsEscape) - text.begin());
        *this << text.substr(0, plain);
        text.remove_prefix(plain);
        if (text.empty())
            break;
        std::size_t length = 1;
        if (const std::size_t index = kShort.find(text.front()); index != std::string_view::npos) {
            *this << '\\';
            *this << kShortNames[index];
        } else {
            length = std::max(length, static_cast<std::size_t>(std::ranges::find_if_not(text, isWide) - text.begin()));
            for (const QChar unit : toQString(text.substr(0, length)))
                *this << viewOf("\\u" + QByteArray::number(unit.unicode(), 16).rightJustified(4, '0'));
        }
        text.remove_prefix(length);
    }
    *this << '"';
}

} // namespace lozenge::tiled
