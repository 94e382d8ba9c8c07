/* Plans the circulant kernel (kernels/gpu/circulant.h): its launch shape, and how many of each
 * thread's words are stored in registers, in shared memory and in global memory. */
#include "engine/gpu/plan/circulant_plan.h"

#include "engine/edge_data.h"
#include "util/error.h"

#include <stdlib.h>

/* With fewer warps than this on a multiprocessor, latency costs more than extra registers save. */
enum { ENOUGH_WARPS = 12 };

static uint32_t threads_for(uint32_t rows)
{
    return (rows + WARP - 1) / WARP * WARP;
}

/* Chooses the number of bundles in a block. More bundles slow the stores of channel LLRs, so they
 * must fill the warps clearly better. A heavy rule such as sum-product is the exception: its
 * iteration overflows the instruction cache, and the warps of a block share instruction fetches, so
 * a full block is preferred. */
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

/* Sorts the shifts by how many edges need their address. An edge needs none if its posterior
 * arrives and leaves in a register. */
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

/* Returns the slots of a table of the edge data if all the edges of each circulant have the same
 * slot, and otherwise 0. */
static uint32_t staged_slots(const ldpc_base_graph *graph, const ldpc_wiring *wiring, int table)
{
    const edgeTableHeader header = ldpc_edge_table(wiring, table);
    if (header.stride == 0 || header.stride > LDPC_BASE_EDGES + EDGE_LINE_ALIGNMENT)
        return 0;
    for (const ldpc_base_row *row = graph->row; row < graph->row + graph->rows; row++) {
        const uint32_t *slots = wiring->edge_data + header.slots + row->number;
        for (uint32_t e = row->degree; e < row->degree * graph->size; e++)
            if (slots[e] != slots[e - row->degree])
                return 0;
    }
    return header.stride;
}

/* Returns the bundleElts of the posteriors, the sums and the staged tables. */
static uint32_t array_elts(const circulant_plan *plan, const ldpc_plan *job, uint32_t copies)
{
    const uint32_t arrays =
        (job->schedule == LDPC_FLOODING ? 2 : 1) * job->code->mother.h.columns * copies;
    const uint32_t staged = (plan->staged[WEIGHT_TABLE] + plan->staged[OFFSET_TABLE]) * copies;
    return staged ? (arrays + STAGED_GROUP - 1) / STAGED_GROUP * STAGED_GROUP + staged : arrays;
}

/* Divides a thread's words among registers, shared memory and global memory, for `blocks` resident
 * blocks. Returns false if the posteriors do not fit. A row's inputs reuse the registers of its
 * messages, so those are counted once. A called rule needs about one register less for each edge
 * than inline code. */
static bool fit_blocks(circulant_plan *plan, ldpc_kernel_plan *kernel,
                       const ldpc_kernel_request *request, uint32_t blocks)
{
    const uint32_t arrays = packs_for(plan, array_elts(plan, request->plan, kernel->copies));
    const uint32_t shared_capacity =
        ldpc_shared_bytes_per_block(request->gpu, kernel->threads, blocks) /
        (plan->pack_words * ldpc_elt_bytes(kernel));
    const uint32_t registers = ldpc_registers_per_thread(request->gpu, kernel->threads, blocks);
    if (arrays > shared_capacity || registers == 0)
        return false;
    const uint32_t degree = request->wiring->max_degree;
    const uint32_t working = ldpc_row_registers(kernel, request, degree) +
                             plan->graph.held_columns * kernel->slots -
                             degree * (kernel->slots + plan->calls_rule);
    const uint32_t spare = registers - least(registers, working);
    const uint32_t words = plan->messages + plan->channels;
    plan->register_words = least(words, ldpc_tuned(request->tuning->words, spare / kernel->slots));
    const uint32_t messages = plan->messages - least(plan->messages, plan->register_words);
    const uint32_t packs =
        packs_for(plan, messages) + packs_for(plan, words - plan->register_words - messages);
    plan->shared_packs = least(packs, (shared_capacity - arrays) / kernel->threads);
    plan->global_packs = packs - plan->shared_packs;
    const uint32_t left = spare - least(spare, words * kernel->slots);
    plan->kept_shifts = least(plan->shifts, ldpc_tuned(request->tuning->addresses, left));
    kernel->blocks = blocks;
    kernel->shared_elts = (arrays + plan->shared_packs * kernel->threads) * plan->pack_words;
    kernel->scratch_elts = (size_t)plan->global_packs * kernel->threads * plan->pack_words;
    return true;
}

/* Chooses the most resident blocks that keep everything in registers. If that gives too few warps,
 * it first gives up the precomputed offsets, and then moves words to shared memory. It uses global
 * memory only where the alternative is a single resident block. */
static bool choose_blocks(circulant_plan *plan, ldpc_kernel_plan *kernel,
                          const ldpc_kernel_request *request)
{
    if (request->tuning->blocks.value)
        return fit_blocks(plan, kernel, request, request->tuning->blocks.value);
    for (uint32_t blocks = request->gpu->blocks; blocks > 1; blocks--) {
        const bool few_warps = blocks * kernel->threads <= ENOUGH_WARPS * WARP;
        const bool last_resort = few_warps && blocks == 2;
        if (fit_blocks(plan, kernel, request, blocks) &&
            (kernel->scratch_elts == 0 || last_resort) &&
            (few_warps || plan->kept_shifts == plan->shifts))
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

/* Calls cost a sixth of the speed, but an iteration that overflows the instruction cache of 128 KiB
 * loses two thirds. Sum-product has about 700 bytes of instructions for each packet of each edge. A
 * call only maps inputs to outputs. A user-defined rule may also change its inputs and notes. */
static bool calls_rule(const ldpc_base_graph *graph, const ldpc_kernel_plan *kernel,
                       const ldpc_kernel_request *request)
{
    enum { MOST_INLINE_EDGES = 160 };
    const bool too_long =
        ldpc_rule_of(request->plan)->heavy && graph->edges * kernel->packets > MOST_INLINE_EDGES;
    return ldpc_tuned(request->tuning->calls, too_long) && !request->plan->algorithm.rule_source;
}

static bool make_plan(circulant_plan *plan, ldpc_kernel_plan *kernel,
                      const ldpc_kernel_request *request)
{
    const ldpc_overrides *tuning = request->tuning;
    const bool heavy = ldpc_rule_of(request->plan)->heavy;
    const ldpc_base_limits limits = {
        ldpc_tuned(tuning->carry, 6),
        ldpc_tuned(tuning->early, request->wiring->max_degree > 8 ? 4 : 8)};
    ldpc_base_graph *graph = &plan->graph;
    if (!ldpc_base_graph_build(graph, request->plan, request->wiring, limits))
        return false;
    plan->calls_rule = calls_rule(graph, kernel, request);
    /* Inline sum-product is unrolled for each packet of each edge, which could take minutes to
     * compile. */
    if (heavy &&
        graph->edges * (plan->calls_rule ? kernel->slots : kernel->packets) > LDPC_BASE_EDGES)
        return false;
    plan->stored = ldpc_stored_messages(request->plan);
    plan->extras = ldpc_extras(request->plan);
    for (int table = 0; table < EDGE_TABLES; table++)
        plan->staged[table] = staged_slots(graph, request->wiring, table);
    for (uint32_t e = 0; e < graph->edges; e++) {
        for (uint32_t word = 0; word < LDPC_EDGE_WORDS; word++)
            plan->messages += has_word(plan, &graph->edge[e], word);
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
        return false;
    /* Packing words in pairs halves the accesses to global memory. In shared memory it gains
     * nothing, because it adds as many register moves as it saves accesses. */
    if (plan->global_packs > 0 && kernel->slots == 1) {
        plan->pack_words = 2;
        if (!fit_blocks(plan, kernel, request, kernel->blocks))
            plan->pack_words = 1;
    }
    ldpc_write_circulant_source(kernel, plan, request);
    kernel->tiles = heavy ? 2 : plan->shared_packs > 0 ? 4 : 6;
    return true;
}

ldpc_status ldpc_plan_circulant(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                                ldpc_error *error)
{
    circulant_plan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return LDPC_FAIL_MEMORY(error);
    const bool fits = make_plan(plan, kernel, request);
    free(plan);
    return fits ? LDPC_OK : LDPC_UNAVAILABLE;
}
