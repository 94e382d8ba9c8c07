#include "engine/cpu/worker.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

/* Zeroed, on cache lines of its own, with a tile's worth to spare for whole-vector accesses. */
static void *allocate(size_t count, size_t size, bool *enough)
{
    const size_t bytes = (count * size + 1024) / 64 * 64;
    void *memory = aligned_alloc(64, bytes);
    *enough &= memory != NULL;
    return memory ? memset(memory, 0, bytes) : NULL;
}

ldpc_status ldpc_cpu_worker_init(ldpc_cpu_worker *worker, const ldpc_plan *plan,
                                 const ldpc_wiring *wiring, uint32_t lanes, ldpc_error *error)
{
    const ldpc_code *code = plan->code;
    const size_t n = code->h.columns;
    const size_t elt = lanes * sizeof(float);
    const bool flooding = plan->schedule == LDPC_FLOODING;
    bool enough = true;
    *worker = (ldpc_cpu_worker){.plan = plan, .wiring = wiring};
    worker->posteriors = allocate(n, elt, &enough);
    worker->messages = allocate(code->h.edges, elt, &enough);
    worker->channel = flooding || wiring->has_lone_columns ? allocate(n, elt, &enough) : NULL;
    worker->sums = flooding ? allocate(n, elt, &enough) : NULL;
    worker->check = allocate(wiring->max_degree, LDPC_CHECK_ELTS * elt, &enough);
    worker->codewords = allocate(code->encoder.words, sizeof(uint32_t), &enough);
    worker->sent_words = allocate(code->sent, sizeof(uint32_t), &enough);
    worker->llrs = allocate(code->sent, sizeof(float), &enough);
    worker->truth = allocate(n, sizeof(uint32_t), &enough);
    worker->decisions = allocate(n, sizeof(uint32_t), &enough);
    worker->outcomes = allocate(LDPC_CPU_MAX_FRAMES, sizeof(frameOutcome), &enough);
    if (!enough)
        return LDPC_FAIL(error, LDPC_NO_MEMORY,
                         "out of memory for a decoder thread: try fewer --threads or a smaller "
                         "--bundle");
    return LDPC_OK;
}

void ldpc_cpu_worker_free(ldpc_cpu_worker *worker)
{
    void *arrays[] = {worker->posteriors, worker->messages,  worker->channel,    worker->sums,
                      worker->check,      worker->codewords, worker->sent_words, worker->llrs,
                      worker->truth,      worker->decisions, worker->outcomes};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    *worker = (ldpc_cpu_worker){0};
}
