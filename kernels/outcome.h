/* How one frame ended, in 64 bits. Its parts add, so that threads can each add their share. */
#ifndef KERNELS_OUTCOME_H
#define KERNELS_OUTCOME_H

#include "target.h"

typedef uint64_t frameOutcome;

KERNEL_FN frameOutcome outcome_make(uint32_t bit_errors, uint32_t raw_errors, uint32_t iterations,
                                    bool converged)
{
    return (uint64_t)bit_errors | (uint64_t)raw_errors << 24 | (uint64_t)iterations << 48 |
           (uint64_t)converged << 63;
}

/* Wrong decisions among the counted bits. */
KERNEL_FN uint32_t outcome_bit_errors(frameOutcome outcome)
{
    return (uint32_t)outcome & 0xffffff;
}

/* Bits sent that the channel turned over. */
KERNEL_FN uint32_t outcome_raw_errors(frameOutcome outcome)
{
    return (uint32_t)(outcome >> 24) & 0xffffff;
}

KERNEL_FN uint32_t outcome_iterations(frameOutcome outcome)
{
    return (uint32_t)(outcome >> 48) & 0x7fff;
}

/* Whether the final decisions satisfy every check. */
KERNEL_FN bool outcome_converged(frameOutcome outcome)
{
    return outcome >> 63;
}

#endif
