/* Runs a sweep and saves its result file, in one process or on a cluster. */
#include "results/handle.h"
#include "results/identity.h"
#include "run/checkpoint.h"
#include "run/external.h"
#include "sim/cluster/roles.h"
#include "sim/decodable.h"
#include "sim/iteration_limit.h"
#include "sim/sweep.h"
#include "util/error.h"

typedef struct {
    ldpc_cluster *cluster; /* NULL without other ranks */
    const ldpc_run_options *options;
    const ldpc_notices *notices;
    ldpc_experiment experiment;
    ldpc_checkpoint checkpoint;
    ldpc_external external; /* in use if the options have a decoder */
} run_state;

/* Called regularly by the sweep. Reports the progress, and saves the result file when it is due. */
static ldpc_status on_progress(void *context, const ldpc_progress *progress, ldpc_error *error)
{
    run_state *run = context;
    const ldpc_run_options *options = run->options;
    const bool ended = progress->point.stopped_by != LDPC_STILL_RUNNING;
    const bool keep_running = !options->progress || options->progress(options->context, progress);
    /* Save at once on an interrupt: the process may be killed before the last ranges finish. */
    if (!keep_running || ldpc_checkpoint_is_due(&run->checkpoint, ended))
        LDPC_TRY(ldpc_checkpoint_save(&run->checkpoint, error));
    if (keep_running)
        return LDPC_OK;
    if (!options->result_path)
        return LDPC_FAIL(error, LDPC_INTERRUPTED, "interrupted");
    return LDPC_FAIL(error, LDPC_INTERRUPTED, "interrupted; the same command continues %s",
                     options->result_path);
}

static ldpc_status sweep_and_save(run_state *run, const ldpc_workers *workers, ldpc_error *error)
{
    ldpc_checkpoint *checkpoint = &run->checkpoint;
    LDPC_TRY(ldpc_checkpoint_name_workers(checkpoint, workers, error));
    LDPC_TRY(ldpc_checkpoint_save(checkpoint, error));
    const ldpc_status status =
        ldpc_sweep(workers, &run->experiment, &checkpoint->result.curve,
                   &(ldpc_sweep_watcher){on_progress, run}, run->notices, error);
    if (status == LDPC_OK || status == LDPC_INTERRUPTED)
        LDPC_TRY(ldpc_checkpoint_save(checkpoint, error));
    else
        ldpc_checkpoint_save(checkpoint, NULL); /* report the sweep's error, not this one */
    return status;
}

static ldpc_status open_workers(run_state *run, ldpc_workers *workers, ldpc_error *error)
{
    const ldpc_experiment *experiment = &run->experiment;
    if (run->options->decoder) {
        *workers = ldpc_external_workers(&run->external);
        return LDPC_OK;
    }
    if (!run->cluster) {
        /* Several GPUs would each compile the same kernel. */
        ldpc_engine_options engine = experiment->engine;
        engine.quick_start = experiment->gpus.kind == LDPC_GPUS_DEFAULT;
        return ldpc_workers_open(workers, &experiment->plan, engine, &experiment->gpus,
                                 run->notices, error);
    }
    const ldpc_identity identity = ldpc_result_identity(&run->checkpoint.result);
    return ldpc_workers_open_cluster(workers, run->cluster, experiment, &identity, run->notices,
                                     error);
}

/* A run without MPI also takes this path. */
static ldpc_status run_as_rank_0(run_state *run, const ldpc_code *code,
                                 const ldpc_settings *settings, ldpc_error *error)
{
    LDPC_TRY(ldpc_experiment_from(&run->experiment, code, settings, error));
    const ldpc_external_decoder *decoder = run->options->decoder;
    LDPC_TRY(decoder
                 ? ldpc_external_open(&run->external, decoder, &run->experiment, settings, error)
                 : ldpc_check_decodable(&run->experiment, error));
    LDPC_TRY(
        ldpc_checkpoint_open(&run->checkpoint, &run->experiment, settings, run->options, error));
    if (run->options->check_only)
        return LDPC_OK;
    if (run->checkpoint.continued)
        ldpc_notify(run->notices, "continuing %s", run->options->result_path);
    run->experiment.watch_seconds = run->options->checkpoint_seconds;
    ldpc_workers workers;
    ldpc_status status = open_workers(run, &workers, error);
    if (status == LDPC_OK)
        status = sweep_and_save(run, &workers, error);
    if (run->external.stopped)
        status = LDPC_FAIL(error, LDPC_INTERRUPTED, "the decoder ended the run");
    if (status == LDPC_OK && !decoder)
        status = ldpc_review_iteration_limit(&run->experiment, &workers,
                                             &run->checkpoint.result.curve, run->notices, error);
    ldpc_workers_close(&workers);
    return status;
}

static ldpc_status run_as_worker_rank(run_state *run, const ldpc_code *code,
                                      const ldpc_settings *settings, ldpc_error *error)
{
    ldpc_result_data *result = &run->checkpoint.result;
    if (ldpc_experiment_from(&run->experiment, code, settings, error) != LDPC_OK ||
        ldpc_result_begin(result, &run->experiment, settings, error) != LDPC_OK)
        return ldpc_worker_rank_fail(run->cluster, error);
    const ldpc_identity identity = ldpc_result_identity(result);
    return ldpc_worker_rank_run(run->cluster, &run->experiment, &identity, run->options, error);
}

static ldpc_status return_result(ldpc_result **result, run_state *run, const ldpc_code *code,
                                 const ldpc_settings *settings, ldpc_error *error)
{
    const char *path = run->options->result_path;
    ldpc_run_name name;
    if (!path)
        path = run->experiment.external_decoder;
    if (!path)
        LDPC_TRY(ldpc_run_default_name(&name, code, settings, error));
    return ldpc_result_from_data(result, &run->checkpoint.result, path ? path : name.text, error);
}

/* `result` and `cluster` may be NULL. */
static ldpc_status run_sweep(ldpc_result **result, ldpc_cluster *cluster, const ldpc_code *code,
                             const ldpc_settings *settings, const ldpc_run_options *options,
                             const ldpc_notices *notices, ldpc_error *error)
{
    const ldpc_run_options none = {0};
    run_state run = {.options = options ? options : &none, .notices = notices};
    const bool is_rank_0 = !cluster || cluster->transport.rank == 0;
    if (run.options->check_only && !is_rank_0)
        return LDPC_OK;
    if (!run.options->check_only && cluster && cluster->transport.ranks > 1) {
        run.cluster = cluster;
        cluster->run++;
    }
    ldpc_error outcome = {0};
    outcome.status =
        (is_rank_0 ? run_as_rank_0 : run_as_worker_rank)(&run, code, settings, &outcome);
    if (result && !run.options->check_only &&
        (outcome.status == LDPC_OK || outcome.status == LDPC_INTERRUPTED))
        return_result(result, &run, code, settings, &outcome); /* a failure overwrites `outcome` */
    ldpc_checkpoint_close(&run.checkpoint);
    ldpc_external_close(&run.external);
    if (run.cluster && is_rank_0)
        ldpc_cluster_send_error(cluster, LDPC_MESSAGE_END, &outcome);
    if (outcome.status != LDPC_OK && error)
        *error = outcome;
    return outcome.status;
}

ldpc_status ldpc_run(const ldpc_code *code, const ldpc_settings *settings,
                     const ldpc_run_options *options, const ldpc_notices *notices,
                     ldpc_error *error)
{
    return run_sweep(NULL, NULL, code, settings, options, notices, error);
}

ldpc_status ldpc_result_simulate(ldpc_result **result, const ldpc_code *code,
                                 const ldpc_settings *settings, const ldpc_run_options *options,
                                 const ldpc_notices *notices, ldpc_error *error)
{
    if (!result)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "ldpc_result_simulate: an argument is NULL");
    *result = NULL;
    return run_sweep(result, NULL, code, settings, options, notices, error);
}

ldpc_status ldpc_cluster_run(ldpc_cluster *cluster, const ldpc_code *code,
                             const ldpc_settings *settings, const ldpc_run_options *options,
                             const ldpc_notices *notices, ldpc_error *error)
{
    if (!cluster)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "ldpc_cluster_run: the cluster is NULL");
    if (options && options->decoder)
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "an external decoder runs in one process; divide the work with `shard`");
    return run_sweep(NULL, cluster, code, settings, options, notices, error);
}
