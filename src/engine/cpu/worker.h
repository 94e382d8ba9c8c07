/* One thread's decoder: its memory, and the builds of the kernel that can run on it. */
#ifndef LDPC_ENGINE_CPU_WORKER_H
#define LDPC_ENGINE_CPU_WORKER_H

#include "engine/wiring.h"
#include "job.h"
#include "outcome.h"

enum { LDPC_CPU_MAX_FRAMES = 1 << 16 };

/* Consecutive rows of one shape. */
typedef struct {
    uint32_t rows; /* 0 ends a list */
    int degree, linked;
} ldpc_row_run;

/* Workers share nothing that changes. Arrays of words and floats are padded to whole tiles. */
typedef struct {
    const ldpc_plan *plan;
    const ldpc_wiring *wiring;
    ldpc_row_run *runs;

    /* Arrays of bundleElt. */
    void *posteriors, *messages;
    void *channel; /* only for flooding, or with columns of weight 1 */
    void *sums;    /* only for flooding */
    void *check;   /* a checkNode's arrays, for the heaviest row */

    /* A group of 32 codewords, bit-sliced: by column, and by position sent. */
    uint32_t *codewords, *sent_words;
    /* For each lane, a row of LLRs by position. */
    float *llrs;
    size_t llr_stride;

    /* For each column, a bit a lane: the bit sent, and whether the decision differs from it. */
    uint32_t *truth, *wrong;

    frameOutcome *outcomes;
} ldpc_cpu_worker;

/* On failure the caller still frees `worker`. */
ldpc_status ldpc_cpu_worker_init(ldpc_cpu_worker *worker, const ldpc_plan *plan,
                                 const ldpc_wiring *wiring, uint32_t lanes, ldpc_error *error);

void ldpc_cpu_worker_free(ldpc_cpu_worker *worker);

/* simulate.h, compiled for each instruction set and precision. Fills worker->outcomes. */
typedef void ldpc_cpu_kernel(ldpc_cpu_worker *worker, const kernelJob *job);
ldpc_cpu_kernel ldpc_scalar_f32, ldpc_scalar_f16, ldpc_portable_f32, ldpc_portable_f16;
ldpc_cpu_kernel ldpc_avx2_f32, ldpc_avx2_f16, ldpc_avx512_f32, ldpc_avx512_f16;

#endif
