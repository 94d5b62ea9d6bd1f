// The steps of a blit, four or eight pixels at a time. Both widths give the same pixels.
#pragma once

#include "core/render/raster/pixel_math.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define LOZENGE_AVX2 __attribute__((target("avx2")))
#include <immintrin.h>
#endif

namespace lozenge {

struct FourLanes {
    static constexpr int kCount = 4;

    static void copy(QRgb *target, const QRgb *source) { Quad::load(source).store(target); }
    static void blend(QRgb *target, const QRgb *source) { Quad::load(source).over(Quad::load(target)).store(target); }
    static void blendTinted(QRgb *target, const QRgb *source, QRgb factor)
    {
        Quad::load(source).times(Quad::filled(factor)).over(Quad::load(target)).store(target);
    }
    /// Each offset is under kCount, and so many pixels can be read.
    static void spread(QRgb *target, const QRgb *source, const int *offsets)
    {
        for (int i = 0; i < kCount; ++i)
            target[i] = source[offsets[i]];
    }
    template <class Blit>
    static void run(Blit blit)
    {
        blit.template operator()<FourLanes>();
    }
};

#ifdef LOZENGE_AVX2

/// Only for processors on which available() is true.
struct EightLanes {
    static constexpr int kCount = 8;

    static bool available() { return __builtin_cpu_supports("avx2") != 0; }
    LOZENGE_AVX2 static void copy(QRgb *target, const QRgb *source) { store(target, load(source)); }
    LOZENGE_AVX2 static void blend(QRgb *target, const QRgb *source) { lay(target, load(source)); }
    LOZENGE_AVX2 static void blendTinted(QRgb *target, const QRgb *source, QRgb factor)
    {
        const __m256i factors = _mm256_set1_epi32(static_cast<int>(factor));
        lay(target, scaled(load(source), evenBytes(factors), _mm256_srli_epi16(factors, 8)));
    }
    LOZENGE_AVX2 static void spread(QRgb *target, const QRgb *source, const int *offsets)
    {
        store(target, _mm256_permutevar8x32_epi32(load(source), load(offsets)));
    }
    /// Compiles the whole blit, with all that it calls, for the wider instructions.
    template <class Blit>
    LOZENGE_AVX2 __attribute__((flatten)) static void run(Blit blit)
    {
        blit.template operator()<EightLanes>();
    }

private:
    LOZENGE_AVX2 static __m256i load(const void *from)
    {
        return _mm256_loadu_si256(static_cast<const __m256i *>(from));
    }
    LOZENGE_AVX2 static void store(void *to, __m256i pixels)
    {
        _mm256_storeu_si256(static_cast<__m256i *>(to), pixels);
    }
    LOZENGE_AVX2 static __m256i evenBytes(__m256i pixels) { return _mm256_and_si256(pixels, _mm256_set1_epi16(255)); }
    LOZENGE_AVX2 static __m256i scaled(__m256i pixels, __m256i even, __m256i odd)
    {
        return _mm256_or_si256(product(evenBytes(pixels), even),
                               _mm256_slli_epi16(product(_mm256_srli_epi16(pixels, 8), odd), 8));
    }
    LOZENGE_AVX2 static void lay(QRgb *target, __m256i pixels)
    {
        __m256i rest = _mm256_srli_epi32(_mm256_xor_si256(pixels, _mm256_set1_epi8(-1)), 24);
        rest = _mm256_or_si256(rest, _mm256_slli_epi32(rest, 16));
        store(target, _mm256_add_epi8(pixels, scaled(load(target), rest, rest)));
    }
    LOZENGE_AVX2 static __m256i product(__m256i a, __m256i b)
    {
        return _mm256_mulhi_epu16(_mm256_add_epi16(_mm256_mullo_epi16(a, b), _mm256_set1_epi16(128)),
                                  _mm256_set1_epi16(257));
    }
};

#else

struct EightLanes : FourLanes {
    static bool available() { return false; }
};

#endif

/// The most lanes that the processor has and that so many pixels fill.
inline int lanesFor(int pixels)
{
    return pixels >= EightLanes::kCount && EightLanes::available() ? EightLanes::kCount : FourLanes::kCount;
}

template <class Blit>
void runOnLanes(int lanes, Blit blit)
{
    if (lanes == FourLanes::kCount)
        FourLanes::run(blit);
    else
        EightLanes::run(blit);
}

} // namespace lozenge
