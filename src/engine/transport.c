/* The receiver keeps each code block that passes its CRC, and decodes the others again after the
 * next transmission. Each transmission has its own engine, whose graph has only the rows that its
 * bits need. That engine generates the earlier transmissions again, so no soft buffer is stored.
 *
 * A CRC is linear, so it passes exactly if the block's pattern of errors has the remainder 0. The
 * kernels report that remainder, and the random messages need no CRC of their own. */
#include "engine/transport.h"

#include "util/error.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    frameOutcome *outcomes; /* of transport blocks */
    uint32_t *frames;       /* the transport blocks that were sent again */
    /* The latest decoding of each code block in the range. */
    frameOutcome *block_outcomes;
    uint64_t *remainders;
    uint32_t *pending; /* the code blocks to decode again, ascending */
    uint32_t pending_count;
} transport_worker;

struct ldpc_transport_engine {
    const ldpc_transport_block *transport;
    ldpc_engine *engines[MAX_TRANSMISSIONS];
    uint32_t worker_count;
    transport_worker *workers;
};

static ldpc_status create_engines(ldpc_transport_engine *engine, ldpc_engine_info *info,
                                  const ldpc_plan *plan, ldpc_engine_options options,
                                  const ldpc_notices *notices, ldpc_error *error)
{
    for (uint32_t i = 0; i < engine->transport->layout.transmissions; i++) {
        const ldpc_plan blocks = ldpc_plan_of_blocks(plan, i + 1);
        LDPC_TRY(ldpc_engine_create(&engine->engines[i], &blocks, &options, notices, error));
        const ldpc_engine_info *about = ldpc_engine_about(engine->engines[i]);
        if (i == 0)
            *info = *about;
        if (about->max_count < info->max_count)
            info->max_count = about->max_count;
        if (about->workers < info->workers)
            info->workers = about->workers;
        options.device = about->on_gpu ? LDPC_DEVICE_GPU : LDPC_DEVICE_CPU;
        options.threads = about->on_gpu ? 0 : about->workers;
        options.omit_arithmetic_notice = true;
    }
    return LDPC_OK;
}

static ldpc_status create_workers(ldpc_transport_engine *engine, const ldpc_engine_info *info,
                                  ldpc_error *error)
{
    const size_t blocks = (size_t)info->max_count * engine->transport->layout.blocks;
    engine->workers = calloc(info->workers, sizeof *engine->workers);
    if (!engine->workers)
        return LDPC_FAIL_MEMORY(error);
    while (engine->worker_count < info->workers) {
        transport_worker *worker = &engine->workers[engine->worker_count++];
        worker->outcomes = malloc(info->max_count * sizeof *worker->outcomes);
        worker->frames = malloc(info->max_count * sizeof *worker->frames);
        worker->block_outcomes = malloc(blocks * sizeof *worker->block_outcomes);
        worker->remainders = malloc(blocks * sizeof *worker->remainders);
        worker->pending = malloc(blocks * sizeof *worker->pending);
        if (!worker->outcomes || !worker->frames || !worker->block_outcomes ||
            !worker->remainders || !worker->pending)
            return LDPC_FAIL_MEMORY(error);
    }
    return LDPC_OK;
}

ldpc_status ldpc_transport_engine_create(ldpc_transport_engine **engine, ldpc_engine_info *info,
                                         const ldpc_plan *plan, const ldpc_engine_options *options,
                                         const ldpc_notices *notices, ldpc_error *error)
{
    *engine = calloc(1, sizeof **engine);
    if (!*engine)
        return LDPC_FAIL_MEMORY(error);
    (*engine)->transport = plan->code->transport;
    LDPC_TRY(create_engines(*engine, info, plan, *options, notices, error));
    const uint32_t blocks = plan->code->transport->layout.blocks;
    info->max_count /= blocks;
    info->grain = info->grain < blocks ? 1 : info->grain / blocks;
    if (info->grain > info->max_count)
        info->grain = info->max_count;
    if (info->max_count == 0)
        return LDPC_FAIL(error, LDPC_NO_MEMORY,
                         "the GPU has too little free memory for %u code blocks", blocks);
    return create_workers(*engine, info, error);
}

/* Without a CRC, the receiver is assumed to detect every error. */
static bool block_passes(const ldpc_transport_block *transport, const transport_worker *worker,
                         uint32_t block)
{
    return transport->crc.bits ? (uint32_t)worker->remainders[block] == 0
                               : outcome_bit_errors(worker->block_outcomes[block]) == 0;
}

/* Lists the code blocks of transport block `frame` that must be decoded again, and returns whether
 * there are none. If only the transport block's CRC fails, any of them may be the wrong one. */
static bool acknowledge(const ldpc_transport_block *transport, transport_worker *worker,
                        uint32_t frame)
{
    const uint32_t first = frame * transport->layout.blocks, end = first + transport->layout.blocks;
    const uint32_t before = worker->pending_count;
    for (uint32_t block = first; block < end; block++)
        if (!block_passes(transport, worker, block))
            worker->pending[worker->pending_count++] = block;
    if (worker->pending_count > before)
        return false;
    if (ldpc_transport_crc_passes(transport, worker->remainders + first))
        return true;
    for (uint32_t block = first; block < end; block++)
        worker->pending[worker->pending_count++] = block;
    return false;
}

static frameOutcome combine_blocks(const frameOutcome *blocks, uint32_t count)
{
    uint32_t bit_errors = 0, raw_errors = 0, iterations = 0;
    for (uint32_t i = 0; i < count; i++) {
        bit_errors += outcome_bit_errors(blocks[i]);
        raw_errors += outcome_raw_errors(blocks[i]);
        if (outcome_iterations(blocks[i]) > iterations)
            iterations = outcome_iterations(blocks[i]);
    }
    return outcome_with_bit_errors(bit_errors) | outcome_with_raw_errors(raw_errors) |
           outcome_with_iterations(iterations);
}

static void receive(const ldpc_transport_block *transport, transport_worker *worker, uint32_t frame,
                    uint32_t retransmissions)
{
    const frameOutcome *blocks = worker->block_outcomes + (size_t)frame * transport->layout.blocks;
    const bool passes = acknowledge(transport, worker, frame);
    worker->outcomes[frame] =
        combine_blocks(blocks, transport->layout.blocks) |
        outcome_with_converged(transport->crc.bits ? passes : outcome_converged(*blocks)) |
        outcome_with_retransmissions(retransmissions);
}

/* Takes the new outcomes of the pending blocks, and judges their transport blocks again. */
static void receive_retransmission(const ldpc_transport_block *transport, transport_worker *worker,
                                   const ldpc_block_outcomes *decoded, uint32_t retransmissions)
{
    const uint32_t count = worker->pending_count, blocks = transport->layout.blocks;
    uint32_t *frames = worker->frames, frame_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t block = worker->pending[i];
        worker->block_outcomes[block] = decoded->outcomes[block];
        worker->remainders[block] = decoded->remainders[block];
        if (frame_count == 0 || frames[frame_count - 1] != block / blocks)
            frames[frame_count++] = block / blocks;
    }
    worker->pending_count = 0;
    for (uint32_t i = 0; i < frame_count; i++)
        receive(transport, worker, frames[i], retransmissions);
}

ldpc_status ldpc_transport_engine_run(ldpc_transport_engine *engine, uint32_t worker_number,
                                      const ldpc_point *point, uint64_t first, uint32_t count,
                                      const frameOutcome **outcomes, ldpc_error *error)
{
    const ldpc_transport_block *transport = engine->transport;
    const uint32_t blocks = transport->layout.blocks;
    if (first + count > (UINT64_C(1) << TRANSMISSION_SHIFT) / blocks)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "a point has at most 2^%d code blocks",
                         TRANSMISSION_SHIFT);
    /* A local copy, because the workers of an array share cache lines. */
    transport_worker worker = engine->workers[worker_number];
    ldpc_block_range range = {first * blocks, count * blocks, NULL, 0};
    ldpc_block_outcomes decoded;
    LDPC_TRY(
        ldpc_engine_run_blocks(engine->engines[0], worker_number, point, &range, &decoded, error));
    memcpy(worker.block_outcomes, decoded.outcomes, range.count * sizeof *decoded.outcomes);
    memcpy(worker.remainders, decoded.remainders, range.count * sizeof *decoded.remainders);
    for (uint32_t frame = 0; frame < count; frame++)
        receive(transport, &worker, frame, 0);
    for (uint32_t i = 1; i < transport->layout.transmissions && worker.pending_count; i++) {
        range.subset = worker.pending;
        range.subset_size = worker.pending_count;
        LDPC_TRY(ldpc_engine_run_blocks(engine->engines[i], worker_number, point, &range, &decoded,
                                        error));
        receive_retransmission(transport, &worker, &decoded, i);
    }
    *outcomes = worker.outcomes;
    return LDPC_OK;
}

void ldpc_transport_engine_cancel(ldpc_transport_engine *engine, uint32_t worker, bool cancelled)
{
    for (uint32_t i = 0; i < engine->transport->layout.transmissions; i++)
        ldpc_engine_cancel(engine->engines[i], worker, cancelled);
}

void ldpc_transport_engine_free(ldpc_transport_engine *engine)
{
    if (!engine)
        return;
    for (uint32_t i = 0; i < MAX_TRANSMISSIONS; i++)
        ldpc_engine_free(engine->engines[i]);
    for (uint32_t i = 0; i < engine->worker_count; i++) {
        const transport_worker *worker = &engine->workers[i];
        free(worker->outcomes);
        free(worker->frames);
        free(worker->block_outcomes);
        free(worker->remainders);
        free(worker->pending);
    }
    free(engine->workers);
    free(engine);
}
