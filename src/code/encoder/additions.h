/* Adds sums of up to 256 source rows to many rows of a dense matrix, one strip at a time. This
 * matrix product takes nearly all the time of Gaussian elimination. */
#ifndef LDPC_CODE_ENCODER_ADDITIONS_H
#define LDPC_CODE_ENCODER_ADDITIONS_H

#include "code/encoder/dense.h"

/* Elimination keeps a row of a panel and a set of sources side by side in one slice. */
enum { LDPC_SOURCE_BITS = LDPC_SLICE_BITS / 2, LDPC_SOURCE_BYTES = LDPC_SOURCE_BITS / 8 };

/* A set of sources has a bit for each of them: bit b is bit b % 8 of byte b / 8. */
typedef struct {
    /* The bits that are in use. They stand for consecutive rows from `first_source`. */
    uint8_t mask[LDPC_SOURCE_BYTES];
    uint32_t first_source;
    /* Row targets[i] receives the sources of a set within the mask, whose byte b is
     * selections[i / 8][b][i % 8]. A source may be a target too; its old value is added. */
    uint32_t count, *targets;
    uint8_t (*selections)[LDPC_SOURCE_BYTES][8];
    ldpc_slice (*tables)[256]; /* scratch memory: a table for each byte */
} ldpc_additions;

typedef void ldpc_adder(const ldpc_additions *additions, ldpc_slice *strip);

ldpc_adder ldpc_add_by_tables;
ldpc_adder ldpc_add_by_gfni; /* only on x86-64, and it needs AVX-512 and GFNI */

/* Returns the faster of the two that this processor can run. */
ldpc_adder *ldpc_fastest_adder(void);

#endif
