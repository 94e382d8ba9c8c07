#include "engine/gpu/plan/base_graph.h"

#include "gpu/launch.h"

#include <string.h>

/* Returns whether a block column lies between the first and the last shortened column. */
static bool may_be_shortened(const ldpc_code *code, uint32_t block, uint32_t size)
{
    return code->transmission.shortened &&
           block >= code->transmission.shortened_columns[0] / size &&
           block <= code->transmission.shortened_columns[code->transmission.shortened - 1] / size;
}

static bool read_blocks(ldpc_base_graph *graph, const ldpc_plan *plan, const ldpc_wiring *wiring)
{
    const ldpc_matrix *h = &plan->code->mother.h;
    int latest[LDPC_BASE_COLUMNS];
    memset(latest, -1, sizeof latest);
    for (uint32_t row = 0; row < h->rows; row += graph->size) {
        const uint32_t degree = ldpc_row_degree(h, row);
        if (degree == 0)
            continue;
        if (degree > LDPC_BASE_DEGREE || graph->edges + degree > LDPC_BASE_EDGES)
            return false;
        for (uint32_t i = 0; i < degree; i++) {
            const uint32_t column = wiring->edge_columns[h->row_start[row] + i];
            const int previous = latest[column / graph->size];
            if (previous >= (int)graph->edges)
                return false;
            graph->edge[graph->edges + i] =
                (ldpc_base_edge){graph->rows,
                                 column / graph->size,
                                 column % graph->size,
                                 previous,
                                 {-1, -1, -1},
                                 -1,
                                 -1,
                                 previous < 0 ? EDGE_FIRST | EDGE_LAST : EDGE_LAST};
            if (ldpc_may_saturate(plan, ldpc_column_degree(h, column),
                                  may_be_shortened(plan->code, column / graph->size, graph->size)))
                graph->edge[graph->edges + i].flags |= EDGE_SATURATES;
            if (previous >= 0)
                graph->edge[previous].flags &= ~(uint32_t)EDGE_LAST;
            latest[column / graph->size] = (int)(graph->edges + i);
        }
        graph->row[graph->rows++] = (ldpc_base_row){
            graph->edges, degree, wiring->row_linked[row], false, h->row_start[row], 0};
        graph->edges += degree;
    }
    return graph->rows > 0;
}

/* Returns whether, after its row is rotated, `edge` is handled by the same thread as the previous
 * edge in its column. */
static bool keeps_thread(const ldpc_base_graph *graph, const ldpc_base_edge *edge,
                         uint32_t rotation)
{
    return edge->previous >= 0 &&
           graph->edge[edge->previous].shift == (edge->shift + rotation) % graph->size;
}

/* Returns whether `row` needs a barrier, because it reads a posterior that another thread wrote in
 * the step that began at row `step`. */
static bool needs_barrier(const ldpc_base_graph *graph, const ldpc_base_row *row, uint32_t rotation,
                          uint32_t step)
{
    for (const ldpc_base_edge *e = graph->edge + row->first;
         e < graph->edge + row->first + row->degree; e++)
        if (e->previous >= 0 && graph->edge[e->previous].row >= step &&
            !keeps_thread(graph, e, rotation))
            return true;
    return false;
}

static bool can_carry(const ldpc_base_graph *graph, const ldpc_base_edge *edge, uint32_t rotation,
                      ldpc_base_limits limits)
{
    return keeps_thread(graph, edge, rotation) &&
           edge->row - graph->edge[edge->previous].row <= limits.carry_rows;
}

/* Scores a rotation by the barriers and shared memory accesses that it saves. A degree-two column
 * that is carried in a register never uses shared memory, so it counts double. */
static uint32_t rotation_score(const ldpc_base_graph *graph, const ldpc_base_row *row,
                               uint32_t rotation, uint32_t step, ldpc_base_limits limits)
{
    uint32_t saved = needs_barrier(graph, row, rotation, step) ? 0 : 1;
    for (const ldpc_base_edge *e = graph->edge + row->first;
         e < graph->edge + row->first + row->degree; e++)
        if (can_carry(graph, e, rotation, limits))
            saved += e->flags & EDGE_LAST && graph->edge[e->previous].flags & EDGE_FIRST ? 4 : 2;
    return saved;
}

/* Chooses each block row's rotation, which is the assignment of its rows to threads. Any rotation
 * gives the same result, because the rows of a block row share no column. */
static void rotate_rows(ldpc_base_graph *graph, ldpc_base_limits limits)
{
    uint32_t step = 0;
    for (uint32_t r = 0; r < graph->rows; r++) {
        ldpc_base_row *row = &graph->row[r];
        ldpc_base_edge *edges = graph->edge + row->first;
        uint32_t best = 0;
        for (uint32_t rotation = 1; rotation < graph->size; rotation++)
            if (rotation_score(graph, row, rotation, step, limits) >
                rotation_score(graph, row, best, step, limits))
                best = rotation;
        row->rotation = best;
        row->starts_step = r == 0 || needs_barrier(graph, row, best, step);
        step = row->starts_step ? r : step;
        for (uint32_t i = 0; i < row->degree; i++) {
            if (can_carry(graph, &edges[i], best, limits)) {
                edges[i].flags |= EDGE_FROM_CARRY;
                graph->edge[edges[i].previous].flags |= EDGE_TO_CARRY;
            }
            edges[i].shift = (edges[i].shift + best) % graph->size;
        }
    }
}

/* Marks the columns that never leave a register: those that are carried between all their edges and
 * whose errors are not counted. */
static void hold_columns(ldpc_base_graph *graph, const ldpc_wiring *wiring)
{
    bool counted[LDPC_BASE_COLUMNS] = {false};
    for (uint32_t i = 0; i < wiring->counted; i++)
        counted[wiring->counted_columns[i] / graph->size] = true;
    for (int last = 0; last < (int)graph->edges; last++) {
        if (!(graph->edge[last].flags & EDGE_LAST) || counted[graph->edge[last].column])
            continue;
        int e = last;
        while (graph->edge[e].flags & EDGE_FROM_CARRY)
            e = graph->edge[e].previous;
        if (e == last || !(graph->edge[e].flags & EDGE_FIRST))
            continue;
        graph->held_columns++;
        for (e = last; e >= 0; e = graph->edge[e].previous)
            graph->edge[e].flags |= EDGE_HELD;
    }
}

/* Marks the posteriors that a row can prefetch before the previous row is updated. In a layered
 * decoder, they must have been last written before the previous row's step. In flooding, any
 * posterior qualifies. */
static void mark_early_loads(ldpc_base_graph *graph, bool flooding, ldpc_base_limits limits)
{
    uint32_t step = 0; /* first row of the previous row's step */
    for (uint32_t r = 1; r < graph->rows; r++) {
        step = graph->row[r - 1].starts_step ? r - 1 : step;
        ldpc_base_edge *edges = graph->edge + graph->row[r].first;
        for (uint32_t i = 0, early = 0; i < graph->row[r].linked && early < limits.early_edges;
             i++) {
            const bool settled = edges[i].previous < 0 || graph->edge[edges[i].previous].row < step;
            if (!(edges[i].flags & EDGE_HELD) &&
                (flooding || (settled && !(edges[i].flags & EDGE_FROM_CARRY)))) {
                edges[i].flags |= EDGE_EARLY;
                early++;
            }
        }
    }
}

bool ldpc_base_graph_build(ldpc_base_graph *graph, const ldpc_plan *plan, const ldpc_wiring *wiring,
                           ldpc_base_limits limits)
{
    const ldpc_code *code = plan->code;
    *graph = (ldpc_base_graph){.size = code->mother.circulant_size};
    if (graph->size < 2 || graph->size > LDPC_BASE_SIZE ||
        code->mother.h.columns / graph->size > LDPC_BASE_COLUMNS ||
        !read_blocks(graph, plan, wiring))
        return false;
    rotate_rows(graph, limits);
    hold_columns(graph, wiring);
    mark_early_loads(graph, plan->schedule == LDPC_FLOODING, limits);
    return true;
}

bool ldpc_base_graph_has_degree(const ldpc_base_graph *graph, uint32_t degree)
{
    for (uint32_t r = 0; r < graph->rows; r++)
        if (graph->row[r].degree == degree)
            return true;
    return false;
}
