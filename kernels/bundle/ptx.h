/* Inline PTX for the GPU instructions that C cannot express. */
#ifndef KERNELS_BUNDLE_PTX_H
#define KERNELS_BUNDLE_PTX_H

#include "target.h"

#define HAS_SIGNED_MIN (__CUDA_ARCH__ >= 860)

#define HALF2_OPERATION(name, instruction)                                                         \
    KERNEL_FN uint32_t name(uint32_t a, uint32_t b)                                                \
    {                                                                                              \
        uint32_t result;                                                                           \
        asm(instruction " %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));                           \
        return result;                                                                             \
    }

/* The suffix .rn stops the assembler from fusing a product and a sum. */
HALF2_OPERATION(half2_add, "add.rn.f16x2")
HALF2_OPERATION(half2_subtract, "sub.rn.f16x2")
HALF2_OPERATION(half2_multiply, "mul.rn.f16x2")
/* These give 1.0 for each FP16 number where the comparison holds, and 0 otherwise. */
HALF2_OPERATION(half2_below, "set.lt.f16x2.f16x2")
HALF2_OPERATION(half2_equal, "set.eq.f16x2.f16x2")

/* The assembler merges these two into the instruction that uses their result. */
KERNEL_FN uint32_t half2_magnitude(uint32_t a)
{
    asm("abs.f16x2 %0, %0;" : "+r"(a));
    return a;
}

KERNEL_FN uint32_t half2_negate(uint32_t a)
{
    asm("neg.f16x2 %0, %0;" : "+r"(a));
    return a;
}

#if __CUDA_ARCH__ >= 800
HALF2_OPERATION(half2_minimum, "min.f16x2")
HALF2_OPERATION(half2_maximum, "max.f16x2")
#else
#define half2_maximum(a, b) half2_negate(half2_minimum(half2_negate(a), half2_negate(b)))

KERNEL_FN uint32_t half2_minimum(uint32_t a, uint32_t b)
{
    const uint32_t from_a = (half2_below(a, b) >> 10 & 0x00010001) * 0xffff;
    return (a & from_a) | (b & ~from_a);
}
#endif

#if HAS_SIGNED_MIN
HALF2_OPERATION(half2_signed_min, "min.xorsign.abs.f16x2")

KERNEL_FN float float_signed_min(float a, float b)
{
    float result;
    asm("min.xorsign.abs.f32 %0, %1, %2;" : "=f"(result) : "f"(a), "f"(b));
    return result;
}
#endif

KERNEL_FN uint32_t half2_fma(uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t result;
    asm("fma.rn.f16x2 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

#if __CUDA_ARCH__ >= 800
KERNEL_FN uint32_t half2_fma_relu(uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t result;
    asm("fma.rn.relu.f16x2 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}
#else
#define half2_fma_relu(a, b, c) half2_maximum(half2_fma(a, b, c), 0)
#endif

KERNEL_FN uint16_t half_from_float(float x)
{
    uint16_t half;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half) : "f"(x));
    return half;
}

/* Returns x as FP16 in both halves of a word. This is not written as half_from_float(x) * 0x10001,
 * because NVRTC 11.8 can leave the upper 16 bits of that widened value undefined for sm_90. */
KERNEL_FN uint32_t half2_from_float(float x)
{
    uint32_t pair;
    asm("{ .reg .f16 h; cvt.rn.f16.f32 h, %1; mov.b32 %0, {h, h}; }" : "=r"(pair) : "f"(x));
    return pair;
}

KERNEL_FN float float_from_half(uint16_t half)
{
    float x;
    asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(half));
    return x;
}

/* Returns the square root of `a`, correctly rounded for 2^-100 < a < 2^100. This is the usual
 * Newton step on the hardware's estimate, without the branch for extreme arguments. */
KERNEL_FN float float_sqrt(float a)
{
    float estimate;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(a));
    const float root = a * estimate;
    return fmaf(fmaf(-root, root, a), 0.5F * estimate, root);
}

/* Returns a / b, correctly rounded if |b| and any nonzero |a / b| are between 2^-100 and 2^100. */
KERNEL_FN float float_divide(float a, float b)
{
    float estimate;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(b));
    const float reciprocal = fmaf(estimate, fmaf(-b, estimate, 1.0F), estimate);
    const float quotient = a * reciprocal;
    return fmaf(fmaf(-b, quotient, a), reciprocal, quotient);
}

/* Returns the bits of saturate(a + b) * c + d, where saturate clips to [0, 1]. As one statement, it
 * saves NVRTC a fifth of its time on a large circulant kernel. */
KERNEL_FN uint32_t saturated_sum_fma(float a, float b, float c, float d)
{
    uint32_t bits;
    asm("{ .reg .f32 x; add.rn.sat.f32 x, %1, %2; fma.rn.f32 x, x, %3, %4; mov.b32 %0, x; }"
        : "=r"(bits)
        : "f"(a), "f"(b), "f"(c), "f"(d));
    return bits;
}

/* Returns x, but hides its origin from the compiler. The compiler can then neither hoist the
 * computations that depend on the result, nor recompute the result later. */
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

/* Loads from global memory, with a hint that the caches should evict this line first. */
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

/* An atomicAdd that returns nothing, and omits the compiler's code for merging a warp's
 * additions. */
KERNEL_FN void add_atomically(uint64_t *global_address, uint64_t x)
{
    asm volatile("red.global.add.u64 [%0], %1;" ::"l"(global_address), "l"(x));
}

KERNEL_FN void xor_atomically(uint64_t *global_address, uint64_t x)
{
    asm volatile("red.global.xor.b64 [%0], %1;" ::"l"(global_address), "l"(x));
}

KERNEL_FN void prefetch_to_l2(const void *global_address)
{
    asm volatile("prefetch.global.L2 [%0];" ::"l"(global_address));
}

/* Loads 16 aligned bytes of constant global memory. The compiler does not delay this load. */
KERNEL_FN void load_four_words(uint32_t *words, const uint32_t *at)
{
    asm volatile("ld.global.nc.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                 : "l"(at));
}

/* Returns `sum` plus the dot product of the halves of `halves` and the low bytes of `bytes`. */
KERNEL_FN uint32_t dot_halves(uint32_t halves, uint32_t bytes, uint32_t sum)
{
    asm("dp2a.lo.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(halves), "r"(bytes));
    return sum;
}

/* Each of the four low digits of `selector`, in base 16, chooses a byte of the result: 0 to 3 from
 * a, and 4 to 7 from b. Adding 8 fills the byte with its highest bit. */
KERNEL_FN uint32_t permute_bytes(uint32_t a, uint32_t b, uint32_t selector)
{
    asm("prmt.b32 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(selector));
    return a;
}

#endif
