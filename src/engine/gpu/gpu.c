/* The GPU engine loads the planned kernel and sets up its workers. Each worker has its own stream
 * and buffers, so that one worker's kernel keeps the GPU busy while another is encoding, finishing
 * its last frames or counting outcomes. Two workers are enough to simulate long frames. Short ones
 * need more, because counting them takes longer than decoding them. So do copying a caller's LLRs
 * and post-processing. */
#include "engine/gpu/gpu.h"

#include "engine/cpu/host.h"
#include "engine/post/post.h"
#include "util/error.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_FRAMES = 1 << 21, MAX_CODEWORD_BYTES = 1 << 30, MAX_ERROR_BYTES = 64 << 20 };
/* Frames of n bits get COUNTING_BITS / n workers. */
enum { COUNTING_BITS = 4096, MAX_COUNTING_WORKERS = 8 };
enum { MAX_CODE_BLOCKS = 1 << 19, MAX_BRIEF_FRAMES = 1 << 13 };
enum { MAX_GIVEN_FRAMES = 1 << 17, STAGED_LLR_BYTES = 4 << 20, OSD_VALUE_BYTES = 16 << 20 };

static ldpc_status find_function(ldpc_gpu_engine *engine, cuda_handle *function, const char *name,
                                 uint32_t shared, ldpc_error *error)
{
    const ldpc_driver *driver = &engine->driver;
    CUDA_TRY(driver, cuModuleGetFunction, function, engine->module, name);
    CUDA_TRY(driver, cuFuncSetAttribute, *function, CUDA_FUNCTION_MAX_DYNAMIC_SHARED, (int)shared);
    return LDPC_OK;
}

static ldpc_status find_functions(ldpc_gpu_engine *engine, const ldpc_plan *plan, ldpc_error *error)
{
    LDPC_TRY(find_function(engine, &engine->simulate, "simulate",
                           ldpc_shared_bytes(&engine->kernel), error));
    if (engine->kernel.sliced.decoder)
        LDPC_TRY(find_function(engine, &engine->simulate_sliced, "simulate_sliced",
                               engine->kernel.sliced.shared_bytes, error));
    if (engine->kernel.osd_shared_bytes) {
        LDPC_TRY(find_function(engine, &engine->sum_posteriors, "sum_posteriors",
                               ldpc_shared_bytes(&engine->kernel), error));
        LDPC_TRY(find_function(engine, &engine->run_osd, "run_osd", engine->kernel.osd_shared_bytes,
                               error));
    }
    if (!ldpc_plan_encodes(plan))
        return LDPC_OK;
    return find_function(engine, &engine->encode, "encode", engine->kernel.encoder_shared_bytes,
                         error);
}

static ldpc_status upload_tables(ldpc_gpu_engine *engine, ldpc_error *error)
{
    const ldpc_driver *driver = &engine->driver;
    for (int i = 0; i < TABLES; i++) {
        const ldpc_gpu_table *table = &engine->kernel.tables[i];
        const size_t bytes = table->count * sizeof *table->words;
        if (bytes == 0)
            continue;
        CUDA_TRY(driver, cuMemAlloc, &engine->launch.table[i], bytes);
        CUDA_TRY(driver, cuMemcpyHtoD, engine->launch.table[i], table->words, bytes);
    }
    /* The workers' streams would not wait for these copies. */
    return ldpc_driver_status(driver, driver->cuCtxSynchronize(), "cuCtxSynchronize", error);
}

static size_t clamp(size_t value, size_t low, size_t high)
{
    return value < low ? low : value > high ? high : value;
}

/* Chooses enough blocks and frames to fill the GPU, using at most two thirds of its free memory. */
static ldpc_status size_launches(ldpc_gpu_engine *engine, size_t group_bytes, ldpc_error *error)
{
    const ldpc_driver *driver = &engine->driver;
    const ldpc_kernel_plan *kernel = &engine->kernel;
    int resident = 0;
    size_t available = 0;
    size_t total = 0;
    CUDA_TRY(driver, cuOccupancyMaxActiveBlocksPerMultiprocessor, &resident, engine->simulate,
             (int)kernel->threads, ldpc_shared_bytes(&engine->kernel));
    CUDA_TRY(driver, cuMemGetInfo, &available, &total);
    const size_t lanes = (size_t)kernel->copies * kernel->packets;
    const size_t frame_bytes =
        sizeof(frameOutcome) + ldpc_error_bytes(engine) + group_bytes / FRAMES_PER_GROUP;
    const size_t block_bytes = kernel->scratch_elts * ldpc_elt_bytes(kernel) +
                               kernel->source_scratch * sizeof(float) + lanes * frame_bytes;
    const size_t max_blocks = clamp((size_t)resident, 1, kernel->blocks) * driver->gpu.processors;
    engine->blocks =
        (uint32_t)clamp(available / 2 / engine->worker_count / block_bytes, 1, max_blocks);
    size_t frames = clamp(available / 12, 0, MAX_CODEWORD_BYTES) / frame_bytes;
    frames = clamp(frames, 0, engine->max_frames);
    if (engine->outer)
        frames = clamp(frames, 0, MAX_ERROR_BYTES / ldpc_error_bytes(engine));
    engine->max_frames = (uint32_t)clamp(frames, engine->blocks * lanes, MAX_FRAMES);
    return LDPC_OK;
}

/* Chooses how many of a caller's frames a worker copies at a time. One piece fills a whole number
 * of blocks, and the pieces of all workers together fill the GPU. */
static void size_staging(ldpc_gpu_engine *engine)
{
    const uint32_t lanes = engine->kernel.copies * engine->kernel.packets;
    const size_t blocks = STAGED_LLR_BYTES / sizeof(float) / engine->sent / lanes;
    engine->max_frames = (uint32_t)clamp(engine->max_frames, 1, MAX_GIVEN_FRAMES);
    engine->staged_frames =
        (uint32_t)clamp(clamp(blocks, 1, engine->blocks) * lanes, 1, engine->max_frames);
}

static ldpc_status open_worker(const ldpc_gpu_engine *engine, ldpc_gpu_worker *worker,
                               size_t group_bytes, ldpc_error *error)
{
    const ldpc_driver *driver = &engine->driver;
    const bool has_subset = engine->code_blocks || engine->simulate_sliced;
    const size_t outcomes = engine->max_frames * ldpc_reported_bytes(engine) +
                            (has_subset ? (engine->max_frames + 1) * sizeof(uint32_t) : 0);
    const size_t scratch =
        engine->blocks * engine->kernel.scratch_elts * ldpc_elt_bytes(&engine->kernel);
    const size_t staging = engine->staged_frames * ldpc_staged_frame_bytes(engine);
    /* With a caller's frames, wait for the default stream, which may still be writing them. */
    CUDA_TRY(driver, cuStreamCreate, &worker->stream, staging ? 0 : CUDA_STREAM_NON_BLOCKING);
    CUDA_TRY(driver, cuEventCreate, &worker->finished, CUDA_EVENT_BLOCKING_WITHOUT_TIMING);
    CUDA_TRY(driver, cuMemAllocHost, &worker->host_outcomes, outcomes);
    CUDA_TRY(driver, cuMemAlloc, &worker->outcomes, outcomes);
    if (staging) {
        CUDA_TRY(driver, cuMemAlloc, &worker->staging, staging);
        CUDA_TRY(driver, cuMemAllocHost, &worker->host_staging, staging);
    }
    if (engine->outer) {
        const size_t errors = engine->max_frames * ldpc_error_bytes(engine);
        CUDA_TRY(driver, cuMemAlloc, &worker->errors, errors);
        CUDA_TRY(driver, cuMemAllocHost, &worker->host_errors, errors);
    }
    if (engine->kernel.source_scratch)
        CUDA_TRY(driver, cuMemAlloc, &worker->source_scratch,
                 engine->blocks * engine->kernel.source_scratch * sizeof(float));
    if (scratch)
        CUDA_TRY(driver, cuMemAlloc, &worker->scratch, scratch);
    if (group_bytes) /* a range may start inside a group, and a block encodes several groups */
        CUDA_TRY(driver, cuMemAlloc, &worker->codewords,
                 (engine->max_frames / FRAMES_PER_GROUP + 1 + engine->kernel.encoder_groups) *
                     group_bytes);
    return LDPC_OK;
}

static ldpc_status open_osd(ldpc_gpu_engine *engine, const ldpc_plan *plan, ldpc_error *error)
{
    const ldpc_driver *driver = &engine->driver;
    const size_t frame_bytes = 2 * sizeof(float) * plan->code->mother.h.columns;
    const size_t frames = clamp(OSD_VALUE_BYTES / frame_bytes, 1, engine->max_frames);
    engine->osd_frames = (uint32_t)frames;
    for (uint32_t i = 0; i < engine->worker_count; i++) {
        ldpc_gpu_worker *worker = &engine->workers[i];
        CUDA_TRY(driver, cuMemAlloc, &worker->osd_values, frames * frame_bytes);
        CUDA_TRY(driver, cuMemAlloc, &worker->osd_list, frames * sizeof(uint32_t));
        CUDA_TRY(driver, cuMemAllocHost, &worker->host_osd_list, frames * sizeof(uint32_t));
    }
    return LDPC_OK;
}

static void describe(const ldpc_gpu_engine *engine, ldpc_engine_info *info)
{
    const ldpc_kernel_plan *kernel = &engine->kernel;
    /* A bit-sliced value has two bits. */
    const double edge_bytes =
        2 * (kernel->sliced.decoder ? 0.25 : (double)ldpc_elt_bytes(kernel) / kernel->packets);
    *info = (ldpc_engine_info){
        .workers = engine->worker_count,
        .grain = engine->staged_frames ? engine->staged_frames
                                       : engine->blocks * kernel->copies * kernel->packets,
        .max_count = engine->max_frames,
        .on_gpu = true,
        .edge_limit_per_s = ldpc_shared_bandwidth(&engine->driver.gpu) / edge_bytes};
    snprintf(info->hardware, sizeof info->hardware, "%s", engine->driver.name);
    const char *osd = engine->osd_frames ? ", OSD kernel" : "";
    if (kernel->sliced.decoder)
        snprintf(info->description, sizeof info->description,
                 "gpu, bit-sliced kernel, %u threads for each %d frames%s%s",
                 kernel->sliced.threads, FRAMES_PER_GROUP,
                 kernel->sliced.max_depth ? ", with a depth limit" : "", osd);
    else
        snprintf(info->description, sizeof info->description,
                 "gpu, %s kernel, %u blocks of %u threads, each with %u bundle%s of %u%s",
                 kernel->decoder, engine->blocks, kernel->threads, kernel->copies,
                 kernel->copies == 1 ? "" : "s", kernel->packets, osd);
}

/* The GPU's context must be current during this call. */
static ldpc_status set_up_workers(ldpc_gpu_engine *engine, const ldpc_plan *plan,
                                  const ldpc_wiring *wiring, ldpc_error *error)
{
    const size_t group_bytes = wiring->encoder ? wiring->codeword_words * sizeof(uint32_t) : 0;
    LDPC_TRY(find_functions(engine, plan, error));
    LDPC_TRY(upload_tables(engine, error));
    LDPC_TRY(size_launches(engine, group_bytes, error));
    if (plan->given_llrs)
        size_staging(engine);
    else /* all the workers together get the memory of two */
        engine->max_frames =
            (uint32_t)clamp(2 * (size_t)engine->max_frames / engine->worker_count,
                            (size_t)engine->blocks * engine->kernel.copies * engine->kernel.packets,
                            engine->max_frames);
    for (uint32_t i = 0; i < engine->worker_count; i++)
        LDPC_TRY(open_worker(engine, &engine->workers[i], group_bytes, error));
    return engine->kernel.osd_shared_bytes ? open_osd(engine, plan, error) : LDPC_OK;
}

ldpc_status ldpc_gpu_open(void **state, ldpc_engine_info *info, const ldpc_plan *plan,
                          const ldpc_wiring *wiring, const ldpc_engine_options *options,
                          ldpc_kernel_choice choice, const ldpc_notices *notices, ldpc_error *error)
{
    ldpc_gpu_engine *engine = calloc(1, sizeof *engine);
    if (!engine)
        return LDPC_FAIL_MEMORY(error);
    *state = engine;
    LDPC_TRY(ldpc_driver_open(&engine->driver, options->gpu, error));
    ldpc_gpu_limits gpu = engine->driver.gpu;
    ldpc_overrides tuning;
    const char *overrides = getenv("LDPCSIM_GPU");
    LDPC_TRY(ldpc_overrides_parse(&tuning, &gpu, overrides, error));
    const bool is_hurried = options->brief || choice == LDPC_TABLE_KERNEL;
    if (is_hurried && !tuning.table.given)
        tuning.table = (ldpc_override){true, 1};
    if (is_hurried && !tuning.words.given) /* unrolled rounds take seconds to compile */
        tuning.words = (ldpc_override){true, 0};
    const ldpc_kernel_request request = {plan, wiring, &gpu, &tuning, options->bundle};
    /* Whoever overrides the planner wants that very kernel. */
    const bool waits = choice != LDPC_BEST_KERNEL_IF_QUICK || (overrides && *overrides);
    LDPC_TRY(ldpc_gpu_load_kernel(engine, &request, waits, notices, error));
    engine->launch.batch.llr_step = (float)ldpc_llr_step(plan);
    if (wiring->edge_data)
        engine->launch.edge_header = *(const edgeDataHeader *)wiring->edge_data;
    engine->sent = plan->code->transmission.sent;
    engine->counted = wiring->counted;
    engine->outer = plan->given_llrs ? NULL : plan->code->outer;
    engine->code_blocks = ldpc_plan_transport(plan);
    engine->max_frames = options->brief        ? MAX_BRIEF_FRAMES
                         : engine->code_blocks ? MAX_CODE_BLOCKS
                                               : MAX_FRAMES;
    /* A worker waits for the GPU about half as long as it copies LLRs, hence the factor 3/2. */
    const uint32_t threads = options->threads ? options->threads : ldpc_host_cores() * 3 / 2;
    const bool needs_cores = plan->given_llrs || ldpc_has_post_processor(plan);
    engine->worker_count =
        (uint32_t)(needs_cores ? clamp(threads, 2, LDPC_GPU_MAX_WORKERS)
                               : clamp(COUNTING_BITS / engine->sent, 2, MAX_COUNTING_WORKERS));
    LDPC_TRY(ldpc_driver_enter(&engine->driver, error));
    const ldpc_status status = set_up_workers(engine, plan, wiring, error);
    ldpc_driver_leave(&engine->driver);
    LDPC_TRY(status);
    describe(engine, info);
    return LDPC_OK;
}

static ldpc_status gpu_open(void **state, ldpc_engine_info *info, const ldpc_plan *plan,
                            const ldpc_wiring *wiring, const ldpc_engine_options *options,
                            const ldpc_notices *notices, ldpc_error *error)
{
    return ldpc_gpu_open(state, info, plan, wiring, options, LDPC_BEST_KERNEL, notices, error);
}

static void release_address(const ldpc_driver *driver, cuda_address address)
{
    if (address)
        driver->cuMemFree(address);
}

static void close_worker(const ldpc_driver *driver, const ldpc_gpu_worker *worker)
{
    release_address(driver, worker->codewords);
    release_address(driver, worker->outcomes);
    release_address(driver, worker->scratch);
    release_address(driver, worker->source_scratch);
    release_address(driver, worker->staging);
    release_address(driver, worker->errors);
    if (worker->host_errors)
        driver->cuMemFreeHost(worker->host_errors);
    release_address(driver, worker->osd_values);
    release_address(driver, worker->osd_list);
    if (worker->host_osd_list)
        driver->cuMemFreeHost(worker->host_osd_list);
    if (worker->host_staging)
        driver->cuMemFreeHost(worker->host_staging);
    if (worker->host_outcomes)
        driver->cuMemFreeHost(worker->host_outcomes);
    if (worker->finished)
        driver->cuEventDestroy(worker->finished);
    if (worker->stream)
        driver->cuStreamDestroy(worker->stream);
}

static void gpu_close(void *state)
{
    ldpc_gpu_engine *engine = state;
    ldpc_driver *driver = &engine->driver;
    if (engine->module && ldpc_driver_enter(driver, NULL) == LDPC_OK) {
        for (uint32_t i = 0; i < engine->worker_count; i++)
            close_worker(driver, &engine->workers[i]);
        for (int i = 0; i < TABLES; i++)
            release_address(driver, engine->launch.table[i]);
        driver->cuModuleUnload(engine->module);
        ldpc_driver_leave(driver);
    }
    ldpc_driver_close(driver);
    ldpc_kernel_plan_free(&engine->kernel);
    free(engine);
}

const ldpc_backend ldpc_gpu_backend = {
    .open = gpu_open, .run = ldpc_gpu_run, .decode = ldpc_gpu_decode, .close = gpu_close};
