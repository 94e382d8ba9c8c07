/* Window decoding of a spatially coupled chain (Iyengar and others, 2012), layered or flooding.
 *
 * A row belongs to the position of its last column. The window at position t has the rows and the
 * columns of the positions from t to t + W - 1. It is iterated until its tested rows are satisfied,
 * or until the iteration limit, and then moves on by one position. The messages stay as they are.
 * The columns before the window are decided: their posteriors and their messages no longer change.
 *
 * All lanes move together. A lane that has finished a position ignores the other lanes' further
 * iterations, so its result does not depend on them. */
#ifndef KERNELS_DECODERS_WINDOW_H
#define KERNELS_DECODERS_WINDOW_H

#include "decoders/workspace.h"
#include "rule_list.h"
#include "variable/rule.h"

typedef struct {
    int rule, variable_rule;
    bool flooding;
    const decoderSettings *settings;
    uint32_t first_column, end_column;
    uint32_t first_step, end_step;
    uint32_t end_tested_step;
    uint32_t active; /* a bit for each lane that is still iterating here */
} chainWindow;

KERNEL_FN void set_where_active(const chainWindow *window, bundleElt *at, bundleElt value)
{
    *at = bundle_select(window->active, value, *at);
}

KERNEL_FN bundleElt extrinsic_on(const decoderWorkspace *work, const chainWindow *window,
                                 uint32_t edge)
{
    return bundle_fma(bundle_negate(window->settings->alpha), AT(work->messages, edge),
                      AT(work->posteriors, work->graph.edge_column[edge]));
}

KERNEL_FN void update_window_row(const decoderWorkspace *work, const chainWindow *window,
                                 uint32_t row)
{
    const bool plain = window->variable_rule == VARIABLE_plain;
    const uint32_t first = work->graph.row_start[row];
    checkNode check = work->check;
    check.degree = row_degree(&work->graph, row);
    for (int i = 0; i < check.degree; i++) {
        const uint32_t edge = first + (uint32_t)i;
        check.in[i] = extrinsic_on(work, window, edge);
        if (plain)
            continue;
        check.in[i] =
            run_variable_rule(window->variable_rule, check.in[i], AT(work->memory, edge), 0);
        set_where_active(window, &AT(work->memory, edge), check.in[i]);
    }
    run_rule(window->rule, &check, &window->settings->rule);
    for (int i = 0; i < check.degree; i++) {
        const uint32_t edge = first + (uint32_t)i;
        const uint32_t column = work->graph.edge_column[edge];
        if (column < window->first_column)
            continue;
        if (!window->flooding)
            set_where_active(
                window, &AT(work->posteriors, column),
                update_posterior(plain ? check.in[i] : extrinsic_on(work, window, edge),
                                 check.out[i], false, window->settings));
        set_where_active(window, &AT(work->messages, edge), check.out[i]);
    }
}

KERNEL_FN void sum_window_columns(const decoderWorkspace *work, const chainWindow *window)
{
    const tannerGraph *graph = &work->graph;
    PARALLEL_FOR (column, window->first_column, window->end_column) {
        bundleElt sum = AT(work->channel, column);
        FOR_EACH_IN (i, graph->column_start, column)
            sum = update_posterior(sum, AT(work->messages, graph->column_edge[i]), false,
                                   window->settings);
        set_where_active(window, &AT(work->posteriors, column), sum);
    }
    thread_barrier();
}

/* Under flooding the rows change no posterior, so all steps run as one. */
KERNEL_FN void iterate_window(const decoderWorkspace *work, const chainWindow *window)
{
    const tannerGraph *graph = &work->graph;
    const uint32_t stride = window->flooding ? window->end_step - window->first_step : 1;
    for (uint32_t step = window->first_step; step < window->end_step; step += stride) {
        PARALLEL_FOR (member, graph->step_start[step], graph->step_start[step + stride])
            update_window_row(work, window, graph->step_member[member]);
        thread_barrier();
    }
    if (window->flooding)
        sum_window_columns(work, window);
}

/* Returns the lanes in which a tested row is unsatisfied, or has a posterior of 0. */
KERNEL_FN uint32_t unsatisfied_lanes(const decoderWorkspace *work, const chainWindow *window)
{
    const tannerGraph *graph = &work->graph;
    bundleElt least = bundle_broadcast(1);
    PARALLEL_FOR (member, graph->step_start[window->first_step],
                  graph->step_start[window->end_tested_step]) {
        signedMin parity = signed_min_of_positive(bundle_broadcast(1));
        FOR_EACH_IN (edge, graph->row_start, graph->step_member[member])
            parity = signed_min_join(parity,
                                     signed_min_of(AT(work->posteriors, graph->edge_column[edge])));
        least = bundle_minimum(least, signed_min_value(parity));
    }
    least = minimum_over_threads(work, least);
    return bundle_negative(least) | bundle_zero(least);
}

/* The tested rows are those in the first half of the window, and at least all rows of its first
 * position. Errors in that position alone are too often hidden by errors in the next ones. At the
 * end of the chain no column lacks a row, and all rows are tested. */
KERNEL_FN void move_window(chainWindow *window, const graphEntry *chain, uint32_t position)
{
    const graphEntry *first_step = chain + CHAIN_FIRST_STEP;
    const uint32_t size = chain[CHAIN_WINDOW];
    const bool at_end = position + size >= chain[CHAIN_POSITIONS];
    const uint32_t end = at_end ? chain[CHAIN_POSITIONS] : position + size;
    const uint32_t tested = size / 2 > chain[CHAIN_MEMORY] ? size / 2 : chain[CHAIN_MEMORY] + 1;
    window->first_column = position * chain[CHAIN_WIDTH];
    window->end_column = end * chain[CHAIN_WIDTH];
    window->first_step = first_step[position];
    window->end_step = first_step[end];
    window->end_tested_step = first_step[at_end ? end : position + tested];
}

KERNEL_FN void clear_messages(const decoderWorkspace *work, bool with_memory)
{
    PARALLEL_FOR (edge, 0, work->graph.row_start[work->graph.rows]) {
        AT(work->messages, edge) = bundle_broadcast(0);
        if (with_memory)
            AT(work->memory, edge) = bundle_broadcast(0);
    }
    thread_barrier();
}

/* Decodes the frames of all fresh lanes to the end of the chain. Sets `iterations`, for each lane,
 * to the mean number at a position, rounded up. A window that has gained rows runs at least once.
 */
KERNEL_FN void decode_by_window(const decoderWorkspace *work, int rule, int variable_rule,
                                bool flooding, const decoderSettings *settings,
                                uint32_t *iterations)
{
    const graphEntry *chain = work->graph.chain;
    const uint32_t positions = chain[CHAIN_POSITIONS];
    chainWindow window = {rule, variable_rule, flooding, settings, 0, 0, 0, 0, 0, 0};
    uint64_t sums[PKTS_PER_BUNDLE] = {0};
    clear_messages(work, variable_rule != VARIABLE_plain);
    for (uint32_t position = 0; position < positions; position++) {
        const uint32_t earlier_end = window.end_step;
        move_window(&window, chain, position);
        window.active = work->fresh & ((1U << PKTS_PER_BUNDLE) - 1);
        for (uint32_t done = 0; done < work->job->iterations && !is_cancelled(work); done++) {
            if (chain[CHAIN_STOPS_EARLY] && (done > 0 || window.end_step == earlier_end))
                window.active &= unsatisfied_lanes(work, &window);
            if (!any_bundle(window.active))
                break;
            iterate_window(work, &window);
            UNROLL
            for (int lane = 0; lane < PKTS_PER_BUNDLE; lane++)
                sums[lane] += window.active >> lane & 1;
        }
    }
    UNROLL
    for (int lane = 0; lane < PKTS_PER_BUNDLE; lane++)
        iterations[lane] = (uint32_t)((sums[lane] + positions - 1) / positions);
}

#endif
