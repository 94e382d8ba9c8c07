/* A rough model of the table-driven kernel's speed. The blocks on a multiprocessor compete for its
 * issue slots, its shared memory and its share of global memory. Each block also has a latency,
 * which the others can hide. The constants were fitted to 170 launch shapes of 28 codes and
 * decoders on an H200. The model then ranks the shapes of one workload to within about 8%. */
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

/* Returns the instructions of one slice. Long unrolled code misses the instruction cache, and
 * counts for more. */
static double instructions(const ldpc_table_plan *plan, const ldpc_table_launch *launch,
                           const ldpc_slice *slice, double far)
{
    const double edge = ldpc_edge_instructions(plan, launch->compresses) + 6 * fmin(1, 3 * far);
    const double row =
        edge * slice->head->degree + 8 * log2(launch->parts) + (launch->warps > 1 ? 8 : 4);
    const double other_shapes = fmax(plan->shape_count, 1) - 1;
    if (slice->round >= launch->unrolled_rounds)
        return row + 26 + 6 * other_shapes +
               7.0 * ldpc_row_words(plan, slice->head, launch->compresses);
    const double code =
        launch->unrolled_rounds * edge * slice->head->degree * (1 + 0.43 * other_shapes);
    return row * (1 + code / 15000);
}

/* What one block needs for one iteration, in instructions issued and in cycles. */
typedef struct {
    const ldpc_table_plan *plan;
    const ldpc_table_launch *launch;
    double far;          /* the share of the posteriors that are in global memory */
    double misses;       /* the share of the lines in global memory that miss the L2 cache */
    double far_misses;   /* the same for the posteriors */
    bool entries_cached; /* the tables fit in the L1 cache */
    double issued, shared, global, latency;
} block_cost;

/* A multiprocessor's share of the L2 cache is about the size of its shared memory. */
double ldpc_line_misses(const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    const double bytes =
        (double)launch->lines * WARP * ldpc_elt_bytes(plan->kernel) * launch->blocks;
    return fmin(fmax(bytes / (plan->request->gpu->shared_bytes + 1.0) - 1, 0), 1);
}

/* The L1 cache has what the blocks leave of the shared memory, and a tenth more. */
static block_cost describe_caches(const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    const double room = plan->request->gpu->shared_bytes + 1.0;
    const double elt_bytes = (double)ldpc_elt_bytes(plan->kernel) * launch->blocks;
    const double lines = (double)launch->lines * WARP * elt_bytes;
    const double used =
        elt_bytes * launch->shared_places * launch->copies + (launch->lines_shared ? lines : 0);
    const double far = elt_bytes * (plan->h->columns - launch->shared_places) * launch->copies;
    const double tables = (plan->steps.layered ? 2.5 : 7.5) * plan->h->edges;
    return (block_cost){.plan = plan,
                        .launch = launch,
                        .far = 1 - (double)launch->shared_places / plan->h->columns,
                        .misses = ldpc_line_misses(plan, launch),
                        .far_misses = 1 - room / fmax(far, room),
                        .entries_cached = used + tables < 1.1 * room};
}

/* Returns the latency of the round that ends with `slice`, which has `count` instructions. */
static double round_latency(const block_cost *cost, const ldpc_slice *slice, double count)
{
    const ldpc_table_launch *launch = cost->launch;
    const uint32_t warps_per_scheduler = slice->warp / 4 + 1;
    const double own = (launch->warps > 1 ? 93 : 43) + 33 * log2(launch->parts) +
                       (cost->far > 0 ? 790 : 0) + 8.0 * slice->head->degree +
                       count * (1.4 + 0.3 * warps_per_scheduler);
    const bool reads_lines = slice->round >= launch->unrolled_rounds && !launch->lines_shared;
    return fmax(own, reads_lines ? 540.0 / launch->rounds_at_once : cost->entries_cached ? 0 : 285);
}

/* The columns in global memory are those of lowest degree, and the copies of each are adjacent. */
static void add_rows(block_cost *cost)
{
    const ldpc_table_plan *plan = cost->plan;
    const ldpc_table_launch *launch = cost->launch;
    const double passes = launch->copies > 8 ? 1 : plan->min_sum ? 1.15 : 1.9;
    const double far_edge = cost->far * fmin(1, 2.5 * cost->far) *
                            ((1 - cost->far_misses) * fmax(12, 120.0 / launch->copies) +
                             cost->far_misses * (launch->copies >= 16 ? 55 : 150));
    const ldpc_slice *const last = plan->slicing.slices + plan->slicing.count - 1;
    FOR_EACH_SLICE (slice, &plan->slicing) {
        const double count = instructions(plan, launch, slice, cost->far);
        cost->issued += count;
        cost->shared +=
            slice->head->degree * (2 * passes * plan->kernel->slots + 0.6 / launch->copies);
        cost->global += slice->head->degree * far_edge;
        if (slice < last && slice[1].warp > 0)
            continue;
        cost->latency += round_latency(cost, slice, count);
        if (slice->round >= launch->unrolled_rounds) /* idle warps run the loop too */
            cost->issued += 60.0 * (launch->warps - 1 - slice->warp);
    }
    const double accesses = 2.0 * (double)launch->lines * plan->kernel->slots;
    cost->shared += accesses;
    if (!launch->lines_shared)
        cost->global += accesses * (3.6 + 5 * cost->misses);
}

/* The stores of one frame's LLRs are `copies` words apart. */
static void add_noise(block_cost *cost)
{
    const ldpc_table_launch *launch = cost->launch;
    const double lanes = launch->copies * cost->plan->kernel->packets;
    const double stores = cost->plan->h->columns * lanes / WARP / ITERATIONS;
    cost->issued += 85 * stores;
    cost->shared += 4.6 * stores * launch->copies;
    cost->global += stores * cost->far * fmin(16.0 * launch->copies, 128);
    cost->latency += stores * fmax(43.0 / launch->warps, 15);
}

/* Flooding gathers its messages, which is slow in global memory. */
static void add_sums(block_cost *cost)
{
    const ldpc_table_launch *launch = cost->launch;
    const double loads = (double)cost->plan->h->edges * launch->copies / WARP;
    cost->issued += 8 * loads;
    cost->shared += 4 * loads * cost->plan->kernel->slots;
    cost->latency +=
        (launch->lines_shared && cost->entries_cached ? 40 : 185) * loads / launch->warps;
    if (!launch->lines_shared)
        cost->global += 20 * loads / launch->copies;
}

double ldpc_table_cycles(const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    block_cost cost = describe_caches(plan, launch);
    add_rows(&cost);
    add_noise(&cost);
    if (launch->warps > 4) /* a block's warps may not divide evenly among the four schedulers */
        cost.issued *= cbrt(4 * ceil(launch->warps / 4.0) / launch->warps);
    if (!plan->steps.layered)
        add_sums(&cost);
    const double limits[] = {cost.issued / 3.6, cost.shared, cost.global,
                             cost.latency / launch->blocks};
    double sum = 0;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        sum += limits[i] * limits[i] * limits[i];
    return cbrt(sum) / launch->copies;
}
