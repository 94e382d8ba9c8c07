/* Launches the bit-sliced kernel (kernels/gpu/sliced.h). */
#include "engine/gpu/gpu.h"
#include "gpu/sliced_launch.h"
#include "util/error.h"

#include <string.h>

ldpc_status ldpc_gpu_run_sliced(const ldpc_gpu_engine *engine, ldpc_gpu_worker *worker,
                                gpuLaunch *parameters, uint32_t groups, ldpc_error *error)
{
    const ldpc_driver *driver = &engine->driver;
    const ldpc_sliced_plan *plan = &engine->kernel.sliced;
    kernelJob *job = &parameters->job;
    /* The outcomes are followed by the number of frames that are left over, and by their list. */
    const size_t offset = job->frames * sizeof(frameOutcome);
    const cuda_address count = worker->outcomes + offset;
    slicedLaunch sliced = {plan->max_depth, device_pointer(count),
                           device_pointer(count + sizeof(uint32_t))};
    void *arguments[] = {parameters, &worker->codewords, &worker->outcomes, &worker->scratch,
                         &sliced};
    /* There is global memory for only engine->blocks blocks. */
    const uint32_t blocks = plan->shared_bytes || groups < engine->blocks ? groups : engine->blocks;
    CUDA_TRY(driver, cuMemsetD32Async, count, 0, 1, worker->stream);
    CUDA_TRY(driver, cuLaunchKernel, engine->simulate_sliced, blocks, 1, 1, plan->threads, 1, 1,
             plan->shared_bytes, worker->stream, arguments, NULL);
    job->subset = sliced.left;
    job->subset_size = 0;
    if (!plan->max_depth)
        return LDPC_OK;
    void *pinned = (char *)worker->host_outcomes + offset;
    CUDA_TRY(driver, cuMemcpyDtoHAsync, pinned, count, sizeof(uint32_t), worker->stream);
    LDPC_TRY(ldpc_gpu_wait(driver, worker, error));
    memcpy(&job->subset_size, pinned, sizeof job->subset_size);
    return LDPC_OK;
}
