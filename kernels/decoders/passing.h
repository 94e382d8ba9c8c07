/* Message passing with both directions stored: work->messages holds the check-to-variable messages,
 * and work->memory the variable-to-check messages. If nothing reads an edge's message after the
 * reply to it is written, the engine may make them the same array. */
#ifndef KERNELS_DECODERS_PASSING_H
#define KERNELS_DECODERS_PASSING_H

#include "decoders/workspace.h"
#include "rule_list.h"

/* Applies the rule to the row whose edges begin at `first`. Returns the check with its outputs. */
KERNEL_FN checkNode run_check(const decoderWorkspace *work, int rule, uint32_t first, int degree,
                              const ruleSettings *settings)
{
    checkNode check = work->check;
    check.degree = degree;
    UNROLL
    for (int i = 0; i < degree; i++)
        check.in[i] = AT(work->memory, first + (uint32_t)i);
    run_rule(rule, &check, settings);
    return check;
}

KERNEL_FN void flood_check(const decoderWorkspace *work, int rule, uint32_t first, int degree,
                           const ruleSettings *settings)
{
    const checkNode check = run_check(work, rule, first, degree, settings);
    UNROLL
    for (int i = 0; i < degree; i++)
        AT(work->messages, first + (uint32_t)i) = check.out[i];
}

KERNEL_FN void flood_checks(const decoderWorkspace *work, int rule, const ruleSettings *settings)
{
    const tannerGraph *graph = &work->graph;
    PARALLEL_FOR (row, 0, graph->rows)
        WITH_DEGREE_OF(graph, row,
                       flood_check(work, rule, graph->row_start[row], degree, settings));
    thread_barrier();
}

/* Sets the first variable-to-check messages of each new frame to its channel values. */
KERNEL_FN void send_channel_values(const decoderWorkspace *work, bool signs_only)
{
    if (!work->any_fresh)
        return;
    const tannerGraph *graph = &work->graph;
    PARALLEL_FOR (column, 0, graph->columns) {
        const bundleElt channel = AT(work->channel, column);
        const bundleElt first = signs_only ? bundle_signum(channel) : channel;
        FOR_EACH_IN (i, graph->column_start, column)
            set_where_fresh(work, &AT(work->memory, graph->column_edge[i]), first);
    }
    thread_barrier();
}

#endif
