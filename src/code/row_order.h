/* The order of rows decides how much of a layered iteration can run at once: a row runs one step
 * after the last earlier row with which it shares a column. */
#ifndef LDPC_CODE_ROW_ORDER_H
#define LDPC_CODE_ROW_ORDER_H

#include "code/matrix.h"

/* Gives a row its step, counted from 0, when the earlier rows have theirs. `ready` holds for each
 * column the first step in which it is free, and starts as zeros. */
uint32_t ldpc_claim_row_step(const ldpc_matrix *h, uint32_t row, uint32_t *ready);

/* Counts the steps of one iteration. */
ldpc_status ldpc_count_row_steps(uint32_t *steps, const ldpc_matrix *h, ldpc_error *error);

/* Regroups the rows into few, wide steps. Circulants of one diagonal a block stay circulants. The
 * order changes what layered decoding counts, so it must not change between versions. On failure
 * `h` is as it was. */
ldpc_status ldpc_order_rows_parallel(ldpc_matrix *h, ldpc_error *error);

#endif
