/* Gallager's algorithms A and B (1963), and algorithm E (Richardson and Urbanke, 2001). A message
 * is +1, -1, or 0 for an erasure. A check node sends the product of its other inputs. A variable
 * node whose channel value has the sign r sends
 *
 *   signum(weight * r + the sum of its other incoming messages).
 *
 * The three algorithms differ only in the weight, so A and B also handle channel erasures. */
#ifndef KERNELS_DECODERS_GALLAGER_H
#define KERNELS_DECODERS_GALLAGER_H

#include "decoders/gallager_weights.h"
#include "decoders/passing.h"

/* Returns the weight of algorithm E: 2 in the first `doubled` iterations, and 1 afterwards. */
KERNEL_FN bundleElt erasure_weight(const decoderWorkspace *work)
{
    const float doubled = (float)work->job->decoder.parameters.doubled;
    bundleElt weight = bundle_broadcast(0);
    UNROLL
    for (int part = 0; part < BUNDLE_PARTS; part++) {
        const realVec left = doubled - real_from_unsigned(work->iteration[part]);
        bundle_set_part(&weight, part,
                        1.0F + real_min(real_max(left, real_splat(0)), real_splat(1)));
    }
    return weight;
}

/* Updates one variable node. `weight` is that of algorithm E. */
KERNEL_FN void gallager_variable(const decoderWorkspace *work, int decoder, uint32_t column,
                                 bundleElt weight)
{
    const tannerGraph *graph = &work->graph;
    const uint32_t degree = column_degree(graph, column);
    bundleElt decision_weight = bundle_add(weight, bundle_broadcast(0.5F));
    if (graph->shortened[column] || decoder != DECODER_gallager_e) {
        const gallagerWeights twice = constant_weights(&work->job->decoder.parameters, decoder,
                                                       degree, graph->shortened[column]);
        weight = bundle_broadcast(0.5F * (float)twice.message);
        decision_weight = bundle_broadcast(0.5F * (float)twice.decision);
    }

    const bundleElt r = bundle_signum(AT(work->channel, column));
    bundleElt sum = bundle_broadcast(0);
    FOR_EACH_IN (i, graph->column_start, column)
        sum = bundle_add(sum, AT(work->messages, graph->column_edge[i]));
    AT(work->posteriors, column) = bundle_add(sum, bundle_multiply(decision_weight, r));
    sum = bundle_add(sum, bundle_multiply(weight, r));
    FOR_EACH_IN (i, graph->column_start, column) {
        const uint32_t edge = graph->column_edge[i];
        /* `rest` is a multiple of 1/2, so clipping 2 * rest to [-1, 1] gives its signum. */
        const bundleElt rest = bundle_subtract(sum, AT(work->messages, edge));
        AT(work->memory, edge) = bundle_clamp(bundle_add(rest, rest), bundle_broadcast(1));
    }
}

/* For inputs of +1, -1 and 0, min-sum gives their product, so it serves as the check rule. */
KERNEL_FN void gallager_iteration(const decoderWorkspace *work, int decoder)
{
    ruleSettings signs = rule_settings(work->job, 1);
    signs.clip = bundle_broadcast(1);
    const bundleElt weight = erasure_weight(work);
    send_channel_values(work, true);
    flood_checks(work, RULE_ms, &signs);
    PARALLEL_FOR (column, 0, work->graph.columns)
        gallager_variable(work, decoder, column, weight);
    thread_barrier();
}

#endif
