/* An engine simulates a range of frames at one point, and reports the outcome of each frame.
 * Outcomes depend only on the plan, the point and the frame number, never on the engine, the worker
 * or the range. */
#ifndef LDPC_ENGINE_ENGINE_H
#define LDPC_ENGINE_ENGINE_H

#include "decoder/plan.h"
#include "outcome.h"

typedef enum { LDPC_DEVICE_AUTO, LDPC_DEVICE_CPU, LDPC_DEVICE_GPU } ldpc_device;

typedef enum {
    LDPC_ISA_AUTO,
    LDPC_ISA_SCALAR,
    LDPC_ISA_PORTABLE,
    LDPC_ISA_NEON,
    LDPC_ISA_AVX2,
    LDPC_ISA_AVX512
} ldpc_isa;

/* These options affect speed but never results. A zero lets the engine choose. */
typedef struct {
    ldpc_device device; /* auto means the CPU if `threads` or `isa` is given */
    uint32_t threads;
    ldpc_isa isa;
    uint32_t bundle;             /* packets in a bundleElt */
    uint32_t gpu;                /* index among the visible GPUs */
    bool omit_arithmetic_notice; /* the caller reports the fixed-point format itself */
    bool brief;       /* the run is short: a GPU prefers a quick start and little memory to speed */
    bool quick_start; /* a GPU may simulate with a slower kernel while it compiles its best one */
} ldpc_engine_options;

typedef struct {
    uint32_t workers;        /* each worker needs its own host thread */
    uint32_t grain;          /* number of frames that fills all the lanes of one worker */
    uint32_t max_count;      /* most frames that one call accepts; at least `grain` */
    double edge_limit_per_s; /* as in ldpc_speed */
    bool on_gpu;
    bool can_cancel;       /* see ldpc_engine_cancel */
    char hardware[128];    /* "NVIDIA H100 80GB HBM3" */
    char description[192]; /* "cpu, avx2, bundles of 8, 2 threads" */
} ldpc_engine_info;

typedef struct ldpc_engine ldpc_engine;

/* Creates an engine. The plan is copied, but its code must outlive the engine. If LDPC_DEVICE_AUTO
 * falls back to the CPU, a notice gives the reason. Returns LDPC_UNAVAILABLE for options that this
 * machine does not support. */
ldpc_status ldpc_engine_create(ldpc_engine **engine, const ldpc_plan *plan,
                               const ldpc_engine_options *options, const ldpc_notices *notices,
                               ldpc_error *error);

const ldpc_engine_info *ldpc_engine_about(const ldpc_engine *engine);

/* Simulates frames [first, first + count). `*outcomes` belongs to the worker and is valid until its
 * next call. Different workers may run concurrently. Lanes fall idle at the end of a range, so a
 * `count` of many times `grain` is fastest. */
ldpc_status ldpc_engine_run(ldpc_engine *engine, uint32_t worker, const ldpc_point *point,
                            uint64_t first, uint32_t count, const frameOutcome **outcomes,
                            ldpc_error *error);

/* A range of code blocks. After more than one transmission, only a subset of it is decoded. */
typedef struct {
    uint64_t first;
    uint32_t count;
    const uint32_t *subset; /* ascending from 0, and not empty */
    uint32_t subset_size;
} ldpc_block_range;

/* Both arrays have an entry for each block of the range, and are valid for those decoded. */
typedef struct {
    const frameOutcome *outcomes;
    const uint64_t *remainders; /* see code/transport.h */
} ldpc_block_outcomes;

/* Does what ldpc_engine_run does, for a plan from ldpc_plan_of_blocks. The caller has checked the
 * arguments. */
ldpc_status ldpc_engine_run_blocks(ldpc_engine *engine, uint32_t worker, const ldpc_point *point,
                                   const ldpc_block_range *range, ldpc_block_outcomes *decoded,
                                   ldpc_error *error);

/* Sets or clears a worker's cancellation, from any thread. While it is set, ldpc_engine_run returns
 * LDPC_INTERRUPTED after the current iteration. Do not clear it during such a call. A GPU's worker
 * notices it only during post-processing, because a launched kernel cannot be stopped. */
void ldpc_engine_cancel(ldpc_engine *engine, uint32_t worker, bool cancelled);

/* A batch of the caller's frames, stored one after another. Host arrays need no alignment. */
typedef struct {
    uint64_t first; /* number of the first frame, which seeds the decoder's random numbers */
    uint32_t frames;
    const float *llrs; /* one for each bit sent */
    /* Each output has one entry for each counted column, or is NULL. Posteriors are LLRs. */
    uint8_t *decisions;
    float *posteriors;
    bool on_gpu; /* all three arrays are in the GPU's memory, and aligned to their type */
} ldpc_llr_batch;

/* Decodes a batch of the caller's LLRs. The plan must have given_llrs set. outcome.h lists the
 * fields that such outcomes have. */
ldpc_status ldpc_engine_decode(ldpc_engine *engine, uint32_t worker, const ldpc_llr_batch *batch,
                               const frameOutcome **outcomes, ldpc_error *error);

/* Returns the number of GPUs visible to this process, or 0 if there is no driver. */
uint32_t ldpc_gpu_count(void);

void ldpc_engine_free(ldpc_engine *engine);

#endif
