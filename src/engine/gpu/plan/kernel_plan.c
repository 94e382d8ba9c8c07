/* Chooses the decoder's kernel and assembles its source. The source only defines macros and
 * includes files of kernels/gpu/; no algorithm is generated. */
#include "engine/gpu/plan/planner.h"
#include "engine/jit/source.h"
#include "util/error.h"

#include <stdlib.h>

static bool supports_check_rules(const ldpc_kernel_request *request)
{
    return !ldpc_is_general(request->plan);
}

static bool supports_circulants(const ldpc_kernel_request *request)
{
    return supports_check_rules(request) && request->plan->code->mother.circulant_size > 1 &&
           !(ldpc_extras(request->plan) & EXTRA_CHANNEL) && !request->tuning->table.value;
}

static bool supports_other_decoders(const ldpc_kernel_request *request)
{
    return ldpc_is_general(request->plan);
}

typedef struct {
    const char *name; /* the kernel is kernels/gpu/NAME.h */
    bool (*supports)(const ldpc_kernel_request *request);
    uint32_t cost; /* rough relative time of an edge update; must be unique */
    ldpc_decoder_planner *plan;
} decoder_kernel;

static const decoder_kernel kernels[] = {
    {"circulant", supports_circulants, 1, ldpc_plan_circulant},
    {"table", supports_check_rules, 5, ldpc_plan_table},
    {"general", supports_other_decoders, 30, ldpc_plan_general}};

/* Returns the cheapest kernel that supports the request and costs more than `cost`, or NULL. */
static const decoder_kernel *cheapest_above(uint32_t cost, const ldpc_kernel_request *request)
{
    const decoder_kernel *best = NULL;
    for (const decoder_kernel *k = kernels; k < kernels + sizeof kernels / sizeof *kernels; k++)
        if (k->cost > cost && k->supports(request) && (!best || k->cost < best->cost))
            best = k;
    return best;
}

static ldpc_status plan_decoder(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                                ldpc_error *error)
{
    for (const decoder_kernel *k = cheapest_above(0, request); k;
         k = cheapest_above(k->cost, request)) {
        kernel->decoder = k->name;
        const ldpc_status status = k->plan(kernel, request, error);
        if (status != LDPC_UNAVAILABLE)
            return status;
    }
    return LDPC_FAIL(error, LDPC_UNAVAILABLE, "no GPU kernel supports this code and decoder");
}

/* Fixed point runs in FP16 where that is exact. FP16 represents integers exactly up to 2048, and
 * its multiplication by alpha rounds correctly for messages up to 127. */
static uint32_t sample_width(const ldpc_plan *plan)
{
    const bool narrow = plan->arithmetic.message_bits <= 8 &&
                        plan->arithmetic.posterior_bits <= 11 && !ldpc_extras(plan);
    return plan->precision == LDPC_F16 || (plan->precision == LDPC_FIXED && narrow) ? 16 : 32;
}

static ldpc_status choose_bundle(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                                 ldpc_error *error)
{
    const uint32_t per_slot = 32 / sample_width(request->plan);
    kernel->packets = request->bundle ? request->bundle : per_slot;
    kernel->slots = kernel->packets / per_slot;
    if (kernel->packets != per_slot && kernel->packets != 2 * per_slot &&
        kernel->packets != 4 * per_slot)
        return LDPC_FAIL(
            error, LDPC_BAD_INPUT,
            "`bundle` %u: on a GPU, a bundle in this precision has %u, %u or %u frames",
            request->bundle, per_slot, 2 * per_slot, 4 * per_slot);
    return LDPC_OK;
}

static void define_settings(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request)
{
    const ldpc_plan *plan = request->plan;
    const uint32_t tiles = ldpc_tuned(request->tuning->tiles, kernel->tiles);
    ldpc_kernel_define(kernel, "BUNDLE_GPU", 1);
    ldpc_kernel_define(kernel, "SAMPLE_WIDTH", sample_width(plan));
    ldpc_kernel_define(kernel, "INPUT_FORM", plan->arithmetic.input);
    ldpc_kernel_define(kernel, "FIXED_POINT", plan->precision == LDPC_FIXED);
    ldpc_kernel_define(kernel, "SLOTS_PER_ELT", kernel->slots);
    ldpc_kernel_define(kernel, "COPIES", kernel->copies);
    ldpc_kernel_define(kernel, "THREADS", kernel->threads);
    ldpc_kernel_define(kernel, "RESIDENT_BLOCKS", kernel->blocks);
    ldpc_kernel_define(kernel, "SCRATCH_ELTS", kernel->scratch_elts);
    ldpc_kernel_define(kernel, "TILES_AT_ONCE", tiles ? tiles : 1);
    ldpc_kernel_define(kernel, "CHECK_RULE", plan->rule);
    ldpc_kernel_define(kernel, "VARIABLE_RULE", ldpc_variable_rule(plan));
    ldpc_kernel_define(kernel, "EXTRAS", ldpc_extras(plan));
    ldpc_kernel_define(kernel, "FLOODING", plan->schedule == LDPC_FLOODING);
    ldpc_kernel_define(kernel, "ITERATES", plan->iterations > 0);
    ldpc_kernel_define(kernel, "STOP_ON_SYNDROME", plan->stop_on_syndrome);
    ldpc_kernel_define(kernel, "WINDOWED", plan->window > 0 && plan->iterations > 0);
    ldpc_kernel_define(kernel, "STALLS", plan->stall > 0);
    ldpc_kernel_define(kernel, "VARIES", plan->algorithm.varied > 0);
    ldpc_kernel_define(kernel, "GIVEN_LLRS", plan->given_llrs);
    ldpc_kernel_define(kernel, "ZERO_SOURCE", plan->zero_source && !plan->given_llrs);
    ldpc_kernel_define(kernel, "ENCODER_WORDS", request->wiring->codeword_words);
}

ldpc_status ldpc_kernel_plan_make(ldpc_kernel_plan *kernel, const ldpc_kernel_request *request,
                                  ldpc_error *error)
{
    *kernel = (ldpc_kernel_plan){0};
    LDPC_TRY(choose_bundle(kernel, request, error));
    ldpc_own_rule_announce(&kernel->source, request->plan);
    LDPC_TRY(plan_decoder(kernel, request, error));
    LDPC_TRY(ldpc_plan_sliced(kernel, request, error));
    define_settings(kernel, request);
    ldpc_plan_frames(kernel, request);
    ldpc_text_add(&kernel->source, "#include \"gpu/%s.h\"\n", kernel->decoder);
    ldpc_text_add(&kernel->source, "#include \"gpu/simulate.h\"\n");
    if (kernel->sliced.decoder) {
        ldpc_text_add(&kernel->source, "#include \"gpu/sliced_%s.h\"\n", kernel->sliced.decoder);
        ldpc_text_add(&kernel->source, "#include \"gpu/sliced.h\"\n");
    }
    if (ldpc_plan_encodes(request->plan))
        ldpc_plan_encoder(kernel, request);
    LDPC_TRY(ldpc_plan_osd(kernel, request, error));
    ldpc_own_rule_append(&kernel->source, request->plan);
    return ldpc_text_check(&kernel->source, error);
}

void ldpc_kernel_plan_free(ldpc_kernel_plan *kernel)
{
    ldpc_text_free(&kernel->source);
    for (int table = 0; table < TABLES; table++)
        free(kernel->tables[table].owned);
    *kernel = (ldpc_kernel_plan){0};
}
