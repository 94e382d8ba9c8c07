/* Offset min-sum (Chen and Fossorier, 2002). If m is the output of min-sum, then
 *
 *   out = sign(m) * max(|m| - beta, 0) = m - clamp(m, beta). */
#ifndef KERNELS_RULES_OMS_H
#define KERNELS_RULES_OMS_H

#include "rules/ms.h"

KERNEL_FN bundleElt minus_beta(bundleElt m, const ruleSettings *settings)
{
    return bundle_subtract(m, bundle_clamp(m, settings->beta));
}

KERNEL_FN void rule_oms(const checkNode *check, const ruleSettings *settings)
{
    rule_ms(check, settings);
    UNROLL
    for (int i = 0; i < check->degree; i++)
        check->out[i] = minus_beta(check->out[i], settings);
}

#endif
