/* Avoids bank conflicts in the table-driven decoder. Shared memory serves a warp in one pass only
 * if its threads use different banks. Where a column is stored changes no result, and under min-sum
 * neither does the order of a row's edges, so both can be chosen for that purpose. */
#ifndef LDPC_ENGINE_GPU_PLAN_BANKS_H
#define LDPC_ENGINE_GPU_PLAN_BANKS_H

#include "engine/gpu/plan/slices.h"

typedef struct {
    const ldpc_matrix *h;
    const ldpc_slicing *slicing; /* its width is also the number of banks */
    /* For each slice, a line for each edge, with the column of each member or NO_INDEX. */
    uint32_t *entries;
    uint32_t *places; /* of each column */
    uint32_t movable; /* only the places below this one may be exchanged */
    bool reorders;    /* whether a row's linked edges may be exchanged */
} ldpc_bank_layout;

/* Rearranges `places` and `entries`. A column stays within its aligned group of 32 places, so that
 * storing the channel's values has no more conflicts than before. */
ldpc_status ldpc_avoid_bank_conflicts(const ldpc_bank_layout *layout, ldpc_error *error);

#endif
