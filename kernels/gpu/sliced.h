/* The bit-sliced simulation kernel, for decoders whose messages are bits and erasures. One logic
 * instruction serves 32 frames. A block decodes such a group until its last frame has ended. The
 * kernel runs before that of simulate.h, which then decodes only the frames that are left over.
 *
 * The decoder (sliced_gallager.h or sliced_peeling.h) is included first, and provides:
 *   sliced_start      prepares a group whose columns are loaded, and ends with a barrier
 *   sliced_iterate    does one iteration, and ends with a barrier; only the decisions of the `live`
 *                     frames change; if LIMITS_DEPTH, returns frames that have become too deep
 *   sliced_decision   gives a column's hard decisions */
#ifndef KERNELS_GPU_SLICED_H
#define KERNELS_GPU_SLICED_H

#include "gpu/simulate.h"
#include "gpu/sliced_source.h"
#include "outcome.h"
#include "stopping.h"

typedef struct {
    uint32_t converged, too_deep; /* a bit for each frame */
    uint32_t iterations;          /* of frame f, in thread f of each warp */
} groupResult;

KERNEL_FN uint32_t sliced_parity(const slicedWorkspace *work, const graphEntry *columns, int degree)
{
    uint32_t parity = 0;
    UNROLL
    for (int i = 0; i < degree; i++)
        parity ^= sliced_decision(work, columns[i]);
    return parity;
}

KERNEL_FN uint32_t frames_with_zero_syndrome(const slicedWorkspace *work)
{
    const tannerGraph *graph = &work->graph;
    uint32_t violated = 0;
    SLICED_FOR (row, 0, ROWS)
        WITH_DEGREE_OF(graph, row,
                       violated |=
                       sliced_parity(work, graph->edge_column + graph->row_start[row], degree));
    return ~frames_of_any_thread(violated);
}

KERNEL_FN groupResult decode_group(const slicedWorkspace *work, uint32_t live)
{
    groupResult result = {0, 0, 0};
    sliced_start(work);
    for (uint32_t iteration = 0; live; iteration++) {
        result.iterations += live >> threadIdx.x % WARP & 1;
        const uint32_t too_deep = sliced_iterate(work, iteration, live);
        (void)too_deep; /* unused without a limit */
        result.too_deep |= LIMITS_DEPTH ? frames_of_any_thread(too_deep) : 0;
        const uint32_t capped = is_at_iteration_limit(work->job, iteration + 1) ? live : 0;
        if (lanes_to_test(STOP_ON_SYNDROME, false, live, capped))
            result.converged = frames_with_zero_syndrome(work);
        live &= ~(result.too_deep |
                  (uint32_t)lanes_to_end(STOP_ON_SYNDROME, capped, 0, result.converged));
    }
    return result;
}

/* Returns, in thread f, the warp's share of the bit errors of frame f. */
KERNEL_FN uint32_t count_group_errors(const slicedWorkspace *work, const gpuLaunch *launch,
                                      const uint32_t *group)
{
    uint32_t errors = 0;
    SLICED_FOR (i, 0, (COUNTED + WARP - 1) / WARP * WARP) {
        uint32_t wrong = 0;
        if (i < COUNTED) {
            const int column = counted_column(launch, (int)i);
            wrong = sliced_decision(work, column) ^ (ZERO_SOURCE ? 0 : __ldg(group + column));
        }
        errors += count_by_frame(wrong);
    }
    __syncthreads(); /* finish reading before the next group is loaded */
    return errors;
}

KERNEL_ENTRY(SLICED_THREADS, SLICED_BLOCKS)
simulate_sliced(const gpuLaunch launch, const uint32_t *codewords, frameOutcome *outcomes,
                bundleElt *scratch, const slicedLaunch sliced)
{
    const kernelJob *job = &launch.job;
    const slicedWorkspace work = {
        job, graph_in(table_words(&launch, TABLE_GRAPH)), sliced.max_depth,
        SLICED_SHARED ? (slicedValue *)shared_memory
                      : (slicedValue *)scratch + (uint64_t)blockIdx.x * SLICED_VALUES};
    const uint32_t lane = threadIdx.x % WARP;
    const uint32_t skipped = (uint32_t)job->first_frame % FRAMES_PER_GROUP;
    for (uint32_t first = blockIdx.x * FRAMES_PER_GROUP; first < skipped + job->frames;
         first += gridDim.x * FRAMES_PER_GROUP) {
        const uint64_t first_frame = job->first_frame - skipped + first;
        const uint32_t index = first + lane - skipped; /* wraps around before the job's frames */
        const bool is_wanted = index < job->frames;
        const uint32_t *group = group_of(&launch, codewords, first_frame);
        const uint32_t raw_errors = load_group(&work, &launch, group, first_frame);
        const groupResult result = decode_group(&work, __ballot_sync(WHOLE_WARP, is_wanted));
        frameOutcome share = outcome_with_raw_errors(raw_errors) |
                             outcome_with_bit_errors(count_group_errors(&work, &launch, group));
        if (threadIdx.x < WARP)
            share |= outcome_with_iterations(result.iterations) |
                     outcome_with_converged(result.converged >> lane & 1);
        if (result.too_deep >> lane & 1) {
            if (threadIdx.x < WARP)
                sliced.left[atomicAdd(sliced.left_count, 1)] = index;
        } else if (is_wanted) {
            const frameTraffic traffic = {&launch, codewords, outcomes};
            add_to_outcome(&traffic, index, share);
        }
    }
}

#endif
