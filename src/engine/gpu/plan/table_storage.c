/* Divides the table-driven decoder's data among registers, shared memory and global memory. */
#include "engine/gpu/plan/table_plan.h"

/* These limit the unrolled rounds, which must fit in the instruction cache. A called rule shares it
 * with the loop's inline code. */
enum { UNROLLED_INSTRUCTIONS = 2400, CALLING_EDGES = 72 };

/* Generating the noise needs this many registers, whatever the rows need. */
enum { NOISE_REGISTERS = 44 };

/* Every thread has work arrays for the largest row. This limits their total on a multiprocessor. */
enum { MAX_CHECK_BYTES = 16 << 20 };

uint32_t ldpc_max_row_words(const ldpc_table_plan *plan, bool compresses)
{
    uint32_t most = 1;
    for (uint32_t i = 0; i < plan->shape_count; i++)
        if (ldpc_row_words(plan, plan->shapes[i], compresses) > most)
            most = ldpc_row_words(plan, plan->shapes[i], compresses);
    return most;
}

/* Returns the size, in bundleElts, of a thread's work arrays for rows without unrolled code. */
static size_t check_elts(const ldpc_table_plan *plan)
{
    const ldpc_plan *job = plan->request->plan;
    return (size_t)plan->other_degree *
           (CHECK_ELTS_WITH(ldpc_extras(job)) + (ldpc_variable_rule(job) != VARIABLE_plain));
}

/* Returns the registers that a thread needs besides the words that it keeps in them. */
static uint32_t working_registers(const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    const uint32_t words = ldpc_max_row_words(plan, launch->compresses) * plan->kernel->slots;
    const bool loops = launch->unrolled_rounds < plan->slicing.rounds;
    const uint32_t registers =
        ldpc_row_registers(plan->kernel, plan->request, plan->shape_degree) +
        CHUNK_WORDS * ldpc_max_chunks(plan) + (loops ? 10 : 0) +
        (launch->lines_shared ? 0 : words) +
        (launch->rounds_at_once - 1) * (10 + 2 * (words + CHUNK_WORDS * ldpc_max_chunks(plan)));
    /* The assembler saves about two registers an edge of a heavy rule at little cost. */
    const uint32_t saved =
        launch->calls_rule && launch->unrolled_rounds > 0 ? 2 * plan->shape_degree : 0;
    return registers - saved > NOISE_REGISTERS ? registers - saved : NOISE_REGISTERS;
}

/* Unrolls as many rounds as have room for their words in `room`, and counts the others' lines. */
static void unroll_rounds(const ldpc_table_plan *plan, ldpc_table_launch *launch, uint32_t room)
{
    const ldpc_slice *slice = plan->slicing.slices;
    const ldpc_slice *const end = slice + plan->slicing.count;
    const uint32_t max_edges =
        launch->calls_rule
            ? CALLING_EDGES
            : UNROLLED_INSTRUCTIONS / ldpc_edge_instructions(plan, launch->compresses);
    launch->unrolled_rounds = launch->register_words = 0;
    for (uint32_t edges = 0; slice < end && plan->steps.layered;) {
        const ldpc_slice *next = slice;
        uint32_t words = 0;
        bool has_code = true;
        for (; next < end && next->round == slice->round; next++) {
            const uint32_t own = ldpc_row_words(plan, next->head, launch->compresses);
            words = own > words ? own : words;
            has_code &= next->head->shape != LDPC_OTHER_SHAPE;
            if (next == slice || next->head->shape != next[-1].head->shape)
                edges += next->head->degree;
        }
        if (!has_code || launch->register_words + words > room || edges > max_edges)
            break;
        launch->unrolled_rounds++;
        launch->register_words += words;
        slice = next;
    }
    /* A small share of the rounds is not worth its code, nor is any share of a heavy rule's
     * inline code. */
    const uint32_t share = ldpc_rule_of(plan->request->plan)->heavy && !launch->calls_rule ? 1 : 5;
    if (!plan->request->tuning->words.given &&
        launch->unrolled_rounds * share < plan->slicing.rounds) {
        slice = plan->slicing.slices;
        launch->unrolled_rounds = launch->register_words = 0;
    }
    for (launch->lines = 0; slice < end; slice++)
        launch->lines += ldpc_row_words(plan, slice->head, launch->compresses);
}

static size_t channel_places(const ldpc_table_plan *plan)
{
    return plan->h->columns - plan->first_channel_place;
}

/* Divides the words between registers and memory. Returns false if even a row does not fit. */
static bool fit_registers(const ldpc_table_plan *plan, ldpc_table_launch *launch)
{
    const ldpc_overrides *tuning = plan->request->tuning;
    const uint32_t registers =
        ldpc_registers_per_thread(plan->request->gpu, launch->warps * WARP, launch->blocks);
    launch->unrolled_rounds = plan->slicing.rounds;
    for (int pass = 0; pass < 2; pass++) { /* the second leaves registers for the loop */
        const uint32_t working = working_registers(plan, launch);
        const uint32_t spare = registers > working ? registers - working : 0;
        unroll_rounds(plan, launch, ldpc_tuned(tuning->words, spare / plan->kernel->slots));
        if (launch->unrolled_rounds == plan->slicing.rounds)
            break;
    }
    return registers >= working_registers(plan, launch) || registers == 255 ||
           (registers > 0 && tuning->blocks.given);
}

/* Shared memory takes the posteriors first, then the lines, and then the channel values. */
static bool fit_memory(const ldpc_table_plan *plan, ldpc_table_launch *launch)
{
    const uint32_t columns = plan->h->columns;
    const uint32_t elt_bytes = ldpc_elt_bytes(plan->kernel);
    const uint32_t room =
        ldpc_shared_bytes_per_block(plan->request->gpu, launch->warps * WARP, launch->blocks) /
        elt_bytes / launch->copies;
    const size_t lines = launch->lines * (WARP / launch->copies);
    const size_t used = columns + (launch->lines_shared ? lines : 0);
    const size_t bundles = (size_t)launch->copies * launch->blocks;
    const size_t check_bytes = check_elts(plan) * elt_bytes * launch->warps * WARP * launch->blocks;
    launch->shared_places = least(room, columns);
    launch->channel_shared = used + channel_places(plan) <= room;
    return (used <= room || !launch->lines_shared) &&
           (bundles == 1 || (columns + lines) * bundles * elt_bytes <= LDPC_MAX_FRAME_BYTES) &&
           (launch->warps * launch->blocks == 1 || check_bytes <= MAX_CHECK_BYTES);
}

bool ldpc_table_fit(const ldpc_table_plan *plan, ldpc_table_launch *launch)
{
    return fit_registers(plan, launch) && fit_memory(plan, launch);
}

/* Allocates an array of `elts` bundleElts after the posteriors, in shared or in global memory, and
 * defines the macro named `offset` as its position. */
static void place_array(const ldpc_table_plan *plan, const char *offset, bool shared, size_t elts)
{
    ldpc_kernel_plan *kernel = plan->kernel;
    ldpc_kernel_define(kernel, offset,
                       shared ? kernel->shared_elts - plan->launch.shared_places * kernel->copies
                              : kernel->scratch_elts);
    if (shared)
        kernel->shared_elts += (uint32_t)elts;
    else
        kernel->scratch_elts += (elts + WARP - 1) / WARP * WARP;
}

void ldpc_table_lay_out(const ldpc_table_plan *plan)
{
    ldpc_kernel_plan *kernel = plan->kernel;
    const ldpc_table_launch *launch = &plan->launch;
    const size_t global_elts = (size_t)(plan->h->columns - launch->shared_places) * launch->copies;
    kernel->shared_elts = launch->shared_places * launch->copies;
    kernel->scratch_elts = (global_elts + WARP - 1) / WARP * WARP;
    place_array(plan, "LINES_OFFSET", launch->lines_shared, launch->lines * WARP);
    place_array(plan, "CHANNEL_OFFSET", launch->channel_shared,
                channel_places(plan) * launch->copies);
    place_array(plan, "CHECK_OFFSET", false, check_elts(plan) * kernel->threads);
    ldpc_kernel_define(kernel, "SHARED_PLACES", launch->shared_places);
    ldpc_kernel_define(kernel, "LINES", launch->lines);
    ldpc_kernel_define(kernel, "LINES_SHARED", launch->lines_shared);
    ldpc_kernel_define(kernel, "CHANNEL_SHARED", launch->channel_shared);
    ldpc_kernel_define(kernel, "FIRST_CHANNEL_PLACE", plan->first_channel_place);
}
