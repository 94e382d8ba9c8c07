/* Launches a worker's kernels, to simulate frames or to decode a caller's LLRs. */
#include "engine/gpu/gpu.h"
#include "engine/outer.h"
#include "util/error.h"

#include <string.h>

gpuLaunch ldpc_gpu_parameters(const ldpc_gpu_engine *engine, const ldpc_gpu_worker *worker,
                              const kernelJob *job)
{
    gpuLaunch parameters = engine->launch;
    parameters.job = *job;
    parameters.job.constants = device_pointer(parameters.table[TABLE_CONSTANTS]);
    parameters.source_scratch = worker->source_scratch;
    return parameters;
}

/* Queues a copy of the job's subset to the GPU, at `offset` in the worker's outcomes. */
static ldpc_status upload_subset(const ldpc_driver *driver, const ldpc_gpu_worker *worker,
                                 kernelJob *job, size_t offset, ldpc_error *error)
{
    const size_t bytes = job->subset_size * sizeof *job->subset;
    const void *pinned = memcpy((char *)worker->host_outcomes + offset, job->subset, bytes);
    job->subset = device_pointer(worker->outcomes + offset);
    CUDA_TRY(driver, cuMemcpyHtoDAsync, worker->outcomes + offset, pinned, bytes, worker->stream);
    return LDPC_OK;
}

/* Queues the decoding kernel, unless the job has no frames for it. */
static ldpc_status launch_decoder(const ldpc_gpu_engine *engine, ldpc_gpu_worker *worker,
                                  gpuLaunch *parameters, ldpc_error *error)
{
    const ldpc_kernel_plan *kernel = &engine->kernel;
    const uint32_t lanes = kernel->copies * kernel->packets;
    const uint32_t frames = ldpc_frames_to_run(&parameters->job);
    if (frames == 0)
        return LDPC_OK;
    const uint32_t share = (frames + engine->blocks - 1) / engine->blocks;
    parameters->frames_per_block = share < lanes ? lanes : share;
    const uint32_t blocks = (frames - 1) / parameters->frames_per_block + 1;
    void *arguments[] = {parameters, &worker->codewords, &worker->outcomes, &worker->scratch};
    CUDA_TRY(&engine->driver, cuLaunchKernel, engine->simulate, blocks, 1, 1, kernel->threads, 1, 1,
             ldpc_shared_bytes(kernel), worker->stream, arguments, NULL);
    return LDPC_OK;
}

/* Queues the kernels, and a copy of their outcomes to worker->host_outcomes[first_outcome]. */
static ldpc_status launch(const ldpc_gpu_engine *engine, ldpc_gpu_worker *worker,
                          const kernelJob *job, gpuBatch batch, uint32_t first_outcome,
                          ldpc_error *error)
{
    const ldpc_driver *driver = &engine->driver;
    const ldpc_kernel_plan *kernel = &engine->kernel;
    gpuLaunch parameters = ldpc_gpu_parameters(engine, worker, job);
    parameters.batch = batch;
    parameters.batch.llr_step = engine->launch.batch.llr_step;
    parameters.errors = device_pointer(worker->errors);
    const uint32_t groups =
        ((uint32_t)(job->first_frame % FRAMES_PER_GROUP) + job->frames - 1) / FRAMES_PER_GROUP + 1;
    const size_t bytes = job->frames * ldpc_reported_bytes(engine);
    const size_t error_bytes = job->frames * ldpc_error_bytes(engine);
    void *arguments[] = {&parameters, &worker->codewords};

    if (job->subset)
        LDPC_TRY(upload_subset(driver, worker, &parameters.job, bytes, error));
    CUDA_TRY(driver, cuMemsetD32Async, worker->outcomes, 0, bytes / 4, worker->stream);
    if (error_bytes)
        CUDA_TRY(driver, cuMemsetD32Async, worker->errors, 0, error_bytes / 4, worker->stream);
    if (engine->encode)
        CUDA_TRY(driver, cuLaunchKernel, engine->encode, (groups - 1) / kernel->encoder_groups + 1,
                 1, 1, ENCODER_THREADS, 1, 1, kernel->encoder_shared_bytes, worker->stream,
                 arguments, NULL);
    if (engine->simulate_sliced)
        LDPC_TRY(ldpc_gpu_run_sliced(engine, worker, &parameters, groups, error));
    LDPC_TRY(launch_decoder(engine, worker, &parameters, error));
    CUDA_TRY(driver, cuMemcpyDtoHAsync, (frameOutcome *)worker->host_outcomes + first_outcome,
             worker->outcomes, bytes, worker->stream);
    if (error_bytes)
        CUDA_TRY(driver, cuMemcpyDtoHAsync, worker->host_errors, worker->errors, error_bytes,
                 worker->stream);
    return LDPC_OK;
}

ldpc_status ldpc_gpu_wait(const ldpc_driver *driver, const ldpc_gpu_worker *worker,
                          ldpc_error *error)
{
    CUDA_TRY(driver, cuEventRecord, worker->finished, worker->stream);
    CUDA_TRY(driver, cuEventSynchronize, worker->finished);
    return LDPC_OK;
}

static void decode_outer_code(const ldpc_bch *outer, ldpc_gpu_worker *worker, uint32_t frames)
{
    frameOutcome *outcomes = worker->host_outcomes;
    uint64_t *errors = worker->host_errors;
    for (uint32_t i = 0; i < frames; i++, errors += ldpc_bch_words(outer))
        if (outcome_bit_errors(outcomes[i]))
            outcomes[i] = ldpc_outer_outcome(outer, errors, outcomes[i]);
}

ldpc_status ldpc_gpu_run(void *state, uint32_t worker_number, const kernelJob *job,
                         const frameOutcome **outcomes, ldpc_error *error)
{
    ldpc_gpu_engine *engine = state;
    ldpc_gpu_worker *worker = &engine->workers[worker_number];
    *outcomes = worker->host_outcomes;
    LDPC_TRY(ldpc_driver_enter(&engine->driver, error));
    ldpc_status status = launch(engine, worker, job, (gpuBatch){0}, 0, error);
    if (status == LDPC_OK)
        status = ldpc_gpu_wait(&engine->driver, worker, error);
    if (status == LDPC_OK && engine->osd_frames)
        status = ldpc_gpu_run_osd(engine, worker, job, error);
    ldpc_driver_leave(&engine->driver);
    if (status == LDPC_OK && engine->outer)
        decode_outer_code(engine->outer, worker, job->frames);
    return status;
}

/* Returns whether both ends of an array are in GPU memory or in pinned host memory. */
static bool is_reachable(const ldpc_driver *driver, const void *array, size_t bytes)
{
    const cuda_address ends[] = {(cuda_address)array, (cuda_address)array + bytes - 1};
    for (int i = 0; i < 2; i++) {
        unsigned type = 0;
        if (driver->cuPointerGetAttribute(&type, CUDA_POINTER_MEMORY_TYPE, ends[i]) != 0 || !type)
            return false;
    }
    return true;
}

/* An invalid access by a kernel would also ruin the caller's CUDA context, so each array is checked
 * before the launch. */
static ldpc_status check_on_gpu(const ldpc_driver *driver, const char *name, const void *array,
                                size_t count, size_t size, ldpc_error *error)
{
    if (array && (!is_reachable(driver, array, count * size) || (uintptr_t)array % size != 0))
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "the batch's %s are not an aligned array of that length in memory that "
                         "the GPU can reach",
                         name);
    return LDPC_OK;
}

static ldpc_status decode_in_place(const ldpc_gpu_engine *engine, ldpc_gpu_worker *worker,
                                   const kernelJob *job, const ldpc_llr_batch *batch,
                                   ldpc_error *error)
{
    const ldpc_driver *driver = &engine->driver;
    const size_t frames = batch->frames;
    LDPC_TRY(
        check_on_gpu(driver, "LLRs", batch->llrs, frames * engine->sent, sizeof(float), error));
    LDPC_TRY(
        check_on_gpu(driver, "decisions", batch->decisions, frames * engine->counted, 1, error));
    LDPC_TRY(check_on_gpu(driver, "posteriors", batch->posteriors, frames * engine->counted,
                          sizeof(float), error));
    LDPC_TRY(launch(engine, worker, job,
                    (gpuBatch){.llrs = batch->llrs,
                               .decisions = batch->decisions,
                               .posteriors = batch->posteriors},
                    0, error));
    return ldpc_gpu_wait(driver, worker, error);
}

/* The transfer of one of a caller's arrays. Only pinned memory is copied at full speed, so an array
 * that is not pinned goes through the worker's pinned buffer. */
typedef struct {
    char *caller, *pinned;
    cuda_address gpu_memory;
    size_t bytes;
} transfer;

/* Plans the transfer of `frames` frames of `array`, starting at frame `first`. They are staged at
 * `*offset`, which is then advanced. `array` may be NULL. */
static transfer plan_transfer(const ldpc_driver *driver, const ldpc_gpu_worker *worker,
                              size_t *offset, const void *array, size_t frame_bytes, uint32_t first,
                              uint32_t frames)
{
    if (!array)
        return (transfer){0};
    transfer planned = {(char *)array + first * frame_bytes, (char *)worker->host_staging + *offset,
                        worker->staging + *offset, frames * frame_bytes};
    *offset += planned.bytes;
    if (is_reachable(driver, planned.caller, planned.bytes))
        planned.pinned = planned.caller;
    return planned;
}

static ldpc_status decode_staged(const ldpc_gpu_engine *engine, ldpc_gpu_worker *worker,
                                 const kernelJob *job, const ldpc_llr_batch *batch, uint32_t first,
                                 ldpc_error *error)
{
    const ldpc_driver *driver = &engine->driver;
    size_t offset = 0;
    const transfer in = plan_transfer(driver, worker, &offset, batch->llrs,
                                      engine->sent * sizeof(float), first, job->frames);
    transfer out[2];
    out[0] = plan_transfer(driver, worker, &offset, batch->posteriors,
                           engine->counted * sizeof(float), first, job->frames);
    out[1] = plan_transfer(driver, worker, &offset, batch->decisions, engine->counted, first,
                           job->frames);
    if (in.pinned != in.caller)
        memcpy(in.pinned, in.caller, in.bytes);
    CUDA_TRY(driver, cuMemcpyHtoDAsync, in.gpu_memory, in.pinned, in.bytes, worker->stream);
    LDPC_TRY(launch(engine, worker, job,
                    (gpuBatch){.llrs = device_pointer(in.gpu_memory),
                               .decisions = device_pointer(out[1].gpu_memory),
                               .posteriors = device_pointer(out[0].gpu_memory)},
                    first, error));
    for (int i = 0; i < 2; i++)
        if (out[i].bytes)
            CUDA_TRY(driver, cuMemcpyDtoHAsync, out[i].pinned, out[i].gpu_memory, out[i].bytes,
                     worker->stream);
    LDPC_TRY(ldpc_gpu_wait(driver, worker, error));
    for (int i = 0; i < 2; i++)
        if (out[i].pinned != out[i].caller)
            memcpy(out[i].caller, out[i].pinned, out[i].bytes);
    return LDPC_OK;
}

static ldpc_status decode_in_pieces(const ldpc_gpu_engine *engine, ldpc_gpu_worker *worker,
                                    const kernelJob *job, const ldpc_llr_batch *batch,
                                    ldpc_error *error)
{
    for (uint32_t first = 0; first < job->frames; first += engine->staged_frames) {
        const uint32_t left = job->frames - first;
        kernelJob piece = *job;
        piece.first_frame += first;
        piece.frames = left < engine->staged_frames ? left : engine->staged_frames;
        LDPC_TRY(decode_staged(engine, worker, &piece, batch, first, error));
    }
    return LDPC_OK;
}

ldpc_status ldpc_gpu_decode(void *state, uint32_t worker_number, const kernelJob *job,
                            const ldpc_llr_batch *batch, const frameOutcome **outcomes,
                            ldpc_error *error)
{
    ldpc_gpu_engine *engine = state;
    ldpc_gpu_worker *worker = &engine->workers[worker_number];
    *outcomes = worker->host_outcomes;
    LDPC_TRY(ldpc_driver_enter(&engine->driver, error));
    const ldpc_status status =
        (batch->on_gpu ? decode_in_place : decode_in_pieces)(engine, worker, job, batch, error);
    ldpc_driver_leave(&engine->driver);
    return status;
}
