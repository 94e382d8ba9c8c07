/* What a kernel learns at run time, and the sizes that it shares with the host. */
#ifndef KERNELS_JOB_H
#define KERNELS_JOB_H

#include "target.h"

/* With a stream and a frame's number, this decides everything random in the frame. */
typedef struct {
    uint32_t seed_low, seed_high;
    uint32_t point; /* the bits of the point's value as a float */
} randomKey;

typedef struct {
    uint64_t first_frame;
    uint32_t frames;
    uint32_t iterations;
    randomKey key;
    float llr_mean;   /* of a channel LLR for bit 0: 2 / sigma^2 */
    float llr_spread; /* its standard deviation: 2 / sigma */
    float gain;       /* multiplies every message: alpha, or 1 for a rule without it */
    float beta, clip;
} kernelJob;

/* Codewords are bit-sliced: a word holds one column of so many consecutive frames. */
enum { FRAMES_PER_GROUP = 32 };

/* Room for one edge of a checkNode's arrays (rules/rule.h), in bundleElts. */
enum { CHECK_ELTS = 8 };

/* Marks the end of a list, and a position that repeats an earlier one's column. */
#define NO_INDEX 0xffffffffU

#endif
