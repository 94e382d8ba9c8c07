/* Gives each column of the table-driven decoder its place, and each row's edges their order. */
#include "engine/gpu/plan/banks.h"
#include "engine/gpu/plan/table_plan.h"
#include "util/error.h"

#include <string.h>

/* Returns the entry for a row's edge i, from that of its first edge. The parts of a row take its
 * edges in turn. In a whole row, the padding follows the first edge. */
static size_t entry_of_edge(const ldpc_table_plan *plan, const ldpc_slice *slice,
                            const ldpc_member *row, uint32_t i)
{
    const size_t width = plan->slicing.width;
    const uint32_t parts = plan->slicing.parts;
    const uint32_t linked = plan->request->wiring->row_linked[row->index];
    if (parts == 1)
        return i ? (i + slice->head->degree - row->degree) * width : 0;
    const uint32_t padded = i < linked ? i : i - linked + slice->head->linked * parts;
    return padded / parts * width + padded % parts;
}

static void list_entries(const ldpc_table_columns *columns)
{
    const ldpc_table_plan *plan = columns->plan;
    uint32_t *lines = memset(columns->entries, 0xff, columns->entry_count * sizeof *lines);
    FOR_EACH_SLICE (slice, &plan->slicing) {
        for (size_t m = 0; m < slice->members; m++) {
            const ldpc_member *row = &slice->head[m];
            const uint32_t *edges =
                plan->request->wiring->edge_columns + plan->h->row_start[row->index];
            for (uint32_t i = 0; i < ldpc_row_degree(plan->h, row->index); i++)
                lines[m * plan->slicing.parts + entry_of_edge(plan, slice, row, i)] = edges[i];
        }
        lines += (size_t)slice->head->degree * plan->slicing.width;
    }
}

/* If shared memory has no room for all the columns, it gets those of highest degree. Columns of
 * equal degree are then placed in the order of their first use, so that a warp accesses adjacent
 * global memory if the code is structured. Otherwise the columns keep their order, except that
 * those whose channel values are kept come last. */
static void place_columns(const ldpc_table_columns *columns)
{
    enum { HEAVY = 16 };
    const ldpc_table_plan *plan = columns->plan;
    const ldpc_matrix *h = plan->h;
    uint32_t *places = memset(columns->places, 0xff, h->columns * sizeof *places);
    uint32_t next = 0;
    for (uint32_t weight = HEAVY; plan->launch.shared_places < h->columns && weight > 0; weight--)
        for (const uint32_t *at = columns->entries; at < columns->entries + columns->entry_count;
             at++)
            if (*at != NO_INDEX && places[*at] == NO_INDEX && ldpc_column_degree(h, *at) >= weight)
                places[*at] = next++;
    const bool some_kept = plan->first_channel_place % h->columns > 0;
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t column = 0; column < h->columns; column++)
            if (places[column] == NO_INDEX &&
                (pass || !some_kept || ldpc_column_degree(h, column) > 1))
                places[column] = next++;
}

/* Finds the edges of each slice that are padding, or whose posteriors are in global memory. */
static void describe_slices(const ldpc_table_columns *columns)
{
    const ldpc_slicing *slicing = &columns->plan->slicing;
    const uint32_t *line = columns->entries;
    FOR_EACH_SLICE (slice, slicing) {
        slice->near = slice->head->degree;
        for (uint32_t i = 0; i < slice->head->degree; i++, line += slicing->width)
            for (uint32_t m = 0; m < slice->members * slicing->parts; m++) {
                if (line[m] == NO_INDEX)
                    slice->optional |= 1U << i;
                else if (columns->places[line[m]] >= columns->plan->launch.shared_places &&
                         i < slice->near)
                    slice->near = i;
            }
    }
}

static bool is_plain(const ldpc_slice *slice)
{
    return slice->head->shape != LDPC_OTHER_SHAPE && !slice->optional &&
           slice->near == slice->head->degree;
}

/* If most looped slices have one shape and neither padding nor posteriors in global memory, they
 * get simpler code. For a heavy rule, this second copy of the code would cost more than padding. */
static void choose_variants(const ldpc_table_plan *plan)
{
    const bool gains =
        !ldpc_rule_of(plan->request->plan)->heavy || plan->launch.shared_places < plan->h->columns;
    uint32_t looped = 0;
    uint32_t plain[LDPC_OTHER_SHAPE + 1] = {0};
    FOR_EACH_SLICE (slice, &plan->slicing)
        if (slice->round >= plan->launch.unrolled_rounds) {
            looped++;
            plain[slice->head->shape] += is_plain(slice);
        }
    FOR_EACH_SLICE (slice, &plan->slicing)
        slice->variant = gains && is_plain(slice) && 2 * plain[slice->head->shape] > looped
                             ? LDPC_PLAIN_VARIANT
                             : LDPC_FIRST_SHAPE_VARIANT + slice->head->shape;
}

ldpc_status ldpc_arrange_columns(const ldpc_table_columns *columns, ldpc_error *error)
{
    const ldpc_table_plan *plan = columns->plan;
    const uint32_t kept = plan->first_channel_place;
    const uint32_t shared = plan->launch.shared_places;
    list_entries(columns);
    place_columns(columns);
    describe_slices(columns);
    choose_variants(plan);
    /* Reordered edges would scatter the messages that flooding gathers from global memory. */
    const bool gathers = !plan->steps.layered && !plan->launch.lines_shared;
    const ldpc_bank_layout layout = {plan->h,
                                     &plan->slicing,
                                     columns->entries,
                                     columns->places,
                                     kept > 0 && kept < shared ? kept : shared,
                                     plan->min_sum && !gathers};
    LDPC_TRY(ldpc_avoid_bank_conflicts(&layout, error));
    bool moved = false;
    for (uint32_t column = 0; column < plan->h->columns; column++)
        moved |= columns->places[column] != column;
    ldpc_kernel_define(plan->kernel, "COLUMNS_MOVED", moved);
    return LDPC_OK;
}
