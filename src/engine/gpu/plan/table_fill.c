/* Builds the tables of the table-driven decoder (kernels/gpu/table.h). */
#include "engine/gpu/plan/table_plan.h"
#include "util/error.h"

#include <stdlib.h>

typedef struct {
    ldpc_table_plan *plan;
    uint32_t *places;
    /* Working arrays. */
    uint32_t *entries; /* as in ldpc_table_columns */
    size_t entry_count;
    uint32_t *message_at; /* for flooding, in the order of the matrix's column lists */
} table_filler;

static uint32_t *make_table(ldpc_kernel_plan *kernel, int table, size_t count)
{
    uint32_t *words = calloc(count + 1, sizeof *words);
    kernel->tables[table] = (ldpc_gpu_table){words, count, words};
    return words;
}

/* Makes the table of the slices from `first_round` on, with their members and barriers. */
static ldpc_status make_slices(ldpc_kernel_plan *kernel, int table, const ldpc_slicing *slicing,
                               uint32_t first_round, ldpc_error *error)
{
    enum { WORDS = sizeof(tableSlice) / sizeof(uint32_t) };
    const size_t rounds = slicing->rounds - first_round + SPARE_ROUNDS;
    tableSlice *slices = (tableSlice *)make_table(kernel, table, rounds * slicing->warps * WORDS);
    if (!slices)
        return LDPC_FAIL_MEMORY(error);
    FOR_EACH_SLICE (slice, slicing) {
        if (slice->round < first_round)
            continue;
        tableSlice *round = slices + (size_t)(slice->round - first_round) * slicing->warps;
        for (uint32_t warp = 0; slice->warp == 0 && slice->barrier && warp < slicing->warps; warp++)
            round[warp].about = SLICE_ENDS_STEP;
        round[slice->warp].about |= slice->members * slicing->parts | slice->variant
                                                                          << SLICE_VARIANT_SHIFT;
        round[slice->warp].degree = slice->head->degree;
        round[slice->warp].linked = slice->head->linked;
    }
    return LDPC_OK;
}

static tableSlice *slice_in(const ldpc_kernel_plan *kernel, int table, uint32_t round,
                            uint32_t warp)
{
    return (tableSlice *)kernel->tables[table].owned + (size_t)round * (kernel->threads / WARP) +
           warp;
}

/* Returns the index of the edge (row, column) in h->column_rows. */
static uint32_t find_edge(const ldpc_matrix *h, uint32_t row, uint32_t column)
{
    uint32_t low = h->column_start[column];
    for (uint32_t high = h->column_start[column + 1] - 1; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (h->column_rows[middle] < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Writes the chunks of one slice from its `lines` of entries. */
static void fill_slice(const table_filler *filler, const ldpc_slice *slice, const uint32_t *lines,
                       uint32_t first_chunk, uint32_t first_line)
{
    const ldpc_table_plan *plan = filler->plan;
    const uint32_t width = plan->slicing.width;
    const uint32_t per_word = plan->chunk_entries / CHUNK_WORDS;
    uint32_t *words = plan->kernel->tables[TABLE_ROW_ENTRIES].owned;
    uint32_t *first_edges = plan->kernel->tables[TABLE_FIRST_EDGES].owned;
    const uint32_t parts = plan->slicing.parts;
    for (uint32_t m = 0; m < (parts > 1 ? width : slice->members); m++) {
        const bool repeats = m >= slice->members * parts;
        const uint32_t row = slice->head[repeats ? 0 : m / parts].index;
        if (first_edges)
            first_edges[(size_t)first_chunk * width + m] = plan->h->row_start[row];
        for (uint32_t i = 0; i < slice->head->degree; i++) {
            const uint32_t column = lines[(size_t)i * width + (repeats ? m % parts : m)];
            const uint32_t place = column == NO_INDEX ? plan->h->columns : filler->places[column];
            const size_t chunk = (size_t)(first_chunk + i / plan->chunk_entries) * width + m;
            words[chunk * CHUNK_WORDS + i / per_word % CHUNK_WORDS] |= place << i % per_word * 16;
            if (column != NO_INDEX && !repeats && !plan->steps.layered)
                filler->message_at[find_edge(plan->h, row, column)] = (first_line + i) * width + m;
        }
    }
}

static ldpc_status fill_rows(const table_filler *filler, ldpc_error *error)
{
    const ldpc_table_plan *plan = filler->plan;
    ldpc_kernel_plan *kernel = plan->kernel;
    const ldpc_slicing *slicing = &plan->slicing;
    const uint32_t unrolled = plan->launch.unrolled_rounds;
    const uint32_t max_chunks = ldpc_max_chunks(plan);
    uint32_t chunk = unrolled * slicing->warps * max_chunks;
    size_t chunks = (size_t)chunk + max_chunks;
    FOR_EACH_SLICE (slice, slicing)
        chunks += slice->round < unrolled ? 0 : ldpc_chunks(plan, slice->head->degree);
    LDPC_TRY(make_slices(kernel, TABLE_ROW_SLICES, slicing, unrolled, error));
    if (!make_table(kernel, TABLE_ROW_ENTRIES, chunks * slicing->width * CHUNK_WORDS) ||
        (plan->request->wiring->edge_data &&
         !make_table(kernel, TABLE_FIRST_EDGES, chunks * slicing->width)))
        return LDPC_FAIL_MEMORY(error);
    const uint32_t *lines = filler->entries;
    uint32_t line = 0;
    FOR_EACH_SLICE (slice, slicing) {
        const uint32_t index = slice->round * slicing->warps + slice->warp;
        fill_slice(filler, slice, lines, slice->round < unrolled ? index * max_chunks : chunk,
                   line);
        lines += (size_t)slice->head->degree * slicing->width;
        if (slice->round < unrolled)
            continue;
        const uint32_t words = ldpc_row_words(plan, slice->head, plan->launch.compresses);
        const uint32_t own_chunks = ldpc_chunks(plan, slice->head->degree);
        tableSlice *written =
            slice_in(kernel, TABLE_ROW_SLICES, slice->round - unrolled, slice->warp);
        written->first_line = line;
        written->first_chunk = chunk;
        if (slice->head->shape != LDPC_OTHER_SHAPE)
            written->sizes = words | own_chunks << SLICE_CHUNKS_SHIFT;
        line += words;
        chunk += own_chunks;
    }
    return LDPC_OK;
}

static ldpc_status fill_column_slices(const table_filler *filler, const ldpc_slicing *slicing,
                                      ldpc_error *error)
{
    const ldpc_matrix *h = filler->plan->h;
    ldpc_kernel_plan *kernel = filler->plan->kernel;
    LDPC_TRY(make_slices(kernel, TABLE_COLUMN_SLICES, slicing, 0, error));
    uint32_t *entries =
        make_table(kernel, TABLE_COLUMN_ENTRIES, ldpc_entry_lines(slicing) * slicing->width);
    if (!entries)
        return LDPC_FAIL_MEMORY(error);
    uint32_t line = 0;
    FOR_EACH_SLICE (slice, slicing) {
        slice_in(kernel, TABLE_COLUMN_SLICES, slice->round, slice->warp)->first_line = line;
        for (uint32_t m = 0; m < slice->members; m++) {
            const uint32_t column = slice->head[m].index;
            uint32_t *entry = entries + (size_t)line * slicing->width + m;
            *entry = filler->places[column];
            for (uint32_t e = h->column_start[column]; e < h->column_start[column + 1]; e++)
                *(entry += slicing->width) = filler->message_at[e];
        }
        line += slice->head->degree;
    }
    return LDPC_OK;
}

/* Fills the column tables, which are empty unless the schedule is flooding. */
static ldpc_status fill_columns(const table_filler *filler, ldpc_error *error)
{
    const ldpc_table_plan *plan = filler->plan;
    ldpc_member_list list = {0};
    if (!plan->steps.layered)
        LDPC_TRY(ldpc_list_columns(&list, plan->h, filler->places, error));
    ldpc_slicing slicing = {.width = plan->slicing.width,
                            .warps = plan->slicing.warps,
                            .parts = 1,
                            .slices = calloc(list.count + 1, sizeof(ldpc_slice))};
    ldpc_status status = slicing.slices ? LDPC_OK : LDPC_FAIL_MEMORY(error);
    if (status == LDPC_OK && list.count > 0) {
        ldpc_cut_slices(&slicing, &list);
        status = fill_column_slices(filler, &slicing, error);
    }
    const uint32_t lines = list.count ? list.members[0].degree : 0;
    const bool regular = lines && lines <= 16 && lines == list.members[list.count - 1].degree;
    ldpc_kernel_define(plan->kernel, "COLUMN_ROUNDS", slicing.rounds);
    ldpc_kernel_define(plan->kernel, "COMMON_WEIGHT", regular ? lines - 1 : 0);
    free(slicing.slices);
    free(list.members);
    return status;
}

static ldpc_status fill_tables(const table_filler *filler, ldpc_error *error)
{
    if (!filler->places || !filler->entries || !filler->message_at)
        return LDPC_FAIL_MEMORY(error);
    const ldpc_table_columns columns = {filler->plan, filler->places, filler->entries,
                                        filler->entry_count};
    LDPC_TRY(ldpc_arrange_columns(&columns, error));
    LDPC_TRY(fill_rows(filler, error));
    return fill_columns(filler, error);
}

ldpc_status ldpc_fill_tables(ldpc_table_plan *plan, ldpc_error *error)
{
    const size_t entries = ldpc_entry_lines(&plan->slicing) * plan->slicing.width;
    const size_t messages = plan->steps.layered ? 0 : plan->h->edges;
    const table_filler filler = {.plan = plan,
                                 .places = make_table(plan->kernel, TABLE_PLACES, plan->h->columns),
                                 .entries = calloc(entries + 1, sizeof(uint32_t)),
                                 .entry_count = entries,
                                 .message_at = calloc(messages + 1, sizeof(uint32_t))};
    const ldpc_status status = fill_tables(&filler, error);
    free(filler.entries);
    free(filler.message_at);
    return status;
}
