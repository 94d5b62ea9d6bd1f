#pragma once

#include "core/formats/tiled/syntax/output.h"

#include <QColor>

#include <utility>

namespace lozenge {

/// Prints nested Lua tables. Whatever text it is given stays inside its quotes.
class LuaPrinter {
public:
    /// A field's name: nothing for a list's item, a literal word, or any text.
    struct Key {
        Key() = default;
        Key(const char *literal) : word(literal) {}
        Key(std::string_view literal) : word(literal) {}
        Key(const QString &anyText) : text(&anyText) {}

        std::string_view word;
        const QString *text = nullptr;
    };
    enum class Layout : std::uint8_t { Lines, OneLine };

    explicit LuaPrinter(tiled::Output &out) : m_out(out) {}

    /// Calls fill() between the braces.
    template <class Fill>
    void table(Key key, Fill fill, Layout layout = Layout::Lines)
    {
        begin(key);
        m_out << '{';
        const Layout outer = std::exchange(m_layout, layout);
        m_empty = true;
        ++m_depth;
        fill();
        --m_depth;
        if (!m_empty)
            gap();
        m_out << '}';
        m_layout = outer;
        m_empty = false;
    }
    void text(Key key, const QString &value);
    void word(Key key, std::string_view literal);
    void integer(Key key, qint64 value);
    void number(Key key, double value);
    void flag(Key key, bool value);
    /// { r, g, b }, with alpha when it is not 255. Nothing for an invalid colour.
    void color(Key key, const QColor &value);
    /// Starts an item, which the caller writes to the output.
    tiled::Output &begin(Key key);
    /// A line feed and the indent of an item.
    std::string lineStart() const { return m_out.lineStart(m_depth); }

private:
    void gap();
    void quote(const QString &value);

    tiled::Output &m_out;
    std::string m_digits;
    int m_depth = 0;
    bool m_empty = true;
    Layout m_layout = Layout::OneLine;
};

} // namespace lozenge
