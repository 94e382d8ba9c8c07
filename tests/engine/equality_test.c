/* For the same seed, every engine gives every frame the same outcome as the scalar build. */
#include "support/agreement.h"
#include "support/cpu_frames.h"
#include "support/matrices.h"
#include "support/test.h"

#include <string.h>

typedef struct {
    const char *code; /* a built-in one, or "random" */
    double ebn0_db;   /* where some frames fail and some do not */
    const char *rule;
    ldpc_schedule schedule;
    ldpc_precision precision;
    unsigned variant;
    uint32_t gpu_bundle;
    const char *gpu_tuning;
} experiment;

enum {
    ZERO = 1,
    NO_STOP = 2,
    CODEWORD = 4,
    RAW = 8,  /* no iterations */
    TIES = 16 /* so low a clip that posteriors of zero are common */
};

#define SM_75 "architecture=75,shared=65536"

static ldpc_code *make_code(const char *name)
{
    ldpc_code *code;
    ldpc_error error;
    const ldpc_code_options options = {0};
    if (strncmp(name, "random", 6) == 0) {
        /* The heavy one has rows of up to some 60 columns, and the light one empty rows. */
        ldpc_matrix h = strcmp(name, "random-heavy") == 0   ? test_matrix_random(30, 403, 3, 1)
                        : strcmp(name, "random-light") == 0 ? test_matrix_random(100, 130, 2, 1)
                                                            : test_matrix_random(150, 301, 3, 1);
        REQUIRE_OK(ldpc_code_from_matrix(&code, name, &h, &options, &error));
    } else {
        REQUIRE_OK(ldpc_code_load(&code, name, &options, NULL, &error));
    }
    return code;
}

static ldpc_plan make_plan(const experiment *e, const ldpc_code *code)
{
    ldpc_plan plan = {.code = code,
                      .schedule = e->schedule,
                      .precision = e->precision,
                      .iterations = e->variant & RAW ? 0 : 8,
                      .stop_on_syndrome = !(e->variant & NO_STOP),
                      .alpha = 0.8,
                      .beta = 0.4,
                      .clip = e->variant & TIES ? 2 : 20,
                      .zero_source = e->variant & ZERO,
                      .count_codeword = e->variant & CODEWORD,
                      .seed = UINT64_C(0x123456789abcdef)};
    size_t choice = 0;
    while (strcmp(ldpc_rule_at(choice)->name, e->rule) != 0)
        choice++;
    ldpc_choose_rule(&plan, choice);
    return plan;
}

/* Checks an engine against a reference, on frames with about `edges` edges in total. Returns false
 * if this machine lacks the engine. */
static bool compare(const experiment *e, ldpc_engine_options engine, ldpc_isa reference,
                    uint32_t edges)
{
    ldpc_code *code = make_code(e->code);
    const ldpc_plan plan = make_plan(e, code);
    const ldpc_point point = frames_point(code, e->ebn0_db);
    const bool ran =
        test_plan_agrees(test_format("%s, variant %u", frames_describe(&plan), e->variant), &plan,
                         &point, engine, reference, 8 + edges / code->mother.h.edges);
    ldpc_code_free(code);
    return ran;
}

typedef bool comparison(const experiment *e);

static bool on_isa(const experiment *e, ldpc_isa isa)
{
    return compare(e, (ldpc_engine_options){.isa = isa, .threads = 2}, LDPC_ISA_SCALAR,
                   e->precision == LDPC_F32 ? 100000 : 40000);
}

static bool on_portable(const experiment *e)
{
    return on_isa(e, LDPC_ISA_PORTABLE);
}

static bool on_avx2(const experiment *e)
{
    return on_isa(e, LDPC_ISA_AVX2);
}

static bool on_avx512(const experiment *e)
{
    return on_isa(e, LDPC_ISA_AVX512);
}

/* The scalar build checks some frames. The fastest one checks enough to refill every lane of the
 * GPU, for the smaller codes. */
static bool on_gpu(const experiment *e)
{
    const ldpc_engine_options gpu = {.device = LDPC_DEVICE_GPU, .bundle = e->gpu_bundle};
    test_tune_gpu(e->gpu_tuning ? e->gpu_tuning : "");
    return compare(e, gpu, LDPC_ISA_SCALAR, 200000) && compare(e, gpu, LDPC_ISA_AUTO, 30000000);
}

/* The other rules are in decoder_equality_test.c. */
static bool for_each_rule(comparison *agrees, experiment e)
{
    static const char *const rules[] = {"spa", "ms", "nms", "oms", "scms"};
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        e.rule = rules[i];
        if (!agrees(&e))
            return false;
    }
    return true;
}

static bool for_each(comparison *agrees, const experiment *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!agrees(&list[i]))
            return false;
    return true;
}

#define ALL_OF(list) list, sizeof(list) / sizeof *(list)

static const experiment options_and_corners[] = {
    {"wifi:648:1/2", 2, "nms", LDPC_LAYERED, LDPC_F32, ZERO | NO_STOP, 0, NULL},
    {"wimax:576:1/2", 4, "ms", LDPC_LAYERED, LDPC_F16, ZERO | TIES, 0, NULL},
    {"random-light", 3, "ms", LDPC_FLOODING, LDPC_F32, TIES | CODEWORD, 0, NULL},
    {"wimax:576:5/6", 5, "ms", LDPC_LAYERED, LDPC_F32, RAW, 0, NULL},
    {"random-heavy", 4, "spa", LDPC_LAYERED, LDPC_F32, CODEWORD, 0, NULL},
    {"random-heavy", 4, "scms", LDPC_LAYERED, LDPC_F32, CODEWORD, 0, NULL},
    {"nr:600:250", 2, "scms", LDPC_LAYERED, LDPC_F16, TIES, 0, NULL},
    {"nr:1000:500", 2, "oms", LDPC_LAYERED, LDPC_F16, CODEWORD, 0, NULL},
    {"nr:2000:100", 1, "nms", LDPC_FLOODING, LDPC_F32, NO_STOP, 0, NULL},
};

static bool cpu_agrees(comparison *agrees)
{
    for (int form = 0; form < 8; form++)
        if (!for_each_rule(agrees, (experiment){.code = form & 4 ? "random" : "wimax:576:1/2",
                                                .ebn0_db = 2.5,
                                                .schedule = form & 1 ? LDPC_FLOODING : LDPC_LAYERED,
                                                .precision = form & 2 ? LDPC_F16 : LDPC_F32}))
            return false;
    return for_each(agrees, ALL_OF(options_and_corners));
}

TEST(equality, portable)
{
    CU_ASSERT(cpu_agrees(on_portable));
}

TEST(equality, avx2)
{
    if (!cpu_agrees(on_avx2))
        SKIP("this CPU has no AVX2");
}

TEST(equality, avx512)
{
    if (!cpu_agrees(on_avx512))
        SKIP("this CPU has no AVX-512");
}

/* Each compiles a few kernels, so they are separate tests that can run side by side. */
#define GPU_TEST(name, agreement)                                                                  \
    TEST(equality, gpu_##name)                                                                     \
    {                                                                                              \
        if (!(agreement))                                                                          \
            SKIP("there is no usable GPU");                                                        \
    }

#define GPU_RULES_TEST(name, code, schedule, precision)                                            \
    GPU_TEST(name, for_each_rule(on_gpu,                                                           \
                                 (experiment){code, 2.5, NULL, schedule, precision, 0, 0, NULL}))

GPU_RULES_TEST(circulant_layered_f32, "wimax:2304:1/2", LDPC_LAYERED, LDPC_F32)
GPU_RULES_TEST(circulant_layered_f16, "wimax:1920:1/2", LDPC_LAYERED, LDPC_F16)
GPU_RULES_TEST(circulant_flooding_f32, "wimax:576:1/2", LDPC_FLOODING, LDPC_F32)
GPU_RULES_TEST(circulant_flooding_f16, "wifi:1944:1/2", LDPC_FLOODING, LDPC_F16)
GPU_RULES_TEST(table_layered_f32, "random", LDPC_LAYERED, LDPC_F32)
GPU_RULES_TEST(table_layered_f16, "ccsds-tc:128", LDPC_LAYERED, LDPC_F16)
GPU_RULES_TEST(table_flooding_f32, "random", LDPC_FLOODING, LDPC_F32)
GPU_RULES_TEST(table_flooding_f16, "ccsds-tc:256", LDPC_FLOODING, LDPC_F16)

static const experiment bundles[] = {
    {"wimax:2304:1/2", 2, "nms", LDPC_LAYERED, LDPC_F32, 0, 4, NULL},
    {"wimax:576:1/2", 2, "ms", LDPC_FLOODING, LDPC_F32, 0, 2, NULL},
    {"ccsds-tc:128", 3, "spa", LDPC_LAYERED, LDPC_F32, 0, 4, NULL},
    {"random", 3, "oms", LDPC_LAYERED, LDPC_F16, 0, 8, NULL},
};

static const experiment small_gpus[] = {
    {"wimax:2304:1/2", 2, "nms", LDPC_LAYERED, LDPC_F16, 0, 0, SM_75},
    {"wimax:576:1/2", 2, "oms", LDPC_FLOODING, LDPC_F32, 0, 0, SM_75},
    {"dvbs2:16200:1/2", 2, "nms", LDPC_FLOODING, LDPC_F16, 0, 4, SM_75},
    {"ccsds-tc:512", 3, "spa", LDPC_LAYERED, LDPC_F32, 0, 0, SM_75},
};

/* Called rules, and the loop's longest read-ahead. */
static const experiment table_methods[] = {
    {"random", 3, "spa", LDPC_LAYERED, LDPC_F32, 0, 0, "calls=1,copies=4,warps=1,messages=0"},
    {"ccsds-tc:512", 3, "minstar", LDPC_LAYERED, LDPC_F16, 0, 0, "calls=1,words=32"},
    {"random", 3, "nms", LDPC_LAYERED, LDPC_F16, 0, 0,
     "parts=4,warps=2,words=0,messages=0,rounds=8"},
};

static const experiment nr_codes[] = {
    {"nr-bg1:384", 1.5, "nms", LDPC_LAYERED, LDPC_F16, 0, 0, NULL},
    {"nr-bg2:16", 2, "nms", LDPC_LAYERED, LDPC_F16, ZERO | NO_STOP, 0, NULL},
    {"nr:16896:8448", 1.8, "nms", LDPC_LAYERED, LDPC_F16, ZERO | NO_STOP, 0, NULL},
};

static const experiment other_standards[] = {
    {"ccsds-c2", 3.9, "nms", LDPC_LAYERED, LDPC_F32, 0, 0, NULL},
    {"dvbs2:64800:5/6", 3.3, "nms", LDPC_LAYERED, LDPC_F16, 0, 0, NULL},
    {"ar4ja:1024:1/2", 2.2, "oms", LDPC_LAYERED, LDPC_F32, 0, 0, NULL},
    {"10gbase-t", 3.8, "spa", LDPC_FLOODING, LDPC_F32, 0, 0, NULL},
    {"10gbase-t", 3.8, "nms", LDPC_LAYERED, LDPC_F16, 0, 0, NULL},
};

/* The edges' states in registers, shared memory and global memory, and in rows of every kind. */
static const experiment variable_rule[] = {
    {"nr:16896:8448", 1.8, "scms", LDPC_LAYERED, LDPC_F16, 0, 0, NULL},
    {"wimax:2304:1/2", 2, "scms", LDPC_FLOODING, LDPC_F16, 0, 4, SM_75},
    {"dvbs2:64800:5/6", 3.3, "scms", LDPC_LAYERED, LDPC_F32, 0, 0, NULL},
    {"dvbs2:16200:1/2", 2, "scms", LDPC_FLOODING, LDPC_F16, ZERO | TIES, 0, NULL},
};

GPU_TEST(variable_rule, for_each(on_gpu, ALL_OF(variable_rule)))
GPU_TEST(options_and_corners, for_each(on_gpu, ALL_OF(options_and_corners)))
GPU_TEST(bundles, for_each(on_gpu, ALL_OF(bundles)))
GPU_TEST(small_gpus, for_each(on_gpu, ALL_OF(small_gpus)))
GPU_TEST(table_methods, for_each(on_gpu, ALL_OF(table_methods)))
GPU_TEST(nr_codes, for_each(on_gpu, ALL_OF(nr_codes)))
GPU_TEST(other_standards, for_each(on_gpu, ALL_OF(other_standards)))
