/* The part of a Tanner graph that can hold a cycle (its 2-core), as nodes are taken away. Node c is
 * column c, and node n + r is row r. */
#ifndef LDPC_CODE_TANNER_H
#define LDPC_CODE_TANNER_H

#include "code/matrix.h"

#include <stdbool.h>

typedef struct {
    const ldpc_matrix *h;
    uint32_t *degree; /* 0 for a node that is gone, and otherwise at least 2 */
    uint32_t *loose;  /* a stack of nodes whose neighbours have yet to learn that they are gone */
} ldpc_tanner;

/* The nodes list[e] + offset for first <= e < end, with those that are gone. */
typedef struct {
    const uint32_t *list;
    uint32_t first, end, offset;
} ldpc_neighbours;

static inline ldpc_neighbours ldpc_tanner_neighbours(const ldpc_tanner *graph, uint32_t node)
{
    const ldpc_matrix *h = graph->h;
    if (node < h->columns)
        return (ldpc_neighbours){h->column_rows, h->column_start[node], h->column_start[node + 1],
                                 h->columns};
    const uint32_t row = node - h->columns;
    return (ldpc_neighbours){h->row_columns, h->row_start[row], h->row_start[row + 1], 0};
}

/* False if memory ran out. Free it either way. */
bool ldpc_tanner_init(ldpc_tanner *graph, const ldpc_matrix *h);

/* Takes away a node, if it is still there, and all that is left dangling. */
void ldpc_tanner_remove(ldpc_tanner *graph, uint32_t node);

void ldpc_tanner_free(ldpc_tanner *graph);

#endif
