/* What a triangulation leaves: the Schur complement S, which says how the sums of the leftover rows
 * depend on the deferred columns once the pivots are substituted. */
#ifndef LDPC_CODE_ENCODER_SCHUR_H
#define LDPC_CODE_ENCODER_SCHUR_H

#include "code/encoder/dense.h"
#include "code/encoder/triangulation.h"

/* The caller frees the result of each function, whether or not it succeeds. */

/* S: a row for each leftover row and a column for each deferred column, then `spare_rows` of 0. */
ldpc_status ldpc_schur_complement(ldpc_dense *s, const ldpc_triangulation *t, uint32_t spare_rows,
                                  ldpc_error *error);

/* A basis, one a row, of the codewords that are 0 in all given columns. Only the `count` listed
 * columns are kept. `reduced` is S in reduced echelon form. */
ldpc_status ldpc_schur_codewords(ldpc_dense *codewords, const ldpc_triangulation *t,
                                 const ldpc_dense *reduced, const uint32_t *columns, uint32_t count,
                                 ldpc_error *error);

/* Rows that span the checks which hold only given columns. Only the `count` listed columns are
 * kept. `reduced` is the transpose of S in reduced echelon form. */
ldpc_status ldpc_schur_checks(ldpc_dense *checks, const ldpc_triangulation *t,
                              const ldpc_dense *reduced, const uint32_t *columns, uint32_t count,
                              ldpc_error *error);

#endif
