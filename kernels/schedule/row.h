/* The update of one row under the layered and flooding schedules, for any rule and any engine.
 *
 * Layered: the rows are updated in order, and each sees the posteriors that the earlier rows wrote.
 * Flooding: every row sees the posteriors of the previous iteration, and each new posterior is the
 * channel value plus the messages, summed in row order.
 *
 * The first `linked` edges of a row lead to columns that other rows share. The remaining edges lead
 * to degree-one columns, which always send their channel value. (Subtracting the old message from
 * the posterior would give the same value, apart from rounding.) In fixed point, the channel value
 * of such a column is limited before the message is added, so that a saturated message can correct
 * any channel value. Otherwise a frame with correct information bits might never pass the syndrome
 * test.
 *
 * Subtracting a whole message from a posterior that saturated causes a false error floor. So
 * floating-point posteriors are never clipped. Where a layered fixed-point posterior may saturate,
 * the edge stores only the part of its message that was really added.
 *
 * The engine decides where the values are stored: see edge_storage.h. */
#ifndef KERNELS_SCHEDULE_ROW_H
#define KERNELS_SCHEDULE_ROW_H

#include "rule_list.h"
#include "schedule/edge_storage.h"
#include "variable/list.h"

#ifdef INTEGER_SAMPLES
#include "variable/integer.h"
#else
#include "variable/adjust.h"
#include "variable/rule.h"
#endif

/* Returns the extrinsic value of edge i: the posterior minus the check's previous message. */
KERNEL_FN bundleElt edge_extrinsic(bool flooding, const rowEdges *row, int i, bool linked,
                                   const decoderSettings *settings)
{
    if (!linked)
        return edge_load(row, i, VALUE_CHANNEL);
    const bundleElt message = edge_load(row, i, VALUE_MESSAGE);
    return variable_to_check(edge_load(row, i, VALUE_POSTERIOR), message,
                             !flooding && edge_may_saturate(row, i), settings);
}

/* Returns the variable-to-check message: the extrinsic value after the variable rule. */
KERNEL_FN bundleElt edge_input(int variable_rule, const rowEdges *row, int i, bool linked,
                               bundleElt extrinsic, const decoderSettings *settings)
{
#ifdef INTEGER_SAMPLES
    (void)variable_rule, (void)row, (void)i, (void)linked, (void)settings;
#elif HAS_EXTRA(EXTRA_VARIABLE)
    const bundleElt previous =
        KEEPS_INPUT(variable_rule, EXTRAS) && linked
            ? bundle_select(settings->fresh, extrinsic, edge_load(row, i, VALUE_STATE))
            : extrinsic;
    const bundleElt channel =
        HAS_EXTRA(EXTRA_CHANNEL) ? edge_load(row, i, VALUE_CHANNEL) : extrinsic;
    extrinsic = run_own_variable_rule(edge_number(row, i), extrinsic, previous, channel, settings);
#else
    if (variable_rule != VARIABLE_plain && linked)
        return run_variable_rule(variable_rule, extrinsic, edge_load(row, i, VALUE_STATE),
                                 settings->fresh);
#endif
    return extrinsic;
}

/* Stores `in` as the edge's state. This is separate from edge_input so that no store comes between
 * the loads of a row. */
KERNEL_FN void edge_keep_input(int variable_rule, const rowEdges *row, int i, bool linked,
                               bundleElt in)
{
    if (KEEPS_INPUT(variable_rule, EXTRAS) && linked)
        edge_store(row, i, VALUE_STATE, in);
}

#if EXTRAS
KERNEL_FN void edge_fill_notes(const rowEdges *row, int i, edgeNotes *notes,
                               const decoderSettings *settings)
{
    const bundleElt zero = bundle_broadcast(0);
    note_edge(notes, edge_number(row, i),
              HAS_EXTRA(EXTRA_OLD | EXTRA_DAMPING) ? edge_load(row, i, VALUE_MESSAGE) : zero,
              HAS_EXTRA(EXTRA_STATE) ? edge_load(row, i, VALUE_RULE_STATE) : zero, settings);
}

KERNEL_FN void edge_keep_notes(const rowEdges *row, int i, const edgeNotes *notes)
{
    if (HAS_EXTRA(EXTRA_STATE))
        edge_store(row, i, VALUE_RULE_STATE, notes->state);
}

KERNEL_FN void adjust_row(const rowEdges *row, const checkNode *check,
                          const decoderSettings *settings)
{
    UNROLL
    for (int i = 0; i < check->degree; i++)
        check->out[i] =
            adjust_by_number(check->out[i], &check->notes[i], edge_number(row, i), settings);
}
#else
#define edge_fill_notes(row, i, notes, settings) ((void)(notes))
#define edge_keep_notes(row, i, notes) ((void)(notes))
#define adjust_row(row, check, settings) ((void)0)
#endif

/* Stores the check-to-variable message `out`, and adds it to the column's posterior. */
KERNEL_FN void edge_output(bool flooding, const rowEdges *row, int i, bool linked,
                           bundleElt extrinsic, bundleElt out, const decoderSettings *settings)
{
    const bool saturates = edge_may_saturate(row, i);
    if (FIXED_POINT && !linked) {
        const bundleElt posterior =
            update_posterior(limit_degree_one(extrinsic, settings), out, saturates, settings);
        edge_store(row, i, VALUE_MESSAGE, out);
        if (flooding)
            edge_store(row, i, VALUE_SUM, posterior);
        else
            edge_store(row, i, VALUE_POSTERIOR, posterior);
    } else if (flooding) {
        edge_store(row, i, VALUE_MESSAGE, out);
        edge_store(row, i, VALUE_SUM,
                   update_posterior(edge_load(row, i, VALUE_SUM), out, saturates, settings));
#ifdef INTEGER_SAMPLES
    } else if (saturates) {
        const bundleElt old = edge_load(row, i, VALUE_MESSAGE);
        const bundleElt before = edge_load(row, i, VALUE_POSTERIOR);
        const bundleElt after = exchange_message(before, old, out, settings);
        edge_store(row, i, VALUE_MESSAGE, bundle_add(bundle_subtract(after, before), old));
        edge_store(row, i, VALUE_POSTERIOR, after);
#endif
    } else {
        const bundleElt posterior = update_posterior(extrinsic, out, saturates, settings);
        edge_store(row, i, VALUE_MESSAGE, saturates ? bundle_subtract(posterior, extrinsic) : out);
        edge_store(row, i, VALUE_POSTERIOR, posterior);
    }
}

KERNEL_FN void apply_rule(int rule, const checkNode *check, const decoderSettings *settings)
{
    run_rule(rule, check, &settings->rule);
#ifdef INTEGER_SAMPLES
    if (rule == RULE_nms)
        apply_alpha(check, settings);
#endif
}

/* Fills the check's inputs and notes. `extrinsic` may be check->in under VARIABLE_plain. */
KERNEL_FN void read_row(int variable_rule, bool flooding, const rowEdges *row, int linked,
                        const checkNode *check, bundleElt *extrinsic,
                        const decoderSettings *settings)
{
    UNROLL
    for (int i = 0; i < check->degree; i++) {
        extrinsic[i] = edge_extrinsic(flooding, row, i, i < linked, settings);
        check->in[i] = edge_input(variable_rule, row, i, i < linked, extrinsic[i], settings);
        edge_fill_notes(row, i, &check->notes[i], settings);
    }
}

/* Stores the check's outputs, and updates the columns. */
KERNEL_FN void write_row(int variable_rule, bool flooding, const rowEdges *row, int linked,
                         const checkNode *check, const bundleElt *extrinsic,
                         const decoderSettings *settings)
{
    adjust_row(row, check, settings);
    UNROLL
    for (int i = 0; i < check->degree; i++) {
        edge_keep_input(variable_rule, row, i, i < linked, check->in[i]);
        edge_keep_notes(row, i, &check->notes[i]);
        edge_output(flooding, row, i, i < linked, extrinsic[i], check->out[i], settings);
    }
}

/* `spare` has room for a bundleElt for each edge, unless the variable rule is VARIABLE_plain. */
KERNEL_FN void update_row(int rule, int variable_rule, bool flooding, const rowEdges *row,
                          int linked, const checkNode *check, bundleElt *spare,
                          const decoderSettings *settings)
{
    bundleElt *extrinsic = variable_rule == VARIABLE_plain ? check->in : spare;
    read_row(variable_rule, flooding, row, linked, check, extrinsic, settings);
    apply_rule(rule, check, settings);
    write_row(variable_rule, flooding, row, linked, check, extrinsic, settings);
}

#endif
