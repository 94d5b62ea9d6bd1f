#pragma once

#include "core/formats/file_io.h"

#include <cstring>
#include <memory>
#include <string>
#include <string_view>

namespace lozenge::tiled {

/// Text on its way to a file, in pieces of a fixed size.
class Output {
public:
    static constexpr std::size_t kCapacity = std::size_t{1} << 18;

    explicit Output(const ByteSink &sink) : m_sink(sink), m_buffer(new char[kCapacity]) {}

    void operator<<(char character) { advance(&(*room(1) = character) + 1); }
    void operator<<(std::string_view text)
    {
        if (text.size() > kCapacity - m_used)
            writeLong(text);
        else if (!text.empty())
            m_used += text.copy(m_buffer.get() + m_used, text.size());
    }
    /// Space for up to kCapacity bytes. Tell advance() where the text ends.
    char *room(std::size_t bytes)
    {
        if (bytes > kCapacity - m_used)
            flush();
        return m_buffer.get() + m_used;
    }
    void advance(const char *end) { m_used = static_cast<std::size_t>(end - m_buffer.get()); }
    /// Throws Error once the sink refuses.
    void flush();

    /// A line feed and this many indents.
    std::string lineStart(int depth) const;
    void newLine(int depth);
    /// In quotes, with JSON's escapes.
    void jsonString(std::string_view text);

    enum class JsonLayout : std::uint8_t { Tiled, Indented, Compact };
    JsonLayout jsonLayout = JsonLayout::Tiled;
    std::string indent = " ";
    bool crLf = false;

private:
    void writeLong(std::string_view text);

    const ByteSink &m_sink;
    std::unique_ptr<char[]> m_buffer;
    std::size_t m_used = 0;
};

} // namespace lozenge::tiled
