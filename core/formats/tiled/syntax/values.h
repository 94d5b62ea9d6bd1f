// Between the model's values and their text, in any locale.
#pragma once

#include "core/formats/tiled/syntax/foreign.h"
#include "core/map/tile_data.h"

#include <QColor>

#include <span>

namespace lozenge::tiled {

/// When a field that has its default value is written. Whatever the file stated is stated again in any case.
enum class When : std::uint8_t {
    Set,    ///< Never.
    Json,   ///< In new JSON objects.
    New,    ///< In new elements and objects.
    Always, ///< Unless the file left it out.
    Exact   ///< Never; and another value is written even where the file left it out or said something else.
};

/// The names of a list: `<plural><item/></plural>` when wrapped, else `<item/>`; in JSON, `"plural": [...]`.
struct ListName {
    std::string_view plural;
    std::string_view item; ///< Several, with spaces between them, when items choose their own.
    bool wrapped = false;
};

using Names = std::span<const std::string_view>;

/// False when the text is no such value. An int lies within 2^30 of zero, so that sums of two fit.
bool decode(std::string_view text, int &value);
bool decode(std::string_view text, qint64 &value);
bool decode(std::string_view text, Gid &value);
bool decode(std::string_view text, double &value);
bool decode(std::string_view text, bool &value);
bool decode(std::string_view text, QString &value);
bool decode(std::string_view text, QColor &value);

void encode(qint64 value, std::string &text);
inline void encode(int value, std::string &text) { encode(qint64{value}, text); }
inline void encode(Gid value, std::string &text) { encode(qint64{value}, text); }
/// The fewest digits that give the same number back.
void encode(double value, std::string &text);
void encode(const QString &value, std::string &text);
void encode(const QColor &value, std::string &text);
constexpr std::string_view boolText(bool value, bool json)
{
    return json ? (value ? "true" : "false") : (value ? "1" : "0");
}

/// The value of up to nine digits as encode() gives them; -1 for any other text.
constexpr int plainWholeNumber(std::string_view text)
{
    if (text.empty() || text.size() > 9 || (text.front() == '0' && text.size() > 1))
        return -1;
    int value = 0;
    for (const char digit : text) {
        if (digit < '0' || digit > '9')
            return -1;
        value = value * 10 + (digit - '0');
    }
    return value;
}
/// Whether encode() is sure to give this very text for the number that it means.
bool isPlainNumber(std::string_view text);

template <class T>
constexpr Kind kindOf = std::is_same_v<T, bool> ? Kind::Bool
    : std::is_arithmetic_v<T>                   ? Kind::Number
                                                : Kind::Text;

} // namespace lozenge::tiled
