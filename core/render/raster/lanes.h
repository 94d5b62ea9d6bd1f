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
    LOZENGE_AVX2 static void copy(QRgb *target, const QRgb *source)
    {
        _mm256_storeu_si256(reinterpret_cast<__m256i *>(target), load(source));
    }
    LOZENGE_AVX2 static void blend(QRgb *target, const QRgb *source)
    {
        __m256i rest = _mm256_srli_epi32(_mm256_xor_si256(load(source), _mm256_set1_epi8(-1)), 24);
        rest = _mm256_or_si256(rest, _mm256_slli_epi32(rest, 16));
        const __m256i even = product(_mm256_and_si256(load(target), _mm256_set1_epi16(255)), rest);
        const __m256i odd = product(_mm256_srli_epi16(load(target), 8), rest);
        _mm256_storeu_si256(reinterpret_cast<__m256i *>(target),
                            _mm256_add_epi8(load(source), _mm256_or_si256(even, _mm256_slli_epi16(odd, 8))));
    }
    /// Compiles the whole blit, with all that it calls, for the wider instructions.
    template <class Blit>
    LOZENGE_AVX2 __attribute__((flatten)) static void run(Blit blit)
    {
        blit.template operator()<EightLanes>();
    }

private:
    LOZENGE_AVX2 static __m256i load(const QRgb *from)
    {
        return _mm256_loadu_si256(reinterpret_cast<const __m256i *>(from));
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

} // namespace lozenge
