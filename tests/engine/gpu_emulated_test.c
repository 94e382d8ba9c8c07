/* The GPU's kernels, run on the CPU by tests/fake_cuda/, give the CPU engine's counts. This tests
 * their logic and the planner's, and makes no claim about real hardware. */
#include "code/code.h"
#include "ldpcsim/matrix_file.h"
#include "support/emulated_gpu.h"
#include "support/matrices.h"
#include "support/test.h"

#include <string.h>

/* With one block on each of the two multiprocessors, lanes are refilled many times. */
#define REFILLED "blocks=1"
#define SM_75 "architecture=75,shared=65536"
/* Such a low clip often makes posteriors zero. */
#define TIES "--rule ms --clip 2 --source zero "

/* `engine` is part of the description that the run must have, so that a case cannot drift away
 * from what it was written to cover. */
static void agree(const char *engine, const char *tuning, uint32_t bundle, const char *experiment)
{
    const char *options = test_format("%s --frame-errors 0 --max-frames 150%s", experiment,
                                      strstr(experiment, "--iterations") ? "" : " --iterations 6");
    const test_output gpu =
        test_emulated_run(test_format("LDPCSIM_GPU=%s", tuning),
                          test_format("%s --device gpu --overwrite %s", options,
                                      bundle ? test_format("--bundle %u", bundle) : ""));
    if (!CHECK(gpu.status == 0, "%s %s: %s", tuning, experiment, gpu.err))
        return;
    const char *about = test_shell("grep -E '^# (engine|hardware):' gpu.csv").out;
    CHECK(strstr(about, engine) && strstr(about, "emulated"), "%s %s ran on %s", tuning, experiment,
          about);
    test_expect_cpu_counts(options);
}

TEST(gpu_emulated, circulant_layered)
{
    agree("circulant", "", 0, "wifi:648:1/2 --ebn0 1.5,3 --rule nms");
    agree("circulant", REFILLED, 0, "wimax:1152:1/2 --ebn0 2 --rule spa --precision f16");
}

TEST(gpu_emulated, circulant_flooding)
{
    agree("circulant", REFILLED, 0, "wimax:1920:1/2 --ebn0 3 --rule spa --schedule flooding");
    agree("circulant", REFILLED, 0,
          "wimax:576:1/2 --ebn0 3 --rule oms --schedule flooding --precision f16 --source zero "
          "--stop none");
}

TEST(gpu_emulated, circulant_with_a_called_rule)
{
    agree("circulant", REFILLED ",calls=1", 0, "wifi:648:1/2 --ebn0 2 --rule spa --damping 0.25");
}

TEST(gpu_emulated, circulant_copies_and_bundles)
{
    agree("3 bundles of 4", REFILLED ",copies=3", 4, "wimax:576:1/2 --ebn0 4 " TIES);
    agree("4 bundles of 8", REFILLED ",copies=4", 8,
          "wifi:648:1/2 --ebn0 2 --rule oms --precision f16 --count codeword");
}

TEST(gpu_emulated, circulant_with_bits_punctured_shortened_and_repeated)
{
    agree("circulant", REFILLED, 0, "nr:600:300 --ebn0 2 --rule nms --stop none");
    agree("circulant", REFILLED, 0, "nr:900:100 --ebn0 2 --rule ms --schedule flooding");
}

TEST(gpu_emulated, the_table_kernel_runs_until_a_large_circulant_kernel_is_cached)
{
    agree("table kernel until", "", 0, "nr-bg2:4 --ebn0 1 --rule ms");
    agree("circulant", "", 0, "nr-bg2:4 --ebn0 1 --rule ms");
}

TEST(gpu_emulated, circulant_on_small_gpus)
{
    agree("circulant", SM_75, 0, "wimax:576:2/3a --ebn0 3 --rule nms --precision f16");
    /* Messages in registers, shared memory and global memory at once. */
    agree("circulant", "architecture=80,shared=32768,words=20,addresses=0," REFILLED, 0,
          "wimax:1152:1/2 --ebn0 3 --rule nms --schedule flooding");
}

TEST(gpu_emulated, circulant_with_a_variable_rule)
{
    agree("circulant", REFILLED, 0, "nr:600:300 --ebn0 2 --rule scms --precision f16 --stall 2");
    /* States in registers, shared memory and global memory at once. */
    agree("circulant", "architecture=80,shared=32768,words=21," REFILLED, 0,
          "wimax:1152:1/2 --ebn0 3 --rule scms --schedule flooding");
}

TEST(gpu_emulated, table_with_a_variable_rule)
{
    agree("table", REFILLED ",table=1,messages=0", 0, "nr:600:300 --ebn0 2 --rule scms");
    agree("table", REFILLED, 4,
          "ccsds-tc:128 --ebn0 3 --rule scms --schedule flooding --precision f16");
}

TEST(gpu_emulated, table_in_every_form)
{
    static const char *const rules[] = {"spa", "ms", "nms", "oms"};
    for (int form = 0; form < 8; form++)
        agree("table", form % 3 ? REFILLED : "", 0,
              test_format("ccsds-tc:128 --ebn0 2,4 --rule %s --schedule %s --precision %s "
                          "--source %s",
                          rules[(form + form / 4) % 4], form & 1 ? "flooding" : "layered",
                          form & 2 ? "f16" : "f32", form & 4 ? "zero" : "random"));
}

TEST(gpu_emulated, table_copies_and_bundles)
{
    agree("1 bundle of 2", REFILLED ",copies=1,warps=1", 2, "ccsds-tc:128 --ebn0 4 " TIES);
    agree("2 bundles of 4", REFILLED ",table=1,copies=2,warps=3", 4,
          "wifi:648:1/2 --ebn0 2 --rule nms --stop none --count codeword");
    agree("4 bundles of 8", REFILLED ",copies=4,warps=4", 8,
          "ccsds-tc:256 --ebn0 4 --precision f16 --schedule flooding " TIES);
}

TEST(gpu_emulated, table_with_bits_punctured_shortened_and_repeated)
{
    agree("table", REFILLED ",table=1", 0, "nr:900:100 --ebn0 1 --rule nms");
    agree("table", REFILLED ",table=1", 0, "nr:600:300 --ebn0 4 --rule ms --iterations 0");
}

/* This code's rows are too large for unrolled code, and its encoder needs a dense core. */
TEST(gpu_emulated, table_with_heavy_rows)
{
    REQUIRE(
        test_shell("ldpcsim construct random -n 450 --column-weight 3 --row-weight 45 -o h.alist")
            .status == 0);
    agree("table", REFILLED, 0, "h.alist --ebn0 4.5 --rule spa");
    agree("table", REFILLED, 0, "h.alist --ebn0 4.5 --rule scms");
}

/* Makes a code whose rows have many degrees. */
static void make_irregular_code(void)
{
    ldpc_matrix h = test_matrix_random(40, 150, 3, 1);
    ldpc_code *code;
    ldpc_error error;
    REQUIRE_OK(ldpc_code_from_matrix(&code, "irregular", &h, NULL, &error));
    REQUIRE_OK(ldpc_code_save(code, test_path("h.alist"), false, NULL, &error));
    ldpc_code_free(code);
}

TEST(gpu_emulated, table_with_padded_rows)
{
    make_irregular_code();
    agree("table", REFILLED ",copies=2", 0, "h.alist --ebn0 3 --rule spa");
    agree("table", REFILLED ",copies=4,words=60", 0,
          "h.alist --ebn0 3 --rule spa-linear --precision fixed");
}

TEST(gpu_emulated, table_with_a_called_rule)
{
    make_irregular_code();
    agree("table", REFILLED ",calls=1,copies=4,warps=1,messages=0", 0, "h.alist --ebn0 3");
    agree("table", REFILLED ",calls=1,words=24", 0,
          "ccsds-tc:128 --ebn0 3 --rule aminstar --precision f16 --damping 0.25");
}

TEST(gpu_emulated, table_with_compressed_messages)
{
    make_irregular_code();
    agree("table", REFILLED ",parts=1,compress=1,messages=0,words=30", 0,
          "h.alist --ebn0 3 --rule oms --precision f16");
    agree("table", "parts=1,compress=1,words=0,shared=1500,rounds=3", 2, "h.alist --ebn0 3 " TIES);
}

TEST(gpu_emulated, table_with_rows_in_parts)
{
    agree("table", REFILLED ",table=1,parts=4,words=20," SM_75, 0,
          "nr:600:300 --ebn0 2 --rule nms --precision fixed --stall 2");
    agree("table", REFILLED ",parts=2,copies=1", 0,
          "ccsds-tc:128 --ebn0 3 --rule scms --schedule flooding");
    /* Some warps have no slice, and the last turn of the loop is not full. */
    make_irregular_code();
    agree("table", REFILLED ",parts=8,copies=4,warps=2,words=0,messages=0,rounds=8", 0,
          "h.alist --ebn0 3 --rule nms --precision f16");
}

/* A row of degree 1 sends the clip without an offset. */
TEST(gpu_emulated, table_with_a_row_of_degree_one)
{
    test_write("h.txt", "1 0 0 0 0 0 0 0 0 0 0 0\n1 1 1 1 0 1 0 1 1 0 1 1\n"
                        "1 1 0 1 1 0 1 1 0 1 1 1\n1 0 1 1 1 1 1 0 1 1 0 1\n");
    agree("table", REFILLED ",parts=2", 0, "h.txt --ebn0 0 --rule oms --clip 1 --count codeword");
}

TEST(gpu_emulated, table_on_small_gpus)
{
    agree("table", SM_75, 0, "ccsds-tc:512 --ebn0 3 --rule oms --precision f16");
    /* Not even the posteriors fit in shared memory, nor do the encoder's words. */
    agree("table", "architecture=75,shared=2048", 0, "wimax:576:1/2 --ebn0 2 --rule nms");
    agree("table", "shared=3000", 0, "wimax:576:1/2 --ebn0 3 --rule nms --schedule flooding");
    agree("table", "shared=0", 0, "ccsds-tc:128 --ebn0 3 --rule ms");
}
