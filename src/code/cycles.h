/* The shortest cycles of a Tanner graph. */
#ifndef LDPC_CODE_CYCLES_H
#define LDPC_CODE_CYCLES_H

#include "code/matrix.h"

#include <stdbool.h>

enum { LDPC_CYCLE_LENGTHS = 3 };

/* Edges followed: a fraction of a second's work. */
#define LDPC_CYCLE_BUDGET UINT64_C(40000000)

typedef struct {
    /* False if the budget ran out first. `girth` is then the shortest cycle seen, an upper bound.
     */
    bool girth_known;
    uint32_t girth; /* 0: no cycle */
    /* counts[i], for i < counted, is the exact number of cycles of length girth + 2 i. Left out are
     * lengths that the budget did not reach, and those from twice the girth up. */
    uint32_t counted;
    uint64_t counts[LDPC_CYCLE_LENGTHS];
} ldpc_cycles;

/* `circulant_size` is from circulant.h, or 1; the work is divided by it. The counts may take
 * `budget`, and the girth four times that. The result is the same on every machine. Fails only for
 * want of memory. */
ldpc_status ldpc_cycles_find(ldpc_cycles *cycles, const ldpc_matrix *h, uint32_t circulant_size,
                             uint64_t budget, ldpc_error *error);

#endif
