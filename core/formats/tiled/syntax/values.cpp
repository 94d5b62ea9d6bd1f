#include "core/formats/tiled/syntax/values.h"

#include "core/formats/tiled/syntax/syntax.h"

#include <charconv>
#include <cmath>

namespace lozenge::tiled {
namespace {

bool decodeDigits(std::string_view text, qint64 &value)
{
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size();
}

/// As a program writes it in many locales. "1,234" could be either, so it does not count.
bool hasDecimalComma(std::string_view text)
{
    const std::size_t comma = text.find(',');
    return comma != std::string_view::npos
        && (text.size() - comma != 4 || text.starts_with("0,") || text.starts_with("-0,"));
}

template <class T>
bool decodeWithin(std::string_view text, T &value, qint64 lowest, qint64 highest)
{
    qint64 number = 0;
    if (!decode(text, number) || number < lowest || number > highest)
        return false;
    value = static_cast<T>(number);
    return true;
}

} // namespace

bool decode(std::string_view text, int &value) { return decodeWithin(text, value, -(1 << 30), 1 << 30); }

// Some programs write a gid with its top flag as a negative number.
bool decode(std::string_view text, Gid &value) { return decodeWithin(text, value, -(qint64{1} << 31), ~Gid{0}); }

bool decode(std::string_view text, qint64 &value)
{
    if (decodeDigits(text, value))
        return true;
    double number = 0;
    if (!decode(text, number) || std::abs(number) > 9e18)
        return false;
    value = static_cast<qint64>(number);
    return true;
}

bool decode(std::string_view text, double &value)
{
    if (qint64 whole = 0; decodeDigits(text, whole)) {
        value = static_cast<double>(whole);
        return true;
    }
    bool ok = false;
    const double number = hasDecimalComma(text) ? QByteArrayView(text).toByteArray().replace(',', '.').toDouble(&ok)
                                                : QByteArrayView(text).toDouble(&ok);
    if (ok)
        value = std::isfinite(number) ? number : 0;
    return ok;
}

bool decode(std::string_view text, bool &value)
{
    const QByteArrayView word(trimmed(text));
    const bool on = word == "1" || word.compare("true", Qt::CaseInsensitive) == 0;
    if (!on && word != "0" && word.compare("false", Qt::CaseInsensitive) != 0)
        return false;
    value = on;
    return true;
}

bool decode(std::string_view text, QString &value)
{
    value = toQString(text);
    return true;
}

bool decode(std::string_view text, QColor &value)
{
    value = QColor::fromString(toQString(text));
    if (!value.isValid())
        value = QColor::fromString(u'#' + toQString(text));
    return value.isValid();
}

void encode(qint64 value, std::string &text)
{
    char digits[24];
    text.append(digits, static_cast<std::size_t>(std::to_chars(digits, digits + sizeof digits, value).ptr - digits));
}

void encode(double value, std::string &text)
{
    const double size = std::abs(value);
    if (!std::isfinite(value)) {
        text += '0';
    } else if (size < 1e15 && value == std::trunc(value)) {
        encode(static_cast<qint64>(value), text);
    } else {
        char digits[48];
        const auto format = size >= 1e-6 && size < 1e15 ? std::chars_format::fixed : std::chars_format::scientific;
        text.append(digits, std::to_chars(digits, digits + sizeof digits, value, format).ptr);
    }
}

void encode(const QString &value, std::string &text)
{
    if (!value.isEmpty())
        text += viewOf(value.toUtf8());
}

void encode(const QColor &value, std::string &text)
{
    if (value.isValid())
        encode(value.name(value.alpha() == 255 ? QColor::HexRgb : QColor::HexArgb), text);
}

bool isPlainNumber(std::string_view text)
{
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative ? 1 : 0);
    if (text.empty() || text.size() > 15)
        return false;
    std::size_t point = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (text[index] == '.' && point == 0 && index > 0)
            point = index;
        else if (text[index] < '0' || text[index] > '9')
            return false;
    }
    if (point == 0)
        return text.front() != '0' || (text.size() == 1 && !negative);
    return text.back() > '0' && (text.front() != '0' || (point == 1 && !text.starts_with("0.00000")));
}

} // namespace lozenge::tiled
