/* The GPU engine. */
#include "base/error.h"
#include "engine/backend.h"

static ldpc_status gpu_open(void **state, ldpc_engine_info *info, const ldpc_plan *plan,
                            const ldpc_wiring *wiring, const ldpc_engine_options *options,
                            const ldpc_notices *notices, ldpc_error *error)
{
    (void)state, (void)info, (void)plan, (void)wiring, (void)options, (void)notices;
    return LDPC_FAIL(error, LDPC_UNAVAILABLE, "this build has no GPU engine");
}

const ldpc_backend ldpc_gpu_backend = {.open = gpu_open};
