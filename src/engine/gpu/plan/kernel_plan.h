/* The planner turns a code and a GPU's limits into a kernel's source, tables and launch shape. It
 * runs without a GPU, and its choices never change results. */
#ifndef LDPC_ENGINE_GPU_PLAN_KERNEL_PLAN_H
#define LDPC_ENGINE_GPU_PLAN_KERNEL_PLAN_H

#include "engine/gpu/plan/gpu_limits.h"
#include "engine/gpu/plan/tuning.h"
#include "engine/wiring.h"
#include "gpu/launch.h"
#include "util/text.h"

typedef struct {
    const ldpc_plan *plan;
    const ldpc_wiring *wiring;
    const ldpc_gpu_limits *gpu;
    const ldpc_overrides *tuning;
    uint32_t bundle; /* packets in a bundle; 0 lets the planner choose */
} ldpc_kernel_request;

typedef struct {
    const uint32_t *words;
    size_t count;
    uint32_t *owned; /* equals `words` if the planner allocated them, and is otherwise NULL */
} ldpc_gpu_table;

/* The bit-sliced kernel, which runs before the decoding kernel: see kernels/gpu/sliced.h. */
typedef struct {
    const char *decoder; /* it is kernels/gpu/sliced_NAME.h; NULL without this kernel */
    uint32_t threads;
    uint32_t shared_bytes; /* 0 if its arrays are in global memory */
    uint32_t max_depth;    /* 0 if it leaves no frames to the decoding kernel */
} ldpc_sliced_plan;

typedef struct {
    const char *decoder;     /* the kernel's name in the table of kernel_plan.c */
    uint32_t slots, packets; /* 32-bit words and packets in a bundleElt */
    uint32_t copies;         /* bundles in a block */
    uint32_t threads;        /* threads in a block */
    uint32_t blocks;         /* blocks resident on a multiprocessor */
    uint32_t tiles;          /* tiles of noise that a warp generates at once */
    uint32_t shared_elts;    /* bundleElts of a block in shared memory */
    size_t scratch_elts;     /* bundleElts of a block in global memory */
    size_t source_scratch;   /* floats of global memory that a block's channel needs */
    uint32_t encoder_groups; /* groups of 32 codewords that a block encodes at once */
    uint32_t encoder_shared_bytes;
    uint32_t osd_shared_bytes; /* 0 if OSD does not run on the GPU */
    ldpc_sliced_plan sliced;
    ldpc_text source;
    ldpc_gpu_table tables[TABLES];
} ldpc_kernel_plan;

/* Plans a kernel for `request`. The caller frees `kernel` even after a failure. */
ldpc_status ldpc_kernel_plan_make(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                                  ldpc_error *error);

void ldpc_kernel_plan_free(ldpc_kernel_plan *kernel);

static inline uint32_t ldpc_elt_bytes(const ldpc_kernel_plan *kernel)
{
    return 4 * kernel->slots;
}

#endif
