#include "sim/ledger.h"

#include "base/error.h"

#include <stdlib.h>

static void free_batch(ldpc_batch *batch)
{
    for (size_t i = 0; i < batch->piece_count; i++)
        ldpc_tally_free(&batch->pieces[i]);
    free(batch);
}

ldpc_status ldpc_batch_create(ldpc_batch **batch, uint64_t first, const frameOutcome *outcomes,
                              uint32_t count, ldpc_error *error)
{
    const uint64_t end = first + count;
    const uint64_t first_block = ldpc_block_of(first);
    const size_t pieces = (size_t)(ldpc_block_of(end - 1) - first_block + 1);
    ldpc_batch *made = calloc(1, sizeof *made + pieces * sizeof *made->pieces);
    if (!made)
        return LDPC_FAIL_MEMORY(error);
    made->first = first;
    made->piece_count = pieces;
    for (size_t i = 0; i < pieces; i++) {
        const uint64_t from = first + made->frames;
        const uint64_t to = i + 1 < pieces ? ldpc_block_start(first_block + i + 1) : end;
        const ldpc_status status = ldpc_tally_count(&made->pieces[i], from, outcomes + made->frames,
                                                    (size_t)(to - from), error);
        if (status != LDPC_OK) {
            free_batch(made);
            return status;
        }
        made->frames += made->pieces[i].frames;
        made->frame_errors += made->pieces[i].frame_errors;
    }
    *batch = made;
    return LDPC_OK;
}

ldpc_status ldpc_ledger_open(ldpc_ledger *ledger, const ldpc_stop_rule *rule,
                             const ldpc_tally *earlier, ldpc_error *error)
{
    *ledger = (ldpc_ledger){
        .rule = *rule, .seen_frames = earlier->frames, .seen_errors = earlier->frame_errors};
    const ldpc_status status = ldpc_tally_add(&ledger->tally, earlier, error);
    if (status != LDPC_OK)
        ldpc_ledger_close(ledger);
    return status;
}

ldpc_ending ldpc_ledger_verdict(const ldpc_ledger *ledger)
{
    return ldpc_stop_verdict(&ledger->rule, &ledger->tally);
}

static ldpc_status add_pieces(ldpc_ledger *ledger, const ldpc_batch *batch, ldpc_error *error)
{
    for (size_t i = 0; i < batch->piece_count; i++)
        if (ldpc_ledger_verdict(ledger) == LDPC_STILL_RUNNING)
            LDPC_TRY(ldpc_tally_add(&ledger->tally, &batch->pieces[i], error));
    return LDPC_OK;
}

static void drop_first_waiting(ldpc_ledger *ledger)
{
    ldpc_batch *batch = ledger->waiting;
    ledger->waiting = batch->next;
    ledger->waiting_count--;
    free_batch(batch);
}

ldpc_status ldpc_ledger_enter(ldpc_ledger *ledger, ldpc_batch *batch, ldpc_error *error)
{
    ldpc_batch **place = &ledger->waiting;
    while (*place && (*place)->first < batch->first)
        place = &(*place)->next;
    batch->next = *place;
    *place = batch;
    ledger->waiting_count++;
    ledger->seen_frames += batch->frames;
    ledger->seen_errors += batch->frame_errors;

    while (ledger->waiting && ledger->waiting->first == ledger->tally.frames) {
        const ldpc_status status = add_pieces(ledger, ledger->waiting, error);
        drop_first_waiting(ledger);
        LDPC_TRY(status);
    }
    return LDPC_OK;
}

void ldpc_ledger_close(ldpc_ledger *ledger)
{
    while (ledger->waiting)
        drop_first_waiting(ledger);
    ldpc_tally_free(&ledger->tally);
}
