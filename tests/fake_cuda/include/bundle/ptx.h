/* Replaces kernels/bundle/ptx.h with the same instructions in plain C. FP16 values are computed as
 * doubles and rounded once, which is independent of the CPU engine's method (bundle/half.h). */
#ifndef TESTS_FAKE_CUDA_BUNDLE_PTX_H
#define TESTS_FAKE_CUDA_BUNDLE_PTX_H

#define HAS_SIGNED_MIN (__CUDA_ARCH__ >= 860)

KERNEL_FN float power_of_two(int exponent)
{
    return __uint_as_float((uint32_t)(exponent + 127) << 23);
}

KERNEL_FN float float_from_half(uint16_t half)
{
    const int exponent = half >> 10 & 31;
    const float fraction = (float)(half & 1023);
    float magnitude =
        exponent ? (1024 + fraction) * power_of_two(exponent - 25) : fraction / 0x1p24F;
    if (exponent == 31)
        magnitude = fraction > 0 ? NAN : INFINITY;
    return half >> 15 ? -magnitude : magnitude;
}

/* Rounds to nearest, ties to even. The rounded significand's leading 1 adds to the exponent. */
KERNEL_FN uint16_t half_from_double(double x)
{
    const int sign = signbit(x) ? 0x8000 : 0;
    if (!(fabs(x) < 65520))
        return (uint16_t)(isnan(x) ? 0x7fff : sign | 0x7c00);
    const int exponent = fabs(x) < 0x1p-14 ? -14 : ilogb(x);
    const int significand = (int)rint(fabs(x) * power_of_two(10 - exponent));
    return (uint16_t)(sign | (((exponent + 14) << 10) + significand));
}

#define half_from_float half_from_double
#define half2_from_float(x) (half_from_double(x) * 0x00010001U)

/* `value` is a formula in x, y and z, which are the corresponding FP16 lanes of a, b and c. */
#define RETURN_HALVES(a, b, c, value)                                                              \
    uint32_t result = 0;                                                                           \
    for (int shift = 0; shift < 32; shift += 16) {                                                 \
        const double x = float_from_half((uint16_t)((a) >> shift));                                \
        const double y = float_from_half((uint16_t)((b) >> shift));                                \
        const double z __attribute__((unused)) = float_from_half((uint16_t)((c) >> shift));        \
        result |= (uint32_t)half_from_double(value) << shift;                                      \
    }                                                                                              \
    return result

#define HALF2_OPERATION(name, value)                                                               \
    KERNEL_FN uint32_t name(uint32_t a, uint32_t b)                                                \
    {                                                                                              \
        RETURN_HALVES(a, b, 0, value);                                                             \
    }

HALF2_OPERATION(half2_add, (x + y))
HALF2_OPERATION(half2_subtract, (x - y))
HALF2_OPERATION(half2_multiply, (x * y))
HALF2_OPERATION(half2_below, (x < y))
HALF2_OPERATION(half2_equal, (x == y))
HALF2_OPERATION(half2_minimum, fmin(x, y))
HALF2_OPERATION(half2_maximum, fmax(x, y))
#define half2_magnitude(a) ((a)&0x7fff7fffU)
#define half2_negate(a) ((a) ^ 0x80008000U)

/* The double is inexact only where the product is too small to move c to a tie. */
KERNEL_FN uint32_t half2_fma(uint32_t a, uint32_t b, uint32_t c)
{
    RETURN_HALVES(a, b, c, (x * y + z));
}

#define half2_fma_relu(a, b, c) half2_maximum(half2_fma(a, b, c), 0)

#if HAS_SIGNED_MIN
KERNEL_FN float float_signed_min(float a, float b)
{
    return copysignf(fminf(fabsf(a), fabsf(b)), copysignf(1, a) * copysignf(1, b));
}

HALF2_OPERATION(half2_signed_min, float_signed_min((float)x, (float)y))
#endif

/* The real instructions are unspecified outside this range, so here they give NaN. */
KERNEL_FN bool is_moderate(float a)
{
    return fabsf(a) > 0x1p-100F && fabsf(a) < 0x1p100F;
}

KERNEL_FN float float_sqrt(float a)
{
    return is_moderate(a) ? sqrtf(a) : NAN;
}

KERNEL_FN float float_divide(float a, float b)
{
    return is_moderate(b) && (a == 0 || is_moderate(a / b)) ? a / b : NAN;
}

#define saturated_sum_fma(a, b, c, d) __float_as_uint(fmaf(__saturatef((a) + (b)), c, d))
#define opaque(x) (x)
#define opaque_address(address) ((void *)(address))
#define load_streaming(at) (*(at))
#define store_streaming(at, word) (*(at) = (word))
#define add_atomically(address, x) __atomic_fetch_add(address, x, __ATOMIC_RELAXED)
#define xor_atomically(address, x) __atomic_fetch_xor(address, x, __ATOMIC_RELAXED)
#define prefetch_to_l2(global_address) ((void)(global_address))
#define load_four_words(words, at) __builtin_memcpy(words, at, 16)

KERNEL_FN uint32_t dot_halves(uint32_t halves, uint32_t bytes, uint32_t sum)
{
    return sum + (halves & 0xffff) * (bytes & 0xff) + (halves >> 16) * (bytes >> 8 & 0xff);
}

KERNEL_FN uint32_t permute_bytes(uint32_t a, uint32_t b, uint32_t selector)
{
    uint32_t result = 0;
    for (uint32_t i = 0; i < 4; i++, selector >>= 4) {
        const uint32_t byte = (selector & 4 ? b : a) >> selector % 4 * 8 & 0xff;
        result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
    }
    return result;
}

#endif
