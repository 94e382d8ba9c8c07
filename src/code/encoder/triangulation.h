/* Sparse triangulation: solving H x = 0 as an erasure decoder would. A row with one unknown column
 * solves it (peeling). Where peeling stalls, a column is deferred: it is treated as known, and left
 * for a dense system to find from the rows that solved nothing. */
#ifndef LDPC_CODE_ENCODER_TRIANGULATION_H
#define LDPC_CODE_ENCODER_TRIANGULATION_H

#include "code/matrix.h"

#include <stdbool.h>

typedef struct {
    const ldpc_matrix *h;
    /* In solving order: a pivot's row holds, besides its column, only columns that are given,
     * deferred or earlier pivots. */
    uint32_t pivot_count;
    ldpc_entry *pivots;
    /* Known from outside. Ascending; empty columns are not listed. */
    uint32_t given_count;
    uint32_t *given;
    uint32_t deferred_count;
    uint32_t *deferred;
    /* The rows that are neither empty nor a pivot's. */
    uint32_t leftover_count;
    uint32_t *leftover;
} ldpc_triangulation;

/* Gives the leftmost unknown column and peels, again and again, until no more columns are unknown
 * than rows hold them; then defers as few as it can. So a column solved in the first stage depends
 * only on columns to its left, and the rest lie to the right of every given column. */
ldpc_status ldpc_triangulate_from_left(ldpc_triangulation *t, const ldpc_matrix *h,
                                       ldpc_error *error);

enum { LDPC_DEFER_HEAVIEST = 0 };

/* Gives the columns not marked in `is_parity`. Defers `batch` columns at each stall: a larger batch
 * makes a larger dense system, but shorter chains of pivots. LDPC_DEFER_HEAVIEST defers all those
 * of the greatest weight, which suits the dual-diagonal codes of Wi-Fi, WiMAX and 5G. */
ldpc_status ldpc_triangulate(ldpc_triangulation *t, const ldpc_matrix *h, const bool *is_parity,
                             uint32_t batch, ldpc_error *error);

/* A failed triangulation is zeroed, and may be freed too. */
void ldpc_triangulation_free(ldpc_triangulation *t);

#endif
