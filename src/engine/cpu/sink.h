/* Decisions, the syndrome and the error counts, on words that hold a bit for each lane. */
#ifndef LDPC_ENGINE_CPU_SINK_H
#define LDPC_ENGINE_CPU_SINK_H

#include "engine/cpu/worker.h"
#include "random.h"

/* Fills worker->decisions for the given lanes, which hold the given frames. */
static void decide(ldpc_cpu_worker *worker, const kernelJob *job, uint32_t lanes,
                   const uint64_t *frames)
{
    const bundleElt *posteriors = worker->posteriors;
    const uint32_t n = worker->plan->code->h.columns;
    uint32_t *decisions = worker->decisions;
    for (uint32_t column = 0; column < n; column++)
        decisions[column] = bundle_negative(posteriors[column]);
    for (uint32_t column = 0; worker->plan->zero_source && column < n; column++)
        FOR_EACH_LANE (lane, bundle_zero(posteriors[column]) & lanes)
            decisions[column] |= tie_coin(&job->key, frames[lane], column)[0] << lane;
}

/* Those of the given lanes whose decisions satisfy every check. */
static uint32_t converged_lanes(const ldpc_cpu_worker *worker, uint32_t lanes)
{
    const ldpc_matrix *h = &worker->plan->code->h;
    for (uint32_t row = 0; row < h->rows && lanes; row++) {
        uint32_t parity = 0;
        for (uint32_t e = h->row_start[row]; e < h->row_start[row + 1]; e++)
            parity ^= worker->decisions[h->row_columns[e]];
        lanes &= ~parity;
    }
    return lanes;
}

/* Adds each of the given lanes' wrong decisions to its element of `errors`. */
static void count_errors(const ldpc_cpu_worker *worker, uint32_t lanes, uint32_t *errors)
{
    const ldpc_wiring *wiring = worker->wiring;
    for (uint32_t i = 0, counted = wiring->counted; i < counted; i++) {
        const uint32_t column = wiring->counted_columns[i];
        FOR_EACH_LANE (lane, (worker->decisions[column] ^ worker->truth[column]) & lanes)
            errors[lane]++;
    }
}

#endif
