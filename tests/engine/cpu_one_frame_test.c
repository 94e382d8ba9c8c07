/* Compares decoding one frame at a time (one row in each lane) with the scalar build. */
#include "engine/cpu/groups.h"
#include "engine/cpu/host.h"
#include "support/agreement.h"
#include "support/cpu_frames.h"
#include "support/link_setup.h"
#include "support/program.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { FRAMES = 12 };

#define FOR_VECTOR_BUILDS(isa)                                                                     \
    for (ldpc_isa isa = LDPC_ISA_PORTABLE; (isa) <= LDPC_ISA_AVX512; (isa)++)                      \
        if (ldpc_host_has(isa))

static ldpc_engine_options one_frame_on(ldpc_isa isa)
{
    return (ldpc_engine_options){.isa = isa, .bundle = 1, .threads = 1};
}

/* Decisions and posteriors of a caller's frames, after their outcomes. The caller frees them. */
static char *decode_all(const ldpc_plan *plan, ldpc_isa isa, const float *llrs, size_t *bytes)
{
    const size_t values =
        (size_t)FRAMES * (plan->count_codeword ? plan->code->mother.h.columns : plan->code->k);
    const size_t head = FRAMES * sizeof(frameOutcome);
    *bytes = head + values * (sizeof(float) + 1);
    char *all = malloc(*bytes);
    REQUIRE(all);
    const ldpc_llr_batch batch = {.frames = FRAMES,
                                  .llrs = llrs,
                                  .posteriors = (float *)(all + head),
                                  .decisions = (uint8_t *)all + *bytes - values};
    const ldpc_engine_options options = one_frame_on(isa);
    ldpc_engine *engine;
    ldpc_error error;
    const frameOutcome *outcomes;
    REQUIRE_OK(ldpc_engine_create(&engine, plan, &options, NULL, &error));
    REQUIRE_OK(ldpc_engine_decode(engine, 0, &batch, &outcomes, &error));
    memcpy(all, outcomes, head);
    ldpc_engine_free(engine);
    return all;
}

static void check_posteriors(const char *what, ldpc_plan plan)
{
    const size_t count = (size_t)FRAMES * plan.code->transmission.sent;
    float *llrs = calloc(count, sizeof *llrs);
    REQUIRE(llrs);
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++)
        llrs[i] = (float)(test_random(&seed) % 1000) / 128 - 1;
    plan.given_llrs = true;
    size_t bytes;
    char *expected = decode_all(&plan, LDPC_ISA_SCALAR, llrs, &bytes);
    FOR_VECTOR_BUILDS(isa)
    {
        char *actual = decode_all(&plan, isa, llrs, &bytes);
        CHECK(memcmp(actual, expected, bytes) == 0, "%s, instruction set %d", what, isa);
        free(actual);
    }
    free(expected);
    free(llrs);
}

static void check_plan(const char *what, const ldpc_plan *plan, const ldpc_point *point)
{
    FOR_VECTOR_BUILDS(isa)
    CHECK(test_plan_agrees(what, plan, point, one_frame_on(isa), LDPC_ISA_SCALAR, FRAMES),
          "%s is refused", what);
    check_posteriors(what, *plan);
}

static void check_command(const char *command)
{
    link_setup setup;
    link_setup_open(&setup, command);
    check_plan(command, &setup.experiment.plan, &setup.point);
    link_setup_close(&setup);
}

TEST(cpu_one_frame, each_rule_schedule_and_width_matches_the_scalar_build)
{
    const char *const decoders[] = {"spa",
                                    "ms",
                                    "nms",
                                    "oms",
                                    "ms --precision fixed",
                                    "nms --precision fixed",
                                    "oms --precision fixed",
                                    "nms --precision fixed --posterior-bits 7",
                                    "oms --precision fixed --message-bits 8",
                                    "nms --precision fixed --posterior-bits 12",
                                    "oms --precision fixed --message-bits 9 --posterior-bits 10"};
    for (size_t i = 0; i < 2 * sizeof decoders / sizeof *decoders; i++)
        check_command(test_format("wifi:648:1/2 --ebn0 2.5 --iterations 5 --schedule %s --rule %s",
                                  i % 2 ? "flooding" : "layered", decoders[i / 2]));
}

TEST(cpu_one_frame, each_kind_of_column_and_of_ending_matches_the_scalar_build)
{
    const char *const commands[] = {
        "nr:1000:100 --ebn0 0 --iterations 5 --rule spa", /* repeated, shortened, of weight 1 */
        "nr:2400:1500 --ebn0 3 --iterations 4 --rule nms --precision fixed --modulation 16qam",
        "ar4ja:1024:1/2 --ebn0 2.5 --iterations 7 --rule oms --precision fixed",
        "dvbs2:16200:1/2 --ebn0 2 --iterations 2 --rule nms --precision fixed --count codeword",
        "ccsds-tc:128 --ebn0 3 --puncture 3-5 --shorten 9-10 --rule nms",
        "wimax:576:1/2 --ebn0 2 --rule oms --precision fixed --stall 2",
        "wimax:576:1/2 --ebn0 1.5 --rule nms --stall 1",
        "wimax:576:1/2 --ebn0 2 --rule nms --stop none --iterations 6",
        "wimax:576:1/2 --ebn0 2 --rule ms --precision fixed --source zero --iterations 0",
        "wimax:576:1/2 --channel bsc --p 0.05 --rule ms --source zero --iterations 6",
        "wimax:576:1/2 --channel bsc --p 0.06 --rule ms --precision fixed --source zero --stall 2"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        check_command(commands[i]);
    const char *varied = test_write("varied", "0.5\n0.75\n1\n");
    check_command(test_format("wimax:576:1/2 --ebn0 2 --rule nms --alpha-file %s", varied));
    check_command(
        test_format("wimax:576:1/2 --ebn0 2 --rule oms --precision fixed --beta-file %s", varied));
}

TEST(cpu_one_frame, a_code_without_structure_matches_the_scalar_build)
{
    ldpc_code *code = frames_odd_code();
    const ldpc_point point = frames_point(code, 4);
    ldpc_plan plan = frames_plan(code);
    plan.iterations = 3;
    do
        check_plan(frames_describe(&plan), &plan, &point);
    while (frames_next_decoder(&plan));
    ldpc_code_free(code);
}

/* Rows j and j + 3 of this circulant share a column, though every edge steps by one. */
TEST(cpu_one_frame, rows_that_share_a_column_are_not_grouped)
{
    enum { Z = 70 };
    ldpc_entry entries[3 * Z];
    for (size_t row = 0; row < Z; row++) {
        const uint32_t r = (uint32_t)row;
        entries[3 * row] = (ldpc_entry){r, r};
        entries[3 * row + 1] = (ldpc_entry){r, (r + 3) % Z};
        entries[3 * row + 2] = (ldpc_entry){r, Z + r};
    }
    ldpc_matrix h;
    ldpc_error error;
    REQUIRE_OK(ldpc_matrix_from_entries(&h, Z, 2 * Z, entries, 3 * (size_t)Z, &error));
    ldpc_code *code = frames_code_of(h);
    const ldpc_plan plan = frames_plan(code);
    const ldpc_point point = frames_point(code, 1);
    check_plan("a doubled diagonal", &plan, &point);
    ldpc_code_free(code);
}

/* Without its base graph, a 5G code is grouped by looking at every row. */
static void check_5g_groups(const char *name)
{
    ldpc_code *code;
    ldpc_wiring wiring;
    ldpc_error error;
    REQUIRE_OK(ldpc_code_load(&code, name, NULL, NULL, &error));
    REQUIRE_OK(ldpc_wiring_build(&wiring, &(ldpc_plan){.code = code, .zero_source = true}, &error));
    ldpc_code unnamed = *code;
    unnamed.mother.base_graph = 0;
    for (uint32_t lanes = 4; lanes <= 64; lanes *= 2) {
        ldpc_cpu_groups a, b;
        REQUIRE_OK(ldpc_cpu_groups_build(&a, code, &wiring, lanes, &error));
        REQUIRE_OK(ldpc_cpu_groups_build(&b, &unnamed, &wiring, lanes, &error));
        CHECK(a.edges == b.edges && memcmp(a.edge_lanes, b.edge_lanes, a.edges) == 0,
              "%s, %u lanes", name, lanes);
        ldpc_cpu_groups_free(&a);
        ldpc_cpu_groups_free(&b);
    }
    ldpc_wiring_free(&wiring);
    ldpc_code_free(code);
}

TEST(cpu_one_frame, a_5g_code_has_the_groups_of_its_matrix)
{
    static const char *const names[] = {"nr-bg1:384", "nr-bg1:72", "nr-bg2:208",    "nr-bg2:64",
                                        "nr-bg2:15",  "nr-bg1:5",  "nr:12672:8448", "nr:1920:640"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        check_5g_groups(names[i]);
}

static void check_choice(const char *command, ldpc_engine_options options, const char *words)
{
    link_setup setup;
    link_setup_open(&setup, command);
    ldpc_engine *engine;
    ldpc_error error;
    options.threads = 1;
    const char *said =
        ldpc_engine_create(&engine, &setup.experiment.plan, &options, NULL, &error) == LDPC_OK
            ? ldpc_engine_about(engine)->description
            : error.message;
    CHECK(strstr(said, words), "%s: no '%s' in '%s'", command, words, said);
    ldpc_engine_free(engine);
    link_setup_close(&setup);
}

TEST(cpu_one_frame, is_chosen_for_long_codes_whose_groups_are_full)
{
    if (!ldpc_host_has(LDPC_ISA_AVX2))
        SKIP("the choice depends on the vectors, and this processor lacks AVX2");
    const ldpc_engine_options avx2 = {.isa = LDPC_ISA_AVX2};
    check_choice("dvbs2:64800:1/2 --ebn0 1", avx2, "one frame");
    check_choice("dvbs2:64800:1/2 --ebn0 1", (ldpc_engine_options){.bundle = 8}, "bundles of 8");
    check_choice("dvbs2:64800:1/2 --ebn0 1 --row-order natural", avx2, "bundles");
    check_choice("wimax:2304:1/2 --ebn0 1", avx2, "bundles");
    check_choice("wimax:576:1/2 --ebn0 1 --precision f16", one_frame_on(LDPC_ISA_AVX2),
                 "f32 or fixed point");
}
