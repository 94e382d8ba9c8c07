/* Plans the general kernel (kernels/gpu/general.h). A block's arrays go into shared memory if those
 * of one bundle fit there. */
#include "decoders/graph.h"
#include "engine/general/graph.h"
#include "engine/gpu/plan/planner.h"
#include "util/error.h"

enum {
    SECTOR_BYTES = 32,     /* the smallest read from global memory */
    MAX_STACK_DEGREE = 64, /* the driver reserves a stack for every thread that the GPU can hold */
    MAX_CHECK_BYTES = 16 << 20 /* limits a block's work arrays for rows of higher degree */
};

typedef struct {
    ldpc_kernel_plan *kernel;
    const ldpc_kernel_request *request;
    size_t elts;    /* size of one bundle's arrays, in bundleElts */
    uint32_t width; /* rows, or edges of a shuffled step, that can be updated at once, on average */
    bool shared;
} general_planner;

static size_t block_elts(const general_planner *planner, uint32_t copies, uint32_t threads)
{
    return ((planner->elts + threads / WARP) * copies + WARP - 1) / WARP * WARP;
}

static bool fits_shared(const general_planner *planner, uint32_t copies, uint32_t threads,
                        uint32_t blocks)
{
    return block_elts(planner, copies, threads) * ldpc_elt_bytes(planner->kernel) <=
           ldpc_shared_bytes_per_block(planner->request->gpu, threads, blocks);
}

/* Chooses enough bundles to keep a warp busy and, in global memory, to fill a sector. */
static uint32_t choose_copies(const general_planner *planner)
{
    const ldpc_kernel_plan *kernel = planner->kernel;
    uint32_t copies = 1;
    while (2 * copies * kernel->packets <= WARP &&
           (planner->shared
                ? copies * planner->width < WARP && fits_shared(planner, 2 * copies, 1024, 1)
                : copies * planner->width < WARP || copies * ldpc_elt_bytes(kernel) < SECTOR_BYTES))
        copies *= 2;
    return copies;
}

/* Aims at one thread for each row or edge of a step, as long as each thread has enough registers.
 */
static uint32_t choose_warps(const general_planner *planner, size_t check_elts)
{
    const ldpc_kernel_plan *kernel = planner->kernel;
    const bool shuffled = planner->request->plan->schedule == LDPC_SHUFFLED;
    uint32_t limit = 16;
    if (planner->shared && fits_shared(planner, kernel->copies, 1024, 3))
        limit = shuffled && !fits_shared(planner, kernel->copies, 1024, 8) ? 8 : 4;
    const size_t warp_bytes = check_elts * ldpc_elt_bytes(kernel) * WARP;
    uint32_t warps = 1;
    while (warps < limit && warps * WARP < planner->width * kernel->copies &&
           2 * warp_bytes * warps <= MAX_CHECK_BYTES)
        warps *= 2;
    return warps;
}

static uint32_t choose_blocks(const general_planner *planner, size_t check_elts)
{
    const ldpc_kernel_plan *kernel = planner->kernel;
    /* The shuffled schedule keeps only one output of a row. */
    const uint32_t degree = planner->request->plan->schedule == LDPC_SHUFFLED ? 4 : 8;
    const uint32_t registers = ldpc_row_registers(kernel, planner->request, degree) + 16;
    const size_t check_bytes = check_elts * ldpc_elt_bytes(kernel) * kernel->threads;
    const uint32_t limit = planner->shared ? planner->request->gpu->blocks : 2;
    uint32_t blocks = 1;
    while (blocks < limit && check_bytes * (blocks + 1) <= MAX_CHECK_BYTES &&
           ldpc_registers_per_thread(planner->request->gpu, kernel->threads, blocks + 1) >=
               registers &&
           (!planner->shared || fits_shared(planner, kernel->copies, kernel->threads, blocks + 1)))
        blocks++;
    return blocks;
}

static ldpc_status choose_launch(general_planner *planner, size_t check_elts, ldpc_error *error)
{
    ldpc_kernel_plan *kernel = planner->kernel;
    const ldpc_overrides *tuning = planner->request->tuning;
    planner->shared = fits_shared(planner, 1, 1024, 1) && ldpc_tuned(tuning->messages, true);
    kernel->copies = ldpc_tuned(tuning->copies, choose_copies(planner));
    kernel->threads = WARP * ldpc_tuned(tuning->warps, choose_warps(planner, check_elts));
    kernel->blocks = ldpc_tuned(tuning->blocks, choose_blocks(planner, check_elts));
    kernel->tiles = 1;
    if (!kernel->copies || WARP % kernel->copies || kernel->copies * kernel->packets > WARP ||
        !kernel->threads || !kernel->blocks ||
        !ldpc_registers_per_thread(planner->request->gpu, kernel->threads, kernel->blocks) ||
        (planner->shared && !fits_shared(planner, kernel->copies, kernel->threads, kernel->blocks)))
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "LDPCSIM_GPU asks for a launch that cannot run");
    return LDPC_OK;
}

/* Returns 0 if the messages of both directions can share one array: see decoders/passing.h. */
static size_t message_elts(const ldpc_plan *plan)
{
    const bool reads_old_messages =
        plan->window || ldpc_extras(plan) || ldpc_variable_rule(plan) != VARIABLE_plain;
    return reads_old_messages ? ldpc_general_messages(plan) : 0;
}

ldpc_status ldpc_plan_general(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                              ldpc_error *error)
{
    const ldpc_plan *plan = request->plan;
    const ldpc_matrix *h = &plan->code->mother.h;
    LDPC_TRY(ldpc_plan_graph(kernel, request, error));

    const uint32_t steps = kernel->tables[TABLE_GRAPH].words[GRAPH_STEPS];
    const uint32_t degree = request->wiring->max_degree ? request->wiring->max_degree : 1;
    const bool on_stack = degree <= MAX_STACK_DEGREE;
    const size_t check_elts = on_stack ? 0 : (size_t)degree * CHECK_ELTS_WITH(ldpc_extras(plan));
    general_planner planner = {
        .kernel = kernel,
        .request = request,
        .elts = 2 * (size_t)h->columns + message_elts(plan) + ldpc_general_memory(plan),
        .width = (plan->schedule == LDPC_SHUFFLED ? h->edges : h->rows) / (steps ? steps : 1)};
    LDPC_TRY(choose_launch(&planner, check_elts, error));
    const size_t elts = block_elts(&planner, kernel->copies, kernel->threads);
    if (elts > INT32_MAX)
        return LDPC_FAIL(error, LDPC_NO_MEMORY, "this code is too large for this decoder on a GPU");

    kernel->shared_elts = planner.shared ? (uint32_t)elts : 0;
    kernel->scratch_elts = planner.shared ? 0 : elts;
    ldpc_kernel_define(kernel, "CHECK_OFFSET", kernel->scratch_elts);
    kernel->scratch_elts += check_elts * kernel->threads;
    ldpc_kernel_define(kernel, "DECODER_KIND", plan->algorithm.decoder);
    ldpc_kernel_define(kernel, "SCHEDULE", plan->schedule);
    ldpc_kernel_define(kernel, "STATE_SHARED", planner.shared);
    ldpc_kernel_define(kernel, "MESSAGE_ELTS", message_elts(plan));
    ldpc_kernel_define(kernel, "MEMORY_ELTS", ldpc_general_memory(plan));
    ldpc_kernel_define(kernel, "MAX_DEGREE", degree);
    ldpc_kernel_define(kernel, "CHECK_ON_STACK", on_stack);
    return LDPC_OK;
}
