/* Plans the circulant decoder (kernels/gpu/circulant.h): the launch shape, and which of a thread's
 * words get a register, shared memory or global memory. */
#include "base/error.h"
#include "engine/gpu/base_graph.h"
#include "engine/gpu/kernel_plan.h"
#include "rule_list.h"

#include <stdlib.h>

/* With fewer warps than this on a multiprocessor, waiting costs more than spare registers save. */
enum { ENOUGH_WARPS = 12 };

typedef struct {
    ldpc_base_graph graph;
    uint32_t messages, channels; /* a thread's words */
    uint32_t register_words, pack_words, shared_packs, global_packs;
    uint32_t shifts, kept_shifts;
    uint32_t shift[LDPC_BASE_EDGES]; /* all but 0, the most used first */
} circulant_plan;

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t threads_for(uint32_t rows)
{
    return (rows + WARP - 1) / WARP * WARP;
}

/* More copies must fill the warps clearly better, since they slow the source's stores. But an
 * iteration of sum-product outgrows the instruction cache, and warps of one block share their
 * fetches: there a full block is worth more. */
static uint32_t choose_copies(uint32_t size, uint32_t packets, bool heavy)
{
    const double margin = heavy ? 0.93 : 1.2;
    uint32_t best = 1;
    for (uint32_t copies = 2; copies * packets <= WARP && copies * size <= ENOUGH_WARPS * WARP;
         copies++) {
        const uint32_t threads = threads_for(copies * size);
        if ((!heavy || ENOUGH_WARPS * WARP % threads == 0) &&
            (double)copies / threads > margin * best / threads_for(best * size))
            best = copies;
    }
    return best;
}

static bool has_channel_word(const ldpc_base_edge *edge, const ldpc_plan *plan)
{
    return edge->flags & EDGE_FIRST && (edge->flags & EDGE_LAST || plan->schedule == LDPC_FLOODING);
}

static bool has_message_word(const ldpc_base_edge *edge)
{
    return !(edge->flags & EDGE_FIRST && edge->flags & EDGE_LAST);
}

/* An edge that is carried in and out, or held, needs no address. */
static void rank_shifts(circulant_plan *plan)
{
    enum { CARRIED = EDGE_FROM_CARRY | EDGE_TO_CARRY };
    const ldpc_base_graph *graph = &plan->graph;
    uint32_t uses[LDPC_BASE_SIZE] = {0};
    for (const ldpc_base_edge *e = graph->edge; e < graph->edge + graph->edges; e++)
        if (!(e->flags & EDGE_HELD) && (e->flags & CARRIED) != CARRIED)
            uses[e->shift]++;
    for (uint32_t wanted = graph->edges; wanted > 0; wanted--)
        for (uint32_t shift = 1; shift < graph->size; shift++)
            if (uses[shift] == wanted)
                plan->shift[plan->shifts++] = shift;
}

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

static uint32_t packs_for(const circulant_plan *plan, uint32_t words)
{
    return (words + plan->pack_words - 1) / plan->pack_words;
}

/* Shares out the words for so many resident blocks. False if the posteriors do not fit. A row's
 * inputs take the registers of its messages, so those are counted once. */
static bool fit_blocks(circulant_plan *plan, ldpc_kernel_plan *kernel,
                       const ldpc_kernel_request *request, uint32_t blocks)
{
    const ldpc_plan *job = request->plan;
    const uint32_t arrays = packs_for(plan, (job->schedule == LDPC_FLOODING ? 2 : 1) *
                                                job->code->h.columns * kernel->copies);
    const uint32_t room = ldpc_card_shared(request->card, kernel->threads, blocks) /
                          (plan->pack_words * ldpc_elt_bytes(kernel));
    const uint32_t registers = ldpc_card_registers(request->card, kernel->threads, blocks);
    if (arrays > room || registers == 0)
        return false;
    const uint32_t degree = request->wiring->max_degree;
    const uint32_t working = ldpc_row_registers(kernel, request, degree) +
                             plan->graph.held_columns * kernel->slots - degree * kernel->slots;
    const uint32_t spare = registers - least(registers, working);
    const uint32_t words = plan->messages + plan->channels;
    plan->register_words = least(words, ldpc_tuned(request->tuning->words, spare / kernel->slots));
    const uint32_t messages = plan->messages - least(plan->messages, plan->register_words);
    const uint32_t packs =
        packs_for(plan, messages) + packs_for(plan, words - plan->register_words - messages);
    plan->shared_packs = least(packs, (room - arrays) / kernel->threads);
    plan->global_packs = packs - plan->shared_packs;
    const uint32_t left = spare - least(spare, words * kernel->slots);
    plan->kept_shifts = least(plan->shifts, ldpc_tuned(request->tuning->addresses, left));
    kernel->blocks = blocks;
    kernel->shared_elts = (arrays + plan->shared_packs * kernel->threads) * plan->pack_words;
    kernel->scratch_elts = (size_t)plan->global_packs * kernel->threads * plan->pack_words;
    return true;
}

/* The most blocks that keep everything in registers. Short of enough warps, gives up the addresses
 * and then some words to shared memory; but global memory is used only by a block on its own. */
static bool choose_blocks(circulant_plan *plan, ldpc_kernel_plan *kernel,
                          const ldpc_kernel_request *request)
{
    if (request->tuning->blocks.value)
        return fit_blocks(plan, kernel, request, request->tuning->blocks.value);
    for (uint32_t blocks = request->card->blocks; blocks > 1; blocks--) {
        const bool few = blocks * kernel->threads <= ENOUGH_WARPS * WARP;
        if (fit_blocks(plan, kernel, request, blocks) && kernel->scratch_elts == 0 &&
            (few || plan->kept_shifts == plan->shifts))
            return true;
    }
    return fit_blocks(plan, kernel, request, 1);
}

static bool try_copies(circulant_plan *plan, ldpc_kernel_plan *kernel,
                       const ldpc_kernel_request *request, uint32_t copies)
{
    kernel->copies = copies;
    kernel->threads = threads_for(plan->graph.size * copies);
    return copies > 0 && copies * kernel->packets <= WARP && choose_blocks(plan, kernel, request);
}

/* The heaviest rows get the registers, since they have the least to spare for packs in transit.
 * The other words are packed in row order. Channel values are only read, so they go to global
 * memory first; messages that follow them are spread evenly, so that no row has much to wait for.
 */
static void give_out_words(circulant_plan *plan, const ldpc_plan *job)
{
    ldpc_base_graph *graph = &plan->graph;
    ldpc_base_edge *const end = graph->edge + graph->edges;
    uint32_t given = 0;
    for (uint32_t degree = LDPC_BASE_DEGREE; degree > 0; degree--)
        for (ldpc_base_edge *e = graph->edge; e < end && given < plan->register_words; e++)
            if (has_message_word(e) && graph->row[e->row].degree == degree)
                e->message = (int)given++;

    const uint32_t packs = packs_for(plan, plan->messages - given);
    const uint32_t global = packs - least(packs, plan->shared_packs);
    uint32_t packed = 0;
    for (ldpc_base_edge *e = graph->edge; e < end; e++)
        if (has_message_word(e) && e->message < 0 && packs > 0) {
            const uint32_t turn = packed / plan->pack_words;
            const uint32_t far = turn * global / packs; /* of the packs before this one */
            const uint32_t pack =
                (turn + 1) * global / packs > far ? packs - global + far : turn - far;
            e->message = (int)(given + pack * plan->pack_words + packed++ % plan->pack_words);
        }
    given += packs * plan->pack_words;
    for (ldpc_base_edge *e = graph->edge; e < end; e++)
        if (has_channel_word(e, job))
            e->channel = (int)given++;
}

/* The rows that use a pack, and whether they change it. */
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
        const bool message = e->message >= first && e->message < end;
        if (message || (e->channel >= first && e->channel < end))
            use = (pack_use){least(use.first_row, e->row), e->row, message};
    }
    return use;
}

/* A pack in global memory is loaded `lead` rows before it is needed. */
static void write_iteration(ldpc_text *source, const circulant_plan *plan, uint32_t lead)
{
    const ldpc_base_graph *graph = &plan->graph;
    const uint32_t packs = plan->shared_packs + plan->global_packs;
    ldpc_text_add(source, "#define ITERATION \\\n    STEP(OPEN(0)");
    for (uint32_t r = 0; r < graph->rows; r++) {
        if (r > 0 && graph->row[r].starts_step)
            ldpc_text_add(source, ") \\\n    STEP(");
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

static void write_graph(ldpc_text *source, const ldpc_base_graph *graph)
{
    for (uint32_t r = 0; r < graph->rows; r++) {
        ldpc_text_add(source, "#define EDGES_%u(EDGE)", r);
        for (uint32_t i = 0; i < graph->row[r].degree; i++) {
            const ldpc_base_edge *e = &graph->edge[graph->row[r].first + i];
            ldpc_text_add(source, " \\\n    EDGE(%u, %u, %u, %u, %d, %d, %d, %u)", r, i, e->column,
                          e->shift, e->kept, e->message, e->channel, e->flags);
        }
        ldpc_text_add(source, "\n");
    }
    ldpc_text_add(source, "#define FOR_EACH_ROW(ROW)");
    for (uint32_t r = 0; r < graph->rows; r++)
        ldpc_text_add(source, " ROW(%u, %u)", r, graph->row[r].degree);
    ldpc_text_add(source, "\n");
}

static void make_plan(circulant_plan *plan, ldpc_kernel_plan *kernel,
                      const ldpc_kernel_request *request)
{
    const ldpc_tuning *tuning = request->tuning;
    const bool heavy = request->plan->rule == RULE_spa;
    const ldpc_base_limits limits = {
        ldpc_tuned(tuning->carry, 6),
        ldpc_tuned(tuning->early, request->wiring->max_degree > 8 ? 4 : 8)};
    ldpc_base_graph *graph = &plan->graph;
    if (!ldpc_base_graph_build(graph, request->plan, request->wiring, limits))
        return;
    for (uint32_t e = 0; e < graph->edges; e++) {
        plan->messages += has_message_word(&graph->edge[e]);
        plan->channels += has_channel_word(&graph->edge[e], request->plan);
    }
    plan->pack_words = 1;
    rank_shifts(plan);
    const uint32_t copies =
        ldpc_tuned(tuning->copies, choose_copies(graph->size, kernel->packets, false));
    const bool full_block =
        heavy && !tuning->copies.given &&
        try_copies(plan, kernel, request, choose_copies(graph->size, kernel->packets, true)) &&
        plan->global_packs == 0;
    if (!full_block && !try_copies(plan, kernel, request, copies))
        return;
    /* Pairs halve the accesses to global memory. In shared memory they cost as many moves between
     * registers as they save. */
    if (plan->global_packs > 0 && kernel->slots == 1) {
        plan->pack_words = 2;
        fit_blocks(plan, kernel, request, kernel->blocks);
    }
    give_out_words(plan, request->plan);

    kernel->decoder = "circulant";
    ldpc_kernel_define(kernel, "CIRCULANT_SIZE", graph->size);
    ldpc_kernel_define(kernel, "REGISTER_WORDS", plan->register_words);
    ldpc_kernel_define(kernel, "SHARED_PACKS", plan->shared_packs);
    ldpc_kernel_define(kernel, "GLOBAL_PACKS", plan->global_packs);
    ldpc_kernel_define(kernel, "PACK_WORDS", plan->pack_words);
    keep_shifts(plan, kernel);
    ldpc_kernel_define(kernel, "FIRST_TESTED_ROWS", (graph->rows + 7) / 8);
    write_graph(&kernel->source, graph);
    write_iteration(&kernel->source, plan, ldpc_tuned(tuning->prefetch, 3));
    kernel->tiles = heavy ? 2 : 6;
}

ldpc_status ldpc_plan_circulant(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                                ldpc_error *error)
{
    circulant_plan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return LDPC_FAIL_MEMORY(error);
    make_plan(plan, kernel, request);
    free(plan);
    return LDPC_OK;
}
