/* The rank of a sparse matrix over GF(2). */
#ifndef LDPC_CODE_RANK_H
#define LDPC_CODE_RANK_H

#include "code/matrix.h"

/* Cheaper than building an encoder, and as quick for a tall matrix as for a wide one. Refuses a
 * matrix whose dense remainder is past the limit in encoder/dense.h. */
ldpc_status ldpc_matrix_rank(const ldpc_matrix *h, uint32_t *rank, ldpc_error *error);

#endif
