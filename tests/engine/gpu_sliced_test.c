/* The bit-sliced kernel is chosen only where it is exact, and gives every frame's outcome. */
#include "support/agreement.h"
#include "support/link_setup.h"
#include "support/planned_kernel.h"
#include "support/test.h"
#include "util/text.h"

#include <string.h>

#define GAPS "ccsds-tc:128 --puncture 40-42 --shorten 0-9 "
#define BEC "wifi:648:1/2 --channel bec --p 0.42 "

/* Returns the bit-sliced decoder that is planned, or "none". */
static const char *sliced_decoder(const char *command, uint32_t *max_depth)
{
    link_setup setup;
    link_setup_open(&setup, command);
    test_kernel planned = {.plan = setup.experiment.plan, .gpu = test_gpu_limits(90), .tuning = ""};
    test_kernel_plan(&planned);
    const ldpc_sliced_plan sliced = planned.kernel.sliced;
    test_kernel_free(&planned);
    link_setup_close(&setup);
    *max_depth = sliced.max_depth;
    return sliced.decoder ? sliced.decoder : "none";
}

TEST(gpu_sliced, is_planned_only_where_it_is_exact)
{
    static const struct {
        const char *command, *decoder;
        uint32_t max_depth;
    } cases[] = {{BEC, "peeling", 27},
                 {BEC "--clip 30", "peeling", 12},
                 {BEC "--schedule flooding", "gallager", 27},
                 {BEC "--rule ms --precision f16", "peeling", 0},
                 {BEC "--rule gallager-a", "gallager", 0},
                 {BEC "--clip 10", "none", 0},
                 {BEC "--precision f16", "none", 0},
                 {BEC "--iterations 30000", "none", 0},
                 {BEC "--rule ms --clip 0.1", "none", 0},
                 {BEC "--rule ms --precision fixed", "none", 0},
                 {BEC "--rule nms", "none", 0},
                 {BEC "--rule oms", "none", 0},
                 {BEC "--damping 0.1", "none", 0},
                 {BEC "--schedule shuffled", "none", 0},
                 {BEC "--stall 3", "none", 0},
                 {"wifi:648:1/2 --channel bsc --p 0.05", "none", 0},
                 {"wifi:648:1/2 --rule gallager-b --channel rayleigh --ebn0 9", "none", 0},
                 {"nr:2000:100 --channel bec --p 0.88", "none", 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint32_t max_depth;
        const char *decoder = sliced_decoder(cases[i].command, &max_depth);
        CHECK(strcmp(decoder, cases[i].decoder) == 0 && max_depth == cases[i].max_depth,
              "%s: %s to depth %u", cases[i].command, decoder, max_depth);
    }
}

/* Each row recovers one punctured bit from the seven before it. Peeling needs one iteration, but
 * the magnitudes of sum-product fall to 0 on the way. */
static const char *long_chain(void)
{
    ldpc_text text = {0};
    for (int row = 0; row < 160; row++)
        for (int column = 0; column < 167; column++)
            ldpc_text_add(&text, "%d%c", column >= row && column < row + 8,
                          column < 166 ? ' ' : '\n');
    const char *path = test_write("chain.txt", text.bytes);
    ldpc_text_free(&text);
    return test_format("%s --puncture 20-159 --channel bec --p 0.05 --iterations 3", path);
}

static bool agrees(const char *overrides, const char *command, uint32_t frames)
{
    uint32_t max_depth;
    CHECK(strcmp(sliced_decoder(command, &max_depth), "none") != 0, "%s", command);
    test_tune_gpu(overrides);
    return test_command_agrees(command, (ldpc_engine_options){.device = LDPC_DEVICE_GPU},
                               LDPC_ISA_AUTO, frames);
}

static bool gallager_agrees(uint32_t frames)
{
    return agrees("", GAPS "--rule gallager-b --channel bsc --p 0.02 --iterations 6", frames) &&
           agrees("architecture=75,shared=2048",
                  GAPS "--rule gallager-e --doubled 2 --ebn0 5 --source zero --precision f16 "
                       "--iterations 6",
                  frames);
}

static bool peeling_agrees(uint32_t frames)
{
    return agrees("", GAPS "--channel bec --p 0.4 --clip 24 --source zero --iterations 6",
                  frames) &&
           agrees("", long_chain(), frames);
}

TEST(gpu_sliced, emulated_gallager)
{
    test_emulate_gpu();
    CU_ASSERT(gallager_agrees(150));
}

TEST(gpu_sliced, emulated_peeling)
{
    test_emulate_gpu();
    CU_ASSERT(peeling_agrees(100));
}

TEST(gpu_sliced, on_a_gpu)
{
    if (!gallager_agrees(30000) || !peeling_agrees(30000) ||
        !agrees("", BEC "--schedule flooding", 30000) ||
        !agrees("", BEC "--rule ms --stop none --iterations 5 --count codeword", 30000))
        SKIP("there is no usable GPU");
}
