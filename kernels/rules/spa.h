/* Sum-product (Gallager, 1963):
 *
 *   tanh(out[i] / 2) = product of tanh(in[j] / 2), over all j except i.
 *
 * The odds that the sign of input j is wrong are e = exp(-|in[j]|). The odds that an even or an odd
 * number of signs are wrong take two multiply-adds per input, and |out[i]| = ln(even / odd). Unlike
 * tanh, this form stays precise for large LLRs. It runs in f32 at every sample precision. */
#ifndef KERNELS_RULES_SPA_H
#define KERNELS_RULES_SPA_H

#include "rules/magnitudes.h"

typedef struct {
    realVec even, odd;
} parityOdds;

/* Returns `odds` combined with one more input, whose odds are e. The values can double with each
 * input, so every 32nd step rescales them by a power of two. */
KERNEL_FN parityOdds odds_with(parityOdds odds, realVec e, int step)
{
    parityOdds next = {real_fma(odds.odd, e, odds.even), real_fma(odds.even, e, odds.odd)};
    if (step % 32 == 0) {
        const realVec scale = real_from_bits(0x7f000000U - (real_bits(next.even) & EXPONENT_BITS));
        next.even *= scale;
        next.odd *= scale;
    }
    return next;
}

KERNEL_FN parityOdds odds_joined(parityOdds a, parityOdds b)
{
    const parityOdds both = {real_fma(a.odd, b.odd, a.even * b.even),
                             real_fma(a.even, b.odd, a.odd * b.even)};
    return both;
}

KERNEL_FN void note_magnitude(edgeNotes *notes, int part, parityOdds odds)
{
    bundle_set_part(&notes->bundle, part, real_abs(log_ratio(odds.even, odds.odd)));
}

enum { ODDS, EVEN_BEFORE, ODD_BEFORE };

/* Computes each output magnitude from the notes' ODDS, by a forward and a backward pass. */
KERNEL_FN void spa_magnitudes(const checkNode *check, int part)
{
    edgeNotes *notes = check->notes;
    const int last = check->degree - 1;

    parityOdds before = {real_splat(1), notes[0].real[ODDS]};
    UNROLL
    for (int i = 1; i < last; i++) {
        notes[i].real[EVEN_BEFORE] = before.even;
        notes[i].real[ODD_BEFORE] = before.odd;
        before = odds_with(before, notes[i].real[ODDS], i);
    }
    note_magnitude(&notes[last], part, before);

    parityOdds after = {real_splat(1), notes[last].real[ODDS]};
    UNROLL
    for (int i = last - 1; i > 0; i--) {
        const parityOdds earlier = {notes[i].real[EVEN_BEFORE], notes[i].real[ODD_BEFORE]};
        note_magnitude(&notes[i], part, odds_joined(earlier, after));
        after = odds_with(after, notes[i].real[ODDS], i);
    }
    note_magnitude(&notes[0], part, after);
}

KERNEL_FN void rule_spa(const checkNode *check, const ruleSettings *settings)
{
    UNROLL
    for (int part = 0; part < BUNDLE_PARTS; part++) {
        UNROLL
        for (int i = 0; i < check->degree; i++)
            check->notes[i].real[ODDS] = IS_PADDING(check, i)
                                             ? real_splat(0)
                                             : exp_minus(input_magnitude(check, settings, i, part));
        spa_magnitudes(check, part);
    }
    send_noted_magnitudes(check, settings);
}

#endif
