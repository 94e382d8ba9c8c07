/* Computes a single check-to-variable message, since the shuffled schedule needs one at a time. */
#ifndef KERNELS_DECODERS_ONE_OUTPUT_H
#define KERNELS_DECODERS_ONE_OUTPUT_H

#include "decoders/passing.h"
#include "variable/adjust.h"

/* The edges of a row, and the index of the one whose output is wanted. */
typedef struct {
    uint32_t first;
    int degree, own;
} rowOutput;

#define INPUT_OF(work, row, i) AT(&AT((work)->memory, (row).first), i)

/* Returns the output of rule_ms. The order of its operations does not affect the result. */
KERNEL_FN bundleElt min_sum_output(const decoderWorkspace *work, rowOutput row,
                                   const ruleSettings *settings)
{
    signedMin least = signed_min_of_positive(settings->clip);
    UNROLL
    for (int i = 0; i < row.degree - 1; i++)
        least = signed_min_join(least, signed_min_of(INPUT_OF(work, row, i + (i >= row.own))));
    return signed_min_value(least);
}

/* Returns the parity odds of the forward or backward pass of rule_spa, up to the wanted edge, and
 * joins those inputs into `least`. */
KERNEL_FN parityOdds spa_pass(const decoderWorkspace *work, rowOutput row, bool backward, int part,
                              const ruleSettings *settings, signedMin *least)
{
    const realVec clip = bundle_part(settings->clip, part);
    const int first = backward ? row.degree - 1 : 0;
    const int last = row.degree - 1 - first;
    parityOdds odds = {real_splat(1), real_splat(0)};
    UNROLL
    for (int i = first; i != last && i != row.own; i += backward ? -1 : 1) {
        const bundleElt in = INPUT_OF(work, row, i);
        const realVec e = exp_minus(real_min(real_abs(bundle_part(in, part)), clip));
        if (i == first)
            odds.odd = e;
        else
            odds = odds_with(odds, e, i);
        if (part == 0)
            *least = signed_min_join(*least, signed_min_of(in));
    }
    return odds;
}

/* Returns the output of rule_spa, with the same bits, and without the other outputs' logarithms. */
KERNEL_FN bundleElt spa_output(const decoderWorkspace *work, rowOutput row,
                               const ruleSettings *settings)
{
    signedMin least = signed_min_of_positive(settings->clip);
    edgeNotes notes;
    notes.bundle = bundle_broadcast(0);
    UNROLL
    for (int part = 0; part < BUNDLE_PARTS; part++) {
        const parityOdds before = spa_pass(work, row, false, part, settings, &least);
        const parityOdds after = spa_pass(work, row, true, part, settings, &least);
        note_magnitude(&notes, part, odds_joined(before, after));
    }
    return bundle_clamp(signed_min_value(least), notes.bundle);
}

/* Returns one pass of rule_spa_linear. The shuffled schedule has no fixed point, so only the first
 * input is clipped. */
KERNEL_FN signedMin spa_linear_pass(const decoderWorkspace *work, rowOutput row, bool backward,
                                    const ruleSettings *settings)
{
    const int first = backward ? row.degree - 1 : 0;
    const int last = row.degree - 1 - first;
    signedMin sum = signed_min_of_positive(settings->clip);
    UNROLL
    for (int i = first; i != last && i != row.own; i += backward ? -1 : 1) {
        const signedMin in = signed_min_of(INPUT_OF(work, row, i));
        sum = i == first ? signed_min_join(in, sum) : spa_linear_join(sum, in, settings);
    }
    return sum;
}

KERNEL_FN bundleElt spa_linear_output(const decoderWorkspace *work, rowOutput row,
                                      const ruleSettings *settings)
{
    const signedMin before = spa_linear_pass(work, row, false, settings);
    const signedMin after = spa_linear_pass(work, row, true, settings);
    if (row.own == 0 || row.own == row.degree - 1)
        return signed_min_value(row.own == 0 ? after : before);
    return signed_min_value(spa_linear_join(before, after, settings));
}

/* Sets `value` to the expression `element` for i = row.own. With a constant degree it selects among
 * all elements, because an array in registers needs constant indices. */
#ifdef FOR_EACH_ROW_DEGREE
#define GET_OWN(value, row, element)                                                               \
    UNROLL                                                                                         \
    for (int i = 0; i < (row).degree; i++)                                                         \
    (value) = i == 0 || i == (row).own ? (element) : (value)
#else
#define GET_OWN(value, row, element)                                                               \
    for (int i = (row).own; i == (row).own; i++)                                                   \
    (value) = (element)
#endif

KERNEL_FN bundleElt check_output(const decoderWorkspace *work, int rule, rowOutput row,
                                 const ruleSettings *settings)
{
#ifndef OWN_RULE
    if (rule == RULE_ms || rule == RULE_nms || row.degree == 1)
        return min_sum_output(work, row, settings);
    if (rule == RULE_oms)
        return minus_beta(min_sum_output(work, row, settings), settings);
    if (rule == RULE_spa)
        return spa_output(work, row, settings);
    if (rule == RULE_spa_linear)
        return spa_linear_output(work, row, settings);
#endif
    const checkNode check = run_check(work, rule, row.first, row.degree, settings);
    bundleElt out = settings->clip;
    GET_OWN(out, row, check.out[i]);
    return out;
}

/* Stores the new message of `edge`. Of the states that the rule writes, only this edge's is kept.
 * The states follow the messages. */
KERNEL_FN void update_message(const decoderWorkspace *work, int rule, uint32_t first, int degree,
                              uint32_t edge, const decoderSettings *settings)
{
    const rowOutput row = {first, degree, (int)(edge - first)};
#if EXTRAS
    const uint32_t states = HAS_EXTRA(EXTRA_STATE) ? work->graph.row_start[work->graph.rows] : 0;
    UNROLL
    for (uint32_t i = 0; HAS_EXTRA(EXTRA_OLD | EXTRA_STATE | EXTRA_INDICES) && i < (uint32_t)degree;
         i++)
        note_edge(&work->check.notes[i], first + i, AT(work->messages, first + i),
                  AT(work->messages, states + first + i), settings);
#endif
    bundleElt message = check_output(work, rule, row, &settings->rule);
#if EXTRAS
    edgeNotes own;
    own.old = own.state = bundle_broadcast(0);
    if (uses_extra(settings, EXTRA_DAMPING))
        note_edge(&own, edge, AT(work->messages, edge), own.state, settings);
    if (HAS_EXTRA(EXTRA_OLD)) { /* the rule may have changed it */
        GET_OWN(own.old, row, work->check.notes[i].old);
    }
    if (HAS_EXTRA(EXTRA_STATE)) {
        GET_OWN(own.state, row, work->check.notes[i].state);
        AT(work->messages, states + edge) = own.state;
    }
    message = adjust_by_number(message, &own, edge, settings);
#endif
    AT(work->messages, edge) = message;
}

#endif
