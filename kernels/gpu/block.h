/* A thread block decodes COPIES bundles together, which is LANES frames in all. Thread t works on
 * bundle t % COPIES, called its copy. Posteriors are stored in the order (column, copy, packet), so
 * the lanes of a column are adjacent.
 *
 * The generated source defines the upper-case constants that are not defined here: see
 * src/engine/gpu/plan/kernel_plan.c. */
#ifndef KERNELS_GPU_BLOCK_H
#define KERNELS_GPU_BLOCK_H

#include "bundle_elt.h"
#include "gpu/launch.h"

#define LANES (COPIES * PKTS_PER_BUNDLE)
#define WARPS (THREADS / WARP)
#define ALL_LANES (0xffffffffU >> (32 - LANES))
#define WHOLE_WARP 0xffffffffU

extern __shared__ __align__(16) unsigned char shared_memory[];

KERNEL_FN const uint32_t *table_words(const gpuLaunch *launch, int table)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver gives addresses as integers
    return (const uint32_t *)launch->table[table];
}

KERNEL_FN uint32_t look_up(const gpuLaunch *launch, int table, uint32_t index)
{
    return __ldg(table_words(launch, table) + index);
}

KERNEL_FN void block_barrier(void)
{
    if (WARPS == 1)
        __syncwarp();
    else
        __syncthreads();
}

#if __CUDA_ARCH__ >= 800
#define WARP_REDUCTION(name, builtin, operator)                                                    \
    KERNEL_FN uint32_t name(uint32_t x)                                                            \
    {                                                                                              \
        return builtin(WHOLE_WARP, x);                                                             \
    }
#else
#define WARP_REDUCTION(name, builtin, operator)                                                    \
    KERNEL_FN uint32_t name(uint32_t x)                                                            \
    {                                                                                              \
        for (int distance = WARP / 2; distance > 0; distance /= 2)                                 \
            x = x operator __shfl_xor_sync(WHOLE_WARP, x, distance);                               \
        return x;                                                                                  \
    }
#endif
WARP_REDUCTION(warp_or, __reduce_or_sync, |)
WARP_REDUCTION(warp_xor, __reduce_xor_sync, ^)
WARP_REDUCTION(warp_sum, __reduce_add_sync, +)

/* Returns the bundle of the thread whose number differs from this one's by the bits of `distance`.
 */
KERNEL_FN bundleElt exchange_in_warp(bundleElt own, int distance)
{
    UNROLL
    for (int s = 0; s < SLOTS_PER_ELT; s++)
        own.slot[s] = __shfl_xor_sync(WHOLE_WARP, own.slot[s], distance);
    return own;
}

/* These two convert between a mask of the block's lanes and a mask of this thread's packets. */
KERNEL_FN uint32_t packets_of(uint32_t lanes)
{
    return lanes >> threadIdx.x % COPIES * PKTS_PER_BUNDLE;
}

KERNEL_FN uint32_t lanes_of(uint32_t packets)
{
    return packets << threadIdx.x % COPIES * PKTS_PER_BUNDLE;
}

#endif
