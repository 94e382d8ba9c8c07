/* The GPU instructions that C has no words for. */
#ifndef KERNELS_BUNDLE_PTX_H
#define KERNELS_BUNDLE_PTX_H

#include "target.h"

#define HAS_SIGNED_MIN (__CUDA_ARCH__ >= 860)

#define HALVES_OPERATION(name, instruction)                                                        \
    KERNEL_FN uint32_t name(uint32_t a, uint32_t b)                                                \
    {                                                                                              \
        uint32_t result;                                                                           \
        asm(instruction " %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));                           \
        return result;                                                                             \
    }

/* With .rn the assembler does not fuse a product into a sum. */
HALVES_OPERATION(halves_add, "add.rn.f16x2")
HALVES_OPERATION(halves_subtract, "sub.rn.f16x2")
HALVES_OPERATION(halves_multiply, "mul.rn.f16x2")
/* 1.0 in each half for which it holds, and 0 otherwise. */
HALVES_OPERATION(halves_below, "set.lt.f16x2.f16x2")
HALVES_OPERATION(halves_equal, "set.eq.f16x2.f16x2")

#if __CUDA_ARCH__ >= 800
HALVES_OPERATION(halves_minimum, "min.f16x2")
#else
KERNEL_FN uint32_t halves_minimum(uint32_t a, uint32_t b)
{
    const uint32_t from_a = (halves_below(a, b) >> 10 & 0x00010001) * 0xffff;
    return (a & from_a) | (b & ~from_a);
}
#endif

#if HAS_SIGNED_MIN
HALVES_OPERATION(halves_signed_min, "min.xorsign.abs.f16x2")

KERNEL_FN float float_signed_min(float a, float b)
{
    float result;
    asm("min.xorsign.abs.f32 %0, %1, %2;" : "=f"(result) : "f"(a), "f"(b));
    return result;
}
#endif

KERNEL_FN uint32_t halves_fma(uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t result;
    asm("fma.rn.f16x2 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

KERNEL_FN uint16_t half_from_float(float x)
{
    uint16_t half;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half) : "f"(x));
    return half;
}

KERNEL_FN float float_from_half(uint16_t half)
{
    float x;
    asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(half));
    return x;
}

/* Correctly rounded for 2^-100 < a < 2^100. This is the usual Newton step on the hardware's
 * estimate, without the branch that looks after the extremes. */
KERNEL_FN float float_sqrt(float a)
{
    float estimate;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(a));
    const float root = a * estimate;
    return fmaf(fmaf(-root, root, a), 0.5F * estimate, root);
}

/* Likewise, when b and a nonzero a / b lie in that range. */
KERNEL_FN float float_divide(float a, float b)
{
    float estimate;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(b));
    const float reciprocal = fmaf(estimate, fmaf(-b, estimate, 1.0F), estimate);
    const float quotient = a * reciprocal;
    return fmaf(fmaf(-b, quotient, a), reciprocal, quotient);
}

/* x, with its origin hidden from the compiler: what follows from it is not worked out any earlier,
 * and it is not worked out again later. */
KERNEL_FN uint32_t opaque(uint32_t x)
{
    asm volatile("" : "+r"(x));
    return x;
}

KERNEL_FN void *opaque_address(const void *address)
{
    void *same;
    asm volatile("mov.u64 %0, %1;" : "=l"(same) : "l"(address));
    return same;
}

/* Global memory that the caches should give up first. */
KERNEL_FN uint32_t load_streaming(const uint32_t *at)
{
    uint32_t word;
    asm volatile("ld.global.cs.u32 %0, [%1];" : "=r"(word) : "l"(at));
    return word;
}

KERNEL_FN void store_streaming(uint32_t *at, uint32_t word)
{
    asm volatile("st.global.cs.u32 [%0], %1;" ::"l"(at), "r"(word));
}

/* atomicAdd without its result, and without the code that merges a warp's additions. */
KERNEL_FN void add_atomically(uint64_t *global_address, uint64_t x)
{
    asm volatile("red.global.add.u64 [%0], %1;" ::"l"(global_address), "l"(x));
}

KERNEL_FN void prefetch(const void *global_address)
{
    asm volatile("prefetch.global.L1 [%0];" ::"l"(global_address));
}

#endif
