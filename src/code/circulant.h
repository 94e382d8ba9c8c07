/* Finds quasi-cyclic structure in a matrix. */
#ifndef LDPC_CODE_CIRCULANT_H
#define LDPC_CODE_CIRCULANT_H

#include "code/matrix.h"

/* The largest Z for which the matrix, in its present order, is an array of Z by Z circulants (zero
 * blocks and blocks with several diagonals included); 1 if there is no other. The first row of a
 * block row then describes all of it: its column c is a diagonal of shift c % Z in block c / Z. */
uint32_t ldpc_circulant_size(const ldpc_matrix *h);

#endif
