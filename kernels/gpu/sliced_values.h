/* Bit-sliced values. Bit f of every word belongs to frame f of a group of 32 frames. */
#ifndef KERNELS_GPU_SLICED_VALUES_H
#define KERNELS_GPU_SLICED_VALUES_H

#include "decoders/graph.h"
#include "gpu/block.h"
#include "gpu/sliced_launch.h"

#define ALL_FRAMES 0xffffffffU

/* A bit or an erasure. In a column's value, an erased `bit` is the decision for a tie. */
typedef struct __align__(8)
{
    uint32_t known, bit;
}
slicedValue;

typedef struct {
    const kernelJob *job;
    tannerGraph graph;
    uint32_t max_depth;
    slicedValue *columns; /* the channel's values; the decoder's own arrays follow them */
} slicedWorkspace;

/* Runs the next statement for this thread's share of the numbers from `first` to `end` - 1. */
#define SLICED_FOR(i, first, end)                                                                  \
    NO_UNROLL                                                                                      \
    for (uint32_t i = (first) + threadIdx.x, my_end = (end); (i) < my_end; (i) += SLICED_THREADS)

KERNEL_FN uint32_t select_frames(uint32_t frames, uint32_t a, uint32_t elsewhere)
{
    return (a & frames) | (elsewhere & ~frames);
}

/* The inputs of a check. */
typedef struct {
    uint32_t parity;                  /* of all bits, also the erased ones */
    uint32_t some_erased, two_erased; /* at least one, and at least two */
} slicedCheck;

KERNEL_FN void add_input(slicedCheck *check, slicedValue input)
{
    check->parity ^= input.bit;
    check->two_erased |= check->some_erased & ~input.known;
    check->some_erased |= ~input.known;
}

/* Returns the parity of the other inputs, or an erasure if one of those is erased. */
KERNEL_FN slicedValue reply_to(slicedCheck check, slicedValue input)
{
    const slicedValue reply = {~(check.two_erased | (check.some_erased & input.known)),
                               check.parity ^ input.bit};
    return reply;
}

/* Returns, in thread f of a warp, how many of the warp's words have bit f set. It transposes the
 * 32 x 32 bits by exchanging ever smaller blocks. */
KERNEL_FN uint32_t count_by_frame(uint32_t word)
{
    uint32_t low = 0x0000ffffU;
    UNROLL
    for (int distance = WARP / 2; distance > 0; distance /= 2, low ^= low << distance) {
        const uint32_t other = __shfl_xor_sync(WHOLE_WARP, word, distance);
        word = threadIdx.x & (uint32_t)distance ? select_frames(low, other >> distance, word)
                                                : select_frames(low, word, other << distance);
    }
    return (uint32_t)__popc(word);
}

/* Returns the frames that any thread of the block names. It is also a barrier. */
KERNEL_FN uint32_t frames_of_any_thread(uint32_t frames)
{
    static __shared__ uint32_t of_warp[SLICED_THREADS / WARP];
    const uint32_t lane = threadIdx.x % WARP;
    frames = warp_or(frames);
    if (lane == 0)
        of_warp[threadIdx.x / WARP] = frames;
    __syncthreads();
    frames = warp_or(lane < SLICED_THREADS / WARP ? of_warp[lane] : 0);
    __syncthreads();
    return frames;
}

#endif
