/* Chooses the CPU or the GPU back end (cpu/cpu.c or gpu/gpu.c), and passes it a kernelJob for each
 * range of frames. */
#include "engine/engine.h"

#include "engine/backend.h"
#include "engine/jit/probe.h"
#include "engine/outer.h"
#include "engine/post/post.h"
#include "engine/transport.h"
#include "util/error.h"

#include <stdlib.h>

struct ldpc_engine {
    ldpc_plan plan;
    ldpc_wiring wiring;
    const ldpc_backend *backend;
    void *state;
    ldpc_post *post;                  /* NULL without a post-processor */
    ldpc_transport_engine *transport; /* replaces the back end, for transport blocks */
    ldpc_engine_info info;
};

static ldpc_status open_backend(ldpc_engine *engine, const ldpc_backend *backend,
                                const ldpc_engine_options *options, const ldpc_notices *notices,
                                ldpc_error *error)
{
    if (engine->state)
        engine->backend->close(engine->state);
    engine->state = NULL;
    engine->backend = backend;
    return backend->open(&engine->state, &engine->info, &engine->plan, &engine->wiring, options,
                         notices, error);
}

static ldpc_status fall_back_to_cpu(ldpc_engine *engine, const char *reason,
                                    const ldpc_engine_options *options, const ldpc_notices *notices,
                                    ldpc_error *error)
{
    LDPC_TRY(open_backend(engine, &ldpc_cpu_backend, options, notices, error));
    ldpc_notify(notices, "using the CPU: %s", reason);
    return LDPC_OK;
}

static ldpc_status choose_backend(ldpc_engine *engine, const ldpc_engine_options *options,
                                  const ldpc_notices *notices, ldpc_error *error)
{
    if (options->device == LDPC_DEVICE_GPU && options->isa != LDPC_ISA_AUTO)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "`isa` is for `device` cpu, not for `device` gpu");
    /* This is not an error, because job scripts pass a thread count for any device. */
    if (options->device == LDPC_DEVICE_GPU && options->threads && !engine->plan.given_llrs &&
        !ldpc_has_post_processor(&engine->plan))
        ldpc_notify(notices, "`threads` has no effect with `device` gpu");
    if (options->device == LDPC_DEVICE_CPU)
        return open_backend(engine, &ldpc_cpu_backend, options, notices, error);
    if (options->device == LDPC_DEVICE_AUTO && (options->threads || options->isa != LDPC_ISA_AUTO))
        return fall_back_to_cpu(engine,
                                options->threads ? "`threads` was given" : "`isa` was given",
                                options, notices, error);

    ldpc_error gpu_error = {0};
    const ldpc_backend *gpu = options->quick_start && !engine->plan.given_llrs
                                  ? &ldpc_gpu_quick_start_backend
                                  : &ldpc_gpu_backend;
    const ldpc_status status = open_backend(engine, gpu, options, notices, &gpu_error);
    if (status == LDPC_OK)
        return LDPC_OK;
    if (status == LDPC_BAD_INPUT)
        return LDPC_FAIL(error, status, "%s", gpu_error.message);
    if (options->device == LDPC_DEVICE_GPU)
        return LDPC_FAIL(error, status, "`device` gpu: %s; `device` cpu gives the same counts",
                         gpu_error.message);
    return fall_back_to_cpu(engine, gpu_error.message, options, notices, error);
}

/* A worker's first range is one grain. With OSD on a GPU's many lanes, that could take minutes. */
static void shorten_grain(ldpc_engine_info *info, const ldpc_plan *plan)
{
    const double seconds = ldpc_osd_seconds(plan), longest = 0.25;
    if (info->on_gpu && info->grain * seconds > longest)
        info->grain = (uint32_t)(longest / seconds) + 1;
}

static ldpc_status start(ldpc_engine *engine, const ldpc_engine_options *options,
                         const ldpc_notices *notices, ldpc_error *error)
{
    const ldpc_plan *plan = &engine->plan;
    if (ldpc_plan_transport(plan) && !plan->of_blocks)
        return ldpc_transport_engine_create(&engine->transport, &engine->info, plan, options,
                                            notices, error);
    LDPC_TRY(ldpc_own_rule_probe(plan, notices, error));
    if (!options->omit_arithmetic_notice)
        ldpc_arithmetic_notify(plan, notices);
    LDPC_TRY(ldpc_wiring_build(&engine->wiring, plan, error));
    LDPC_TRY(choose_backend(engine, options, notices, error));
    ldpc_engine_info *info = &engine->info;
    if (plan->given_llrs && plan->code->outer && info->max_count > LDPC_OUTER_MAX_FRAMES)
        info->max_count = info->grain > LDPC_OUTER_MAX_FRAMES ? info->grain : LDPC_OUTER_MAX_FRAMES;
    shorten_grain(info, plan);
    return ldpc_post_create(&engine->post, plan, &engine->wiring, options->isa,
                            engine->info.workers, error);
}

ldpc_status ldpc_engine_create(ldpc_engine **engine, const ldpc_plan *plan,
                               const ldpc_engine_options *options, const ldpc_notices *notices,
                               ldpc_error *error)
{
    *engine = NULL;
    LDPC_TRY(ldpc_plan_check(plan, error));
    ldpc_engine *created = calloc(1, sizeof *created);
    if (!created)
        return LDPC_FAIL_MEMORY(error);
    created->plan = *plan;
    const ldpc_status status = start(created, options, notices, error);
    created->info.can_cancel = !created->info.on_gpu || created->post;
    if (status == LDPC_OK)
        *engine = created;
    else
        ldpc_engine_free(created);
    return status;
}

const ldpc_engine_info *ldpc_engine_about(const ldpc_engine *engine)
{
    return &engine->info;
}

/* The outcomes belong to the worker, so the engine may change them. */
static ldpc_status post_process(ldpc_engine *engine, uint32_t worker, const kernelJob *job,
                                const ldpc_llr_batch *batch, const frameOutcome *outcomes,
                                ldpc_error *error)
{
    const ldpc_post_range range = {job, batch, .outcomes = (frameOutcome *)outcomes};
    return engine->post ? ldpc_post_run(engine->post, worker, &range, error) : LDPC_OK;
}

ldpc_status ldpc_engine_run(ldpc_engine *engine, uint32_t worker, const ldpc_point *point,
                            uint64_t first, uint32_t count, const frameOutcome **outcomes,
                            ldpc_error *error)
{
    if (worker >= engine->info.workers || count == 0 || count > engine->info.max_count ||
        first > LDPC_MAX_FRAMES - count)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "worker %u cannot take %u frames from frame %llu",
                         worker, count, (unsigned long long)first);
    LDPC_TRY(ldpc_point_check(&engine->plan.link, point, error));
    if (engine->transport)
        return ldpc_transport_engine_run(engine->transport, worker, point, first, count, outcomes,
                                         error);
    const kernelJob job = ldpc_job_for(&engine->plan, point, first, count);
    LDPC_TRY(engine->backend->run(engine->state, worker, &job, outcomes, error));
    return post_process(engine, worker, &job, NULL, *outcomes, error);
}

ldpc_status ldpc_engine_run_blocks(ldpc_engine *engine, uint32_t worker, const ldpc_point *point,
                                   const ldpc_block_range *range, ldpc_block_outcomes *decoded,
                                   ldpc_error *error)
{
    kernelJob job = ldpc_job_for(&engine->plan, point, range->first, range->count);
    job.subset = range->subset;
    job.subset_size = range->subset_size;
    LDPC_TRY(engine->backend->run(engine->state, worker, &job, &decoded->outcomes, error));
    decoded->remainders = (const uint64_t *)(decoded->outcomes + range->count);
    return LDPC_OK;
}

void ldpc_engine_cancel(ldpc_engine *engine, uint32_t worker, bool cancelled)
{
    if (engine->transport)
        ldpc_transport_engine_cancel(engine->transport, worker, cancelled);
    else if (engine->backend->cancel)
        engine->backend->cancel(engine->state, worker, cancelled);
    if (engine->post)
        ldpc_post_cancel(engine->post, worker, cancelled);
}

ldpc_status ldpc_engine_decode(ldpc_engine *engine, uint32_t worker, const ldpc_llr_batch *batch,
                               const frameOutcome **outcomes, ldpc_error *error)
{
    if (!engine->plan.given_llrs || worker >= engine->info.workers || batch->frames == 0 ||
        batch->frames > engine->info.max_count)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "worker %u cannot decode %u frames", worker,
                         batch->frames);
    if (batch->on_gpu && engine->backend != &ldpc_gpu_backend)
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "the batch is on a GPU, but the decoder is on the CPU");
    if (batch->on_gpu && engine->post)
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "a decoder with a post-processor, such as `osd`, needs the batch in host "
                         "memory");
    const ldpc_point unused = {.sigma = 1};
    const kernelJob job = ldpc_job_for(&engine->plan, &unused, batch->first, batch->frames);
    if (engine->plan.code->outer)
        return ldpc_outer_decode(engine->plan.code->outer, engine->backend, engine->state, worker,
                                 &job, batch, outcomes, error);
    LDPC_TRY(engine->backend->decode(engine->state, worker, &job, batch, outcomes, error));
    return post_process(engine, worker, &job, batch, *outcomes, error);
}

void ldpc_engine_free(ldpc_engine *engine)
{
    if (!engine)
        return;
    if (engine->state)
        engine->backend->close(engine->state);
    ldpc_post_free(engine->post);
    ldpc_transport_engine_free(engine->transport);
    ldpc_wiring_free(&engine->wiring);
    free(engine);
}
