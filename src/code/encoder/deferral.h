/* Chooses the column to defer when peeling stalls.
 *
 * A row with two unknown columns ties them: knowing one solves the other. Deferring a column of the
 * largest tied group solves the most at once (the rule of Raptor decoders). Without such a group, a
 * row with the fewest unknowns is the nearest to making one. */
#ifndef LDPC_CODE_ENCODER_DEFERRAL_H
#define LDPC_CODE_ENCODER_DEFERRAL_H

#include "code/matrix.h"

#include <stdbool.h>

typedef struct {
    const ldpc_matrix *h;
    const bool *known;        /* the peeler's, by column */
    const uint32_t *unknowns; /* the peeler's, by row */
    uint32_t *parent, *size;  /* tied groups as a union-find forest; a chosen group has size 0 */
    uint64_t *heap;           /* priority << 32 | row, greatest first; stale entries are skipped */
    uint32_t heap_count;
} ldpc_deferral;

/* False if memory ran out. Free it either way. */
bool ldpc_deferral_init(ldpc_deferral *deferral, const ldpc_matrix *h, const bool *known,
                        const uint32_t *unknowns);

/* To be called once for each row, and again whenever its count of unknowns falls. */
void ldpc_deferral_update(ldpc_deferral *deferral, uint32_t row);

/* False if no row has two unknowns or more, apart from those in groups chosen before. */
bool ldpc_deferral_choose(ldpc_deferral *deferral, uint32_t *column);

void ldpc_deferral_free(ldpc_deferral *deferral);

#endif
