/* The real NVRTC makes machine code of the real kernels. Nothing is run, so no GPU is needed.
 * With LDPCSIM_TEST_NVRTC set, a missing toolkit is a failure and not a reason to skip. */
#include "engine/gpu/cuda/compiler.h"
#include "engine/gpu/cuda/toolkit.h"
#include "floor/estimate/sampler.h"
#include "support/link_setup.h"
#include "support/matrices.h"
#include "support/planned_kernel.h"
#include "support/sanitized.h"
#include "support/test.h"

#include <elf.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { ANY_DRIVER = INT_MAX };

static const char *reason_to_skip(void)
{
    ldpc_toolkit toolkit;
    ldpc_error error;
    if (SANITIZED)
        return "NVRTC is not run under the sanitizers";
    if (getenv("LDPCSIM_TEST_NVRTC"))
        return NULL;
    if (ldpc_toolkit_find(&toolkit, ANY_DRIVER, &error) != LDPC_OK)
        return test_format("%s", error.message);
    ldpc_toolkit_close(&toolkit);
    return NULL;
}

/* Small, but with a column of weight 1 and a staircase, whose posteriors stay in registers. */
static ldpc_code *small_code(void)
{
    static const int shifts[] = {1, 7,  3,  0,  -1, -1, //
                                 5, 2,  11, 0,  0,  -1, //
                                 9, -1, 4,  -1, 0,  0};
    ldpc_matrix h = test_matrix_circulant(3, 6, 48, shifts);
    const ldpc_code_options options = {.puncture = "0-9", .shorten = "50-59"};
    ldpc_code *code;
    ldpc_error error;
    REQUIRE_OK(ldpc_code_from_matrix(&code, "small", &h, &options, &error));
    return code;
}

/* For a GPU of a later architecture than the plan's, the image is PTX. */
static void compile(test_kernel *planned, const char *decoder, uint32_t gpu)
{
    test_kernel_plan(planned);
    CU_ASSERT_STRING_EQUAL(planned->kernel.decoder, decoder);
    const ldpc_gpu_target target = {planned->gpu.architecture, gpu, ANY_DRIVER};
    ldpc_image image;
    ldpc_error error;
    const ldpc_status status =
        ldpc_gpu_compile(&image, planned->kernel.source.bytes, &target, &error);
    if (CHECK(status == LDPC_OK, "%s, %s: %s", decoder, ldpc_rules[planned->plan.rule].name,
              error.message)) {
        const bool machine_code = ((const Elf64_Ehdr *)image.bytes)->e_machine == EM_CUDA;
        CU_ASSERT(gpu == target.architecture ? machine_code : !!strstr(image.bytes, ".entry"));
        free(image.bytes);
    }
    test_kernel_free(planned);
}

/* Compiles every rule. Any four consecutive rules cover both kernels in both precisions, and `turn`
 * rotates which rule gets which combination. */
static void compile_rules(uint32_t architecture, uint32_t turn)
{
    ldpc_code *code = small_code();
    for (uint32_t rule = 0; ldpc_rules[rule].name; rule++) {
        const bool table = (rule + turn) & 1;
        const bool half = (rule + turn) & 2;
        test_kernel planned = {
            .plan = {.code = code,
                     .rule = rule,
                     .schedule = (rule / 2 + turn / 2 + rule) & 1 ? LDPC_FLOODING : LDPC_LAYERED,
                     .precision = half ? LDPC_F16 : LDPC_F32,
                     .stop_on_syndrome = rule != turn,
                     .zero_source = rule % 3 == 1},
            .gpu = test_gpu_limits(architecture),
            .tuning = table ? "table=1" : "",
            .bundle = (half ? 2U : 1U) << rule % 3};
        compile(&planned, table ? "table" : "circulant", architecture);
    }
    ldpc_code_free(code);
}

static void find_toolkit(void)
{
    ldpc_toolkit toolkit;
    ldpc_error error;
    REQUIRE_OK(ldpc_toolkit_find(&toolkit, ANY_DRIVER, &error));
    CU_ASSERT(toolkit.major >= 11);
    ldpc_toolkit_close(&toolkit);
}

static void compile_standard_code(void)
{
    ldpc_code *code;
    ldpc_error error;
    REQUIRE_OK(ldpc_code_load(&code, "wimax:2304:1/2", NULL, NULL, &error));
    test_kernel planned = {.plan = {.code = code, .precision = LDPC_F16, .stop_on_syndrome = true},
                           .gpu = test_gpu_limits(80),
                           .tuning = "words=30,shared=16384"};
    compile(&planned, "circulant", 90);
    ldpc_code_free(code);
}

static void compile_called_rule(void)
{
    ldpc_code *code = small_code();
    test_kernel planned = {.plan = {.code = code, .stop_on_syndrome = true},
                           .gpu = test_gpu_limits(90),
                           .tuning = "table=1,calls=1"};
    compile(&planned, "table", 90);
    ldpc_code_free(code);
}

/* No NVRTC knows an sm_990, so the driver must be given PTX for the latest that it does know. */
static void compile_for_a_newer_gpu(void)
{
    ldpc_code *code = small_code();
    test_kernel planned = {.plan = {.code = code}, .gpu = test_gpu_limits(90), .tuning = ""};
    planned.gpu.architecture = 990;
    test_kernel_plan(&planned);
    ldpc_image image;
    ldpc_error error;
    REQUIRE_OK(ldpc_gpu_compile(&image, planned.kernel.source.bytes,
                                &(ldpc_gpu_target){990, 990, ANY_DRIVER}, &error));
    const char *target = strstr(image.bytes, ".target sm_");
    CU_ASSERT(target && strtol(target + strlen(".target sm_"), NULL, 10) >= 90);
    free(image.bytes);
    test_kernel_free(&planned);
    ldpc_code_free(code);
}

/* Compiles the parts of a kernel that only some settings use. */
static void compile_options(void)
{
    static const char *const commands[] = {
        "ccsds-tc:128 --modulation 8psk --channel rice --doppler 0.01 --source zero --stall 2",
        "ccsds-tc:128 --modulation 16qam --precision fixed",
        "ccsds-tc:128 --precision fixed --llr-bits 12"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        link_setup setup;
        link_setup_open(&setup, test_format("%s --rule nms --ebn0 1", commands[i]));
        test_kernel planned = {.plan = setup.experiment.plan,
                               .gpu = test_gpu_limits(i % 2 ? 90 : 75)};
        planned.plan.given_llrs = i == 2;
        compile(&planned, "table", planned.gpu.architecture);
        link_setup_close(&setup);
    }
}

static void compile_command(const char *command, const char *decoder)
{
    link_setup setup;
    link_setup_open(&setup, test_format("%s --rule nms", command));
    test_kernel planned = {.plan = ldpc_plan_of_blocks(&setup.experiment.plan, MAX_TRANSMISSIONS),
                           .gpu = test_gpu_limits(90)};
    compile(&planned, decoder, planned.gpu.architecture);
    link_setup_close(&setup);
}

static void compile_measured_channel(void)
{
    compile_command(test_format("ccsds-tc:128 --channel table --channel-file %s",
                                test_write("table.txt", "0.9 0.2\n0.1 0.8\n")),
                    "table");
}

#define NVRTC_TEST(name, body)                                                                     \
    TEST(gpu_nvrtc, name)                                                                          \
    {                                                                                              \
        const char *reason = reason_to_skip();                                                     \
        if (reason)                                                                                \
            SKIP(reason);                                                                          \
        (body);                                                                                    \
    }

NVRTC_TEST(finds_a_toolkit, find_toolkit())
NVRTC_TEST(compiles_for_sm_75, compile_rules(75, 0))
NVRTC_TEST(compiles_for_sm_86, compile_rules(86, 1))
NVRTC_TEST(compiles_for_sm_90, compile_rules(90, 2))
NVRTC_TEST(compiles_links_fixed_point_and_batches, compile_options())
NVRTC_TEST(compiles_osd,
           compile_command("ccsds-tc:128 --precision fixed --source zero --osd 2 --ebn0 1",
                           "table"))
NVRTC_TEST(compiles_an_outer_code, compile_command("dvbs2:16200:1/4 --outer bch --ebn0 1", "table"))
NVRTC_TEST(compiles_a_called_rule, compile_called_rule())
NVRTC_TEST(compiles_a_measured_channel, compile_measured_channel())
NVRTC_TEST(compiles_harq, compile_command("nr-tb --mcs 10 --tbs 40 --coded-bits 80 --harq 0,0 "
                                          "--channel rayleigh --ebn0 1",
                                          "circulant"))
NVRTC_TEST(compiles_a_standard_code_to_ptx, compile_standard_code())
NVRTC_TEST(compiles_to_ptx_for_a_newer_gpu, compile_for_a_newer_gpu())

TEST(gpu_nvrtc, the_kernels_of_floor_compile)
{
    const char *reason = reason_to_skip();
    if (reason)
        SKIP(reason);
    ldpc_image image;
    ldpc_error error;
    REQUIRE_OK(ldpc_gpu_compile(&image, ldpc_floor_kernel_source,
                                &(ldpc_gpu_target){90, 90, ANY_DRIVER}, &error));
    CU_ASSERT(((const Elf64_Ehdr *)image.bytes)->e_machine == EM_CUDA);
    free(image.bytes);
}
