/* Decisions, the syndrome and the error counts, on words that hold a bit for each lane. */
#ifndef LDPC_ENGINE_CPU_SINK_H
#define LDPC_ENGINE_CPU_SINK_H

#include "engine/cpu/worker.h"
#include "random.h"

/* Fills worker->wrong for the given lanes, which hold the given frames. Returns those of them that
 * have a wrong decision. */
static uint32_t decide(ldpc_cpu_worker *worker, const kernelJob *job, uint32_t lanes,
                       const uint64_t *frames)
{
    const bundleElt *posteriors = worker->posteriors;
    const uint32_t n = worker->plan->code->h.columns;
    const uint32_t *truth = worker->truth;
    uint32_t *wrong = worker->wrong;
    uint32_t erring = 0;
#pragma GCC unroll 4
    for (uint32_t column = 0; column < n; column++) {
        wrong[column] = bundle_negative(posteriors[column]) ^ truth[column];
        erring |= wrong[column];
    }
    for (uint32_t column = 0; worker->plan->zero_source && column < n; column++)
        FOR_EACH_LANE (lane, bundle_zero(posteriors[column]) & lanes) {
            wrong[column] |= tie_coin(&job->key, frames[lane], column)[0] << lane;
            erring |= wrong[column];
        }
    return erring & lanes;
}

static uint32_t row_parity(const ldpc_matrix *h, uint32_t row, const uint32_t *bits)
{
    uint32_t parity = 0;
    for (uint32_t e = h->row_start[row]; e < h->row_start[row + 1]; e++)
        parity ^= bits[h->row_columns[e]];
    return parity;
}

/* Those of the given lanes whose decisions satisfy every check. The word sent satisfies them, so
 * only a wrong bit's checks can fail, and the first few nearly always settle it. */
static uint32_t converged_lanes(const ldpc_cpu_worker *worker, uint32_t lanes)
{
    const ldpc_matrix *h = &worker->plan->code->h;
    for (uint32_t column = 0; column < h->columns && lanes; column++)
        if (worker->wrong[column] & lanes)
            for (uint32_t e = h->column_start[column]; e < h->column_start[column + 1]; e++)
                lanes &= ~row_parity(h, h->column_rows[e], worker->wrong);
    return lanes;
}

/* Adds each of the given lanes' wrong decisions to its element of `errors`. */
static void count_errors(const ldpc_cpu_worker *worker, uint32_t lanes, uint32_t *errors)
{
    const ldpc_wiring *wiring = worker->wiring;
    for (uint32_t i = 0, counted = wiring->counted; i < counted; i++)
        FOR_EACH_LANE (lane, worker->wrong[wiring->counted_columns[i]] & lanes)
            errors[lane]++;
}

#endif
