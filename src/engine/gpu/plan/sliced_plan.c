/* Plans the bit-sliced kernel (kernels/gpu/sliced.h) where it gives every frame's exact outcome:
 * for Gallager's algorithms, and for min-sum and sum-product on a BEC.
 *
 * On a BEC those two rules never send a wrong sign, and send 0 exactly where peeling has an
 * erasure, as long as no magnitude falls to the size of the rounding errors. Min-sum sends only 0
 * and the clip. The magnitudes of sum-product fall with the depth of the recovered bits, and can
 * reach 0. Frames deeper than a safe limit are therefore left to the decoding kernel. */
#include "engine/gpu/plan/planner.h"
#include "gpu/sliced_launch.h"
#include "util/error.h"

#include <math.h>

enum {
    MAX_COLUMN_DEGREE = 255, /* keeps the sums of Gallager's algorithms exact in FP16 */
    MIN_DEPTH = 8,           /* with a lower limit, most frames would be decoded twice */
    VALUE_BYTES = 8,         /* the size of a slicedValue */
    THREADS_PER_PROCESSOR = 1024,
    MAX_BLOCKS = 16
};

static bool is_gallager(const ldpc_plan *plan)
{
    const uint32_t decoder = plan->algorithm.decoder;
    return decoder == DECODER_gallager_a || decoder == DECODER_gallager_b ||
           decoder == DECODER_gallager_e;
}

static bool supports_frames(const ldpc_kernel_request *request)
{
    const ldpc_plan *plan = request->plan;
    const linkShape shape = ldpc_plan_link_shape(plan);
    return (shape.channel == CHANNEL_BSC || shape.channel == CHANNEL_BEC ||
            is_bpsk_on_awgn(shape)) &&
           !plan->given_llrs && !plan->code->transport && !plan->code->outer &&
           !request->wiring->has_repeats && plan->iterations > 0 && !plan->stall;
}

static bool passes_erasures(const ldpc_plan *plan)
{
    return plan->link.channel == CHANNEL_BEC && plan->algorithm.decoder == DECODER_plain &&
           !plan->algorithm.rule_source && !ldpc_is_general(plan) && !ldpc_uses_alpha(plan) &&
           !ldpc_extras(plan) && plan->precision != LDPC_FIXED &&
           plan->arithmetic.input == INPUT_CLIPPED;
}

/* Whether every posterior of min-sum, a multiple of the clip, is an integer without rounding. */
static bool min_sum_is_exact(const ldpc_plan *plan, uint32_t column_degree)
{
    return plan->clip == floor(plan->clip) &&
           (column_degree + 1) * plan->clip <= (plan->precision == LDPC_F16 ? 0x1p11 : 0x1p24);
}

/* Returns the depth D up to which every message of sum-product is either 0 or at least 1.
 *
 * A check of degree d sends at least its smallest other input minus ln(d - 1). A bit of depth D is
 * thus recovered with at least s = clip - D ln(d - 1). The other messages flow back towards the
 * shallower bits. They pass at most D + 1 checks, each with only one input below s, so they are at
 * least s - ln((D + 1) d). Each of those 2 D + 1 checks also loses the rule's own error, and the
 * rounding errors that a posterior gathers in all iterations. */
static uint32_t safe_depth(const ldpc_plan *plan, uint32_t row_degree, uint32_t column_degree)
{
    const double epsilon = plan->precision == LDPC_F16 ? 0x1p-10 : 0x1p-23;
    const double updates = (double)plan->iterations * column_degree;
    const double rounding =
        1e-3 + 1e-6 * row_degree + (updates + 1) * (column_degree + 1) * plan->clip * epsilon;
    const double d = fmax(row_degree, 2);
    uint32_t depth = LARGEST_DEPTH;
    while (depth > 0 &&
           plan->clip - depth * log(d - 1) - log((depth + 1) * d) - (2 * depth + 1) * rounding < 1)
        depth--;
    return depth;
}

/* Returns whether peeling may replace the plan's decoder, and sets the limit that it needs. */
static bool may_peel(uint32_t *max_depth, const ldpc_kernel_request *request,
                     uint32_t column_degree)
{
    const ldpc_plan *plan = request->plan;
    if (!passes_erasures(plan))
        return false;
    if (plan->rule != RULE_spa)
        return plan->rule == RULE_ms && min_sum_is_exact(plan, column_degree);
    *max_depth = safe_depth(plan, request->wiring->max_degree, column_degree);
    return *max_depth >= MIN_DEPTH;
}

/* Returns the bits of a signed number that holds twice any sum of a variable node. */
static uint32_t sum_bits(uint32_t column_degree)
{
    uint32_t bits = 1;
    while (1U << (bits - 1) <= 4 * column_degree + 5)
        bits++;
    return bits;
}

static uint32_t blocks_that_fit(const ldpc_gpu_limits *gpu, size_t values)
{
    uint32_t blocks = MAX_BLOCKS;
    while (blocks > 0 &&
           values * VALUE_BYTES > ldpc_shared_bytes_per_block(gpu, THREADS_PER_PROCESSOR, blocks))
        blocks--;
    return blocks;
}

/* Chooses the smallest blocks that fill a multiprocessor with threads. If a group's `values` do not
 * fit in shared memory, they use the decoding kernel's global memory. */
static void choose_launch(ldpc_kernel_plan *kernel, const ldpc_gpu_limits *gpu, size_t values)
{
    const size_t bytes = values * VALUE_BYTES;
    uint32_t blocks = blocks_that_fit(gpu, values);
    const size_t elts = blocks ? 0 : (bytes / ldpc_elt_bytes(kernel) / WARP + 1) * WARP;
    kernel->scratch_elts = elts > kernel->scratch_elts ? elts : kernel->scratch_elts;
    kernel->sliced.shared_bytes = blocks ? (uint32_t)bytes : 0;
    blocks = blocks ? blocks : 1;
    kernel->sliced.threads = THREADS_PER_PROCESSOR / blocks / WARP * WARP;
    ldpc_kernel_define(kernel, "SLICED_THREADS", kernel->sliced.threads);
    ldpc_kernel_define(kernel, "SLICED_BLOCKS", blocks);
    ldpc_kernel_define(kernel, "SLICED_SHARED", kernel->sliced.shared_bytes > 0);
    ldpc_kernel_define(kernel, "SLICED_VALUES", values);
}

ldpc_status ldpc_plan_sliced(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                             ldpc_error *error)
{
    const ldpc_plan *plan = request->plan;
    const ldpc_matrix *h = &plan->code->mother.h;
    const uint32_t degree = ldpc_max_column_degree(h);
    uint32_t max_depth = 0;
    if (!ldpc_tuned(request->tuning->sliced, true) || !supports_frames(request) ||
        degree > MAX_COLUMN_DEGREE || !(is_gallager(plan) || may_peel(&max_depth, request, degree)))
        return LDPC_OK;
    const bool peels = !is_gallager(plan) && plan->schedule == LDPC_LAYERED;
    const size_t words_per_column = !peels ? 3 : max_depth ? 2 + DEPTH_BITS : 2;
    const size_t values = (words_per_column * h->columns + 1) / 2 + (peels ? 0 : h->edges);
    /* A code that is too long for shared memory also has too many deep frames. */
    if (max_depth && !blocks_that_fit(request->gpu, values))
        return LDPC_OK;
    if (!kernel->tables[TABLE_GRAPH].words)
        LDPC_TRY(ldpc_plan_graph(kernel, request, error));
    kernel->sliced.decoder = peels ? "peeling" : "gallager";
    kernel->sliced.max_depth = max_depth;
    choose_launch(kernel, request->gpu, values);
    ldpc_kernel_define(kernel, "SLICED_DECODER",
                       is_gallager(plan) ? plan->algorithm.decoder : DECODER_gallager_e);
    ldpc_kernel_define(kernel, "SLICED_CHANNEL", plan->link.channel);
    ldpc_kernel_define(kernel, "SLICED_EDGES", h->edges);
    ldpc_kernel_define(kernel, "SUM_BITS", sum_bits(degree));
    ldpc_kernel_define(kernel, "LIMITS_DEPTH", max_depth > 0);
    return LDPC_OK;
}
