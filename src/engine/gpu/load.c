/* Plans the kernel and loads it, from the cache or by compiling it. */
#include "engine/gpu/cuda/compiler.h"
#include "engine/gpu/gpu.h"
#include "util/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A source of this size is slow to compile. A circulant code reaches it with 140 circulants. */
enum { SLOW_SOURCE_BYTES = 10000 };

typedef struct {
    ldpc_gpu_engine *engine;
    const ldpc_kernel_request *request;
    ldpc_gpu_target target;
    bool waits;
    const ldpc_notices *notices;
} load_request;

/* Compiles a built-in rule, to tell a broken toolkit from a mistake in a user-defined rule. It uses
 * the table kernel, which compiles quickly for any code. */
static ldpc_status check_toolkit(const ldpc_kernel_request *request, const ldpc_gpu_target *target,
                                 ldpc_error *error)
{
    ldpc_plan plan = *request->plan;
    plan.algorithm.rule_source = NULL;
    const ldpc_overrides tuning = {.table = {true, 1}};
    const ldpc_kernel_request built_in = {&plan, request->wiring, request->gpu, &tuning, 0};
    ldpc_kernel_plan kernel;
    ldpc_image image = {0};
    ldpc_status status = ldpc_kernel_plan_make(&kernel, &built_in, error);
    if (status == LDPC_OK)
        status = ldpc_gpu_compile(&image, kernel.source.bytes, target, error);
    free(image.bytes);
    ldpc_kernel_plan_free(&kernel);
    return status;
}

static ldpc_status compile(void *context, ldpc_image *image, const char *source, ldpc_error *error)
{
    const load_request *load = context;
    const bool is_slow = strlen(source) > SLOW_SOURCE_BYTES;
    if (is_slow && !load->waits && strcmp(load->engine->kernel.decoder, "circulant") == 0)
        return LDPC_INTERRUPTED;
    if (is_slow)
        ldpc_notify(load->notices,
                    "compiling a kernel for this code, which can take several seconds");
    const ldpc_status status = ldpc_gpu_compile(image, source, &load->target, error);
    if (status == LDPC_BAD_INPUT)
        LDPC_TRY(check_toolkit(load->request, &load->target, error));
    return status;
}

static ldpc_status load_module(void *context, const ldpc_image *image, ldpc_error *error)
{
    ldpc_gpu_engine *engine = ((const load_request *)context)->engine;
    ldpc_driver *driver = &engine->driver;
    cuda_handle module = NULL;
    if (!driver->context)
        LDPC_TRY(ldpc_driver_start(driver, error));
    LDPC_TRY(ldpc_driver_enter(driver, error));
    const cuda_result result = driver->cuModuleLoadData(&module, image->bytes);
    ldpc_driver_leave(driver);
    LDPC_TRY(ldpc_driver_status(driver, result, "cuModuleLoadData", error));
    engine->module = module;
    return LDPC_OK;
}

ldpc_status ldpc_gpu_load_kernel(ldpc_gpu_engine *engine, const ldpc_kernel_request *request,
                                 bool waits, const ldpc_notices *notices, ldpc_error *error)
{
    const ldpc_gpu_target target = {request->gpu->architecture, engine->driver.gpu.architecture,
                                    engine->driver.version};
    char name[48];
    snprintf(name, sizeof name, "gpu %u %u %d", target.architecture, target.gpu_architecture,
             target.driver_version);
    const ldpc_kernel_loader loader = {compile, load_module,
                                       &(load_request){engine, request, target, waits, notices}};
    LDPC_TRY(ldpc_kernel_plan_make(&engine->kernel, request, error));
    return ldpc_cache_load(engine->kernel.source.bytes, name, &loader, notices, error);
}
