#include "support/program.h"
#include "support/test.h"

#include <cjson/cJSON.h>
#include <math.h>
#include <string.h>

static cJSON *info(const char *arguments)
{
    const test_output run = test_shell("ldpcsim info --json %s", arguments);
    cJSON *json = cJSON_Parse(run.out);
    CHECK(run.status == 0 && json, "%s: %s", arguments, run.err);
    return json;
}

static double number(const cJSON *json, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(json, key));
}

static void check_same_code(const char *first, const char *second)
{
    cJSON *a = info(first), *b = info(second);
    CHECK(cJSON_Compare(cJSON_GetObjectItem(a, "ordered_hash"),
                        cJSON_GetObjectItem(b, "ordered_hash"), true),
          "%s differs from %s", first, second);
    cJSON_Delete(a);
    cJSON_Delete(b);
}

TEST(info, rank_deficient_code)
{
    cJSON *json = info("10gbase-t");
    CU_ASSERT(number(json, "n") == 2048 && number(json, "m") == 384);
    CU_ASSERT(number(json, "edges") == 12288 && number(json, "rank") == 325);
    CU_ASSERT(number(json, "k") == 1723 && number(json, "rate") == 1723.0 / 2048);
    CU_ASSERT(number(json, "girth") == 6 && number(json, "row_steps") == 6);
    CU_ASSERT(number(cJSON_GetObjectItem(json, "column_degrees"), "6") == 2048);
    CU_ASSERT(number(cJSON_GetObjectItem(json, "row_degrees"), "32") == 384);
    CU_ASSERT_EQUAL(cJSON_GetArraySize(cJSON_GetObjectItem(json, "warnings")), 0);
    cJSON_Delete(json);
}

TEST(info, rate_and_limit_follow_the_bits_sent)
{
    cJSON *json = info("wifi:648:1/2 --puncture 432-647 --row-order parallel");
    CU_ASSERT(number(json, "rate") == 0.75 && number(json, "punctured") == 216);
    CU_ASSERT(fabs(number(json, "shannon_limit_ebn0_db") - 1.6264) < 1e-4);
    CU_ASSERT(number(json, "circulant_size") == 27);
    cJSON_Delete(json);
}

/* The rows are {0 1 2}, {0 1 2} and {2 3}; column 4 is empty. */
TEST(info, warns_of_a_poor_matrix)
{
    test_write("h.alist", "5 3\n3 3\n2 2 3 1 0\n3 3 2\n1 2 0\n1 2 0\n1 2 3\n3 0 0\n0 0 0\n"
                          "1 2 3\n1 2 3\n3 4 0\n");
    const test_output run = test_shell("ldpcsim info h.alist");
    CU_ASSERT_EQUAL(run.status, 0);
    CHECK(strstr(run.out, "girth           4\n") && strstr(run.out, "3 of length 4"), "%s",
          run.out);
    CHECK(strstr(run.err, "4-cycles: 3 ") && strstr(run.err, "repeated rows: 1 ") &&
              strstr(run.err, "weight 0: 1 ") && strstr(run.err, "weight 1: 1 "),
          "%s", run.err);
}

TEST(info, infinities_are_null)
{
    test_write("h.alist", "3 1\n1 3\n1 1 1\n3\n1\n1\n1\n1 2 3\n");
    cJSON *json = info("h.alist --puncture 2");
    CU_ASSERT(cJSON_IsNull(cJSON_GetObjectItem(json, "girth")));
    CU_ASSERT(cJSON_IsTrue(cJSON_GetObjectItem(json, "girth_exact")));
    CU_ASSERT(cJSON_IsNull(cJSON_GetObjectItem(json, "shannon_limit_ebn0_db")));
    cJSON_Delete(json);
}

TEST(info, refusals_name_the_cause)
{
    static const char *const cases[][2] = {
        {"wimax:2300:1/2", "wimax:2304:1/2"},    {"missing.alist", "missing.alist"},
        {"wifi:648:1/2 --lift 27", "for files"}, {"wifi:648:1/2 --rv 1", "nr:E:K"},
        {"wifi:648:1/2 --plot h.bmp", ".png"},   {"wifi:648:1/2 --shorten 648", "0 to 647"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const test_output run = test_shell("ldpcsim info %s", cases[i][0]);
        CHECK(run.status == 2 && !*run.out && strstr(run.err, cases[i][1]), "%s", run.err);
    }
}

TEST(info, shipped_files_are_the_built_in_codes)
{
    static const char *const cases[][2] = {{"wimax_2304_r12", "wimax:2304:1/2"},
                                           {"wimax_576_r12", "wimax:576:1/2"},
                                           {"wifi_648_r12", "wifi:648:1/2"},
                                           {"wifi_1944_r56", "wifi:1944:5/6"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        check_same_code(test_format("\"$ROOT/codes/%s.alist\"", cases[i][0]), cases[i][1]);
}

TEST(info, draws_the_matrix)
{
    if (test_shell("command -v gnuplot").status != 0)
        SKIP("gnuplot is not installed");
    const test_output run = test_shell("ldpcsim info wifi:648:1/2 --plot h.svg");
    CHECK(run.status == 0, "%s", run.err);
    const char *chart = test_read(test_path("h.svg"));
    CU_ASSERT(chart && strstr(chart, "</svg>"));
}

TEST(info, a_dvbs2_file_is_regrouped_like_the_built_in_code)
{
    REQUIRE(test_shell("ldpcsim convert dvbs2:16200:4/5 h.alist --row-order natural").status == 0);
    check_same_code("h.alist --row-order parallel", "dvbs2:16200:4/5");
}
