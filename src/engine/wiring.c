#include "engine/wiring.h"

#include "engine/edge_data.h"
#include "job.h"
#include "util/error.h"

#include <stdlib.h>
#include <string.h>

/* Moves the degree-one columns of a row to its end. */
static void order_edges(ldpc_wiring *wiring, const ldpc_matrix *h, uint32_t row)
{
    uint32_t *linked = wiring->edge_columns + h->row_start[row];
    uint32_t *others = linked + wiring->row_linked[row];
    for (uint32_t e = h->row_start[row]; e < h->row_start[row + 1]; e++)
        *(ldpc_column_degree(h, h->row_columns[e]) > 1 ? linked++ : others++) = h->row_columns[e];
}

/* Most rows keep their order, because their degree-one columns are already last. */
static void wire_rows(ldpc_wiring *wiring, const ldpc_matrix *h)
{
    memcpy(wiring->edge_columns, h->row_columns, h->edges * sizeof *h->row_columns);
    for (uint32_t column = 0; column < h->columns; column++)
        if (ldpc_column_degree(h, column) == 1) {
            wiring->row_linked[h->column_rows[h->column_start[column]]]++;
            wiring->has_degree_one_columns = true;
        }
    for (uint32_t row = 0; row < h->rows; row++) {
        const uint32_t degree = ldpc_row_degree(h, row);
        wiring->row_linked[row] = degree - wiring->row_linked[row];
        uint32_t e = h->row_start[row] + wiring->row_linked[row];
        while (e < h->row_start[row + 1] && ldpc_column_degree(h, h->row_columns[e]) == 1)
            e++;
        if (e < h->row_start[row + 1])
            order_edges(wiring, h, row);
        if (degree > wiring->max_degree)
            wiring->max_degree = degree;
    }
}

/* `latest` is scratch space with one entry for each column. */
static void wire_positions(ldpc_wiring *wiring, const ldpc_code *code, uint32_t *latest)
{
    memset(latest, 0xff, code->mother.h.columns * sizeof *latest);
    for (uint32_t position = 0; position < code->transmission.sent; position++) {
        const uint32_t column = code->transmission.sent_columns[position];
        const bool repeats = latest[column] != NO_INDEX;
        wiring->position_column[position] = repeats ? NO_INDEX : column;
        wiring->position_repeat[position] = NO_INDEX;
        if (repeats)
            wiring->position_repeat[latest[column]] = position;
        wiring->has_repeats |= repeats;
        latest[column] = position;
    }
    for (uint32_t i = 0; i < code->transmission.shortened; i++)
        latest[code->transmission.shortened_columns[i]] = 0;
    for (uint32_t column = 0; column < code->mother.h.columns; column++)
        if (latest[column] == NO_INDEX)
            wiring->punctured_columns[wiring->punctured++] = column;
}

ldpc_status ldpc_wiring_build(ldpc_wiring *wiring, const ldpc_plan *plan, ldpc_error *error)
{
    const ldpc_code *code = plan->code;
    const ldpc_matrix *h = &code->mother.h;
    *wiring =
        (ldpc_wiring){.edge_columns = calloc(h->edges + 1, sizeof(uint32_t)),
                      .row_linked = calloc(h->rows + 1, sizeof(uint32_t)),
                      .position_column = calloc(code->transmission.sent + 1, sizeof(uint32_t)),
                      .position_repeat = calloc(code->transmission.sent + 1, sizeof(uint32_t)),
                      .punctured_columns = calloc(h->columns, sizeof(uint32_t)),
                      .counted = plan->count_codeword ? h->columns
                                 : code->outer        ? code->outer->n
                                                      : code->k,
                      .counted_columns = calloc(h->columns, sizeof(uint32_t))};
    if (!wiring->edge_columns || !wiring->row_linked || !wiring->position_column ||
        !wiring->position_repeat || !wiring->punctured_columns || !wiring->counted_columns)
        return LDPC_FAIL_MEMORY(error);

    wire_rows(wiring, h);
    wire_positions(wiring, code, wiring->counted_columns); /* used as scratch here */
    for (uint32_t i = 0; i < wiring->counted; i++)
        wiring->counted_columns[i] = plan->count_codeword ? i : code->info_columns[i];
    if (ldpc_plan_encodes(plan))
        LDPC_TRY(ldpc_mother_code_encoder(&wiring->encoder, &code->mother, error));
    wiring->codeword_words = wiring->encoder ? wiring->encoder->words : h->columns;
    return ldpc_edge_data_build(wiring, plan, error);
}

void ldpc_wiring_free(ldpc_wiring *wiring)
{
    free(wiring->edge_columns);
    free(wiring->row_linked);
    free(wiring->edge_data);
    free(wiring->position_column);
    free(wiring->position_repeat);
    free(wiring->punctured_columns);
    free(wiring->counted_columns);
    *wiring = (ldpc_wiring){0};
}
