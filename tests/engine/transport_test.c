/* Transport blocks and HARQ in the engines. */
#include "engine/trace.h"
#include "support/agreement.h"
#include "support/link_setup.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Two code blocks of base graph 2, of which the first is short. */
#define TWO_BLOCKS "nr-tb --tbs 3840 --target-rate 0.25 "
#define ONE_PRB "nr-tb --prbs 1 --symbols 14 --dmrs 12 "

static const char *const cases[] = {
    TWO_BLOCKS "--coded-bits 4004 --modulation 16qam --demapper max-log --harq 0,2,0 --esn0 12 "
               "--channel rayleigh --fading-block 300 --lbrm-tbs 12000",
    "nr:450:500 --harq 0,3 --ebn0 4 --source zero",
    ONE_PRB "--mcs 0 --esn0 -4",
    TWO_BLOCKS "--coded-bits 4404 --modulation qpsk --layers 2 --esn0 6.5 --precision fixed",
    TWO_BLOCKS "--coded-bits 4002 --modulation 64qam --harq 0,2 --esn0 12 --channel rice "
               "--doppler 0.002 --source zero",
    ONE_PRB "--mcs 12 --harq 0,2,3,1 --esn0 2 --channel rayleigh --precision f16",
};

enum { CASES = sizeof cases / sizeof *cases, EMULATED = 2 };

static bool agree(size_t first, size_t count, ldpc_engine_options engine, uint32_t frames)
{
    for (size_t i = first; i < first + count; i++)
        if (!test_command_agrees(test_format("%s --rule nms --iterations 5", cases[i]), engine,
                                 frames > 100 ? LDPC_ISA_AUTO : LDPC_ISA_SCALAR, frames))
            return false;
    return true;
}

TEST(transport, cpu_builds_agree)
{
    CU_ASSERT(agree(0, CASES, (ldpc_engine_options){.threads = 2}, 10));
    CU_ASSERT(agree(0, CASES, (ldpc_engine_options){.isa = LDPC_ISA_PORTABLE, .threads = 1}, 4));
}

TEST(transport, emulated_gpu_agrees)
{
    test_emulate_gpu();
    test_tune_gpu("blocks=1");
    CU_ASSERT(agree(0, 1, (ldpc_engine_options){.device = LDPC_DEVICE_GPU, .brief = true}, 9));
    /* The engines of the later transmissions get fewer workers. */
    CU_ASSERT(agree(1, EMULATED - 1, (ldpc_engine_options){.device = LDPC_DEVICE_GPU}, 80));
}

/* Each compiles a few kernels, so they are separate tests that can run side by side. */
#define GPU_TEST(name, first, count, is_brief)                                                     \
    TEST(transport, gpu_##name)                                                                    \
    {                                                                                              \
        test_tune_gpu("");                                                                         \
        const ldpc_engine_options gpu = {.device = LDPC_DEVICE_GPU, .brief = (is_brief)};          \
        if (!agree(first, count, gpu, 2000))                                                       \
            SKIP("there is no usable GPU");                                                        \
    }

GPU_TEST(limited_buffer, 0, 1, false)
GPU_TEST(short_blocks, 1, 3, false)
GPU_TEST(table_kernel, 4, 2, true)

static frameOutcome *simulate(const char *command, uint32_t frames)
{
    link_setup setup;
    link_setup_open(&setup, test_format("%s --rule nms --iterations 12", command));
    frameOutcome *outcomes = calloc(frames, sizeof *outcomes);
    REQUIRE(outcomes);
    REQUIRE(link_setup_run(&setup, (ldpc_engine_options){.threads = 1}, 0, frames, outcomes));
    link_setup_close(&setup);
    return outcomes;
}

static uint32_t count_failed(frameOutcome *outcomes, uint32_t frames)
{
    uint32_t failed = 0;
    for (uint32_t f = 0; f < frames; f++)
        failed += outcome_bit_errors(outcomes[f]) > 0;
    free(outcomes);
    return failed;
}

TEST(transport, one_code_block_is_the_rate_matched_code)
{
    enum { FRAMES = 200 };
    const char *link = "--esn0 9 --channel rayleigh --fading-block 12";
    frameOutcome *whole = simulate(test_format(ONE_PRB "--mcs 12 %s", link), FRAMES);
    frameOutcome *block = simulate(test_format("nr:624:288 --modulation 16qam %s", link), FRAMES);
    for (uint32_t f = 0; f < FRAMES; f++) {
        const frameOutcome flag = outcome_with_converged(1);
        CHECK((whole[f] | flag) == (block[f] | flag), "frame %u differs", f);
        CU_ASSERT_EQUAL(outcome_converged(whole[f]), outcome_bit_errors(whole[f]) == 0);
    }
    free(block);
    const uint32_t failed = count_failed(whole, FRAMES);
    CHECK(failed > 10 && failed < FRAMES - 10, "%u frames fail", failed);
}

/* A frame is sent again exactly if it fails in the run that has fewer transmissions. */
TEST(transport, later_transmissions_do_not_change_earlier_ones)
{
    enum { FRAMES = 48 };
    const char *link = TWO_BLOCKS "--coded-bits 4402 --modulation qpsk --esn0 5 --channel rayleigh "
                                  "--fading-block 1500";
    frameOutcome *all = simulate(test_format("%s --harq 0,2,3", link), FRAMES);
    for (uint32_t sent = 1; sent <= 2; sent++) {
        frameOutcome *fewer =
            simulate(test_format("%s %s", link, sent == 1 ? "" : "--harq 0,2"), FRAMES);
        for (uint32_t f = 0; f < FRAMES; f++)
            CHECK(outcome_bit_errors(fewer[f])
                      ? outcome_retransmissions(all[f]) >= sent &&
                            outcome_raw_errors(all[f]) == outcome_raw_errors(fewer[f])
                      : all[f] == fewer[f],
                  "frame %u after %u transmissions", f, sent);
        const uint32_t failed = count_failed(fewer, FRAMES);
        CHECK(failed > 0 && failed < FRAMES, "%u frames fail after %u", failed, sent);
    }
    free(all);
}

/* With independent noise, summing the LLRs of four equal transmissions gains 6.02 dB. */
TEST(transport, chase_combining_adds_the_energies)
{
    enum { FRAMES = 1500 };
    const double once = count_failed(simulate("nr:240:120 --ebn0 1.5", FRAMES), FRAMES);
    const double combined =
        count_failed(simulate("nr:240:120 --harq 0,0,0,0 --ebn0 -4.52", FRAMES), FRAMES);
    CHECK(once > 300 && fabs(once - combined) < 3.3 * sqrt(once + combined), "%g and %g", once,
          combined);
}

typedef struct {
    const ldpc_code *code;
    uint8_t errors[3840];
    double mean_llr[MAX_TRANSMISSIONS]; /* the magnitude, over the bits that are not erased */
    uint32_t erased;
} traced_block;

static bool keep_step(void *context, const ldpc_trace_step *step)
{
    traced_block *block = context;
    const ldpc_code *code = block->code;
    *block = (traced_block){.code = code};
    for (uint32_t bit = 0; bit < code->k; bit++)
        block->errors[bit] = step->decisions[bit] ^ step->codeword[bit];
    const uint32_t each = code->transmission.sent / code->transport->layout.transmissions;
    for (uint32_t position = 0; position < code->transmission.sent; position++) {
        block->mean_llr[position / each] += fabsf(step->received[position]) / (double)each;
        block->erased += step->received[position] == 0;
    }
    return true;
}

static void trace_blocks(traced_block *blocks, uint32_t count, const link_setup *setup)
{
    const ldpc_plan plan = ldpc_plan_of_blocks(&setup->experiment.plan, MAX_TRANSMISSIONS);
    ldpc_tracer *tracer;
    ldpc_error error;
    REQUIRE_OK(ldpc_tracer_create(&tracer, &plan, &error));
    for (uint32_t i = 0; i < count; i++) {
        blocks[i].code = plan.code;
        REQUIRE_OK(ldpc_tracer_run(tracer, &setup->point, i, keep_step, &blocks[i], NULL, &error));
    }
    ldpc_tracer_free(tracer);
}

TEST(transport, a_gain_lasts_across_code_blocks_but_not_across_transmissions)
{
    link_setup setup;
    link_setup_open(&setup, TWO_BLOCKS "--coded-bits 4404 --modulation qpsk --layers 2 --harq 0,2 "
                                       "--esn0 40 --channel rayleigh --fading-block 2202");
    traced_block blocks[4];
    trace_blocks(blocks, 4, &setup);
    for (const traced_block *first = blocks; first < blocks + 4; first += 2) {
        CU_ASSERT(first[0].erased == 2 * 4 && first[1].erased == 0);
        for (int t = 0; t < 2; t++)
            CU_ASSERT_DOUBLE_EQUAL(first[0].mean_llr[t] / first[1].mean_llr[t], 1, 0.01);
        CU_ASSERT(fabs(log(first->mean_llr[0] / first->mean_llr[1])) > 0.05);
    }
    CU_ASSERT(fabs(log(blocks[0].mean_llr[0] / blocks[2].mean_llr[0])) > 0.05);
    link_setup_close(&setup);
}

static void expect_remainders(const link_setup *setup, const traced_block blocks[2],
                              ldpc_engine_options options)
{
    const ldpc_plan plan = ldpc_plan_of_blocks(&setup->experiment.plan, 1);
    const uint32_t k = plan.code->k;
    ldpc_engine *engine;
    ldpc_block_outcomes decoded;
    ldpc_error error;
    REQUIRE_OK(ldpc_engine_create(&engine, &plan, &options, NULL, &error));
    REQUIRE_OK(ldpc_engine_run_blocks(engine, 0, &setup->point, &(ldpc_block_range){.count = 2},
                                      &decoded, &error));
    for (int i = 0; i < 2; i++) {
        const uint64_t of_data = ldpc_crc_remainder(LDPC_CRC_24A, blocks[i].errors, k - 24);
        CU_ASSERT(of_data != 0);
        CU_ASSERT_EQUAL(decoded.remainders[i],
                        of_data << 32 | ldpc_crc_remainder(LDPC_CRC_24B, blocks[i].errors, k));
    }
    ldpc_engine_free(engine);
}

#define NOISY TWO_BLOCKS "--coded-bits 4404 --modulation qpsk --esn0 3 --rule ms --iterations 2 "

static void expect_remainders_of(const char *command, ldpc_engine_options options)
{
    link_setup setup;
    link_setup_open(&setup, command);
    traced_block blocks[2];
    trace_blocks(blocks, 2, &setup);
    expect_remainders(&setup, blocks, options);
    link_setup_close(&setup);
}

TEST(transport, engines_report_the_crcs_of_the_errors)
{
    expect_remainders_of(NOISY, (ldpc_engine_options){.threads = 1});
    test_emulate_gpu();
    test_tune_gpu("");
    expect_remainders_of(NOISY, (ldpc_engine_options){.device = LDPC_DEVICE_GPU, .brief = true});
}

TEST(transport, one_frame_at_a_time)
{
    const ldpc_engine_options one_frame = {.isa = LDPC_ISA_AVX2, .threads = 1, .bundle = 1};
    if (!agree(0, CASES - 1, one_frame, 4))
        SKIP("this CPU has no AVX2");
    expect_remainders_of(NOISY, one_frame);
    expect_remainders_of(NOISY "--source zero --clip 2", one_frame);
}

TEST(transport, gpu_reports_the_crcs_of_the_errors)
{
    if (ldpc_gpu_count() == 0)
        SKIP("there is no usable GPU");
    test_tune_gpu("");
    expect_remainders_of(NOISY, (ldpc_engine_options){.device = LDPC_DEVICE_GPU});
}

/* Pure noise passes a CRC of 16 bits once in 65536 frames, and is then not sent again. */
TEST(transport, a_missed_error_is_acknowledged)
{
    enum { FRAMES = 1 << 16, RANGES = 4 };
    link_setup setup;
    link_setup_open(&setup, "nr-tb --tbs 8 --coded-bits 24 --target-rate 0.3 --modulation qpsk "
                            "--harq 0,2 --esn0 -40 --iterations 0 --rule ms");
    frameOutcome *outcomes = calloc(FRAMES, sizeof *outcomes);
    REQUIRE(outcomes);
    uint32_t missed[2] = {0};
    for (uint64_t range = 0; range < RANGES; range++) {
        REQUIRE(link_setup_run(&setup, (ldpc_engine_options){.threads = 1}, range * FRAMES, FRAMES,
                               outcomes));
        for (uint32_t f = 0; f < FRAMES; f++) {
            REQUIRE(outcome_converged(outcomes[f]) || outcome_retransmissions(outcomes[f]));
            missed[outcome_retransmissions(outcomes[f])] +=
                outcome_converged(outcomes[f]) && outcome_bit_errors(outcomes[f]);
        }
    }
    CHECK(missed[0] >= 1 && missed[0] <= 12 && missed[1] <= 12, "%u and %u", missed[0], missed[1]);
    free(outcomes);
    link_setup_close(&setup);
}
