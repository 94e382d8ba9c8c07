/* A GPU back end that does not wait for a large circulant kernel to compile. Until another thread
 * has opened an engine with that kernel, frames go to an engine with the table kernel. Both give
 * the same outcomes. */
#include "engine/gpu/gpu.h"
#include "util/error.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const ldpc_plan *plan;
    const ldpc_wiring *wiring;
    ldpc_engine_options options;
    void *first, *second; /* states of ldpc_gpu_backend */
    bool has_thread;
    pthread_t thread;
    /* The thread sets this once `second` is open. It stays 0 after a failure, and the first engine
     * then does the whole run. */
    atomic_uint second_max_count;
} quick_start;

static void *open_second(void *context)
{
    quick_start *self = context;
    ldpc_engine_info info;
    ldpc_error error;
    if (ldpc_gpu_open(&self->second, &info, self->plan, self->wiring, &self->options,
                      LDPC_BEST_KERNEL, NULL, &error) == LDPC_OK)
        self->second_max_count = info.max_count;
    return NULL;
}

/* NVRTC cannot be interrupted, so this waits for it. The kernel is then in the cache. */
static void close_engines(quick_start *self)
{
    if (self->has_thread)
        pthread_join(self->thread, NULL);
    if (self->first)
        ldpc_gpu_backend.close(self->first);
    if (self->second)
        ldpc_gpu_backend.close(self->second);
    self->first = self->second = NULL;
    self->has_thread = false;
    self->second_max_count = 0;
}

static ldpc_status open_first(quick_start *self, ldpc_engine_info *info, ldpc_kernel_choice choice,
                              const ldpc_notices *notices, ldpc_error *error)
{
    return ldpc_gpu_open(&self->first, info, self->plan, self->wiring, &self->options, choice,
                         notices, error);
}

/* The table kernel is compiled first, because NVRTC 11.8 compiles one program at a time. */
static bool open_both(quick_start *self, ldpc_engine_info *info, const ldpc_notices *notices)
{
    ldpc_error error;
    if (open_first(self, info, LDPC_TABLE_KERNEL, notices, &error) != LDPC_OK)
        return false;
    self->has_thread = pthread_create(&self->thread, NULL, open_second, self) == 0;
    /* The second engine finds less free memory, so its launches may be shorter. */
    if (info->max_count / 4 * 3 >= info->grain)
        info->max_count = info->max_count / 4 * 3;
    snprintf(info->description, sizeof info->description,
             "gpu, table kernel until the circulant kernel is compiled");
    return self->has_thread;
}

static ldpc_status quick_open(void **state, ldpc_engine_info *info, const ldpc_plan *plan,
                              const ldpc_wiring *wiring, const ldpc_engine_options *options,
                              const ldpc_notices *notices, ldpc_error *error)
{
    quick_start *self = calloc(1, sizeof *self);
    if (!self)
        return LDPC_FAIL_MEMORY(error);
    *state = self;
    self->plan = plan;
    self->wiring = wiring;
    self->options = *options;
    const ldpc_status status = open_first(self, info, LDPC_BEST_KERNEL_IF_QUICK, notices, error);
    if (status != LDPC_INTERRUPTED)
        return status;
    close_engines(self);
    if (open_both(self, info, notices)) {
        ldpc_notify(notices,
                    "compiling a kernel for this code; a slower one runs until it is ready");
        return LDPC_OK;
    }
    close_engines(self);
    return open_first(self, info, LDPC_BEST_KERNEL, notices, error);
}

static ldpc_status quick_run(void *state, uint32_t worker, const kernelJob *job,
                             const frameOutcome **outcomes, ldpc_error *error)
{
    quick_start *self = state;
    void *engine = job->frames <= self->second_max_count ? self->second : self->first;
    return ldpc_gpu_run(engine, worker, job, outcomes, error);
}

static void quick_close(void *state)
{
    close_engines(state);
    free(state);
}

const ldpc_backend ldpc_gpu_quick_start_backend = {
    .open = quick_open, .run = quick_run, .close = quick_close};
