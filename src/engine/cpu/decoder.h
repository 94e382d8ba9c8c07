/* One iteration over a bundle of frames: the rows in order, from the matrix's own lists. */
#ifndef LDPC_ENGINE_CPU_DECODER_H
#define LDPC_ENGINE_CPU_DECODER_H

#include "bundle_elt.h"
#include "engine/cpu/worker.h"

typedef struct {
    const uint32_t *columns;
    bundleElt *messages;
    bundleElt *posteriors, *sums;
    const bundleElt *channel;
} rowEdges;

#define load_posterior(row, i) ((row)->posteriors[(row)->columns[i]])
#define load_sum(row, i) ((row)->sums[(row)->columns[i]])
#define load_channel(row, i) ((row)->channel[(row)->columns[i]])
#define load_message(row, i) ((row)->messages[i])
#define store_posterior(row, i, value) (load_posterior(row, i) = (value))
#define store_sum(row, i, value) (load_sum(row, i) = (value))
#define store_message(row, i, value) (load_message(row, i) = (value))

#include "schedule.h"

_Static_assert(sizeof(edgeNotes) + 2 * sizeof(bundleElt) <= LDPC_CHECK_ELTS * sizeof(bundleElt),
               "a worker's check arrays hold an edge's input, output and notes");

/* Light rows get code of their own, which keeps the check in registers. That is worth its compile
 * time only where the arithmetic is the processor's own. */
enum { LIGHT_ROWS = VECTOR_LANES >= 4 && SAMPLE_WIDTH == 32, LIGHT_DEGREE = 8 };

KERNEL_FN void update_light_row(int rule, bool flooding, const rowEdges *row, int degree,
                                bool last_is_lone, const decoderSettings *settings)
{
    bundleElt in[LIGHT_DEGREE];
    bundleElt out[LIGHT_DEGREE];
    edgeNotes notes[LIGHT_DEGREE];
    const checkNode check = {degree, in, out, notes};
    update_row(rule, flooding, row, degree - last_is_lone, &check, settings);
}

#define LIGHT_CASE(light_degree)                                                                   \
    case light_degree:                                                                             \
        update_light_row(rule, flooding, &row, light_degree, linked < degree, &settings);          \
        break

KERNEL_FN void update_rows(int rule, bool flooding, const ldpc_cpu_worker *worker,
                           decoderSettings settings)
{
    const ldpc_matrix *h = &worker->plan->code->h;
    const size_t room = worker->wiring->max_degree;
    bundleElt *arrays = worker->check;
    rowEdges row = {worker->wiring->edge_columns, worker->messages, worker->posteriors,
                    worker->sums, worker->channel};
    for (uint32_t r = 0; r < h->rows; r++) {
        const int degree = (int)ldpc_row_degree(h, r);
        const int linked = (int)worker->wiring->row_linked[r];
        const checkNode check = {degree, arrays, arrays + room, (edgeNotes *)(arrays + 2 * room)};
        switch (LIGHT_ROWS && linked + 1 >= degree ? degree : 0) {
            LIGHT_CASE(4);
            LIGHT_CASE(5);
            LIGHT_CASE(6);
            LIGHT_CASE(7);
            LIGHT_CASE(LIGHT_DEGREE);
        default:
            if (degree > 0)
                update_row(rule, flooding, &row, linked, &check, &settings);
        }
        row.columns += degree;
        row.messages += degree;
    }
}

typedef void iterationFunction(ldpc_cpu_worker *worker, const decoderSettings *settings);

KERNEL_FN void flood(int rule, ldpc_cpu_worker *worker, const decoderSettings *settings)
{
    void *sums = worker->sums;
    memcpy(sums, worker->channel, worker->plan->code->h.columns * sizeof(bundleElt));
    update_rows(rule, true, worker, *settings);
    worker->sums = worker->posteriors;
    worker->posteriors = sums;
}

#define DEFINE_ITERATIONS(name, ...)                                                               \
    static void layered_##name(ldpc_cpu_worker *worker, const decoderSettings *settings)           \
    {                                                                                              \
        update_rows(RULE_##name, false, worker, *settings);                                        \
    }                                                                                              \
    static void flooding_##name(ldpc_cpu_worker *worker, const decoderSettings *settings)          \
    {                                                                                              \
        flood(RULE_##name, worker, settings);                                                      \
    }
FOR_EACH_RULE(DEFINE_ITERATIONS)

#define LIST_ITERATIONS(name, ...)                                                                 \
    {[LDPC_LAYERED] = layered_##name, [LDPC_FLOODING] = flooding_##name},

static void iterate(ldpc_cpu_worker *worker, const kernelJob *job, uint32_t fresh_lanes)
{
    static iterationFunction *const functions[][2] = {FOR_EACH_RULE(LIST_ITERATIONS)};
    const decoderSettings settings = decoder_settings(job, fresh_lanes);
    functions[worker->plan->rule][worker->plan->schedule](worker, &settings);
}

#endif
