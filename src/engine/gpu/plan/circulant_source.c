/* Writes a planned circulant code as the macros that kernels/gpu/circulant.h expands. */
#include "engine/gpu/plan/circulant_plan.h"

#include "engine/edge_data.h"

static void keep_shifts(circulant_plan *plan, ldpc_kernel_plan *kernel)
{
    ldpc_kernel_define(kernel, "KEEPS_ALL_SHIFTS", plan->kept_shifts == plan->shifts);
    ldpc_kernel_define(kernel, "KEPT_SHIFTS", plan->kept_shifts);
    ldpc_text_add(&kernel->source, "#define KEPT_SHIFT_LIST ");
    for (uint32_t i = 0; i < plan->kept_shifts; i++) {
        ldpc_text_add(&kernel->source, "%u, ", plan->shift[i]);
        for (uint32_t e = 0; e < plan->graph.edges; e++)
            if (plan->graph.edge[e].shift == plan->shift[i])
                plan->graph.edge[e].kept = (int)i;
    }
    ldpc_text_add(&kernel->source, "0\n");
}

/* Assigns a word to each message and channel LLR. The rows of highest degree get the registers,
 * because they have the fewest to spare for loading packs. The other words are packed in row order.
 * Channel LLRs are read-only, so they are the first to go to global memory. Any messages that must
 * go there too are spread evenly over the rows, so that no row waits for many loads. */
static void assign_words(circulant_plan *plan, const ldpc_plan *job)
{
    ldpc_base_graph *graph = &plan->graph;
    ldpc_base_edge *const end = graph->edge + graph->edges;
    uint32_t assigned = 0;
    for (uint32_t degree = LDPC_BASE_DEGREE; degree > 0; degree--)
        for (ldpc_base_edge *e = graph->edge; e < end; e++)
            for (uint32_t m = 0; m < LDPC_EDGE_WORDS; m++)
                if (has_word(plan, e, m) && graph->row[e->row].degree == degree &&
                    assigned < plan->register_words)
                    e->message[m] = (int)assigned++;

    const uint32_t packs = packs_for(plan, plan->messages - assigned);
    const uint32_t global = packs - least(packs, plan->shared_packs);
    uint32_t packed = 0;
    for (ldpc_base_edge *e = graph->edge; e < end; e++)
        for (uint32_t m = 0; m < LDPC_EDGE_WORDS && packs > 0; m++) {
            if (e->message[m] >= 0 || !has_word(plan, e, m))
                continue;
            const uint32_t order = packed / plan->pack_words;
            const uint32_t in_global = order * global / packs; /* among the earlier packs */
            const uint32_t pack = (order + 1) * global / packs > in_global
                                      ? packs - global + in_global
                                      : order - in_global;
            e->message[m] = (int)(assigned + pack * plan->pack_words + packed++ % plan->pack_words);
        }
    assigned += packs * plan->pack_words;
    for (ldpc_base_edge *e = graph->edge; e < end; e++)
        if (has_channel_word(e, job))
            e->channel = (int)assigned++;
}

/* The range of rows that use a pack, and whether they write to it. */
typedef struct {
    uint32_t first_row, last_row;
    bool written;
} pack_use;

static pack_use find_use(const circulant_plan *plan, uint32_t pack)
{
    const int first = (int)(plan->register_words + pack * plan->pack_words);
    const int end = first + (int)plan->pack_words;
    pack_use use = {.first_row = plan->graph.rows};
    for (const ldpc_base_edge *e = plan->graph.edge; e < plan->graph.edge + plan->graph.edges;
         e++) {
        bool message = false;
        for (int m = 0; m < LDPC_EDGE_WORDS; m++)
            message |= e->message[m] >= first && e->message[m] < end;
        if (message || (e->channel >= first && e->channel < end))
            use = (pack_use){least(use.first_row, e->row), e->row, message || use.written};
    }
    return use;
}

/* A pack in global memory is loaded `lead` rows before it is needed. A kernel with such packs has
 * no registers to spare, so its offsets are also recomputed after a few steps. */
static void write_iteration(ldpc_text *source, const circulant_plan *plan, uint32_t lead)
{
    enum { STEPS_PER_LOCATE = 4 };
    const ldpc_base_graph *graph = &plan->graph;
    const uint32_t packs = plan->shared_packs + plan->global_packs;
    ldpc_text_add(source, "#define ITERATION \\\n    STEP(OPEN(0)");
    for (uint32_t r = 0, step = 1; r < graph->rows; r++) {
        if (r > 0 && graph->row[r].starts_step) {
            const bool locates = ++step % STEPS_PER_LOCATE == 0 && plan->global_packs > 0;
            ldpc_text_add(source, ") \\\n    STEP(%s", locates ? "LOCATE" : "");
        }
        for (uint32_t pack = 0; pack < packs; pack++) {
            const uint32_t needed = find_use(plan, pack).first_row;
            if (r == needed - (pack < plan->shared_packs ? 0 : least(needed, lead)))
                ldpc_text_add(source, " LOAD(%u)", pack);
        }
        if (r + 1 < graph->rows)
            ldpc_text_add(source, " OPEN(%u)", r + 1);
        ldpc_text_add(source, " UPDATE(%u, %u)", r, graph->row[r].degree);
        for (uint32_t pack = 0; pack < packs; pack++)
            if (find_use(plan, pack).written && find_use(plan, pack).last_row == r)
                ldpc_text_add(source, " STORE(%u)", pack);
    }
    ldpc_text_add(source, ")\n");
}

static void write_extras(ldpc_text *source, const circulant_plan *plan, const ldpc_wiring *wiring,
                         uint32_t r)
{
    const ldpc_base_row *row = &plan->graph.row[r];
    ldpc_text_add(source, "#define EXTRAS_%u(EDGE)", r);
    for (uint32_t i = 0; i < row->degree; i++) {
        ldpc_text_add(source, " EDGE(%u, %u, %u, %u", i, row->number + i, row->degree,
                      row->rotation);
        for (uint32_t table = 0, first = 0; table < EDGE_TABLES; first += plan->staged[table++]) {
            const uint32_t slots = ldpc_edge_table(wiring, (int)table).slots;
            ldpc_text_add(source, ", %d",
                          plan->staged[table]
                              ? (int)(first + wiring->edge_data[slots + row->number + i])
                              : -1);
        }
        ldpc_text_add(source, ")");
    }
    ldpc_text_add(source, "\n");
}

static void write_edges(ldpc_text *source, const circulant_plan *plan, uint32_t r)
{
    const ldpc_base_row *row = &plan->graph.row[r];
    const bool rule_state = plan->extras & EXTRA_STATE;
    ldpc_text_add(source, "#define EDGES_%u(EDGE)", r);
    for (uint32_t i = 0; i < row->degree; i++) {
        const ldpc_base_edge *e = &plan->graph.edge[row->first + i];
        ldpc_text_add(source, " \\\n    EDGE(%u, %u, %u, %u, %d, %u, %d, %d, %d, %d)", r, i,
                      e->column, e->shift, e->kept, e->flags, e->message[0],
                      e->message[rule_state ? 2 : 1], e->channel, rule_state ? e->message[1] : -1);
    }
    ldpc_text_add(source, "\n");
}

static void write_graph(ldpc_text *source, const circulant_plan *plan, const ldpc_wiring *wiring)
{
    const ldpc_base_graph *graph = &plan->graph;
    for (uint32_t r = 0; r < graph->rows; r++) {
        write_edges(source, plan, r);
        if (plan->extras)
            write_extras(source, plan, wiring, r);
    }
    ldpc_text_add(source, "#define FOR_EACH_DEGREE(DEGREE)");
    for (uint32_t degree = 1; degree <= LDPC_BASE_DEGREE; degree++)
        if (ldpc_base_graph_has_degree(graph, degree))
            ldpc_text_add(source, " DEGREE(%u)", degree);
    ldpc_text_add(source, "\n#define FOR_EACH_ROW(ROW)");
    for (uint32_t r = 0; r < graph->rows; r++)
        ldpc_text_add(source, " ROW(%u, %u)", r, graph->row[r].degree);
    ldpc_text_add(source, "\n");
}

/* Returns the block rows that the syndrome test tries before it votes on whether to go on. */
static uint32_t first_tested_rows(const ldpc_base_graph *graph)
{
    enum { ENOUGH_CHECKS = 96 };
    return least((graph->rows + 7) / 8, (ENOUGH_CHECKS + graph->size - 1) / graph->size);
}

void ldpc_write_circulant_source(ldpc_kernel_plan *kernel, circulant_plan *plan,
                                 const ldpc_kernel_request *request)
{
    assign_words(plan, request->plan);
    ldpc_kernel_define(kernel, "CIRCULANT_SIZE", plan->graph.size);
    ldpc_kernel_define(kernel, "MAX_DEGREE", request->wiring->max_degree);
    ldpc_kernel_define(kernel, "REGISTER_WORDS", plan->register_words);
    ldpc_kernel_define(kernel, "SHARED_PACKS", plan->shared_packs);
    ldpc_kernel_define(kernel, "GLOBAL_PACKS", plan->global_packs);
    ldpc_kernel_define(kernel, "PACK_WORDS", plan->pack_words);
    ldpc_kernel_define(kernel, "FIRST_TESTED_ROWS", first_tested_rows(&plan->graph));
    ldpc_kernel_define(kernel, "STAGED_WEIGHTS", plan->staged[WEIGHT_TABLE]);
    ldpc_kernel_define(kernel, "STAGED_OFFSETS", plan->staged[OFFSET_TABLE]);
    ldpc_kernel_define(kernel, "CALLS_RULE", plan->calls_rule);
    keep_shifts(plan, kernel);
    write_graph(&kernel->source, plan, request->wiring);
    /* The next call waits for a load, so a longer lead would only take registers. */
    const uint32_t lead = plan->calls_rule ? 1 : 3;
    write_iteration(&kernel->source, plan, ldpc_tuned(request->tuning->prefetch, lead));
}
