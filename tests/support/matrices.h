/* Matrices for tests. The caller frees each with ldpc_matrix_free. */
#ifndef TESTS_SUPPORT_MATRICES_H
#define TESTS_SUPPORT_MATRICES_H

#include "code/matrix.h"

/* From lines of 0 and 1, as "1101\n0110". Spaces are ignored. */
ldpc_matrix test_matrix_from_text(const char *text);

/* Each column has `column_weight` ones, in random rows. Row weights vary, and may be 0. */
ldpc_matrix test_matrix_random(uint32_t rows, uint32_t columns, uint32_t column_weight,
                               uint64_t seed);

/* An array of circulants: row i of a block has its one in column (i + shift) % size. The shifts are
 * listed by rows, with -1 for a zero block. */
ldpc_matrix test_matrix_circulant(uint32_t block_rows, uint32_t block_columns, uint32_t size,
                                  const int *shifts);

/* Tanner's (155,64) code: 93 rows of rank 91, circulants of size 31, girth 8. */
ldpc_matrix test_matrix_tanner(void);

#endif
