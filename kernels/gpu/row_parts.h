/* Divides each row of a min-sum decoder among ROW_PARTS threads, which are COPIES apart in a warp.
 * This gives a code with few rows of high degree enough threads, and leaves each of them registers
 * for messages. A part is a check of its own with one more input, which is the signed minimum of
 * the other parts' inputs.
 *
 * All the threads of a warp must take part. Those without a row repeat the warp's first row. They
 * store the same values as its own threads, and only after the shuffles, which need all the loads.
 */
#ifndef KERNELS_GPU_ROW_PARTS_H
#define KERNELS_GPU_ROW_PARTS_H

#include "gpu/block.h"
#include "rules/rule.h"

KERNEL_FN signedMin from_part(signedMin own, int distance)
{
    return signed_min_of(exchange_in_warp(signed_min_value(own), distance * COPIES));
}

/* Each level joins four groups of parts, so that its three shuffles wait together. */
KERNEL_FN signedMin join_other_parts(signedMin own)
{
    signedMin others = from_part(own, 1);
    UNROLL
    for (int size = 1; size < ROW_PARTS; size *= 4) {
        const signedMin group = size == 1 ? own : signed_min_join(own, others);
        UNROLL
        for (int distance = size == 1 ? 2 : size; distance < 4 * size && distance < ROW_PARTS;
             distance += size)
            others = signed_min_join(others, from_part(group, distance));
    }
    return others;
}

/* Returns the check with its extra input, for which its arrays must have room. The joins are those
 * of rule_ms's forward pass, so the compiler does them once. */
KERNEL_FN checkNode with_other_parts(checkNode check, const ruleSettings *settings)
{
    signedMin own =
        signed_min_join(signed_min_of(check.in[0]), signed_min_of_positive(settings->clip));
    UNROLL
    for (int i = 1; i < check.degree; i++)
        own = signed_min_join(own, signed_min_of(check.in[i]));
    check.in[check.degree++] = signed_min_value(join_other_parts(own));
    return check;
}

#endif
