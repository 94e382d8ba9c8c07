/* The check rules that equality_test.c leaves out, the decoders of kernels/decoders/ and a user's
 * rule give the same outcome for every frame on every engine. */
#include "support/agreement.h"
#include "support/cpu_frames.h"
#include "support/decoder_plans.h"
#include "support/emulated_gpu.h"
#include "support/sanitized.h"
#include "support/test.h"

#include <string.h>

#define EXAMPLE "--rule-file $ROOT/examples/two_min_offset.h"

static double ebn0_for(const char *options, double soft_db)
{
    const bool is_hard = strstr(options, "rule gallager") || strstr(options, "rule wbf") ||
                         strstr(options, "rule ngdbf");
    return soft_db + (is_hard ? 3 : 0);
}

/* Returns false if this machine lacks the engine. */
static bool agrees(const ldpc_code *code, const char *options, ldpc_engine_options engine,
                   uint32_t count)
{
    const ldpc_plan plan = test_plan_from(code, test_format("--iterations 6 %s", options));
    const ldpc_point point = frames_point(code, ebn0_for(options, 3));
    return test_plan_agrees(test_format("%s %s", code->name, options), &plan, &point, engine,
                            engine.isa ? LDPC_ISA_SCALAR : LDPC_ISA_AUTO, count);
}

static ldpc_code *code_with_gaps(void)
{
    const ldpc_code_options options = {.puncture = "40-42,125", .shorten = "0-9,33"};
    return frames_code_named("ccsds-tc:128", &options);
}

/* Tests every `stride`th decoder, starting at `first`, and frees the code. */
static bool all_agree(ldpc_code *code, const char *options, ldpc_engine_options engine,
                      uint32_t count, size_t first, size_t stride)
{
    bool present = true;
    for (size_t i = 0; present && test_decoders[i]; i++)
        if (i % stride == first)
            present = agrees(code, test_format("%s %s", test_decoders[i], options), engine, count);
    ldpc_code_free(code);
    return present;
}

static bool build_agrees(ldpc_isa isa)
{
    const ldpc_engine_options engine = {.isa = isa, .threads = 1};
    return all_agree(code_with_gaps(), "", engine, SANITIZED ? 19 : 50, 0, 1) &&
           all_agree(code_with_gaps(), "--precision f16 --source zero", engine, 19, 0, 1);
}

TEST(decoder_equality, portable)
{
    CU_ASSERT(build_agrees(LDPC_ISA_PORTABLE));
}

TEST(decoder_equality, avx2)
{
    if (!build_agrees(LDPC_ISA_AVX2))
        SKIP("this CPU has no AVX2");
}

TEST(decoder_equality, avx512)
{
    if (!build_agrees(LDPC_ISA_AVX512))
        SKIP("this CPU has no AVX-512");
}

/* With one block on each multiprocessor, lanes are refilled many times. */
static void emulate(const char *engine, const char *tuning, const char *bundle, const char *given)
{
    const char *options = test_format(
        "%s --ebn0 %g --frame-errors 0 --max-frames 70 --iterations 5", given, ebn0_for(given, 2));
    const test_output gpu =
        test_emulated_run(test_format("LDPCSIM_GPU=blocks=1%s", tuning),
                          test_format("%s --device gpu --overwrite %s", options, bundle));
    if (!CHECK(gpu.status == 0, "%s: %s", given, gpu.err))
        return;
    const char *about = test_shell("grep '^# engine:' gpu.csv").out;
    CHECK(strstr(about, engine), "%s ran on %s", given, about);
    test_expect_cpu_counts(options);
}

TEST(decoder_equality, emulated_soft_decoders)
{
    emulate("general", ",warps=2", "", "nr:200:60 --rule lambda-min --schedule shuffled");
    emulate("general", ",messages=0", "",
            "ccsds-tc:128 --rule scms --schedule shuffled --precision f16 --stall 2");
}

TEST(decoder_equality, emulated_hard_decoders)
{
#define GAPS "ccsds-tc:128 --puncture 40-42 --shorten 0-9 "
    emulate("general", ",sliced=0", "", GAPS "--rule gallager-e --source zero --precision f16");
    emulate("general", ",copies=2,warps=3", "--bundle 2", GAPS "--rule wbf --stop none");
    emulate("general", ",copies=4,warps=2", "--bundle 4", GAPS "--rule ngdbf --precision f16");
}

TEST(decoder_equality, emulated_own_rule)
{
    emulate("circulant", "", "", "wifi:648:1/2 --alpha 0.9 " EXAMPLE);
}

TEST(decoder_equality, emulated_own_rule_that_changes_its_inputs)
{
    test_write("halve.h", "KERNEL_FN void rule_own(const checkNode *c, const ruleSettings *s)\n"
                          "{\n"
                          "    c->in[0] = bundle_multiply(c->in[0], bundle_broadcast(0.5F));\n"
                          "    rule_ms(c, s);\n"
                          "}\n");
    emulate("circulant", "", "", "wimax:576:1/2 --rule-file halve.h");
}

/* Zeros of both signs, 0 / 0, overflow, and with a beta below 0 a negative limit. */
static const char *unruly_options(void)
{
    test_write(
        "unruly.h",
        "KERNEL_FN void rule_own(const checkNode *c, const ruleSettings *s)\n"
        "{\n"
        "    rule_oms(c, s);\n"
        "    for (int i = 0; i < c->degree; i++) {\n"
        "        const bundleElt zero = bundle_multiply(c->in[i], bundle_broadcast(0));\n"
        "        const bundleElt one = bundle_sign(bundle_divide(zero, zero));\n"
        "        c->out[i] = bundle_add(c->out[i], bundle_clamp(one, s->beta));\n"
        "        const bundleElt big = bundle_broadcast(32768);\n"
        "        const bundleElt back = bundle_divide(big, bundle_fma(c->in[i], big, zero));\n"
        "        c->out[i] = bundle_add(c->out[i], bundle_clamp(back, s->beta));\n"
        "    }\n"
        "}\n");
    return test_format("--rule-file %s --beta -0.25 --precision f16", test_path("unruly.h"));
}

TEST(decoder_equality, emulated_own_rule_at_the_edges)
{
    emulate("general", "", "", test_format(GAPS "--schedule shuffled %s", unruly_options()));
}

static bool gpu_agrees(ldpc_code *code, const char *options, uint32_t count, size_t first,
                       size_t stride)
{
    test_tune_gpu("");
    return all_agree(code, options, (ldpc_engine_options){.device = LDPC_DEVICE_GPU}, count, first,
                     stride);
}

/* Each compiles several kernels, so they are separate tests that can run side by side. */
#define GPU_TEST(name, ...)                                                                        \
    TEST(decoder_equality, gpu_##name)                                                             \
    {                                                                                              \
        if (!gpu_agrees(__VA_ARGS__))                                                              \
            SKIP("there is no usable GPU");                                                        \
    }

GPU_TEST(f32_even, code_with_gaps(), "", 30000, 0, 2)
GPU_TEST(f32_odd, code_with_gaps(), "", 30000, 1, 2)
GPU_TEST(f16_even, code_with_gaps(), "--precision f16 --source zero", 30000, 0, 2)
GPU_TEST(f16_odd, code_with_gaps(), "--precision f16 --source zero", 30000, 1, 2)
GPU_TEST(stalls, frames_code_named("wifi:648:1/2", NULL), "--stall 2", 5000, 0, 3)
GPU_TEST(odd_graph, frames_odd_code(), "--count codeword --iterations 2", 200, 0, 3)
GPU_TEST(long_code, frames_code_named("nr-bg1:384", NULL), "", 64, 1, 3)

TEST(decoder_equality, gpu_own_rule_at_the_edges)
{
    test_tune_gpu("");
    ldpc_code *code = code_with_gaps();
    const bool present =
        agrees(code, unruly_options(), (ldpc_engine_options){.device = LDPC_DEVICE_GPU}, 5000);
    ldpc_code_free(code);
    if (!present)
        SKIP("there is no usable GPU");
}
