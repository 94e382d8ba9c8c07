#include "engine/cpu/graph.h"

#include "util/error.h"

#include <stdlib.h>

/* A smaller bundle gains nothing from prefetching: see docs/measurements.md. */
enum { PREFETCH_FROM_BYTES = 1500 * 1000 };

static rowRun shape_of(const cpuGraph *graph, uint32_t row)
{
    return (rowRun){0, (int)(graph->row_start[row + 1] - graph->row_start[row]),
                    (int)graph->row_linked[row]};
}

/* Adds a row to `run` if it has the same shape and `may_join` is set, and otherwise starts the next
 * run. Returns the run that has the row. */
static rowRun *extend(rowRun *run, rowRun shape, bool may_join)
{
    if (run->rows && !(may_join && run->degree == shape.degree && run->linked == shape.linked))
        run++;
    *run = (rowRun){run->rows + 1, shape.degree, shape.linked};
    return run;
}

/* For groups, `column_at` gives the column at each place. A bundle's places are its columns. */
static uint32_t column_of(const uint32_t *column_at, size_t place)
{
    return column_at ? column_at[place] : (uint32_t)place;
}

/* Records that `number` is the last user of a column, and returns the one before it. */
static uint32_t use_column(uint32_t *used_by, uint32_t column, uint32_t number)
{
    const uint32_t before = used_by[column];
    used_by[column] = number;
    return before;
}

/* Fills graph->steps. `used_by` is zeroed scratch, which records for each column the last row that
 * used it, counted from 1. */
static void list_steps(const cpuGraph *graph, const uint32_t *column_at, uint32_t *used_by)
{
    rowRun *step = graph->steps;
    for (uint32_t row = 0, first = 0; row < graph->rows; row++) {
        const rowRun shape = shape_of(graph, row);
        const uint32_t *columns = graph->edge_columns + graph->row_start[row];
        if (shape.degree == 0)
            continue;
        bool joins = (step->rows + 1) * (uint32_t)shape.degree <= STEP_EDGES;
        const size_t lanes = graph->edge_lanes ? graph->edge_lanes[graph->row_start[row]] : 1;
        for (size_t lane = 0; lane < lanes; lane++)
            for (int i = 0; i < shape.degree; i++)
                joins &=
                    use_column(used_by, column_of(column_at, columns[i] + lane), row + 1) <= first;
        step = extend(step, shape, joins);
        first = step->rows == 1 ? row : first;
    }
}

/* Adds the runs, steps and edge offsets to a graph. Columns are `column_bytes` apart in memory. */
static ldpc_status list_rows(cpuGraph *graph, const ldpc_plan *plan, const uint32_t *column_at,
                             uint32_t column_bytes, ldpc_error *error)
{
    graph->edge_offsets = calloc(graph->edges + PREFETCH_EDGES, sizeof(uint32_t));
    graph->runs = calloc(graph->rows + 1, sizeof(rowRun));
    if (!graph->edge_offsets || !graph->runs)
        return LDPC_FAIL_MEMORY(error);
    for (uint32_t edge = 0, edges = graph->edges; edge < edges; edge++)
        graph->edge_offsets[edge] = graph->edge_columns[edge] * column_bytes;
    rowRun *run = graph->runs;
    for (uint32_t row = 0; row < graph->rows; row++)
        if (shape_of(graph, row).degree > 0)
            run = extend(run, shape_of(graph, row), true);
    if (plan->rule != RULE_spa)
        return LDPC_OK;

    graph->steps = calloc(graph->rows + 1, sizeof(rowRun));
    uint32_t *used_by = calloc(plan->code->mother.h.columns + 1, sizeof *used_by);
    const bool enough = graph->steps && used_by;
    if (enough)
        list_steps(graph, column_at, used_by);
    free(used_by);
    return enough ? LDPC_OK : LDPC_FAIL_MEMORY(error);
}

ldpc_status ldpc_cpu_graph_build(cpuGraph *graph, const ldpc_plan *plan, const ldpc_wiring *wiring,
                                 uint32_t elt_bytes, ldpc_error *error)
{
    const ldpc_matrix *h = &plan->code->mother.h;
    *graph =
        (cpuGraph){.rows = h->rows,
                   .columns = h->columns,
                   .edges = h->edges,
                   .max_degree = wiring->max_degree,
                   .row_start = h->row_start,
                   .row_linked = wiring->row_linked,
                   .edge_columns = wiring->edge_columns,
                   .column_start = h->column_start,
                   .column_rows = h->column_rows,
                   .prefetches = ((size_t)h->edges + h->columns) * elt_bytes > PREFETCH_FROM_BYTES};
    return list_rows(graph, plan, NULL, elt_bytes, error);
}

ldpc_status ldpc_cpu_graph_of_groups(cpuGraph *graph, const ldpc_plan *plan,
                                     const ldpc_wiring *wiring, const ldpc_cpu_groups *groups,
                                     uint32_t lanes, uint32_t sample_bytes, ldpc_error *error)
{
    *graph = (cpuGraph){.rows = groups->count,
                        .columns = (groups->place_count + lanes - 1) / lanes,
                        .edges = groups->edges,
                        .max_degree = wiring->max_degree,
                        .row_start = groups->start,
                        .row_linked = groups->linked,
                        .edge_columns = groups->edge_places,
                        .edge_lanes = groups->edge_lanes,
                        .wrap_start = groups->wrap_start,
                        .wraps = groups->wraps};
    return list_rows(graph, plan, groups->columns, sample_bytes, error);
}

void ldpc_cpu_graph_free(cpuGraph *graph)
{
    free(graph->edge_offsets);
    free(graph->runs);
    free(graph->steps);
    *graph = (cpuGraph){0};
}
