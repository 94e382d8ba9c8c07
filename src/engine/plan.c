#include "engine/plan.h"

#include "base/error.h"
#include "rule_list.h"

#include <math.h>

#define DESCRIBE_RULE(name, alpha, beta, max_clip, summary) {#name, summary, alpha, beta, max_clip},
const ldpc_rule ldpc_rules[] = {FOR_EACH_RULE(DESCRIBE_RULE){0}};

/* A posterior is a channel value and a column's messages. Half the range is left for rounding. */
static double largest_f16_clip(const ldpc_matrix *h)
{
    uint32_t weight = 0;
    for (uint32_t column = 0; column < h->columns; column++)
        if (ldpc_column_degree(h, column) > weight)
            weight = ldpc_column_degree(h, column);
    return 32768.0 / (weight + 1);
}

ldpc_status ldpc_plan_check(const ldpc_plan *plan, ldpc_error *error)
{
    if (plan->rule + 1 >= sizeof ldpc_rules / sizeof *ldpc_rules)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "there is no rule number %u", plan->rule);
    const ldpc_rule *rule = &ldpc_rules[plan->rule];
    if (plan->iterations > LDPC_MAX_ITERATIONS)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "--iterations is at most %d", LDPC_MAX_ITERATIONS);
    if (!(plan->clip >= 0.001 && plan->clip <= rule->max_clip))
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "--clip %g: with --rule %s it is from 0.001 to %g",
                         plan->clip, rule->name, rule->max_clip);
    if (rule->uses_alpha && !(plan->alpha > 0 && plan->alpha <= 1))
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "--alpha %g: it must be above 0 and at most 1",
                         plan->alpha);
    if (rule->uses_beta && !(plan->beta >= 0 && plan->beta < plan->clip))
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "--beta %g: it must be at least 0 and below --clip, which is %g",
                         plan->beta, plan->clip);
    if (plan->precision == LDPC_F16 && plan->clip > largest_f16_clip(&plan->code->h))
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "--clip %g could overflow this code's posteriors in f16: use at most %g, "
                         "or --precision f32",
                         plan->clip, floor(largest_f16_clip(&plan->code->h) * 100) / 100);
    return LDPC_OK;
}
