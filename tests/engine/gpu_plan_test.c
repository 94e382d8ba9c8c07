/* Tests the invariants of every GPU kernel plan, however the planner is tuned. */
#include "engine/gpu/plan/base_graph.h"
#include "engine/gpu/plan/row_steps.h"
#include "support/matrices.h"
#include "support/planned_kernel.h"
#include "support/program.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static void for_each_code(void (*check)(const ldpc_code *code))
{
    static const char *const names[] = {"wifi:648:1/2",    "wifi:1944:5/6", "wimax:2304:2/3a",
                                        "ccsds-tc:128",    "ccsds-c2",      "ar4ja:1024:1/2",
                                        "10gbase-t",       "nr-bg1:384",    "nr-bg2:2",
                                        "dvbs2:16200:1/2", "nr:1000:500"};
    ldpc_code *code;
    ldpc_error error;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        REQUIRE_OK(ldpc_code_load(&code, names[i], NULL, NULL, &error));
        check(code);
        ldpc_code_free(code);
    }
    /* From empty rows to rows of some hundred columns. */
    static const uint32_t shapes[][3] = {{100, 130, 2}, {150, 301, 3}, {12, 700, 3}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        ldpc_matrix h = test_matrix_random(shapes[i][0], shapes[i][1], shapes[i][2], i);
        REQUIRE_OK(ldpc_code_from_matrix(&code, "random", &h, NULL, &error));
        check(code);
        ldpc_code_free(code);
    }
}

/* The resident blocks share a multiprocessor's memory, and from sm_80 on each costs 1 KiB more.
 * That alone may exceed a limit that was lowered for the test. */
static bool fits(const ldpc_kernel_plan *kernel, const ldpc_gpu_limits *gpu)
{
    const size_t system = gpu->architecture >= 80 ? 1024 : 0;
    const size_t shared = (size_t)kernel->shared_elts * ldpc_elt_bytes(kernel);
    return kernel->threads > 0 && kernel->threads % WARP == 0 && kernel->threads <= 1024 &&
           kernel->copies > 0 && kernel->copies * kernel->packets <= WARP && kernel->blocks > 0 &&
           kernel->blocks <= gpu->blocks && kernel->blocks * kernel->threads <= gpu->threads &&
           (shared == 0 || kernel->blocks * (shared + system) <= gpu->shared_bytes + system) &&
           kernel->encoder_shared_bytes <= gpu->shared_bytes;
}

static void check_launches(const ldpc_code *code)
{
    static const uint32_t architectures[] = {75, 80, 86, 90};
    uint64_t seed = code->mother.h.edges;
    for (uint32_t trial = 0; trial < 24; trial++) {
        const uint64_t random_bits = test_random(&seed);
        test_kernel planned = {.plan = {.code = code,
                                        .rule = random_bits >> 3 & 3,
                                        .schedule = random_bits & 1 ? LDPC_FLOODING : LDPC_LAYERED,
                                        .precision = random_bits & 2 ? LDPC_F16 : LDPC_F32},
                               .gpu = test_gpu_limits(architectures[trial % 4]),
                               .bundle = (random_bits & 2 ? 2U : 1U) << (random_bits >> 8) % 3};
        planned.tuning =
            test_format("table=%d,shared=%u", trial % 3 == 0,
                        random_bits & 4 ? planned.gpu.shared_bytes
                                        : 1024 + (uint32_t)(random_bits >> 32) % 64000);
        test_kernel_plan(&planned);
        const ldpc_kernel_plan *kernel = &planned.kernel;
        CHECK(fits(kernel, &planned.gpu), "%s, sm_%u, %s: %u blocks of %u threads and %u elements",
              code->name, planned.gpu.architecture, planned.tuning, kernel->blocks, kernel->threads,
              kernel->shared_elts);
        test_kernel_free(&planned);
    }
}

TEST(gpu_plan, launches_fit_the_gpu)
{
    for_each_code(check_launches);
}

TEST(gpu_plan, a_very_heavy_row_leaves_memory_for_the_gpu)
{
    ldpc_code *code;
    ldpc_error error;
    ldpc_matrix h = test_matrix_random(4, 12000, 2, 1);
    REQUIRE_OK(ldpc_code_from_matrix(&code, "heavy", &h, NULL, &error));
    test_kernel planned = {.plan = {.code = code}, .gpu = test_gpu_limits(90)};
    test_kernel_plan(&planned);
    const size_t bytes = planned.kernel.scratch_elts * ldpc_elt_bytes(&planned.kernel);
    CHECK(bytes * planned.kernel.blocks < 32 << 20, "%u blocks of %zu bytes", planned.kernel.blocks,
          bytes);
    test_kernel_free(&planned);
    ldpc_code_free(code);
}

TEST(gpu_plan, rows_without_unrolled_code_keep_their_messages_in_memory)
{
    enum { SHIFTS = 3 * 41 };
    int shifts[SHIFTS];
    for (int i = 0; i < SHIFTS; i++)
        shifts[i] = i / 41 * (i % 41) % 64;
    ldpc_code *code;
    ldpc_error error;
    ldpc_matrix h = test_matrix_circulant(3, 41, 64, shifts);
    REQUIRE_OK(ldpc_code_from_matrix(&code, "heavy", &h, NULL, &error));
    test_kernel planned = {.plan = {.code = code, .rule = RULE_nms},
                           .gpu = test_gpu_limits(90),
                           .tuning = "parts=1,copies=1,warps=2"};
    test_kernel_plan(&planned);
    CU_ASSERT(strstr(planned.kernel.source.bytes, "#define UNROLLED_ROUNDS 0\n") != NULL);
    test_kernel_free(&planned);
    ldpc_code_free(code);
}

TEST(gpu_plan, sum_product_is_not_unrolled_past_what_compiles_in_time)
{
    ldpc_code *code;
    ldpc_error error;
    REQUIRE_OK(ldpc_code_load(&code, "nr-bg1:96", NULL, NULL, &error));
    for (uint32_t bundle = 1; bundle <= 4; bundle += 3) {
        test_kernel planned = {
            .plan = {.code = code}, .gpu = test_gpu_limits(90), .bundle = bundle};
        test_kernel_plan(&planned);
        CU_ASSERT_STRING_EQUAL(planned.kernel.decoder, bundle == 1 ? "circulant" : "table");
        test_kernel_free(&planned);
    }
    ldpc_code_free(code);
}

/* Finds each row's phase, which is 1 plus the barriers before it, or 0 if the row is omitted. */
static void find_phases(uint32_t *phase_of_row, const ldpc_slicing *slicing)
{
    uint32_t phase = 1;
    uint32_t round = 0;
    uint32_t warp = 0;
    FOR_EACH_SLICE (slice, slicing) {
        REQUIRE(slice->members > 0 && slice->members * slicing->parts <= slicing->width);
        REQUIRE(slice->round == round && slice->warp == warp++ && warp <= slicing->warps);
        for (const ldpc_member *row = slice->head; row < slice->head + slice->members; row++) {
            REQUIRE(row->degree - row->linked == slice->head->degree - slice->head->linked);
            REQUIRE(slicing->pads ? row->degree <= slice->head->degree
                                  : row->degree == slice->head->degree);
            REQUIRE(phase_of_row[row->index] == 0);
            phase_of_row[row->index] = phase;
        }
        /* Every warp of a round must come to its barrier, and an iteration ends with one. */
        const bool is_last = slice + 1 == slicing->slices + slicing->count;
        REQUIRE(slice->barrier == (slice - slice->warp)->barrier && (slice->barrier || !is_last));
        if (is_last || slice[1].round != round)
            phase += slice->barrier, round++, warp = 0;
    }
    CU_ASSERT(round == slicing->rounds);
}

/* Returns the number of rounds. */
static uint32_t check_slicing(const ldpc_plan *plan, ldpc_slicing slicing, uint32_t capacity)
{
    const ldpc_matrix *h = &plan->code->mother.h;
    ldpc_wiring wiring;
    ldpc_row_steps steps;
    ldpc_error error;
    REQUIRE_OK(ldpc_wiring_build(&wiring, plan, &error));
    REQUIRE_OK(ldpc_row_steps_open(&steps, plan, &wiring, slicing.parts, &error));
    slicing.slices = calloc(h->rows, sizeof *slicing.slices);
    uint32_t *phase = calloc(h->rows, sizeof *phase);
    REQUIRE(slicing.slices && phase);
    ldpc_row_steps_schedule(&steps, capacity);
    ldpc_cut_slices(&slicing, &steps.scheduled);
    find_phases(phase, &slicing);

    uint32_t wrong = 0;
    for (uint32_t row = 0; row < h->rows; row++)
        wrong += (phase[row] > 0) != (ldpc_row_degree(h, row) > 0);
    CHECK(wrong == 0, "%s: %u rows are left out", plan->code->name, wrong);
    for (uint32_t column = 0; plan->schedule == LDPC_LAYERED && column < h->columns; column++)
        for (uint32_t e = h->column_start[column] + 1; e < h->column_start[column + 1]; e++)
            wrong += phase[h->column_rows[e - 1]] >= phase[h->column_rows[e]];
    CHECK(wrong == 0, "%s: %u rows do not wait for an earlier one", plan->code->name, wrong);
    free(phase);
    free(slicing.slices);
    ldpc_row_steps_free(&steps);
    ldpc_wiring_free(&wiring);
    return slicing.rounds;
}

static void check_slices(const ldpc_code *code)
{
    for (ldpc_schedule schedule = LDPC_LAYERED; schedule <= LDPC_FLOODING; schedule++) {
        const ldpc_plan plan = {.code = code, .schedule = schedule};
        check_slicing(&plan, (ldpc_slicing){.width = 32, .warps = 1, .parts = 1, .pads = true}, 32);
        check_slicing(&plan, (ldpc_slicing){.width = 8, .warps = 3, .parts = 2, .pads = true}, 12);
        check_slicing(&plan, (ldpc_slicing){.width = 8, .warps = 3, .parts = 1}, UINT32_MAX);
        check_slicing(&plan, (ldpc_slicing){.width = 1, .warps = 32, .parts = 1}, 32);
    }
}

TEST(gpu_plan, slices_cover_every_row_once_and_keep_dependencies)
{
    for_each_code(check_slices);
}

/* A regular code of 512 rows of degree 6, without circulants. */
static ldpc_code *unstructured_code(bool parallel)
{
    ldpc_code *code;
    ldpc_error error;
    REQUIRE(
        test_shell("ldpcsim construct random -n 1024 --column-weight 3 --row-weight 6 -o h.alist")
            .status == 0);
    REQUIRE_OK(ldpc_code_load(
        &code, test_path("h.alist"),
        &(ldpc_code_options){.row_order = parallel ? LDPC_ROWS_PARALLEL : LDPC_ROWS_NATURAL}, NULL,
        &error));
    return code;
}

TEST(gpu_plan, rows_in_natural_order_fill_the_rounds)
{
    ldpc_code *code = unstructured_code(false);
    const ldpc_plan plan = {.code = code};
    const uint32_t rounds =
        check_slicing(&plan, (ldpc_slicing){.width = 8, .warps = 1, .parts = 1}, 8);
    CHECK(rounds <= 512 / 8 + 1, "%u rounds", rounds);
    ldpc_code_free(code);
}

TEST(gpu_plan, sum_product_keeps_some_messages_in_registers)
{
    ldpc_code *code = unstructured_code(false);
    test_kernel planned = {.plan = {.code = code, .stop_on_syndrome = true},
                           .gpu = test_gpu_limits(90)};
    test_kernel_plan(&planned);
    CU_ASSERT(strstr(planned.kernel.source.bytes, "#define CALLS_RULE 1\n") != NULL);
    CU_ASSERT(strstr(planned.kernel.source.bytes, "#define REGISTER_WORDS 0\n") == NULL);
    test_kernel_free(&planned);
    ldpc_code_free(code);
}

/* Returns the mean passes of shared memory that an access to the posteriors takes. */
static double mean_passes(const ldpc_code *code, uint32_t rule)
{
    test_kernel planned = {.plan = {.code = code, .rule = rule},
                           .gpu = test_gpu_limits(90),
                           .tuning = "copies=1,warps=1,parts=1,words=0"};
    test_kernel_plan(&planned);
    const tableSlice *slice = (const tableSlice *)planned.kernel.tables[TABLE_ROW_SLICES].words;
    const uint32_t *entries = planned.kernel.tables[TABLE_ROW_ENTRIES].words;
    double passes = 0;
    double accesses = 0;
    for (; slice->about & SLICE_MEMBERS; slice++)
        for (uint32_t i = 0; i < slice->degree; i++, accesses++) {
            uint32_t load[WARP] = {0};
            uint32_t most = 0;
            for (size_t m = 0; m < (slice->about & SLICE_MEMBERS); m++) {
                const uint32_t word =
                    entries[((size_t)slice->first_chunk * WARP + m) * CHUNK_WORDS + i / 2];
                most += ++load[(word >> i % 2 * 16) % WARP] > most;
            }
            passes += most;
        }
    test_kernel_free(&planned);
    return passes / accesses;
}

/* 32 random banks would take 3.5 passes. */
TEST(gpu_plan, columns_are_placed_to_avoid_bank_conflicts)
{
    ldpc_code *code = unstructured_code(true);
    CHECK(mean_passes(code, RULE_nms) < 1.3, "%g", mean_passes(code, RULE_nms));
    CHECK(mean_passes(code, RULE_spa) < 2.1, "%g", mean_passes(code, RULE_spa));
    ldpc_code_free(code);
}

/* Whether a barrier lies between two block rows. */
static bool separated(const ldpc_base_graph *graph, uint32_t earlier, uint32_t later)
{
    while (later > earlier && !graph->row[later].starts_step)
        later--;
    return later > earlier;
}

/* An edge's posterior comes from the same thread, or from before a barrier. One that is loaded
 * early is loaded with the row above. */
static bool is_ready(const ldpc_base_graph *graph, const ldpc_base_edge *edge)
{
    if (edge->previous < 0)
        return true;
    const ldpc_base_edge *previous = &graph->edge[edge->previous];
    const bool same_thread = previous->shift == edge->shift;
    if (edge->flags & EDGE_FROM_CARRY)
        return same_thread && previous->flags & EDGE_TO_CARRY;
    if (previous->flags & EDGE_TO_CARRY)
        return false;
    const uint32_t loaded = edge->flags & EDGE_EARLY ? edge->row - 1 : edge->row;
    return separated(graph, previous->row, loaded) || (same_thread && previous->row < loaded);
}

static void check_base_graph(const ldpc_code *code)
{
    static ldpc_base_graph graph;
    const ldpc_plan plan = {.code = code};
    ldpc_wiring wiring;
    ldpc_error error;
    REQUIRE_OK(ldpc_wiring_build(&wiring, &plan, &error));
    for (uint32_t limit = 0; limit < 8; limit += 3) {
        const ldpc_base_limits limits = {.carry_rows = limit, .early_edges = limit};
        if (!ldpc_base_graph_build(&graph, &plan, &wiring, limits)) {
            CHECK(strncmp(code->name, "wi", 2) != 0, "%s has no base graph", code->name);
            break;
        }
        CU_ASSERT(graph.edges * graph.size == code->mother.h.edges);
        for (uint32_t e = 0; e < graph.edges; e++)
            CHECK(is_ready(&graph, &graph.edge[e]), "%s: edge %u", code->name, e);
    }
    ldpc_wiring_free(&wiring);
}

TEST(gpu_plan, block_rows_keep_dependencies)
{
    for_each_code(check_base_graph);
}
