/* The interface that the CPU and GPU back ends implement. See engine.h for each function. */
#ifndef LDPC_ENGINE_BACKEND_H
#define LDPC_ENGINE_BACKEND_H

#include "engine/engine.h"
#include "engine/wiring.h"
#include "job.h"

typedef struct {
    /* Creates the back end's state and fills `info`. It sets `*state` as soon as there is something
     * to release, even if it then fails. The plan and the wiring outlive the state. */
    ldpc_status (*open)(void **state, ldpc_engine_info *info, const ldpc_plan *plan,
                        const ldpc_wiring *wiring, const ldpc_engine_options *options,
                        const ldpc_notices *notices, ldpc_error *error);
    /* For code blocks, the outcomes of the whole range are followed by its remainders. */
    ldpc_status (*run)(void *state, uint32_t worker, const kernelJob *job,
                       const frameOutcome **outcomes, ldpc_error *error);
    ldpc_status (*decode)(void *state, uint32_t worker, const kernelJob *job,
                          const ldpc_llr_batch *batch, const frameOutcome **outcomes,
                          ldpc_error *error);
    void (*cancel)(void *state, uint32_t worker, bool cancelled); /* may be NULL */
    void (*close)(void *state);
} ldpc_backend;

extern const ldpc_backend ldpc_cpu_backend, ldpc_gpu_backend;
extern const ldpc_backend ldpc_gpu_quick_start_backend; /* it has no `decode` */

#endif
