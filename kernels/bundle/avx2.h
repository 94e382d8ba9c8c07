/* The operations of portable.h, with AVX2 and FMA. */
#ifndef KERNELS_BUNDLE_AVX2_H
#define KERNELS_BUNDLE_AVX2_H

#include <immintrin.h>

KERNEL_FN realVec real_fma(realVec a, realVec b, realVec c)
{
    return _mm256_fmadd_ps(a, b, c);
}

KERNEL_FN realVec real_sqrt(realVec a)
{
    return _mm256_sqrt_ps(a);
}

KERNEL_FN realVec real_min(realVec a, realVec b)
{
    return _mm256_min_ps(a, b);
}

KERNEL_FN realVec real_max(realVec a, realVec b)
{
    return _mm256_max_ps(a, b);
}

/* Both halves convert exactly, so the sum is the only rounding. */
KERNEL_FN realVec real_from_unsigned(wordVec a)
{
    return real_fma(real_from_signed(a >> 16), real_splat(65536.0F), real_from_signed(a & 0xffff));
}

KERNEL_FN uint32_t word_top_bits(wordVec a)
{
    return (uint32_t)_mm256_movemask_ps((__m256)a);
}

KERNEL_FN uint32_t real_lanes_below(realVec a, realVec b)
{
    return word_top_bits((wordVec)(a < b));
}

KERNEL_FN uint32_t real_lanes_equal(realVec a, realVec b)
{
    return word_top_bits((wordVec)(a == b));
}

KERNEL_FN wordVec word_multiply_wide(wordVec a, uint32_t factor, wordVec *high)
{
    const __m256i by = (__m256i)word_splat(factor);
    const __m256 first = (__m256)_mm256_mul_epu32(_mm256_shuffle_epi32((__m256i)a, 0x50), by);
    const __m256 second = (__m256)_mm256_mul_epu32(_mm256_shuffle_epi32((__m256i)a, 0xfa), by);
    *high = (wordVec)_mm256_shuffle_ps(first, second, 0xdd);
    return (wordVec)_mm256_shuffle_ps(first, second, 0x88);
}

#endif
