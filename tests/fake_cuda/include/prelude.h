/* Defines CUDA's keywords and built-ins for the host compiler. It precedes a kernel's source. */
#ifndef TESTS_FAKE_CUDA_PRELUDE_H
#define TESTS_FAKE_CUDA_PRELUDE_H

#include "processor.h"
#include "target.h"

#include <math.h>

/* Forced inlining would take longer to compile than the tests take to run. */
#undef KERNEL_FN
#define KERNEL_FN static inline __attribute__((unused))
#define KERNEL_ENTRY(threads, blocks) static void

/* NOLINTBEGIN(bugprone-reserved-identifier): these names are CUDA's and the linker's. */
#define __device__
#define __noinline__ __attribute__((noinline))
#define __align__(bytes) __attribute__((aligned(bytes)))
/* One block runs at a time, so shared memory is static storage. It is kept in one section, so that
 * it can be poisoned. */
#define __shared__ __attribute__((section("shared")))

extern unsigned char __start_shared[], __stop_shared[];
extern fake_processor processor;

#define threadIdx processor.thread
#define blockIdx processor.block
#define blockDim processor.threads
#define gridDim processor.blocks

typedef struct __align__(8)
{
    uint32_t x, y;
}
uint2;

typedef struct __align__(16)
{
    uint32_t x, y, z, w;
}
uint4;

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define __ldg(address) (*(address))
#define __saturatef(x) fminf(fmaxf(x, 0), 1)
#define atomicAdd(address, x) __atomic_fetch_add(address, x, __ATOMIC_RELAXED)
#define __popc __builtin_popcount
#define __ffs __builtin_ffs

typedef union {
    float real;
    uint32_t bits;
} floatBits;

#define __float_as_uint(x) ((floatBits){.real = (x)}.bits)
#define __uint_as_float(x) ((floatBits){.bits = (x)}.real)

#define __syncthreads() processor.meet_block()
#define __syncwarp() ((void)processor.meet_warp(0xffffffffU, 0))

KERNEL_FN uint32_t __shfl_sync(uint32_t mask, uint32_t value, int lane)
{
    return processor.meet_warp(mask, value)[(uint32_t)lane % FAKE_WARP];
}

KERNEL_FN uint32_t __shfl_xor_sync(uint32_t mask, uint32_t value, int distance)
{
    return __shfl_sync(mask, value, (int)threadIdx.x ^ distance);
}

#define FAKE_REDUCTION(name, assign)                                                               \
    KERNEL_FN uint32_t name(uint32_t mask, uint32_t value)                                         \
    {                                                                                              \
        const uint32_t *values = processor.meet_warp(mask, value);                                 \
        uint32_t result = 0;                                                                       \
        for (int lane = 0; lane < FAKE_WARP; lane++)                                               \
            result assign values[lane];                                                            \
        return result;                                                                             \
    }

FAKE_REDUCTION(union_over_warp, |=)
#define __ballot_sync(mask, vote) union_over_warp(mask, (vote) ? 1U << threadIdx.x % FAKE_WARP : 0)
#define __any_sync(mask, vote) (__ballot_sync(mask, vote) != 0)
#define __all_sync(mask, vote) (__ballot_sync(mask, !(vote)) == 0)

#if __CUDA_ARCH__ >= 800
FAKE_REDUCTION(__reduce_or_sync, |=)
FAKE_REDUCTION(__reduce_xor_sync, ^=)
FAKE_REDUCTION(__reduce_add_sync, +=)
#endif
/* NOLINTEND(bugprone-reserved-identifier) */

#endif
