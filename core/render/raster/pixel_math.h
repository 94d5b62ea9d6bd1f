// Arithmetic on premultiplied pixels, one or four at a time. Both widths round alike.
#pragma once

#include <QRgb>

#include <array>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__) || defined(_M_X64)
#define LOZENGE_SSE2
#include <emmintrin.h>
#endif

namespace lozenge {

/// Every channel times factor / 255.
inline QRgb scaledPixel(QRgb pixel, unsigned factor)
{
    const QRgb low = (pixel & 0x00FF00FF) * factor + 0x00800080;
    const QRgb high = (pixel >> 8 & 0x00FF00FF) * factor + 0x00800080;
    return ((low + (low >> 8 & 0x00FF00FF)) >> 8 & 0x00FF00FF) | ((high + (high >> 8 & 0x00FF00FF)) & 0xFF00FF00);
}

inline QRgb pixelOver(QRgb source, QRgb target) { return source + scaledPixel(target, 255 - (source >> 24)); }

/// Channel by channel.
inline QRgb pixelProduct(QRgb a, QRgb b)
{
    QRgb product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= (((a >> shift & 255) * (b >> shift & 255) + 128) * 257 >> 16) << shift;
    return product;
}

/// From `a` at weight 0 to `b` at 256.
inline QRgb mixedPixel(QRgb a, QRgb b, unsigned weight)
{
    const QRgb low = (a & 0x00FF00FF) * (256 - weight) + (b & 0x00FF00FF) * weight + 0x00800080;
    const QRgb high = (a >> 8 & 0x00FF00FF) * (256 - weight) + (b >> 8 & 0x00FF00FF) * weight + 0x00800080;
    return (low >> 8 & 0x00FF00FF) | (high & 0xFF00FF00);
}

/// A weight in the form that Quad::mixed() takes.
constexpr QRgb mixWeight(unsigned weight) { return weight << 16 | weight; }

inline QRgb meanPixel(QRgb a, QRgb b, QRgb c, QRgb d)
{
    const auto mean = [=](int shift) {
        const auto pair = [shift](QRgb pixel) { return pixel >> shift & 0x00FF00FF; };
        return ((pair(a) + pair(b) + pair(c) + pair(d) + 0x00020002) >> 2 & 0x00FF00FF) << shift;
    };
    return mean(0) | mean(8);
}

/// Four pixels side by side, in loops that compilers turn into vector code.
class PlainQuad {
public:
    static PlainQuad load(const QRgb *from)
    {
        PlainQuad quad;
        std::memcpy(quad.m_pixels.data(), from, sizeof quad.m_pixels);
        return quad;
    }
    static PlainQuad filled(QRgb pixel)
    {
        PlainQuad quad;
        quad.m_pixels.fill(pixel);
        return quad;
    }
    void store(QRgb *to) const { std::memcpy(to, m_pixels.data(), sizeof m_pixels); }

    bool clear() const { return (m_pixels[0] | m_pixels[1] | m_pixels[2] | m_pixels[3]) == 0; }
    bool opaque() const { return (m_pixels[0] & m_pixels[1] & m_pixels[2] & m_pixels[3]) >> 24 == 255; }
    unsigned nonzeroBits() const
    {
        unsigned bits = 0;
        for (std::size_t i = 0; i < 4; ++i)
            bits |= m_pixels[i] != 0 ? 1U << i : 0;
        return bits;
    }
    PlainQuad over(PlainQuad target) const { return combined(target, pixelOver); }
    PlainQuad times(PlainQuad other) const { return combined(other, pixelProduct); }
    PlainQuad mixed(PlainQuad other, PlainQuad weights) const
    {
        for (std::size_t i = 0; i < 4; ++i)
            other.m_pixels[i] = mixedPixel(m_pixels[i], other.m_pixels[i], weights.m_pixels[i] >> 16);
        return other;
    }
    static std::array<PlainQuad, 2> pairsAt(const QRgb *row, const int *places)
    {
        std::array<PlainQuad, 2> pairs;
        for (std::size_t i = 0; i < 4; ++i) {
            pairs[0].m_pixels[i] = row[places[i]];
            pairs[1].m_pixels[i] = row[places[i] + 1];
        }
        return pairs;
    }
    static PlainQuad meanOf(PlainQuad a, PlainQuad b, PlainQuad c, PlainQuad d)
    {
        for (std::size_t i = 0; i < 4; ++i)
            a.m_pixels[i] = meanPixel(a.m_pixels[i], b.m_pixels[i], c.m_pixels[i], d.m_pixels[i]);
        return a;
    }

private:
    template <class Combine>
    PlainQuad combined(PlainQuad other, Combine combine) const
    {
        for (std::size_t i = 0; i < 4; ++i)
            other.m_pixels[i] = combine(m_pixels[i], other.m_pixels[i]);
        return other;
    }

    std::array<QRgb, 4> m_pixels{};
};

#ifdef LOZENGE_SSE2

inline void prefetch(const void *address) { _mm_prefetch(static_cast<const char *>(address), _MM_HINT_T1); }

/// The same, in SSE2.
class Quad {
public:
    static Quad load(const QRgb *from) { return Quad(_mm_loadu_si128(reinterpret_cast<const __m128i *>(from))); }
    static Quad filled(QRgb pixel) { return Quad(_mm_set1_epi32(static_cast<int>(pixel))); }
    void store(QRgb *to) const { _mm_storeu_si128(reinterpret_cast<__m128i *>(to), m_bits); }

    bool clear() const { return _mm_movemask_epi8(_mm_cmpeq_epi8(m_bits, _mm_setzero_si128())) == 0xFFFF; }
    bool opaque() const { return (_mm_movemask_epi8(_mm_cmpeq_epi8(m_bits, _mm_set1_epi8(-1))) & 0x8888) == 0x8888; }
    /// Bit n is set when value n is not 0.
    unsigned nonzeroBits() const
    {
        return _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(m_bits, _mm_setzero_si128()))) ^ 15;
    }
    Quad over(Quad target) const
    {
        __m128i rest = _mm_srli_epi32(_mm_xor_si128(m_bits, _mm_set1_epi8(-1)), 24);
        rest = _mm_or_si128(rest, _mm_slli_epi32(rest, 16));
        return Quad(_mm_add_epi8(m_bits, target.scaled(rest, rest)));
    }
    Quad times(Quad other) const { return Quad(scaled(other.evenBytes(), other.oddBytes())); }
    /// As mixedPixel(), with the weights that mixWeight() gives.
    Quad mixed(Quad other, Quad weights) const
    {
        const auto mix = [&](__m128i a, __m128i b) {
            const __m128i way = _mm_mullo_epi16(_mm_sub_epi16(b, a), weights.m_bits);
            return _mm_add_epi16(_mm_add_epi16(_mm_slli_epi16(a, 8), _mm_set1_epi16(128)), way);
        };
        return Quad(_mm_or_si128(_mm_srli_epi16(mix(evenBytes(), other.evenBytes()), 8),
                                 _mm_andnot_si128(_mm_set1_epi16(255), mix(oddBytes(), other.oddBytes()))));
    }
    /// The pixels at four places, and those just after them.
    static std::array<Quad, 2> pairsAt(const QRgb *row, const int *places)
    {
        const auto pair = [&](int n) { return _mm_loadl_epi64(reinterpret_cast<const __m128i *>(row + places[n])); };
        const __m128i first = _mm_unpacklo_epi32(pair(0), pair(1));
        const __m128i second = _mm_unpacklo_epi32(pair(2), pair(3));
        return {Quad(_mm_unpacklo_epi64(first, second)), Quad(_mm_unpackhi_epi64(first, second))};
    }
    static Quad meanOf(Quad a, Quad b, Quad c, Quad d)
    {
        const auto mean = [](__m128i w, __m128i x, __m128i y, __m128i z) {
            const __m128i sum = _mm_add_epi16(_mm_add_epi16(w, x), _mm_add_epi16(y, z));
            return _mm_srli_epi16(_mm_add_epi16(sum, _mm_set1_epi16(2)), 2);
        };
        return Quad(_mm_or_si128(mean(a.evenBytes(), b.evenBytes(), c.evenBytes(), d.evenBytes()),
                                 _mm_slli_epi16(mean(a.oddBytes(), b.oddBytes(), c.oddBytes(), d.oddBytes()), 8)));
    }

private:
    explicit Quad(__m128i bits) : m_bits(bits) {}
    __m128i evenBytes() const { return _mm_and_si128(m_bits, _mm_set1_epi16(255)); }
    __m128i oddBytes() const { return _mm_srli_epi16(m_bits, 8); }
    __m128i scaled(__m128i even, __m128i odd) const
    {
        const auto product = [](__m128i a, __m128i b) {
            return _mm_mulhi_epu16(_mm_add_epi16(_mm_mullo_epi16(a, b), _mm_set1_epi16(128)), _mm_set1_epi16(257));
        };
        return _mm_or_si128(product(evenBytes(), even), _mm_slli_epi16(product(oddBytes(), odd), 8));
    }

    __m128i m_bits;
};

#else

inline void prefetch(const void * /*address*/) {}

using Quad = PlainQuad;

#endif

} // namespace lozenge
