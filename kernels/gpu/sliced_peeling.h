/* Peeling (Luby and others, 2001) in the layered order, bit-sliced: a row with exactly one erased
 * bit recovers it. src/engine/gpu/plan/sliced_plan.c says when this equals message passing.
 *
 * A received bit has depth 0, and a recovered bit is one deeper than the deepest bit of its row. If
 * LIMITS_DEPTH, the columns are followed by their depths. Those are stored with an offset, so that
 * exceeding the limit is an overflow. */
#ifndef KERNELS_GPU_SLICED_PEELING_H
#define KERNELS_GPU_SLICED_PEELING_H

#include "gpu/sliced_values.h"

/* An unsigned integer, with its lowest bit first. */
typedef struct {
    uint32_t digit[DEPTH_BITS];
} slicedDepth;

#define sliced_depths(work) ((slicedDepth *)((work)->columns + COLUMNS))
#define sliced_decision(work, column) (work)->columns[column].bit

KERNEL_FN void set_depth(slicedDepth *depth, uint32_t frames, slicedDepth value)
{
    UNROLL
    for (int i = 0; i < DEPTH_BITS; i++)
        depth->digit[i] = select_frames(frames, value.digit[i], depth->digit[i]);
}

KERNEL_FN void raise_depth(slicedDepth *depth, slicedDepth other)
{
    uint32_t deeper = 0;
    UNROLL
    for (int i = 0; i < DEPTH_BITS; i++)
        deeper = select_frames(other.digit[i] ^ depth->digit[i], other.digit[i], deeper);
    set_depth(depth, deeper, other);
}

/* Adds 1, and returns the frames that overflow. */
KERNEL_FN uint32_t increment_depth(slicedDepth *depth)
{
    uint32_t carry = ALL_FRAMES;
    UNROLL
    for (int i = 0; i < DEPTH_BITS; i++) {
        depth->digit[i] ^= carry;
        carry &= ~depth->digit[i];
    }
    return carry;
}

/* Returns the frames in which the row recovers a bit that is too deep. */
KERNEL_FN uint32_t peel_row(const slicedWorkspace *work, const graphEntry *columns, int degree,
                            uint32_t live)
{
    slicedCheck check = {0, 0, 0};
    UNROLL
    for (int i = 0; i < degree; i++)
        add_input(&check, work->columns[__ldg(columns + i)]);
    const uint32_t recovering = check.some_erased & ~check.two_erased & live;
    if (!recovering)
        return 0;
    slicedDepth depth = {{0}};
    UNROLL
    for (int i = 0; LIMITS_DEPTH && i < degree; i++)
        raise_depth(&depth, sliced_depths(work)[__ldg(columns + i)]);
    const uint32_t too_deep = increment_depth(&depth) & recovering;
    UNROLL
    for (int i = 0; i < degree; i++) {
        const uint32_t column = __ldg(columns + i);
        const slicedValue old = work->columns[column];
        const uint32_t frames = recovering & ~old.known;
        const slicedValue value = {old.known | frames, old.bit ^ (check.parity & frames)};
        work->columns[column] = value;
        if (LIMITS_DEPTH && frames)
            set_depth(&sliced_depths(work)[column], frames, depth);
    }
    return too_deep;
}

/* The remaining functions are the decoder interface that sliced.h describes. */

KERNEL_FN void sliced_start(const slicedWorkspace *work)
{
    slicedDepth offset;
    UNROLL
    for (int i = 0; i < DEPTH_BITS; i++)
        offset.digit[i] = 0U - ((LARGEST_DEPTH - work->max_depth) >> i & 1);
    SLICED_FOR (column, 0, LIMITS_DEPTH ? COLUMNS : 0)
        sliced_depths(work)[column] = offset;
    __syncthreads();
}

KERNEL_FN uint32_t sliced_iterate(const slicedWorkspace *work, uint32_t iteration, uint32_t live)
{
    (void)iteration;
    const tannerGraph *graph = &work->graph;
    uint32_t too_deep = 0;
    NO_UNROLL
    for (uint32_t step = 0; step < graph->steps; step++) {
        SLICED_FOR (member, graph->step_start[step], graph->step_start[step + 1]) {
            const uint32_t row = graph->step_member[member];
            WITH_DEGREE_OF(graph, row,
                           too_deep |= peel_row(work, graph->edge_column + graph->row_start[row],
                                                degree, live));
        }
        __syncthreads();
    }
    return too_deep;
}

#endif
