/* How long a range each worker should take next. This changes speed, never results. */
#ifndef LDPC_SIM_PACE_H
#define LDPC_SIM_PACE_H

#include "sim/crew.h"

/* A worker's last range. All zero before its first. */
typedef struct {
    uint32_t frames;
    double seconds;
} ldpc_pace;

/* The length of the range that begins at frame `first`: at least 1, and at most the crew's longest.
 * The point is expected to end at frame `horizon`, or else in `seconds_left`. */
uint32_t ldpc_pace_next(const ldpc_pace *last, const ldpc_crew *crew, uint64_t first,
                        uint64_t horizon, double seconds_left);

#endif
