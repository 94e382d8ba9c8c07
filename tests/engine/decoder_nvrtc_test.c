/* The real NVRTC makes machine code of kernels/decoders/, and of a user's rule. */
#include "engine/gpu/cuda/compiler.h"
#include "support/cpu_frames.h"
#include "support/decoder_plans.h"
#include "support/planned_kernel.h"
#include "support/program.h"
#include "support/sanitized.h"
#include "support/test.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static ldpc_status compile(ldpc_code *code, const char *options, uint32_t architecture,
                           ldpc_error *error)
{
    test_kernel planned = {.plan = test_plan_from(code, test_format("--source zero %s", options)),
                           .gpu = test_gpu_limits(architecture),
                           .tuning = ""};
    test_kernel_plan(&planned);
    const ldpc_gpu_target target = {architecture, architecture, INT_MAX};
    ldpc_image image = {0};
    const ldpc_status status =
        ldpc_gpu_compile(&image, planned.kernel.source.bytes, &target, error);
    free(image.bytes);
    test_kernel_free(&planned);
    ldpc_code_free(code);
    return status;
}

static ldpc_code *small_code(void)
{
    return frames_code_named("ccsds-tc:128", NULL);
}

static bool is_missing(ldpc_status status)
{
    return status == LDPC_UNAVAILABLE && !getenv("LDPCSIM_TEST_NVRTC");
}

/* A kernel is parsed whole whichever decoder it runs, so a few stand for all. */
TEST(decoder_nvrtc, compiles_each_family)
{
    static const char *const decoders[] = {"--rule aminstar --schedule shuffled",
                                           "--rule gallager-b --precision f16", "--rule wbf",
                                           "--channel bec --p 0.3"};
    if (SANITIZED)
        SKIP("NVRTC is not run under the sanitizers");
    for (size_t i = 0; i < sizeof decoders / sizeof *decoders; i++) {
        ldpc_error error = {0};
        const ldpc_status status = compile(small_code(), decoders[i], i % 2 ? 75 : 90, &error);
        if (is_missing(status))
            SKIP("there is no NVRTC");
        CHECK(status == LDPC_OK, "%s: %s", decoders[i], error.message);
    }
}

TEST(decoder_nvrtc, compiles_the_example_and_points_at_a_mistake)
{
    if (SANITIZED)
        SKIP("NVRTC is not run under the sanitizers");
    REQUIRE(
        test_shell(
            "cp \"$ROOT/examples/two_min_offset.h\" good.h && "
            "sed '1i int x = mistake;' good.h > bad.h && echo '#include \"good.h\"' > outer.h && "
            "sed -i '1i #include \"empty.h\"' bad.h && : > empty.h")
            .status == 0);
    ldpc_error error = {0};
    ldpc_status status =
        compile(small_code(), test_format("--rule-file %s", test_path("outer.h")), 90, &error);
    if (is_missing(status))
        SKIP("there is no NVRTC");
    CHECK(status == LDPC_OK, "%s", error.message);
    status = compile(small_code(), test_format("--rule-file %s", test_path("bad.h")), 75, &error);
    CHECK(status == LDPC_BAD_INPUT && strstr(error.message, "bad.h(2): error"), "%s",
          error.message);
}
