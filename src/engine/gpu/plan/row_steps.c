/* This is list scheduling. The rows with the longest chain of dependent rows come first, and each
 * takes the earliest step that its columns allow and that is not full. */
#include "engine/gpu/plan/row_steps.h"

#include "code/row_order.h"
#include "util/error.h"

#include <stdlib.h>
#include <string.h>

typedef struct ldpc_row_step {
    uint32_t rows;
    uint32_t skip;  /* if it is full, the distance to a later step that may not be */
    uint32_t after; /* its rows depend only on steps before this one */
    uint32_t phase, first;
} row_step;

/* Claiming steps in reverse order gives each row the length of the chain that waits for it. */
static void order_by_urgency(ldpc_row_steps *steps)
{
    const ldpc_matrix *h = steps->h;
    uint32_t *chain = steps->step_of;
    for (uint32_t row = h->rows; row-- > 0;) {
        chain[row] = ldpc_claim_row_step(h, row, steps->ready);
        steps->depth += chain[row] == steps->depth;
        steps->steps[chain[row]].rows += ldpc_row_degree(h, row) > 0;
    }
    for (uint32_t length = steps->depth, first = 0; length-- > 0;) {
        steps->steps[length].first = first;
        first += steps->steps[length].rows;
    }
    for (uint32_t i = 0; i < steps->rows.count; i++) {
        const uint32_t row = steps->rows.members[i].index;
        steps->by_urgency[steps->steps[chain[row]].first++] = row;
    }
}

ldpc_status ldpc_row_steps_open(ldpc_row_steps *steps, const ldpc_plan *plan,
                                const ldpc_wiring *wiring, uint32_t parts, ldpc_error *error)
{
    const ldpc_matrix *h = &plan->code->mother.h;
    *steps = (ldpc_row_steps){.h = h,
                              .layered = plan->schedule == LDPC_LAYERED,
                              .depth = 1,
                              .rows.members = calloc(h->rows + 1, sizeof(ldpc_member)),
                              .scheduled.members = calloc(h->rows + 1, sizeof(ldpc_member)),
                              .by_urgency = calloc(h->rows + 1, sizeof(uint32_t)),
                              .step_of = calloc(h->rows + 1, sizeof(uint32_t)),
                              .ready = calloc(h->columns, sizeof(uint32_t)),
                              .steps = calloc(h->rows + 1, sizeof(row_step))};
    if (!steps->rows.members || !steps->scheduled.members || !steps->by_urgency ||
        !steps->step_of || !steps->ready || !steps->steps)
        return LDPC_FAIL_MEMORY(error);
    for (uint32_t row = 0; row < h->rows; row++) {
        const uint32_t linked = (wiring->row_linked[row] + parts - 1) / parts;
        const uint32_t others =
            (ldpc_row_degree(h, row) - wiring->row_linked[row] + parts - 1) / parts;
        if (linked + others > 0)
            steps->rows.members[steps->rows.count++] = (ldpc_member){
                .index = row, .degree = linked + others, .linked = linked, .rank = row};
    }
    steps->scheduled.count = steps->rows.count;
    ldpc_sort_members(&steps->rows);
    if (steps->layered)
        order_by_urgency(steps);
    return LDPC_OK;
}

/* Returns the first step from `step` on that is not full, and shortens the way to it. */
static uint32_t open_step(row_step *steps, uint32_t step)
{
    for (; steps[step].skip; step += steps[step].skip)
        steps[step].skip += steps[step + steps[step].skip].skip;
    return step;
}

static void place_row(ldpc_row_steps *steps, uint32_t row, uint32_t capacity)
{
    const ldpc_matrix *h = steps->h;
    const uint32_t earliest = ldpc_claim_row_step(h, row, steps->ready);
    const uint32_t number = steps->step_of[row] = open_step(steps->steps, earliest);
    for (uint32_t e = h->row_start[row]; e < h->row_start[row + 1]; e++)
        steps->ready[h->row_columns[e]] = number + 1;
    row_step *step = &steps->steps[number];
    step->skip = ++step->rows == capacity;
    if (earliest > step->after)
        step->after = earliest;
}

void ldpc_row_steps_schedule(ldpc_row_steps *steps, uint32_t capacity)
{
    const ldpc_matrix *h = steps->h;
    memset(steps->ready, 0, h->columns * sizeof *steps->ready);
    memset(steps->steps, 0, (h->rows + 1) * sizeof *steps->steps);
    for (uint32_t i = 0; steps->layered && i < steps->rows.count; i++)
        place_row(steps, steps->by_urgency[i], capacity);
    for (uint32_t i = 1, phase_start = 0; steps->steps[i - 1].rows > 0; i++) {
        row_step *step = &steps->steps[i];
        const bool waits = step->after > phase_start;
        phase_start = waits ? i : phase_start;
        step->phase = step[-1].phase + waits;
        step->first = step[-1].first + step[-1].rows;
    }
    for (uint32_t i = 0; i < steps->rows.count; i++) {
        ldpc_member row = steps->rows.members[i];
        row.step = steps->step_of[row.index];
        row.phase = steps->steps[row.step].phase;
        steps->scheduled.members[steps->steps[row.step].first++] = row;
    }
}

void ldpc_row_steps_free(ldpc_row_steps *steps)
{
    free(steps->rows.members);
    free(steps->scheduled.members);
    free(steps->by_urgency);
    free(steps->step_of);
    free(steps->ready);
    free(steps->steps);
    *steps = (ldpc_row_steps){0};
}
