#include "core/formats/tiled/base64.h"

#include "core/base/tr.h"
#include "core/formats/tiled/syntax/syntax.h"

#include <array>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace lozenge::tiled {
namespace {

/// Consecutive characters that stand for consecutive values.
struct DigitRange {
    char first;
    char last;
    char value;
};

constexpr DigitRange kDigitRanges[] = {{'A', 'Z', 0}, {'a', 'z', 26}, {'0', '9', 52}, {'+', '+', 62}, {'/', '/', 63}};
constexpr std::size_t kDigitsAtOnce = 16;

constexpr auto kDigitValues = [] {
    std::array<int, 256> values{};
    values.fill(-1);
    for (const auto [first, last, value] : kDigitRanges) {
        for (int digit = 0; digit <= last - first; ++digit)
            values[first + digit] = value + digit;
    }
    return values;
}();

/// Decodes kDigitsAtOnce characters, unless one is no digit. It writes a byte more than they hold.
bool decodeDigitBlock([[maybe_unused]] const char *digits, [[maybe_unused]] char *out)
{
#ifdef __SSE2__
    const __m128i text = _mm_loadu_si128(reinterpret_cast<const __m128i *>(digits));
    const auto all = [](int byte) { return _mm_set1_epi8(static_cast<char>(byte)); };
    __m128i shifts = all(0);
#pragma GCC unroll 5
    for (const auto [first, last, value] : kDigitRanges)
        shifts |= _mm_andnot_si128(_mm_cmpgt_epi8(_mm_add_epi8(text, all(128 - first)), all(last - first - 128)),
                                   all(value - first));
    if (_mm_movemask_epi8(_mm_cmpeq_epi8(shifts, all(0))) != 0)
        return false;
    const __m128i values = _mm_add_epi8(text, shifts);
    const __m128i pairs = _mm_slli_epi16(values & _mm_set1_epi16(255), 6) | _mm_srli_epi16(values, 8);
    const __m128i groups = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 1 << 12));
    const __m128i middles = groups & _mm_set1_epi32(0xFF00);
    __m128i bytes = _mm_srli_epi32(groups, 16) | middles | _mm_slli_epi32(groups, 16);
#pragma GCC unroll 4
    for (int place = 0; place < 12; place += 3, bytes = _mm_srli_si128(bytes, 4))
        _mm_storeu_si32(out + place, bytes);
    return true;
#else
    return false;
#endif
}

} // namespace

QByteArray decodeBase64(std::string_view text)
{
    QByteArray bytes(static_cast<qsizetype>(text.size() / 4 * 3 + 4), Qt::Uninitialized);
    char *out = bytes.data();
    std::uint32_t pending = 0;
    int bits = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        for (; bits == 0 && at + kDigitsAtOnce < text.size() && decodeDigitBlock(&text[at], out); at += kDigitsAtOnce)
            out += kDigitsAtOnce / 4 * 3;
        if (isBlank(text[at]) || text[at] == '=')
            continue;
        const int value = kDigitValues[static_cast<unsigned char>(text[at])];
        if (value < 0)
            throw Error{Tr::tr("the cell data is not base64 from “%1” on").arg(excerpt(text.substr(at))),
                        {},
                        lineAt(text, at) - 1};
        pending = pending << 6 | static_cast<std::uint32_t>(value);
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            *out++ = static_cast<char>(pending >> bits);
        }
    }
    bytes.truncate(out - bytes.constData());
    return bytes;
}

} // namespace lozenge::tiled
