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

/* `run` starts zeroed. Empty rows have nothing to update, and are left out. */
static void list_runs(ldpc_row_run *run, const ldpc_matrix *h, const ldpc_wiring *wiring)
{
    for (uint32_t row = 0; row < h->rows; row++) {
        const int degree = (int)ldpc_row_degree(h, row);
        const int linked = (int)wiring->row_linked[row];
        if (degree == 0)
            continue;
        if (run->rows && (run->degree != degree || run->linked != linked))
            run++;
        *run = (ldpc_row_run){run->rows + 1, degree, linked};
    }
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
    worker->runs = allocate(code->h.rows, sizeof *worker->runs, &enough);
    worker->posteriors = allocate(n, elt, &enough);
    worker->messages = allocate(code->h.edges, elt, &enough);
    worker->channel = flooding || wiring->has_lone_columns ? allocate(n, elt, &enough) : NULL;
    worker->sums = flooding ? allocate(n, elt, &enough) : NULL;
    worker->check = allocate(wiring->max_degree, CHECK_ELTS * elt, &enough);
    worker->codewords = allocate(code->encoder.words, sizeof(uint32_t), &enough);
    worker->sent_words = allocate(code->sent, sizeof(uint32_t), &enough);
    /* An odd number of cache lines, so that the rows do not compete for the same sets. */
    worker->llr_stride = ((size_t)code->sent + 127) / 128 * 128 + 16;
    worker->llrs = allocate(worker->llr_stride, elt, &enough);
    worker->truth = allocate(n, sizeof(uint32_t), &enough);
    worker->wrong = allocate(n, sizeof(uint32_t), &enough);
    worker->outcomes = allocate(LDPC_CPU_MAX_FRAMES, sizeof(frameOutcome), &enough);
    if (!enough)
        return LDPC_FAIL(error, LDPC_NO_MEMORY,
                         "out of memory for a decoder thread: try fewer --threads or a smaller "
                         "--bundle");
    list_runs(worker->runs, &code->h, wiring);
    return LDPC_OK;
}

void ldpc_cpu_worker_free(ldpc_cpu_worker *worker)
{
    void *arrays[] = {worker->posteriors, worker->messages,  worker->channel,    worker->sums,
                      worker->check,      worker->codewords, worker->sent_words, worker->llrs,
                      worker->truth,      worker->wrong,     worker->runs,       worker->outcomes};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    *worker = (ldpc_cpu_worker){0};
}
