#include "engine/general/graph.h"

#include "code/row_order.h"
#include "decoders/graph.h"
#include "engine/general/window_steps.h"
#include "util/error.h"

#include <stdlib.h>
#include <string.h>

static uint32_t *list_at(uint32_t *words, int list)
{
    return words + words[list];
}

/* Lists the edges of each column. `listed` is zeroed scratch space, one entry for each column. */
static void list_column_edges(uint32_t *column_edge, const ldpc_matrix *h,
                              const ldpc_wiring *wiring, uint32_t *listed)
{
    for (uint32_t edge = 0; edge < h->edges; edge++) {
        const uint32_t column = wiring->edge_columns[edge];
        column_edge[h->column_start[column] + listed[column]++] = edge;
    }
}

/* Groups the rows of `h` into steps, within which no rows share a column. `scratch` is zeroed, with
 * one entry for each column, and then one that receives each row's step. Returns the number of
 * steps. */
static uint32_t list_steps(uint32_t *step_start, uint32_t *step_member, const ldpc_matrix *h,
                           uint32_t *scratch)
{
    uint32_t *step_of = scratch + h->columns;
    uint32_t steps = 0;
    for (uint32_t row = 0; row < h->rows; row++) {
        step_of[row] = ldpc_claim_row_step(h, row, scratch);
        steps += step_of[row] == steps;
        step_start[step_of[row]]++;
    }
    for (uint32_t step = 0; step < steps; step++)
        step_start[step + 1] += step_start[step];
    for (uint32_t row = h->rows; row-- > 0;)
        step_member[--step_start[step_of[row]]] = row;
    return steps;
}

/* Sorts the edges by the step of their column. */
static void list_step_edges(uint32_t *words, const ldpc_matrix *h, const uint32_t *step_of)
{
    const uint32_t *edge_column = list_at(words, GRAPH_EDGE_COLUMN);
    uint32_t *start = list_at(words, GRAPH_STEP_EDGE_START);
    for (uint32_t edge = 0; edge < h->edges; edge++)
        start[step_of[edge_column[edge]]]++;
    for (uint32_t step = 0; step < words[GRAPH_STEPS]; step++)
        start[step + 1] += start[step];
    for (uint32_t row = h->rows; row-- > 0;)
        for (uint32_t edge = h->row_start[row + 1]; edge-- > h->row_start[row];) {
            const uint32_t place = --start[step_of[edge_column[edge]]];
            list_at(words, GRAPH_STEP_EDGE)[place] = edge;
            list_at(words, GRAPH_STEP_ROW)[place] = row;
        }
}

static void fill(uint32_t *words, const ldpc_plan *plan, const ldpc_wiring *wiring,
                 uint32_t *scratch)
{
    const ldpc_code *code = plan->code;
    ldpc_matrix h = code->mother.h;
    const size_t word = sizeof *words;
    words[GRAPH_ROWS] = h.rows;
    words[GRAPH_COLUMNS] = h.columns;
    memcpy(list_at(words, GRAPH_ROW_START), h.row_start, (h.rows + 1) * word);
    memcpy(list_at(words, GRAPH_EDGE_COLUMN), wiring->edge_columns, h.edges * word);
    memcpy(list_at(words, GRAPH_COLUMN_START), h.column_start, (h.columns + 1) * word);
    memcpy(list_at(words, GRAPH_COLUMN_ROW), h.column_rows, h.edges * word);
    list_column_edges(list_at(words, GRAPH_COLUMN_EDGE), &h, wiring, scratch);
    for (uint32_t i = 0; i < code->transmission.shortened; i++)
        list_at(words, GRAPH_SHORTENED)[code->transmission.shortened_columns[i]] = 1;
    if (plan->schedule == LDPC_FLOODING || plan->window)
        return;
    memset(scratch, 0, h.columns * word);
    if (plan->schedule == LDPC_SHUFFLED)
        ldpc_matrix_transpose(&h);
    words[GRAPH_STEPS] = list_steps(list_at(words, GRAPH_STEP_START),
                                    list_at(words, GRAPH_STEP_MEMBER), &h, scratch);
    if (plan->schedule == LDPC_SHUFFLED)
        list_step_edges(words, &code->mother.h, scratch + h.columns);
}

ldpc_status ldpc_general_graph(uint32_t **words, size_t *count, const ldpc_plan *plan,
                               const ldpc_wiring *wiring, ldpc_error *error)
{
    const ldpc_matrix *h = &plan->code->mother.h;
    const bool shuffled = plan->schedule == LDPC_SHUFFLED;
    const uint32_t members = shuffled ? h->columns : h->rows;
    const uint32_t sizes[GRAPH_HEADER] = {[GRAPH_ROW_START] = h->rows + 1,
                                          [GRAPH_EDGE_COLUMN] = h->edges,
                                          [GRAPH_COLUMN_START] = h->columns + 1,
                                          [GRAPH_COLUMN_EDGE] = h->edges,
                                          [GRAPH_COLUMN_ROW] = h->edges,
                                          [GRAPH_SHORTENED] = h->columns,
                                          [GRAPH_STEP_START] = members + 1,
                                          [GRAPH_STEP_MEMBER] = members,
                                          [GRAPH_STEP_EDGE_START] = shuffled ? members + 1 : 0,
                                          [GRAPH_STEP_EDGE] = shuffled ? h->edges : 0,
                                          [GRAPH_STEP_ROW] = shuffled ? h->edges : 0,
                                          [GRAPH_CHAIN] = CHAIN_FIRST_STEP + h->columns};
    uint32_t header[GRAPH_HEADER] = {0};
    *count = GRAPH_HEADER;
    for (int list = GRAPH_ROW_START; list < (plan->window ? GRAPH_HEADER : GRAPH_CHAIN); list++) {
        header[list] = (uint32_t)*count;
        *count += sizes[list];
    }
    *words = calloc(*count, sizeof **words);
    uint32_t *scratch = calloc((size_t)h->rows + h->columns, sizeof *scratch);
    const bool allocated = *words && scratch;
    if (allocated)
        fill(memcpy(*words, header, sizeof header), plan, wiring, scratch);
    free(scratch);
    if (!allocated)
        return LDPC_FAIL_MEMORY(error);
    return plan->window ? ldpc_list_window_steps(*words, plan, error) : LDPC_OK;
}

static bool flips_bits(const ldpc_plan *plan)
{
    return plan->algorithm.decoder == DECODER_wbf || plan->algorithm.decoder == DECODER_ngdbf;
}

size_t ldpc_general_messages(const ldpc_plan *plan)
{
    return flips_bits(plan) ? 0 : (size_t)ldpc_stored_messages(plan) * plan->code->mother.h.edges;
}

size_t ldpc_general_memory(const ldpc_plan *plan)
{
    const ldpc_matrix *h = &plan->code->mother.h;
    if (plan->window && ldpc_rule_of(plan)->variable_rule == VARIABLE_plain)
        return 0;
    return flips_bits(plan) ? (size_t)h->columns + h->rows : h->edges;
}
