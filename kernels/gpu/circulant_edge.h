/* The work of the circulant decoder on one edge. An edge's values are copied from where the planner
 * put them, changed by schedule/row.h, and copied back. The copies cost no instructions. */
#ifndef KERNELS_GPU_CIRCULANT_EDGE_H
#define KERNELS_GPU_CIRCULANT_EDGE_H

#include "gpu/circulant_memory.h"
#include "schedule/row.h"

/* Every edge has its own code, so schedule/row.h is given a row of one edge at a time. */
struct rowEdges {
    bundleElt values[VALUE_STATE + 1];
    bool saturates;
    uint32_t number;
};

KERNEL_FN bundleElt edge_load(const rowEdges *row, int i, edgeValue value)
{
    (void)i;
    return row->values[value];
}

KERNEL_FN void edge_store(const rowEdges *row, int i, edgeValue value, bundleElt x)
{
    (void)i;
    ((rowEdges *)row)->values[value] = x;
}

KERNEL_FN uint32_t edge_number(const rowEdges *row, int i)
{
    (void)i;
    return row->number;
}

KERNEL_FN bool edge_may_saturate(const rowEdges *row, int i)
{
    (void)i;
    return FIXED_POINT && row->saturates;
}

/* Returns the variable-to-check message. `early` is the posterior, if that was loaded ahead. */
KERNEL_FN bundleElt read_edge(decoderState *decoder, const decoderSettings *settings,
                              rowEdges *edge, edgeNotes *notes, bundleElt *extrinsic,
                              const bundleElt *early, EDGE_PARAMETERS)
{
    edge->saturates = (flags & EDGE_SATURATES) != 0;
    if (message >= 0)
        edge->values[VALUE_MESSAGE] = *own_word(decoder, message, true);
    if (KEEPS_INPUT(VARIABLE_RULE, EXTRAS) && state >= 0)
        edge->values[VALUE_STATE] = *own_word(decoder, state, true);
    if (HAS_EXTRA(EXTRA_STATE))
        edge->values[VALUE_RULE_STATE] = *own_word(decoder, rule_state, true);
    if (channel >= 0)
        edge->values[VALUE_CHANNEL] = *own_word(decoder, channel, true);
    if (!FLOODING && flags & EDGE_FROM_CARRY)
        edge->values[VALUE_POSTERIOR] = decoder->transit.carry[column];
    else if (flags & EDGE_EARLY)
        edge->values[VALUE_POSTERIOR] = *early;
    else if (IS_LINKED(flags))
        edge->values[VALUE_POSTERIOR] = load_home(decoder, PLACE);
    *extrinsic = edge_extrinsic(FLOODING, edge, 0, IS_LINKED(flags), settings);
    edge_fill_notes(edge, 0, notes, settings);
    return edge_input(VARIABLE_RULE, edge, 0, IS_LINKED(flags), *extrinsic, settings);
}

/* Under flooding, the sum of a column starts from its channel value. */
KERNEL_FN void write_edge(decoderState *decoder, const decoderSettings *settings, rowEdges *edge,
                          const edgeNotes *notes, bundleElt extrinsic, bundleElt in, bundleElt out,
                          EDGE_PARAMETERS)
{
    (void)channel;
    if (FLOODING)
        edge->values[VALUE_SUM] = flags & EDGE_FIRST ? edge->values[VALUE_CHANNEL]
                                  : flags & EDGE_FROM_CARRY
                                      ? decoder->transit.carry[column]
                                      : *element(decoder, SUMS, column, shift, kept);
    edge_keep_notes(edge, 0, notes);
    edge_keep_input(VARIABLE_RULE, edge, 0, IS_LINKED(flags), in);
    edge_output(FLOODING, edge, 0, IS_LINKED(flags),
                VARIABLE_RULE == VARIABLE_plain ? in : extrinsic, out, settings);
    if (message >= 0)
        *own_word(decoder, message, true) = edge->values[VALUE_MESSAGE];
    if (KEEPS_INPUT(VARIABLE_RULE, EXTRAS) && state >= 0)
        *own_word(decoder, state, true) = edge->values[VALUE_STATE];
    if (HAS_EXTRA(EXTRA_STATE))
        *own_word(decoder, rule_state, true) = edge->values[VALUE_RULE_STATE];
    store_posterior(decoder, edge->values[FLOODING ? VALUE_SUM : VALUE_POSTERIOR], PLACE);
}

/* Copies the fresh lanes' channel values to the register or word that keeps them. */
KERNEL_FN void adopt_edge(decoderState *decoder, uint32_t fresh, PLACE_PARAMETERS, int channel)
{
    const bundleElt *loaded = element(decoder, POSTERIORS, column, shift, kept);
    if (flags & EDGE_HELD)
        decoder->held[column] = bundle_select(fresh, *loaded, decoder->held[column]);
    if (channel >= 0) {
        bundleElt *word = own_word(decoder, channel, false);
        *word = bundle_select(fresh, *loaded, *word);
    }
}

#endif
