/* Overrides of the planner's choices, from LDPCSIM_GPU="name=value,...". They serve to tune the
 * planner, and to try the kernels for a smaller GPU on a larger one. They never change results. */
#ifndef LDPC_ENGINE_GPU_PLAN_TUNING_H
#define LDPC_ENGINE_GPU_PLAN_TUNING_H

#include "engine/gpu/plan/gpu_limits.h"
#include "ldpcsim/status.h"

#include <stdbool.h>

/* docs/gpu.md says what each does. */
#define FOR_EACH_OVERRIDE(OVERRIDE)                                                                \
    OVERRIDE(architecture)                                                                         \
    OVERRIDE(shared)                                                                               \
    OVERRIDE(table)                                                                                \
    OVERRIDE(sliced)                                                                               \
    OVERRIDE(copies)                                                                               \
    OVERRIDE(warps)                                                                                \
    OVERRIDE(blocks)                                                                               \
    OVERRIDE(tiles)                                                                                \
    OVERRIDE(words)                                                                                \
    OVERRIDE(addresses)                                                                            \
    OVERRIDE(early)                                                                                \
    OVERRIDE(calls)                                                                                \
    OVERRIDE(carry)                                                                                \
    OVERRIDE(messages)                                                                             \
    OVERRIDE(rounds)                                                                               \
    OVERRIDE(parts)                                                                                \
    OVERRIDE(compress)                                                                             \
    OVERRIDE(prefetch)

typedef struct {
    bool given;
    uint32_t value;
} ldpc_override;

#define OVERRIDE_MEMBER(name) ldpc_override name;
typedef struct {
    FOR_EACH_OVERRIDE(OVERRIDE_MEMBER)
} ldpc_overrides;

/* Parses `text`, which may be NULL, and lowers the limits in `gpu` if the text overrides them. */
ldpc_status ldpc_overrides_parse(ldpc_overrides *tuning, ldpc_gpu_limits *gpu, const char *text,
                                 ldpc_error *error);

static inline uint32_t ldpc_tuned(ldpc_override override, uint32_t otherwise)
{
    return override.given ? override.value : otherwise;
}

#endif
