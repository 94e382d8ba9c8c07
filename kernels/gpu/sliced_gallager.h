/* Gallager's algorithms (decoders/gallager.h), bit-sliced. On a BEC no two messages disagree, so
 * algorithm E is also the flooding schedule of peeling. There a frame's depth is its iteration.
 *
 * The columns are followed by a message for each edge, which each reply replaces, and then by the
 * decisions. */
#ifndef KERNELS_GPU_SLICED_GALLAGER_H
#define KERNELS_GPU_SLICED_GALLAGER_H

#include "decoders/gallager_weights.h"
#include "gpu/sliced_values.h"

#define sliced_messages(work) ((work)->columns + COLUMNS)
#define sliced_decision(work, column) ((uint32_t *)(sliced_messages(work) + SLICED_EDGES))[column]

/* An integer in two's complement, with its lowest bit first. A message counts as +2, -2 or 0. */
typedef struct {
    uint32_t digit[SUM_BITS];
} slicedSum;

/* Returns sum + factor * value, where bit 0 counts as +1, bit 1 as -1, and an erasure as 0. */
KERNEL_FN slicedSum add_multiple(slicedSum sum, int factor, slicedValue value)
{
    uint32_t carry = 0;
    UNROLL
    for (int i = 0; i < SUM_BITS; i++) {
        const uint32_t term =
            value.known & select_frames(value.bit, 0U - ((uint32_t)-factor >> i & 1),
                                        0U - ((uint32_t)factor >> i & 1));
        const uint32_t differ = sum.digit[i] ^ term;
        sum.digit[i] = differ ^ carry;
        carry = select_frames(differ, carry, term);
    }
    return sum;
}

KERNEL_FN slicedValue sliced_signum(slicedSum sum)
{
    slicedValue sign = {0, sum.digit[SUM_BITS - 1]};
    UNROLL
    for (int i = 0; i < SUM_BITS; i++)
        sign.known |= sum.digit[i];
    return sign;
}

KERNEL_FN void sliced_check(slicedValue *messages, int degree)
{
    slicedCheck check = {0, 0, 0};
    UNROLL
    for (int i = 0; i < degree; i++)
        add_input(&check, messages[i]);
    UNROLL
    for (int i = 0; i < degree; i++)
        messages[i] = reply_to(check, messages[i]);
}

KERNEL_FN gallagerWeights sliced_weights(const slicedWorkspace *work, uint32_t column,
                                         uint32_t iteration)
{
    const decoderParameters *parameters = &work->job->decoder.parameters;
    const bool shortened = SHORTENED > 0 && work->graph.shortened[column];
    if (shortened || SLICED_DECODER != DECODER_gallager_e)
        return constant_weights(parameters, SLICED_DECODER, column_degree(&work->graph, column),
                                shortened);
    const uint32_t message = iteration < parameters->doubled ? 4 : 2;
    const gallagerWeights weights = {message, message + 1};
    return weights;
}

KERNEL_FN void sliced_variable(const slicedWorkspace *work, uint32_t column, uint32_t iteration,
                               uint32_t live)
{
    const tannerGraph *graph = &work->graph;
    const gallagerWeights weights = sliced_weights(work, column, iteration);
    const slicedValue r = work->columns[column];
    slicedSum sum = {{0}};
    FOR_EACH_IN (i, graph->column_start, column)
        sum = add_multiple(sum, 2, sliced_messages(work)[graph->column_edge[i]]);
    const slicedValue posterior = sliced_signum(add_multiple(sum, (int)weights.decision, r));
    sliced_decision(work, column) = select_frames(
        live, select_frames(posterior.known, posterior.bit, r.bit), sliced_decision(work, column));
    sum = add_multiple(sum, (int)weights.message, r);
    FOR_EACH_IN (i, graph->column_start, column) {
        slicedValue *message = &sliced_messages(work)[graph->column_edge[i]];
        *message = sliced_signum(add_multiple(sum, -2, *message));
    }
}

/* The remaining functions are the decoder interface that sliced.h describes. */

KERNEL_FN void sliced_start(const slicedWorkspace *work)
{
    SLICED_FOR (edge, 0, SLICED_EDGES)
        sliced_messages(work)[edge] = work->columns[work->graph.edge_column[edge]];
    __syncthreads();
}

KERNEL_FN uint32_t sliced_iterate(const slicedWorkspace *work, uint32_t iteration, uint32_t live)
{
    const tannerGraph *graph = &work->graph;
    SLICED_FOR (row, 0, ROWS)
        WITH_DEGREE_OF(graph, row,
                       sliced_check(sliced_messages(work) + graph->row_start[row], degree));
    __syncthreads();
    SLICED_FOR (column, 0, COLUMNS)
        sliced_variable(work, column, iteration, live);
    __syncthreads();
    return iteration >= work->max_depth ? live : 0;
}

#endif
