/* The Schur complement S of a triangulation. It gives the sums of the leftover rows as a function
 * of the deferred columns, after the pivots are substituted. */
#ifndef LDPC_CODE_ENCODER_SCHUR_H
#define LDPC_CODE_ENCODER_SCHUR_H

#include "code/encoder/dense.h"
#include "code/encoder/triangulation.h"

/* The caller frees the result of each function, whether or not it succeeds. */

/* Computes S, with a row for each leftover row and a column for each deferred column. */
ldpc_status ldpc_schur_complement(ldpc_dense *s, const ldpc_triangulation *t, ldpc_error *error);

/* Computes a basis, one vector per row, of the codewords that are 0 in all given columns. Only the
 * `count` listed columns are kept. `reduced` is S in reduced echelon form. */
ldpc_status ldpc_schur_codewords(ldpc_dense *codewords, const ldpc_triangulation *t,
                                 const ldpc_dense *reduced, const uint32_t *columns, uint32_t count,
                                 ldpc_error *error);

/* Computes rows that span the checks which involve only given columns. Only the `count` listed
 * columns are kept. `reduced` is the transpose of S in reduced echelon form. */
ldpc_status ldpc_schur_checks(ldpc_dense *checks, const ldpc_triangulation *t,
                              const ldpc_dense *reduced, const uint32_t *columns, uint32_t count,
                              ldpc_error *error);

#endif
