/* A rough model of the table-driven kernel's speed. The blocks on a multiprocessor compete for its
 * issue slots, its shared memory and its share of global memory. Each block also has a latency,
 * which the others can hide. The constants were fitted to 645 timings of 15 codes with several
 * decoders on an H200, with an rms error of 8%. Where the model errs, its choice can be a quarter
 * slower than the best launch. */
#include "engine/gpu/plan/table_plan.h"

#include <math.h>

/* An H100 streams 2.8 TB/s, which is one line of 128 bytes for each multiprocessor in this time. */
#define MISSED_LINE_CYCLES 12.0

/* Returns the iterations that a frame is assumed to take. Most of a curve's time goes to its lowest
 * points, where the syndrome stop comes early. */
static double frame_iterations(const ldpc_table_plan *plan)
{
    return plan->request->plan->stop_on_syndrome ? 4 : 10;
}

uint32_t ldpc_edge_instructions(const ldpc_table_plan *plan, bool compresses)
{
    const ldpc_kernel_plan *kernel = plan->kernel;
    if (ldpc_rule_of(plan->request->plan)->heavy)
        return 3 + 45 * kernel->packets;
    return 3 + kernel->slots * (!plan->min_sum ? 13 : compresses ? 13 : 5);
}

/* Returns the instructions of one slice. */
static double instructions(const ldpc_table_plan *plan, const ldpc_table_launch *launch,
                           const ldpc_slice *slice, double far)
{
    const double edge = ldpc_edge_instructions(plan, launch->compresses) + 30 * fmin(1, 3 * far);
    const double row =
        edge * slice->head->degree + 7.2 * log2(launch->parts) + (launch->warps > 1 ? 11 : 4);
    if (slice->round < launch->unrolled_rounds)
        return row + 2.6 * launch->calls_rule * slice->head->degree;
    return row + 14 + 4.6 * (fmax(plan->shape_count, 1) - 1) +
           9.1 * ldpc_row_words(plan, slice->head, launch->compresses);
}

/* An unrolled round has code for each run of adjacent slices of one shape. */
static bool begins_run(const ldpc_slice *slice)
{
    return slice->warp == 0 || slice->head->shape != slice[-1].head->shape;
}

/* Returns the factor by which misses of the instruction cache slow a block. The loop has code for
 * each shape, and a called rule has at most that. The warps of a block share their fetches. */
static double code_slowdown(const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    const double edge = ldpc_edge_instructions(plan, launch->compresses);
    bool has_code[2][LDPC_OTHER_SHAPE + 1] = {{false}};
    double code = 0;
    FOR_EACH_SLICE (slice, &plan->slicing) {
        const ldpc_member *row = slice->head;
        const bool loops = slice->round >= launch->unrolled_rounds;
        if (!loops && begins_run(slice))
            code += row->degree * (launch->calls_rule ? 23 : edge + 3);
        if ((loops || launch->calls_rule) && !has_code[loops][row->shape])
            code += row->degree * edge;
        has_code[loops][row->shape] = true;
    }
    return 1 + fmax(code - 1800, 0) / 7200 / launch->warps;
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
    double missed_lines; /* accesses that go past the L2 cache */
} block_cost;

/* Returns the bytes of the lines of a multiprocessor's blocks. */
static double line_bytes(const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    return (double)launch->lines * WARP * ldpc_elt_bytes(plan->kernel) * launch->blocks;
}

/* A multiprocessor's share of the L2 cache is about the size of its shared memory. The lines are
 * read in a cycle, so almost all of them miss once they exceed it. */
double ldpc_line_misses(const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    const double share = line_bytes(plan, launch) / (plan->request->gpu->shared_bytes + 1.0);
    return fmin(fmax(2.5 * (share - 0.65), 0), 1);
}

/* The L1 cache has what the blocks leave of the shared memory, and a tenth more. */
static block_cost describe_caches(const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    const double room = plan->request->gpu->shared_bytes + 1.0;
    const double elt_bytes = (double)ldpc_elt_bytes(plan->kernel) * launch->blocks;
    const double used = elt_bytes * launch->shared_places * launch->copies +
                        (launch->lines_shared ? line_bytes(plan, launch) : 0);
    const double far = elt_bytes * (plan->h->columns - launch->shared_places) * launch->copies;
    const double tables = (plan->steps.layered ? 2.5 : 7.5) * plan->h->edges;
    return (block_cost){.plan = plan,
                        .launch = launch,
                        .far = 1 - (double)launch->shared_places / plan->h->columns,
                        .misses = ldpc_line_misses(plan, launch),
                        .far_misses = 1 - room / fmax(far, room),
                        .entries_cached = used + tables < 1.1 * room};
}

/* Returns the time of two things that overlap. They do so least well if they take equally long. */
static double soft_maximum(double a, double b)
{
    return cbrt(a * a * a + b * b * b);
}

/* Returns the latency of the round that ends with `slice`, which has `count` instructions. */
static double round_latency(const block_cost *cost, const ldpc_slice *slice, double count)
{
    const ldpc_table_launch *launch = cost->launch;
    const uint32_t warps_per_scheduler = slice->warp / 4 + 1;
    const double own = (launch->warps > 1 ? 58 : 63) + 63 * log2(launch->parts) +
                       (cost->far > 0 ? 580 : 0) + 8.0 * slice->head->degree +
                       count * (1.2 + 0.31 * warps_per_scheduler);
    const bool reads_lines = slice->round >= launch->unrolled_rounds && !launch->lines_shared;
    const double table_wait = cost->entries_cached ? 0 : 240;
    const double wait = reads_lines ? 280 + 310 * cost->misses : table_wait;
    return soft_maximum(own, wait / launch->rounds_at_once);
}

/* The columns in global memory are those of lowest degree, and the copies of each are adjacent. */
static void add_rows(block_cost *cost)
{
    const ldpc_table_plan *plan = cost->plan;
    const ldpc_table_launch *launch = cost->launch;
    const double passes = launch->copies > 8 ? 1 : plan->min_sum ? 1.7 : 2.1;
    const double far_edge = cost->far * fmin(1, 2.5 * cost->far) *
                            ((1 - cost->far_misses) * fmax(12, 120.0 / launch->copies) +
                             cost->far_misses * (launch->copies >= 16 ? 45 : 150));
    const ldpc_slice *const last = plan->slicing.slices + plan->slicing.count - 1;
    FOR_EACH_SLICE (slice, &plan->slicing) {
        const double count = instructions(plan, launch, slice, cost->far);
        cost->issued += count;
        cost->shared +=
            slice->head->degree * (2 * passes * plan->kernel->slots + 0.6 / launch->copies);
        cost->global += slice->head->degree * far_edge;
        if (slice->round < launch->unrolled_rounds && slice->warp > 0 && begins_run(slice))
            cost->latency += 420; /* its warps fetch code of their own */
        if (slice < last && slice[1].warp > 0)
            continue;
        cost->latency += round_latency(cost, slice, count);
        if (slice->round >= launch->unrolled_rounds) /* idle warps run the loop too */
            cost->issued += 170.0 * (launch->warps - 1 - slice->warp);
    }
    const double accesses = 2.0 * (double)launch->lines * plan->kernel->slots;
    cost->shared += accesses;
    if (!launch->lines_shared) {
        cost->missed_lines = accesses * cost->misses;
        cost->global += 2.6 * accesses + 4.4 * cost->missed_lines;
    }
}

/* Adds the generation of frames and the count of their errors. Each warp takes part for each frame.
 * The LLRs of a frame are `copies` words apart, so in global memory each takes a sector. */
static void add_frames(block_cost *cost)
{
    const ldpc_table_launch *launch = cost->launch;
    const double frames =
        launch->copies * cost->plan->kernel->packets / frame_iterations(cost->plan);
    const double stores = frames * cost->plan->h->columns / WARP;
    cost->issued += 93 * stores + 620 * frames * launch->warps;
    cost->shared += 2.1 * stores * launch->copies * (1 - cost->far);
    cost->global += stores * cost->far * fmin(launch->copies, 8) * (57 + 70 * cost->far_misses);
    cost->latency += (180 + 180 * cost->far) * stores / launch->warps + 720 * frames;
}

/* The syndrome test reads all the rows only if some lane may have converged. */
static void add_test(block_cost *cost)
{
    const ldpc_table_plan *plan = cost->plan;
    const ldpc_table_launch *launch = cost->launch;
    const double lanes = launch->copies * plan->kernel->packets;
    const double chance = 1 - pow(1 - 1 / frame_iterations(plan), lanes);
    const double loads = chance * plan->h->edges * launch->copies / WARP;
    cost->issued += 3.9 * loads;
    cost->shared += 1.4 * loads * plan->kernel->slots;
    cost->latency += (16 + 21 * cost->far) * loads / launch->warps;
}

/* Flooding gathers its messages, which is slow in global memory. */
static void add_sums(block_cost *cost)
{
    const ldpc_table_launch *launch = cost->launch;
    const double loads = (double)cost->plan->h->edges * launch->copies / WARP;
    cost->issued += 8 * loads;
    cost->shared += 4 * loads * cost->plan->kernel->slots;
    cost->latency +=
        (launch->lines_shared && cost->entries_cached ? 35 : 190) * loads / launch->warps;
    if (!launch->lines_shared)
        cost->global += 18 * loads / launch->copies;
}

double ldpc_table_cycles(const ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    block_cost cost = describe_caches(plan, launch);
    add_rows(&cost);
    add_frames(&cost);
    if (plan->request->plan->stop_on_syndrome)
        add_test(&cost);
    const double warps = launch->warps * launch->blocks;
    cost.issued *=
        pow(4 * ceil(warps / 4) / warps, 0.28); /* one of four schedulers may have more */
    if (!plan->steps.layered)
        add_sums(&cost);
    const double own = code_slowdown(plan, launch) *
                       soft_maximum(cost.issued / 3.4, cost.latency / launch->blocks);
    const double cycles = soft_maximum(own, soft_maximum(cost.shared, cost.global));
    return fmax(cycles, MISSED_LINE_CYCLES * cost.missed_lines) / launch->copies;
}
