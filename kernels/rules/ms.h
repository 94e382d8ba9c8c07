/* Min-sum: out[i] = (product of sign in[j]) (least |in[j]|), over j other than i.
 *
 * A forward pass gathers the inputs before each edge, and a backward pass those after it. */
#ifndef KERNELS_RULES_MS_H
#define KERNELS_RULES_MS_H

#include "rules/rule.h"

KERNEL_FN void rule_ms(const checkNode *check, const ruleSettings *settings)
{
    const signedMin clip = signed_min_of_positive(settings->clip);
    const int last = check->degree - 1;

    signedMin before = signed_min_join(signed_min_of(check->in[0]), clip);
    UNROLL
    for (int i = 1; i < last; i++) {
        check->notes[i].least = before;
        before = signed_min_join(before, signed_min_of(check->in[i]));
    }
    check->out[last] = signed_min_value(before);

    signedMin after = signed_min_join(signed_min_of(check->in[last]), clip);
    UNROLL
    for (int i = last - 1; i > 0; i--) {
        check->out[i] = signed_min_value(signed_min_join(check->notes[i].least, after));
        after = signed_min_join(after, signed_min_of(check->in[i]));
    }
    check->out[0] = signed_min_value(after);
}

#endif
