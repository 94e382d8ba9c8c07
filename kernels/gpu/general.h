/* Runs the decoders of kernels/decoders/ on a GPU (see src/engine/gpu/plan/general_plan.c). The
 * copies of an array element are adjacent, so that neighbouring threads follow the same lists and
 * their memory accesses coalesce.
 *
 * The arrays of a block are contiguous, and are in shared memory if STATE_SHARED. In order, they
 * are the posteriors, the channel values, the messages, the decoder's memory, and each warp's
 * minima. If MESSAGE_ELTS is 0, the messages use the decoder's memory: see decoders/passing.h. */
#ifndef KERNELS_GPU_GENERAL_H
#define KERNELS_GPU_GENERAL_H

#include "gpu/lanes.h"
#include "gpu/syndrome_share.h"

#define THREADS_PER_BUNDLE (THREADS / COPIES)
#define THREAD_IN_BUNDLE (threadIdx.x / COPIES)
#define ARRAY_STRIDE COPIES
#define thread_barrier block_barrier

enum {
    CHANNEL_AT = COLUMNS * COPIES,
    MESSAGES_AT = 2 * CHANNEL_AT,
    MEMORY_AT = MESSAGES_AT + MESSAGE_ELTS * COPIES,
    WARP_MINIMA_AT = MEMORY_AT + MEMORY_ELTS * COPIES
};

typedef struct {
    const gpuLaunch *launch;
    bundleElt *arrays;
    bundleElt *check;           /* this thread's arrays, if a row is too large for its stack */
    uint32_t window_iterations; /* of the lane that this thread tracks */
} decoderState;

/* Returns the minimum of `least` over the threads of one copy. `warp_minima` is that copy's
 * scratch. */
KERNEL_FN bundleElt block_minimum(bundleElt *warp_minima, bundleElt least)
{
    UNROLL
    for (int distance = COPIES; distance < WARP; distance *= 2)
        least = bundle_minimum(least, exchange_in_warp(least, distance));
    if (threadIdx.x % WARP < COPIES)
        warp_minima[threadIdx.x / WARP * COPIES] = least;
    block_barrier();
    UNROLL
    for (int warp = 0; warp < WARPS; warp++)
        least = bundle_minimum(least, warp_minima[warp * COPIES]);
    block_barrier();
    return least;
}

#define minimum_over_threads(work, a) block_minimum((work)->posteriors + WARP_MINIMA_AT, a)
#define any_bundle(condition) warp_or(condition) /* each warp has threads of every copy */
#define is_cancelled(work) false

#include "decoders/iterate.h"

/* Returns the iterations of the lane that this thread tracks. */
KERNEL_FN uint32_t decode_lanes_by_window(const decoderWorkspace *work,
                                          const decoderSettings *settings)
{
    uint32_t iterations[PKTS_PER_BUNDLE];
    decode_by_window(work, CHECK_RULE, VARIABLE_RULE, SCHEDULE == SCHEDULE_FLOODING, settings,
                     iterations);
    const uint32_t lane = threadIdx.x % WARP;
    uint32_t tracked = 0;
    UNROLL
    for (uint32_t packet = 0; packet < PKTS_PER_BUNDLE; packet++) {
        const uint32_t count =
            __shfl_sync(WHOLE_WARP, iterations[packet], (int)(lane / PKTS_PER_BUNDLE));
        tracked = packet == lane % PKTS_PER_BUNDLE ? count : tracked;
    }
    return tracked;
}

/* The remaining functions are the decoder interface that simulate.h describes. */

KERNEL_FN void decoder_init(decoderState *decoder, const gpuLaunch *launch, bundleElt *scratch)
{
    decoder->launch = launch;
    decoder->arrays = STATE_SHARED ? (bundleElt *)shared_memory : scratch;
    decoder->check = scratch + CHECK_OFFSET + (uint64_t)threadIdx.x * MAX_DEGREE * CHECK_ELTS;
    for (uint32_t i = threadIdx.x; i < WARP_MINIMA_AT; i += THREADS)
        decoder->arrays[i] = bundle_broadcast(0);
    block_barrier();
}

#define decoder_place(decoder, column) (column)
#define decoder_column(decoder, column) ((decoder)->arrays + (column)*COPIES)
#define decoder_adopt(decoder, fresh) ((void)0)
#define decoder_publish(decoder) ((void)0)

KERNEL_FN void decoder_load(const decoderState *decoder, int place, uint32_t lane, float llr)
{
    bundle_set_lane(decoder_column(decoder, place), lane, llr);
    bundle_set_lane(decoder_column(decoder, place) + CHANNEL_AT, lane, llr);
}

KERNEL_FN void decoder_iterate(decoderState *decoder, const decoderSettings *settings,
                               const laneStates *lanes, bool observed)
{
    (void)observed;
    bundleElt in[CHECK_ON_STACK ? MAX_DEGREE : 1];
    bundleElt out[CHECK_ON_STACK ? MAX_DEGREE : 1];
    edgeNotes notes[CHECK_ON_STACK ? MAX_DEGREE : 1];
    const checkNode check = {
        0, CHECK_ON_STACK ? in : decoder->check, CHECK_ON_STACK ? out : decoder->check + MAX_DEGREE,
        CHECK_ON_STACK ? notes : (edgeNotes *)(decoder->check + 2 * MAX_DEGREE), 0};
    const kernelJob *job = &decoder->launch->job;
    const uint32_t copy = threadIdx.x % COPIES;
    decoderWorkspace work;
    work.job = job;
    work.graph = graph_in(table_words(decoder->launch, TABLE_GRAPH));
    work.posteriors = decoder->arrays + copy;
    work.channel = work.posteriors + CHANNEL_AT;
    work.messages = work.posteriors + MESSAGES_AT;
    work.memory = work.posteriors + MEMORY_AT;
    work.check = check;
    work.fresh = packets_of(lanes->fresh);
    work.any_fresh = lanes->fresh != 0;
    UNROLL
    for (uint32_t packet = 0; packet < PKTS_PER_BUNDLE; packet++) {
        const uint32_t lane = copy * PKTS_PER_BUNDLE + packet;
        const uint64_t frame = job->first_frame + index_in(lanes, lane);
        work.frame_low[packet] = (uint32_t)frame;
        work.frame_high[packet] = (uint32_t)(frame >> 32);
        work.iteration[packet] = iteration_in(lanes, lane);
    }
    if (WINDOWED)
        decoder->window_iterations = decode_lanes_by_window(&work, settings);
    else
        iterate_general_decoder(&work, DECODER_KIND, CHECK_RULE, VARIABLE_RULE, SCHEDULE, settings);
}

KERNEL_FN void decoder_test(decoderState *decoder, syndromeShare *share, uint32_t lanes)
{
    const tannerGraph graph = graph_in(table_words(decoder->launch, TABLE_GRAPH));
    const bundleElt *posteriors = decoder->arrays + threadIdx.x % COPIES;
    NO_UNROLL
    for (uint32_t first = 0; first < ROWS && !all_violated(share, lanes);
         first += THREADS_PER_BUNDLE) {
        const uint32_t row = first + THREAD_IN_BUNDLE;
        if (row >= ROWS)
            continue;
        signedMin parity = signed_min_of_positive(bundle_broadcast(1));
        FOR_EACH_IN (edge, graph.row_start, row)
            parity = signed_min_join(parity, parity_of(AT(posteriors, graph.edge_column[edge])));
        note_row(share, parity);
    }
}

#endif
