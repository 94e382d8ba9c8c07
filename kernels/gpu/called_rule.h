/* With CALLS_RULE, the rows of one degree share the code of the check rule, so that an iteration
 * fits in the instruction cache. The messages are passed in registers. The generated source lists
 * the degrees, as DEGREE(d) in FOR_EACH_DEGREE(DEGREE). */
#ifndef KERNELS_GPU_CALLED_RULE_H
#define KERNELS_GPU_CALLED_RULE_H

#include "rule_list.h"

#define DEFINE_MESSAGES(degree)                                                                    \
    typedef struct {                                                                               \
        bundleElt of_edge[degree];                                                                 \
    } messages##degree;
FOR_EACH_DEGREE(DEFINE_MESSAGES)

#if CALLS_RULE
#define DEFINE_RULE(degree)                                                                        \
    static __device__ __noinline__ messages##degree rule_of_##degree(                              \
        messages##degree in, uint32_t padding, ruleSettings settings)                              \
    {                                                                                              \
        messages##degree out;                                                                      \
        edgeNotes notes[degree];                                                                   \
        const checkNode check = {degree, in.of_edge, out.of_edge, notes, padding};                 \
        run_rule(CHECK_RULE, &check, &settings);                                                   \
        return out;                                                                                \
    }
FOR_EACH_DEGREE(DEFINE_RULE)

#define CALL_IF_DEGREE(wanted)                                                                     \
    if (check->degree == (wanted)) {                                                               \
        messages##wanted messages;                                                                 \
        UNROLL                                                                                     \
        for (int i = 0; i < (wanted); i++)                                                         \
            messages.of_edge[i] = check->in[i];                                                    \
        messages = rule_of_##wanted(messages, check->padding, *settings);                          \
        UNROLL                                                                                     \
        for (int i = 0; i < (wanted); i++)                                                         \
            check->out[i] = messages.of_edge[i];                                                   \
    }
#else
#define CALL_IF_DEGREE(wanted)
#endif

/* Computes a check's outputs from its inputs. This needs CALLS_RULE, and a constant degree that is
 * listed. */
KERNEL_FN void call_rule(const checkNode *check, const ruleSettings *settings)
{
    (void)check, (void)settings;
    FOR_EACH_DEGREE(CALL_IF_DEGREE)
}

#endif
