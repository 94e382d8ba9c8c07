/* Two-sided 95% confidence intervals of error rates. docs/statistics.md gives the reasoning. */
#ifndef LDPC_SIM_STATISTICS_H
#define LDPC_SIM_STATISTICS_H

#include <stdint.h>

/* For any counts, 0 <= low <= estimate <= high <= 1. Without frames it is [0, 1]. */
typedef struct {
    double low, high;
} ldpc_interval;

/* Clopper-Pearson. */
ldpc_interval ldpc_fer_interval(uint64_t frames, uint64_t frame_errors);

/* From the spread of bit errors per frame. `squared_bit_errors` is the sum over frames of the
 * square of each one's bit errors. Without errors it equals the interval of the FER. */
ldpc_interval ldpc_ber_interval(uint64_t frames, uint64_t frame_errors, uint64_t bit_errors,
                                double squared_bit_errors, uint32_t bits_per_frame);

#endif
