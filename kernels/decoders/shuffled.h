/* The shuffled schedule (Zhang and Fossorier, 2005), for any check rule and variable rule. */
#ifndef KERNELS_DECODERS_SHUFFLED_H
#define KERNELS_DECODERS_SHUFFLED_H

#include "decoders/one_output.h"
#include "variable/rule.h"

KERNEL_FN bundleElt variable_message(const decoderWorkspace *work, int variable_rule, uint32_t edge,
                                     bundleElt extrinsic, bundleElt previous,
                                     const decoderSettings *settings)
{
#if HAS_EXTRA(EXTRA_VARIABLE)
    (void)variable_rule;
    return run_own_variable_rule(edge, extrinsic, previous,
                                 AT(work->channel, work->graph.edge_column[edge]), settings);
#else
    (void)work, (void)edge, (void)settings;
    return run_variable_rule(variable_rule, extrinsic, previous, 0);
#endif
}

/* Unlike the built-in variable rules, a user-defined one may change a channel value. That is the
 * extrinsic value in a new frame, and always in a degree-one column. */
KERNEL_FN void change_channel_values(const decoderWorkspace *work, const decoderSettings *settings)
{
    const tannerGraph *graph = &work->graph;
    PARALLEL_FOR (edge, 0, graph->row_start[graph->rows]) {
        const uint32_t column = graph->edge_column[edge];
        const bundleElt channel = AT(work->channel, column);
        AT(work->memory, edge) =
            bundle_select(column_degree(graph, column) == 1 ? ~0U : work->fresh,
                          variable_message(work, VARIABLE_own, edge, channel, channel, settings),
                          AT(work->memory, edge));
    }
    thread_barrier();
}

/* Sets the column's posterior, and sends each check the posterior minus that check's message. A
 * degree-one column keeps sending its channel value. */
KERNEL_FN void update_variable(const decoderWorkspace *work, uint32_t column, int variable_rule,
                               const decoderSettings *settings)
{
    const tannerGraph *graph = &work->graph;
    bundleElt sum = AT(work->channel, column);
    FOR_EACH_IN (i, graph->column_start, column)
        sum = update_posterior(sum, AT(work->messages, graph->column_edge[i]), false, settings);
    AT(work->posteriors, column) = sum;
    if (column_degree(graph, column) == 1) {
        if (work->messages == work->memory)
            AT(work->memory, graph->column_edge[graph->column_start[column]]) =
                AT(work->channel, column);
        return;
    }
    const bundleElt minus_alpha = bundle_negate(settings->alpha);
    FOR_EACH_IN (i, graph->column_start, column) {
        const uint32_t edge = graph->column_edge[i];
        const bundleElt rest = bundle_fma(minus_alpha, AT(work->messages, edge), sum);
        AT(work->memory, edge) =
            variable_message(work, variable_rule, edge, rest, AT(work->memory, edge), settings);
    }
}

KERNEL_FN void receive_message(const decoderWorkspace *work, int rule, uint32_t row, uint32_t edge,
                               const decoderSettings *settings)
{
    const tannerGraph *graph = &work->graph;
    WITH_DEGREE_OF(graph, row,
                   update_message(work, rule, graph->row_start[row], degree, edge, settings));
}

/* The incoming messages of a step come from different rows, so each can have a thread of its own. A
 * single thread takes them column by column instead, which suits its cache. */
KERNEL_FN void shuffled_step(const decoderWorkspace *work, uint32_t step, int rule,
                             int variable_rule, const decoderSettings *settings)
{
    const tannerGraph *graph = &work->graph;
    if (THREADS_PER_BUNDLE > 1) {
        PARALLEL_FOR (i, graph->step_edge_start[step], graph->step_edge_start[step + 1])
            receive_message(work, rule, graph->step_row[i], graph->step_edge[i], settings);
        thread_barrier();
    }
    PARALLEL_FOR (member, graph->step_start[step], graph->step_start[step + 1]) {
        const uint32_t column = graph->step_member[member];
        if (THREADS_PER_BUNDLE == 1)
            FOR_EACH_IN (i, graph->column_start, column)
                receive_message(work, rule, graph->column_row[i], graph->column_edge[i], settings);
        update_variable(work, column, variable_rule, settings);
    }
    thread_barrier();
}

/* Updates the columns in order. Each variable node recomputes its incoming messages, so it sees
 * what the earlier columns sent in this iteration, and then updates its outgoing messages. */
KERNEL_FN void shuffled_iteration(const decoderWorkspace *work, int rule, int variable_rule,
                                  const decoderSettings *settings)
{
    send_channel_values(work, false);
    if (HAS_EXTRA(EXTRA_VARIABLE))
        change_channel_values(work, settings);
    for (uint32_t step = 0; step < work->graph.steps; step++)
        shuffled_step(work, step, rule, variable_rule, settings);
}

#endif
