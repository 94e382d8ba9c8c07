/* Puts finished ranges of frames back in frame order, and applies the stop rule to them. Whatever
 * the ranges and their order of arrival, it ends with the same tally. It knows nothing of threads.
 */
#ifndef LDPC_SIM_LEDGER_H
#define LDPC_SIM_LEDGER_H

#include "sim/stop_rule.h"

/* A range of frames, tallied in pieces that end at the block edges within it. */
typedef struct ldpc_batch {
    struct ldpc_batch *next;
    uint64_t first, frames, frame_errors;
    size_t piece_count;
    ldpc_tally pieces[];
} ldpc_batch;

typedef struct {
    ldpc_stop_rule rule;
    ldpc_tally tally;    /* of frames 0 to tally.frames - 1, without a gap */
    ldpc_batch *waiting; /* those beyond a gap, by ascending frame */
    size_t waiting_count;
    uint64_t seen_frames, seen_errors; /* in the tally and waiting */
} ldpc_ledger;

/* `count` is at least 1. On success the caller owns `*batch`, until it is entered. */
ldpc_status ldpc_batch_create(ldpc_batch **batch, uint64_t first, const frameOutcome *outcomes,
                              uint32_t count, ldpc_error *error);

/* Continues from a copy of `earlier`. */
ldpc_status ldpc_ledger_open(ldpc_ledger *ledger, const ldpc_stop_rule *rule,
                             const ldpc_tally *earlier, ldpc_error *error);

/* Takes the batch over, whether or not it succeeds. Frames past the stopping block are dropped. */
ldpc_status ldpc_ledger_enter(ldpc_ledger *ledger, ldpc_batch *batch, ldpc_error *error);

ldpc_ending ldpc_ledger_verdict(const ldpc_ledger *ledger);

void ldpc_ledger_close(ldpc_ledger *ledger);

#endif
