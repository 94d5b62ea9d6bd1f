#include "core/exports/lua_printer.h"

#include "core/formats/tiled/syntax/values.h"

namespace lozenge {

void LuaPrinter::gap()
{
    if (m_layout == Layout::OneLine)
        m_out << ' ';
    else
        m_out.newLine(m_depth);
}

tiled::Output &LuaPrinter::begin(Key key)
{
    if (!std::exchange(m_empty, false))
        m_out << ',';
    gap();
    if (key.text) {
        m_out << '[';
        quote(*key.text);
        m_out << "] = ";
    } else if (!key.word.empty()) {
        m_out << key.word;
        m_out << " = ";
    }
    return m_out;
}

void LuaPrinter::quote(const QString &value)
{
    m_out << '"';
    for (const char byte : value.isEmpty() ? QByteArray() : value.toUtf8()) {
        const auto code = static_cast<unsigned char>(byte);
        if (byte == '"' || byte == '\\' || byte == '\n') {
            m_out << '\\';
            m_out << (byte == '\n' ? 'n' : byte);
        } else if (code < 0x20 || code == 0x7F) {
            // Always three digits, or a digit that follows would join the escape.
            m_out << ("\\" + QByteArray::number(code).rightJustified(3, '0')).toStdString();
        } else {
            m_out << byte;
        }
    }
    m_out << '"';
}

void LuaPrinter::text(Key key, const QString &value)
{
    begin(key);
    quote(value);
}

void LuaPrinter::word(Key key, std::string_view literal)
{
    begin(key) << '"';
    m_out << literal;
    m_out << '"';
}

void LuaPrinter::integer(Key key, qint64 value)
{
    m_digits.clear();
    tiled::encode(value, m_digits);
    begin(key) << m_digits;
}

void LuaPrinter::number(Key key, double value)
{
    m_digits.clear();
    tiled::encode(value, m_digits);
    begin(key) << m_digits;
}

void LuaPrinter::flag(Key key, bool value) { begin(key) << (value ? "true" : "false"); }

void LuaPrinter::color(Key key, const QColor &value)
{
    const auto channels = [&] {
        for (const int channel : {value.red(), value.green(), value.blue()})
            integer({}, channel);
        if (value.alpha() != 255)
            integer({}, value.alpha());
    };
    if (value.isValid())
        table(key, channels, Layout::OneLine);
}

} // namespace lozenge
