/* The GPU engine's state, which gpu.c sets up and launch.c uses. */
#ifndef LDPC_ENGINE_GPU_GPU_H
#define LDPC_ENGINE_GPU_GPU_H

#include "engine/backend.h"
#include "engine/gpu/cuda/driver.h"
#include "engine/gpu/plan/kernel_plan.h"

enum { LDPC_GPU_MAX_WORKERS = 24 };

typedef struct {
    cuda_handle stream, finished;
    cuda_address codewords, outcomes, scratch, source_scratch;
    void *host_outcomes;
    cuda_address errors; /* the wrong bits of each frame, for the outer code */
    void *host_errors;
    /* Staging buffers for a caller's frames. They hold the LLRs, posteriors and decisions. */
    cuda_address staging;
    void *host_staging;
    cuda_address osd_list, osd_values; /* the arrays of an osdLaunch */
    void *host_osd_list;
} ldpc_gpu_worker;

typedef struct {
    ldpc_driver driver;
    ldpc_kernel_plan kernel;
    cuda_handle module, simulate, encode; /* `encode` is NULL unless random codewords are sent */
    uint32_t blocks, max_frames;          /* upper limits for one launch */
    uint32_t sent, counted;               /* bits per frame */
    uint32_t staged_frames;               /* capacity of a worker's staging buffers */
    const ldpc_bch *outer;                /* NULL unless frames with an outer code are simulated */
    bool code_blocks; /* the outcomes are followed by remainders, and then by a job's subset */
    cuda_handle simulate_sliced; /* NULL without that kernel */
    cuda_handle sum_posteriors, run_osd;
    uint32_t osd_frames; /* capacity of a worker's OSD list; 0 if OSD does not run here */
    gpuLaunch launch;    /* launch parameters, except the job and the batch's arrays */
    uint32_t worker_count;
    ldpc_gpu_worker workers[LDPC_GPU_MAX_WORKERS];
} ldpc_gpu_engine;

static inline void *device_pointer(cuda_address address)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver gives addresses as integers
    return (void *)address;
}

static inline uint32_t ldpc_shared_bytes(const ldpc_kernel_plan *kernel)
{
    return kernel->shared_elts * ldpc_elt_bytes(kernel);
}

/* Returns the bytes that the kernel reports for each frame. */
static inline size_t ldpc_reported_bytes(const ldpc_gpu_engine *engine)
{
    return sizeof(frameOutcome) + (engine->code_blocks ? sizeof(uint64_t) : 0);
}

static inline size_t ldpc_staged_frame_bytes(const ldpc_gpu_engine *engine)
{
    return engine->sent * sizeof(float) + engine->counted * (sizeof(float) + 1);
}

static inline size_t ldpc_error_bytes(const ldpc_gpu_engine *engine)
{
    return ldpc_bch_words(engine->outer) * sizeof(uint64_t);
}

typedef enum {
    LDPC_BEST_KERNEL,
    LDPC_BEST_KERNEL_IF_QUICK, /* return LDPC_INTERRUPTED instead of a long compilation */
    LDPC_TABLE_KERNEL
} ldpc_kernel_choice;

/* Does what `open` of ldpc_backend does, with a choice of the kernel. */
ldpc_status ldpc_gpu_open(void **state, ldpc_engine_info *info, const ldpc_plan *plan,
                          const ldpc_wiring *wiring, const ldpc_engine_options *options,
                          ldpc_kernel_choice choice, const ldpc_notices *notices,
                          ldpc_error *error);

/* Plans and loads the kernel. Sets engine->kernel and engine->module, and creates the context.
 * Unless it `waits`, it returns LDPC_INTERRUPTED instead of compiling a large circulant kernel. */
ldpc_status ldpc_gpu_load_kernel(ldpc_gpu_engine *engine, const ldpc_kernel_request *request,
                                 bool waits, const ldpc_notices *notices, ldpc_error *error);

/* Returns the launch parameters that all kernels need. */
gpuLaunch ldpc_gpu_parameters(const ldpc_gpu_engine *engine, const ldpc_gpu_worker *worker,
                              const kernelJob *job);

/* Waits for all the work in the worker's stream. */
ldpc_status ldpc_gpu_wait(const ldpc_driver *driver, const ldpc_gpu_worker *worker,
                          ldpc_error *error);

/* Queues the bit-sliced kernel for the job's `groups` groups of frames. Sets the job's subset to
 * the frames that are left over, and waits for the kernel if there can be any. */
ldpc_status ldpc_gpu_run_sliced(const ldpc_gpu_engine *engine, ldpc_gpu_worker *worker,
                                gpuLaunch *parameters, uint32_t groups, ldpc_error *error);

/* Runs OSD on the job that the worker has just simulated, and updates its outcomes on the host. */
ldpc_status ldpc_gpu_run_osd(const ldpc_gpu_engine *engine, ldpc_gpu_worker *worker,
                             const kernelJob *job, ldpc_error *error);

/* These implement `run` and `decode` of ldpc_backend. */
ldpc_status ldpc_gpu_run(void *state, uint32_t worker, const kernelJob *job,
                         const frameOutcome **outcomes, ldpc_error *error);
ldpc_status ldpc_gpu_decode(void *state, uint32_t worker, const kernelJob *job,
                            const ldpc_llr_batch *batch, const frameOutcome **outcomes,
                            ldpc_error *error);

#endif
