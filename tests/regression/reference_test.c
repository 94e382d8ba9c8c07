/* results/reference/ was simulated on an H100. Any CPU must count the same. */
#include "support/program.h"
#include "support/test.h"

TEST(regression, the_cpu_repeats_the_reference_curve)
{
    const test_output output = test_shell(
        "reference=$ROOT/results/reference/wimax_2304_r12_nms_f16.csv\n"
        "ldpcsim run wimax:2304:1/2 --rule nms --precision f16 --ebn0 1,1.25 --device cpu"
        " --no-plot -o cpu.csv >&2 || exit\n"
        "counts() { grep -E '^(1|1.25),' \"$1\" | cut -d, -f1-14\n"
        "           grep -E '^# (iteration_histogram|failed_frames) (1|1.25):' \"$1\"; }\n"
        "counts cpu.csv >ours; counts \"$reference\" | diff - ours >&2 && wc -l <ours");
    CHECK(output.status == 0, "%s", output.err);
    CU_ASSERT_STRING_EQUAL(output.out, "6\n");
}
