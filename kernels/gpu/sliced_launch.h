/* The arguments that only the bit-sliced kernel takes: see sliced.h. */
#ifndef KERNELS_GPU_SLICED_LAUNCH_H
#define KERNELS_GPU_SLICED_LAUNCH_H

#include "target.h"

enum { DEPTH_BITS = 5, LARGEST_DEPTH = (1 << DEPTH_BITS) - 1 };

typedef struct {
    /* Only if LIMITS_DEPTH. The frames that exceed `max_depth` are left to the decoding kernel. */
    uint32_t max_depth;
    uint32_t *left_count; /* zeroed by the host */
    uint32_t *left;       /* their indices in the launch, in any order */
} slicedLaunch;

#endif
