/* A rough model of the table-driven kernel's speed. The blocks on a multiprocessor compete for its
 * issue slots, its shared memory and its share of global memory. Each block also has a latency,
 * which the others can hide. The constants are in cycles, and were fitted on an H100. */
#include "engine/gpu/plan/table_plan.h"

#include <math.h>

/* The noise of a frame is shared among about this many iterations. */
#define ITERATIONS 8.0

uint32_t ldpc_edge_instructions(const ldpc_table_plan *plan, bool compresses)
{
    const ldpc_kernel_plan *kernel = plan->kernel;
    if (ldpc_rule_of(plan->request->plan)->heavy)
        return 3 + 45 * kernel->packets;
    return 3 + kernel->slots * (!plan->min_sum ? 13 : compresses ? 13 : 5);
}

/* Returns the instructions of one slice. */
static double instructions(const ldpc_table_plan *plan, const ldpc_table_launch *launch,
                           const ldpc_slice *slice)
{
    const double row =
        (double)ldpc_edge_instructions(plan, launch->compresses) * slice->head->degree +
        6 * log2(launch->parts) + (launch->warps > 1 ? 4 : 0);
    const double code = launch->unrolled_rounds * row; /* long code misses the instruction cache */
    if (slice->round < launch->unrolled_rounds)
        return (4 + row) * (1 + 0.25 * code / 2400);
    return 30 + row +
           (launch->lines_shared ? 2.0 : 3.0) *
               ldpc_row_words(plan, slice->head, launch->compresses);
}

/* The cycles or instructions that one block needs for one iteration. */
typedef struct {
    double issued, shared, global, latency;
} block_cost;

/* Returns the share of the lines in global memory that miss the L2 cache. Each multiprocessor's
 * share of that cache is about the size of its shared memory. */
static double miss_rate(const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    const double bytes =
        (double)launch->lines * WARP * ldpc_elt_bytes(plan->kernel) * launch->blocks;
    return fmin(fmax(bytes / (plan->request->gpu->shared_bytes + 1) - 0.8, 0), 1);
}

/* The L1 cache has the memory that is not used as shared memory, and about an eighth more. */
static bool has_room_for_entries(const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    const double lines = launch->lines_shared ? (double)launch->lines * WARP : 0;
    const double shared = ((double)launch->shared_places * launch->copies + lines) *
                          launch->blocks * ldpc_elt_bytes(plan->kernel);
    return shared + 2.5 * plan->h->edges < 1.1 * plan->request->gpu->shared_bytes;
}

static void add_rows(block_cost *cost, const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    const double far = 1 - (double)launch->shared_places / plan->h->columns;
    const double fixed =
        50 + 30 * log2(launch->parts) + (launch->warps > 1 ? 30 : 0) + (far > 0 ? 300 : 0);
    const double wait = launch->lines_shared ? 0 : 300 + 400 * miss_rate(plan, launch);
    const double unrolled_wait = has_room_for_entries(plan, launch) ? 0 : 250;
    const double passes = launch->copies > 8 ? 1 : plan->min_sum ? 1.15 : 1.9;
    const ldpc_slice *const last = plan->slicing.slices + plan->slicing.count - 1;
    FOR_EACH_SLICE (slice, &plan->slicing) {
        const double edges = slice->head->degree;
        const double count = instructions(plan, launch, slice) + 6 * edges * fmin(1, 3 * far);
        cost->issued += count;
        cost->shared += edges * (2 * passes * plan->kernel->slots + 0.6 / launch->copies);
        cost->global += edges * far * fmin(1, 2.5 * far) * (100 + 100.0 / launch->copies);
        if (slice < last && slice[1].warp > 0)
            continue;
        const uint32_t warps_per_scheduler = slice->warp / 4 + 1;
        const double round = fixed + count * fmax(2.2, 1.2 * warps_per_scheduler);
        if (slice->round >= launch->unrolled_rounds)
            cost->issued += 30.0 * (launch->warps - 1 - slice->warp);
        cost->latency +=
            fmax(round, slice->round < launch->unrolled_rounds ? unrolled_wait
                                                               : fmax(wait, unrolled_wait));
    }
    const double passes_of_lines = 2.0 * (double)launch->lines * plan->kernel->slots;
    cost->shared += passes_of_lines;
    if (!launch->lines_shared)
        cost->global += passes_of_lines * (4 + 7 * miss_rate(plan, launch));
}

/* Flooding gathers its messages, which is slow in global memory. */
static void add_sums(block_cost *cost, const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    const double loads = (double)plan->h->edges * launch->copies / WARP;
    cost->issued += 8 * loads;
    cost->shared += 4 * loads * plan->kernel->slots;
    cost->latency += (launch->lines_shared ? 40 : 100) * loads / launch->warps;
    if (!launch->lines_shared)
        cost->global += loads * (6 + 18 * miss_rate(plan, launch)) / launch->copies;
}

/* The stores of one frame's LLRs use only one bank in `copies`. */
static void add_noise(block_cost *cost, const ldpc_table_plan *plan,
                      const ldpc_table_launch *launch)
{
    const double stores =
        (double)plan->h->columns * launch->copies * plan->kernel->packets / WARP / ITERATIONS;
    cost->issued += 50 * stores;
    cost->shared += 2 * stores * launch->copies;
    cost->latency += stores * fmax(100.0 / launch->warps, 15);
}

double ldpc_table_cycles(const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    block_cost cost = {0};
    add_rows(&cost, plan, launch);
    add_noise(&cost, plan, launch);
    if (!plan->steps.layered)
        add_sums(&cost, plan, launch);
    const double limits[] = {cost.issued / 2.8, cost.shared, cost.global,
                             cost.latency / launch->blocks};
    double sum = 0;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        sum += limits[i] * limits[i] * limits[i];
    return cbrt(sum) / launch->copies;
}
