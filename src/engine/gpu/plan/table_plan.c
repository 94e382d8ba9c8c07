/* Plans the table-driven kernel (kernels/gpu/table.h). It tries every launch shape, and keeps the
 * cheapest. */
#include "engine/gpu/plan/table_plan.h"

#include "util/error.h"

#include <stdlib.h>

/* These limit register use and compilation time. */
enum { MAX_SHAPE_DEGREE = 40, SHAPE_EDGES = 200 };

/* The edges that a part of a row may lack are a mask of 32 bits. */
enum { MAX_PART_DEGREE = 32, MAX_PARTS = 16 };

/* Several rounds are read at once only in blocks and code of at most this size. */
enum { FEW_WARPS = 2, FEW_INSTRUCTIONS = 400 };

/* A called rule has code for each degree. With more shapes than this, calls are usually slower. */
enum { MAX_CALLED_SHAPES = 2 };

/* The rows of one shape are adjacent. The shapes of the most rows get unrolled code first. */
static void choose_shapes(ldpc_table_plan *plan)
{
    ldpc_member *const first = plan->steps.rows.members;
    ldpc_member *const end = first + plan->steps.rows.count;
    for (ldpc_member *row = first; row < end; row++)
        row->shape = LDPC_OTHER_SHAPE;
    plan->shape_count = plan->shape_edges = plan->shape_degree = plan->other_degree = 0;
    for (uint32_t wanted = plan->steps.rows.count; wanted > 0; wanted /= 2)
        for (ldpc_member *head = first, *next = first; head < end; head = next) {
            while (next < end && next->degree == head->degree && next->linked == head->linked)
                next++;
            if (next - head < wanted || head->shape != LDPC_OTHER_SHAPE ||
                plan->shape_count == LDPC_OTHER_SHAPE || head->degree > MAX_SHAPE_DEGREE ||
                plan->shape_edges + head->degree > SHAPE_EDGES)
                continue;
            plan->shape_edges += head->degree;
            for (ldpc_member *row = head; row < next; row++)
                row->shape = plan->shape_count;
            plan->shapes[plan->shape_count++] = head;
        }
    for (const ldpc_member *row = first; row < end; row++) {
        uint32_t *heaviest =
            row->shape == LDPC_OTHER_SHAPE ? &plan->other_degree : &plan->shape_degree;
        if (row->degree > *heaviest)
            *heaviest = row->degree;
    }
}

/* Returns whether to try `value`: the override decides if it is given, and `otherwise` if not. */
static bool is_tried(ldpc_override override, uint32_t value, bool otherwise)
{
    return override.given ? value == override.value : otherwise;
}

static void try_blocks(ldpc_table_plan *plan, ldpc_table_launch launch)
{
    const ldpc_override forced = plan->request->tuning->blocks;
    for (launch.blocks = ldpc_tuned(forced, 1); is_tried(forced, launch.blocks, true) &&
                                                launch.blocks > 0 && ldpc_table_fit(plan, &launch);
         launch.blocks++) {
        launch.cycles = ldpc_table_cycles(plan, &launch);
        if (!plan->launch.copies || launch.cycles < 0.99 * plan->launch.cycles)
            plan->launch = launch;
    }
}

/* If the messages are in global memory and a round is shorter than its latency, the loop can read
 * several rounds at once. */
static void try_reading(ldpc_table_plan *plan, ldpc_table_launch launch)
{
    const bool is_short =
        !launch.lines_shared && launch.warps <= FEW_WARPS &&
        plan->shape_edges * ldpc_edge_instructions(plan, launch.compresses) <= FEW_INSTRUCTIONS;
    for (uint32_t rounds = 1; rounds <= MAX_ROUNDS_AT_ONCE; rounds++) {
        launch.rounds_at_once = rounds;
        if (is_tried(plan->request->tuning->rounds, rounds,
                     rounds == 1 || (is_short && rounds % 4 == 0)))
            try_blocks(plan, launch);
    }
}

static void try_memories(ldpc_table_plan *plan, ldpc_table_launch launch)
{
    for (uint32_t shared = 2; shared-- > 0;) {
        launch.lines_shared = shared;
        if (is_tried(plan->request->tuning->messages, shared, true))
            try_reading(plan, launch);
    }
}

/* A layered decoder has two ways to keep more messages out of memory. Min-sum can compress them. A
 * heavy rule can be called, so that more rounds fit in the instruction cache. */
static void try_storage(ldpc_table_plan *plan, ldpc_table_launch launch)
{
    const ldpc_plan *job = plan->request->plan;
    const ldpc_overrides *tuning = plan->request->tuning;
    launch.compresses =
        plan->steps.layered && plan->min_sum && plan->stored == 1 && !ldpc_any_may_saturate(job);
    launch.calls_rule = plan->steps.layered && ldpc_rule_of(job)->heavy &&
                        !job->algorithm.rule_source &&
                        (plan->shape_count <= MAX_CALLED_SHAPES || tuning->calls.given);
    const bool has_choice = launch.compresses || launch.calls_rule;
    const ldpc_override forced = launch.compresses ? tuning->compress : tuning->calls;
    ldpc_table_launch plain = launch;
    plain.compresses = plain.calls_rule = false;
    if (!has_choice || !ldpc_tuned(forced, false))
        try_memories(plan, plain);
    if (has_choice && ldpc_tuned(forced, true))
        try_memories(plan, launch);
}

static void cut_rows(ldpc_table_plan *plan, const ldpc_table_launch *launch)
{
    plan->slicing.width = WARP / launch->copies;
    plan->slicing.warps = launch->warps;
    ldpc_row_steps_schedule(&plan->steps, launch->capacity);
    ldpc_cut_slices(&plan->slicing, &plan->steps.scheduled);
}

/* A step is limited to one round. If rows of different shapes make many steps overflow, steps
 * without a limit may take fewer rounds. */
static void try_threads(ldpc_table_plan *plan, uint32_t copies, uint32_t warps)
{
    const uint32_t parts = plan->slicing.parts;
    ldpc_table_launch launch = {parts, copies, warps, .capacity = warps * WARP / copies / parts};
    const ldpc_member_list *rows = &plan->steps.scheduled;
    cut_rows(plan, &launch);
    try_storage(plan, launch);
    if (!plan->steps.layered || rows->count == 0 ||
        plan->slicing.rounds <= 1.1 * (rows->members[rows->count - 1].step + 1))
        return;
    launch.capacity = rows->count;
    cut_rows(plan, &launch);
    try_storage(plan, launch);
}

/* Scheduling a long code takes time, so a launch is not tried if it cannot fit, or if its blocks
 * are far smaller or larger than the average step. */
static bool is_promising(const ldpc_table_plan *plan, uint32_t copies, uint32_t warps)
{
    enum { MANY_ROWS = 20000 };
    const uint32_t width = plan->steps.rows.count / plan->steps.depth + 1;
    const uint32_t rows = warps * WARP / copies / plan->slicing.parts;
    const size_t bytes = (size_t)plan->h->columns * copies * ldpc_elt_bytes(plan->kernel);
    if (plan->steps.rows.count < MANY_ROWS)
        return warps <= 8 || rows <= 8 * width;
    return 2 * bytes <= LDPC_MAX_FRAME_BYTES && (warps >= 16 || 16 * rows >= width) &&
           (warps == 1 || rows <= 2 * width);
}

static void try_launches(ldpc_table_plan *plan, bool promising)
{
    static const uint32_t warp_counts[] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32};
    const ldpc_overrides *tuning = plan->request->tuning;
    const uint32_t most =
        WARP /
        (plan->slicing.parts > plan->kernel->packets ? plan->slicing.parts : plan->kernel->packets);
    for (uint32_t copies = 1; copies <= most; copies *= 2)
        for (size_t i = 0; i < sizeof warp_counts / sizeof *warp_counts; i++)
            if (is_tried(tuning->copies, copies, true) &&
                is_tried(tuning->warps, warp_counts[i], true) &&
                is_promising(plan, copies, warp_counts[i]) == promising)
                try_threads(plan, copies, warp_counts[i]);
}

static ldpc_status list_rows(ldpc_table_plan *plan, uint32_t parts, ldpc_error *error)
{
    const ldpc_kernel_request *request = plan->request;
    ldpc_row_steps_free(&plan->steps);
    LDPC_TRY(ldpc_row_steps_open(&plan->steps, request->plan, request->wiring, parts, error));
    plan->slicing.parts = parts;
    choose_shapes(plan);
    return LDPC_OK;
}

static bool has_row_of_degree_one(const ldpc_matrix *h)
{
    for (uint32_t row = 0; row < h->rows; row++)
        if (ldpc_row_degree(h, row) == 1)
            return true;
    return false;
}

static ldpc_status choose_launch(ldpc_table_plan *plan, ldpc_error *error)
{
    /* A row of degree 1 must stay whole, because it bypasses the rule. */
    const bool divisible = plan->min_sum && !has_row_of_degree_one(plan->h);
    const uint32_t degree = plan->h->edges / (plan->h->rows + 1);
    for (uint32_t parts = 1; parts <= (divisible ? MAX_PARTS : 1); parts *= 2) {
        /* Only rows of high degree gain from being divided. */
        const bool may_gain = parts == 1 || (degree >= 8 && degree >= 2 * parts);
        if (divisible && !is_tried(plan->request->tuning->parts, parts, may_gain))
            continue;
        LDPC_TRY(list_rows(plan, parts, error));
        if (parts > 1 && (plan->other_degree > 0 || plan->shape_degree > MAX_PART_DEGREE))
            continue;
        try_launches(plan, true);
        if (!plan->launch.copies)
            try_launches(plan, false);
    }
    if (!plan->launch.copies)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "LDPCSIM_GPU asks for a launch that cannot run");
    return plan->slicing.parts == plan->launch.parts ? LDPC_OK
                                                     : list_rows(plan, plan->launch.parts, error);
}

/* Degree-one columns need their channel values, so they get the last places. */
static uint32_t first_channel_place(const ldpc_kernel_request *request)
{
    const ldpc_matrix *h = &request->plan->code->mother.h;
    if (request->plan->schedule == LDPC_FLOODING || ldpc_extras(request->plan) & EXTRA_CHANNEL)
        return 0;
    uint32_t first = h->columns;
    for (uint32_t column = 0; request->wiring->has_degree_one_columns && column < h->columns;
         column++)
        first -= ldpc_column_degree(h, column) < 2;
    return first;
}

static ldpc_status make_plan(ldpc_table_plan *plan, ldpc_error *error)
{
    ldpc_kernel_plan *kernel = plan->kernel;
    if (!plan->slicing.slices)
        return LDPC_FAIL_MEMORY(error);
    LDPC_TRY(choose_launch(plan, error));
    kernel->copies = plan->launch.copies;
    kernel->threads = plan->launch.warps * WARP;
    kernel->blocks = plan->launch.blocks;
    /* One tile of noise spares the instruction cache. */
    kernel->tiles =
        plan->launch.unrolled_rounds > 16 || ldpc_rule_of(plan->request->plan)->heavy ? 1 : 2;
    cut_rows(plan, &plan->launch);
    ldpc_table_lay_out(plan);
    LDPC_TRY(ldpc_fill_tables(plan, error));
    ldpc_write_table_source(plan);
    return LDPC_OK;
}

ldpc_status ldpc_plan_table(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                            ldpc_error *error)
{
    const ldpc_plan *job = request->plan;
    const ldpc_matrix *h = &job->code->mother.h;
    const bool plain = !ldpc_extras(job) && !job->algorithm.rule_source;
    ldpc_table_plan plan = {.kernel = kernel,
                            .request = request,
                            .h = h,
                            .slicing = {.pads = plain && ldpc_rules[job->rule].pads,
                                        .slices = calloc(h->rows + 1, sizeof(ldpc_slice))},
                            .stored = ldpc_stored_messages(job),
                            .stores_unlinked = job->schedule == LDPC_FLOODING || ldpc_extras(job),
                            .min_sum = plain && ldpc_rules[job->rule].min_sum,
                            .first_channel_place = first_channel_place(request),
                            .chunk_entries =
                                h->columns <= UINT16_MAX ? 2 * CHUNK_WORDS : CHUNK_WORDS};
    const ldpc_status status = make_plan(&plan, error);
    ldpc_row_steps_free(&plan.steps);
    free(plan.slicing.slices);
    return status;
}
