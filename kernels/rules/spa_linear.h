/* Sum-product as a chain of box-plus operations, with ln(1 + exp(-x)) replaced by
 * max(0, 5/8 - x/4) (Richter, Schmidt, Bossert and Costa, 2005). For magnitudes a and b, the two
 * corrections of a box-plus then merge into one:
 *
 *   a box-plus b = m - min(m, max(0, 5/4 - |a - b| / 2)) / 2,   with m = min(a, b).
 *
 * It needs no FP32 arithmetic. In fixed point, both halves are rounded up. */
#ifndef KERNELS_RULES_SPA_LINEAR_H
#define KERNELS_RULES_SPA_LINEAR_H

#include "rules/rule.h"

#define MINUS_HALF bundle_broadcast(-0.5F - (RULE_IN_STEPS ? TIE_BIAS : 0))

/* Returns a - b / 2. In quantisation steps, the magnitude of b / 2 is rounded up. */
KERNEL_FN bundleElt minus_half(bundleElt a, bundleElt b)
{
#ifdef INTEGER_SAMPLES
    return (bundleElt){a.slot - b.slot + (bundleSlots)((unsignedSlots)b.slot >> 1)};
#else
    if (!RULE_IN_STEPS || !HAS_EXTRA(EXTRA_ROUNDING))
        return bundle_fma(b, MINUS_HALF, a);
    const bundleElt shift = bundle_broadcast(ROUNDING_SHIFT);
    return bundle_subtract(bundle_fma(b, MINUS_HALF, bundle_add(a, shift)), shift);
#endif
}

KERNEL_FN bundleElt minus_half_or_zero(bundleElt a, bundleElt b)
{
#ifndef INTEGER_SAMPLES
    if (!RULE_IN_STEPS || !HAS_EXTRA(EXTRA_ROUNDING))
        return bundle_fma_relu(b, MINUS_HALF, a);
#endif
    return bundle_maximum(minus_half(a, b), bundle_broadcast(0));
}

KERNEL_FN signedMin spa_linear_join(signedMin a, signedMin b, const ruleSettings *settings)
{
    const bundleElt gap =
        bundle_magnitude(bundle_subtract(signed_min_magnitude(a), signed_min_magnitude(b)));
    const bundleElt room = minus_half_or_zero(settings->linear_peak, gap);
    signedMin both = signed_min_join(a, b);
#if HAS_SIGNED_MIN
    both = minus_half(both, bundle_clamp(both, room));
#else
    const bundleElt least = signed_min_magnitude(both);
    signed_min_set_magnitude(&both, minus_half(least, bundle_minimum(least, room)));
#endif
    return both;
}

/* Clipping the first input of each pass bounds the outputs. Fixed point clips every input, because
 * a CPU has saturated the largest ones. */
KERNEL_FN signedMin spa_linear_input(const checkNode *check, const ruleSettings *settings, int i,
                                     bool first)
{
    const signedMin in = signed_min_of(check->in[i]);
    return first || (RULE_IN_STEPS && !IS_PADDING(check, i))
               ? signed_min_join(in, signed_min_of_positive(settings->clip))
               : in;
}

KERNEL_FN void rule_spa_linear(const checkNode *check, const ruleSettings *settings)
{
    const int last = check->degree - 1;

    signedMin before = spa_linear_input(check, settings, 0, true);
    UNROLL
    for (int i = 1; i < last; i++) {
        check->notes[i].least = before;
        before = spa_linear_join(before, spa_linear_input(check, settings, i, false), settings);
    }
    check->out[last] = signed_min_value(before);

    signedMin after = spa_linear_input(check, settings, last, true);
    UNROLL
    for (int i = last - 1; i > 0; i--) {
        check->out[i] = signed_min_value(spa_linear_join(check->notes[i].least, after, settings));
        after = spa_linear_join(after, spa_linear_input(check, settings, i, false), settings);
    }
    check->out[0] = signed_min_value(after);
}

#endif
