/* The decoders of this folder divide the rows and columns among the threads that decode one bundle.
 * That is a single thread on a CPU, and some or all of a block's threads on a GPU.
 *
 * Before it includes iterate.h, the engine defines:
 *   THREADS_PER_BUNDLE              the number of those threads
 *   THREAD_IN_BUNDLE                the index of this thread among them
 *   ARRAY_STRIDE                    the distance between an array's elements, in bundleElts
 *   thread_barrier()                waits for all the threads, and makes their stores visible
 *   minimum_over_threads(work, a)   returns each lane's minimum of `a`; it is also a barrier
 *   any_bundle(condition)           whether it holds for any bundle whose threads share the barrier
 *   is_cancelled(work)              whether the results are no longer needed */
#ifndef KERNELS_DECODERS_WORKSPACE_H
#define KERNELS_DECODERS_WORKSPACE_H

#include "decoders/graph.h"
#include "decoders/list.h"
#include "random.h"
#include "rules/operations.h"
#include "variable/floating.h"

/* The data for one iteration on a bundle. The arrays persist from one iteration to the next. */
typedef struct {
    const kernelJob *job;
    tannerGraph graph;
    const bundleElt *channel; /* by column */
    bundleElt *posteriors;    /* by column */
    bundleElt *messages;      /* by edge, from check to variable */
    bundleElt *memory;        /* private to the decoder: by edge, or by column and then by row */
    checkNode check;          /* this thread's arrays, sized for the highest row degree */

    uint32_t fresh;     /* a bit for each lane in its first iteration */
    const void *engine; /* for the engine's macros */
    bool any_fresh;     /* equal in all threads that share the barrier */
    /* For each lane, laid out as bundle_part lays out samples. Iterations count from 0. */
    wordVec frame_low[BUNDLE_PARTS], frame_high[BUNDLE_PARTS], iteration[BUNDLE_PARTS];
} decoderWorkspace;

#define AT(array, i) (array)[(uint64_t)(i)*ARRAY_STRIDE]

/* Runs the next statement for this thread's share of the numbers from `first` to `end` - 1. */
#define PARALLEL_FOR(i, first, end)                                                                \
    for (uint32_t i = (first) + THREAD_IN_BUNDLE, my_end = (end); (i) < my_end;                    \
         (i) += THREADS_PER_BUNDLE)

KERNEL_FN void set_where_fresh(const decoderWorkspace *work, bundleElt *at, bundleElt value)
{
    *at = bundle_select(work->fresh, value, *at);
}

/* Returns random words from `stream`. Each lane uses the number of its own frame. */
KERNEL_FN randomWords draw_for_lanes(const decoderWorkspace *work, int part, uint32_t stream,
                                     wordVec draw)
{
    return random_draw_by_lane(&work->job->key, stream, work->frame_low[part],
                               work->frame_high[part], draw);
}

#endif
