#include "support/program.h"
#include "support/test.h"

#include <cjson/cJSON.h>
#include <string.h>

static double number(const cJSON *json, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(json, key));
}

TEST(bench, its_figures_follow_from_the_work_done)
{
    const test_output output = test_shell("ldpcsim bench wimax:576:1/2 --device cpu --rule nms "
                                          "--stop none --iterations 3 --max-frames 200 --json");
    cJSON *json = cJSON_Parse(output.out);
    REQUIRE(output.status == 0 && json);
    CU_ASSERT(number(json, "frames") == 200 && number(json, "mean_iterations") == 3);
    CU_ASSERT(number(json, "ebn0_db") == 2.5 && number(json, "fer") > 0);
    const double seconds = number(json, "seconds");
    CU_ASSERT_DOUBLE_EQUAL(number(json, "info_mbps") * 1e6 * seconds, 200 * 288, 1e-3);
    CU_ASSERT_DOUBLE_EQUAL(number(json, "edge_updates_per_s") * seconds, 200 * 3 * 1824, 1e-3);
    CU_ASSERT(cJSON_IsString(cJSON_GetObjectItem(json, "hardware")));
    CU_ASSERT(cJSON_IsString(cJSON_GetObjectItem(cJSON_GetObjectItem(json, "settings"), "alpha")));
    cJSON_Delete(json);
}

TEST(bench, prints_text_and_writes_no_file)
{
    const test_output output =
        test_shell("ldpcsim bench wimax:576:1/2 --device cpu --max-time 20ms --no-plot -q");
    CU_ASSERT(output.status == 0 && strstr(output.out, "Mb/s") && strstr(output.out, "--rule spa"));
    CU_ASSERT_STRING_EQUAL(test_shell("ls").out, "");
}
