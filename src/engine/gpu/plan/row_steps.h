/* Schedules the rows of the table-driven decoder in steps. In a layered decoder, a barrier
 * separates each row from every earlier row that shares a column with it, so the result equals that
 * of updating the rows in order. Flooding has a single step. */
#ifndef LDPC_ENGINE_GPU_PLAN_ROW_STEPS_H
#define LDPC_ENGINE_GPU_PLAN_ROW_STEPS_H

#include "engine/gpu/plan/slices.h"

typedef struct {
    const ldpc_matrix *h;
    bool layered;
    uint32_t depth;             /* the fewest steps that any schedule has */
    ldpc_member_list rows;      /* as ldpc_sort_members leaves them */
    ldpc_member_list scheduled; /* the same, stably sorted by step */
    /* Working arrays. */
    uint32_t *by_urgency, *step_of, *ready;
    struct ldpc_row_step *steps;
} ldpc_row_steps;

/* Lists the rows, each in `parts` parts and with shape 0. The caller frees `steps` even after a
 * failure. */
ldpc_status ldpc_row_steps_open(ldpc_row_steps *steps, const ldpc_plan *plan,
                                const ldpc_wiring *wiring, uint32_t parts, ldpc_error *error);

/* Fills `scheduled`, with at most `capacity` rows in each step of a layered decoder. */
void ldpc_row_steps_schedule(ldpc_row_steps *steps, uint32_t capacity);

void ldpc_row_steps_free(ldpc_row_steps *steps);

#endif
