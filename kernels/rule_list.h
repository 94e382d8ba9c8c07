/* The check rules. To add one, write rules/NAME.h (see rules/rule.h) and list it here. */
#ifndef KERNELS_RULE_LIST_H
#define KERNELS_RULE_LIST_H

/* RULE(name, uses alpha, uses beta, largest clip, summary) */
#define FOR_EACH_RULE(RULE)                                                                        \
    RULE(spa, false, false, 80, "sum-product")                                                     \
    RULE(ms, false, false, 1e30, "min-sum")                                                        \
    RULE(nms, true, false, 1e30, "normalised min-sum, with --alpha")                               \
    RULE(oms, false, true, 1e30, "offset min-sum, with --beta")

#define RULE_NUMBER(name, ...) RULE_##name,
enum { FOR_EACH_RULE(RULE_NUMBER) };

/* Only kernels, which have chosen a bundle, need the rules themselves. */
#ifdef SAMPLE_WIDTH
#include "rules/ms.h"
#include "rules/nms.h"
#include "rules/oms.h"
#include "rules/spa.h"
#endif

#endif
