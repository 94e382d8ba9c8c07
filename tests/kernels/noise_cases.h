/* Philox, and the Gaussian noise made from it. */
#ifndef TESTS_KERNELS_NOISE_CASES_H
#define TESTS_KERNELS_NOISE_CASES_H

#include "kernels/build.h"
#include "noise.h"
#include "support/sanitized.h"
#include "support/textbook_frame.h"

#include <math.h>

/* The known answers of Salmon and others, published with Random123. */
BUILD_TEST(philox_has_its_known_answers)
{
    const struct {
        uint32_t counter[4], key[2], answer[4];
    } known[] = {
        {{0, 0, 0, 0}, {0, 0}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
        {{~0U, ~0U, ~0U, ~0U}, {~0U, ~0U}, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
        {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
         {0xa4093822, 0x299f31d0},
         {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        randomWords counter;
        for (int word = 0; word < 4; word++)
            counter.word[word] = word_splat(known[i].counter[word]);
        const randomWords drawn = philox(counter, known[i].key[0], known[i].key[1]);
        for (int word = 0; word < 4; word++)
            CU_ASSERT_EQUAL(drawn.word[word][VECTOR_LANES - 1], known[i].answer[word]);
    }
}

BUILD_TEST(each_lane_draws_from_its_own_counter)
{
    const randomKey key = {0x89abcdef, 0x01234567, 0x3fc00000};
    const randomWords drawn =
        random_draw(&key, STREAM_TIES, 0x00fedcba98765432, word_lane_numbers() + 1000);
    for (uint32_t lane = 0; lane < VECTOR_LANES; lane++) {
        uint32_t words[4] = {1000 + lane, 0x98765432, 0x02fedcba, 0x3fc00000};
        textbook_philox(words, 0x0123456789abcdef);
        for (int word = 0; word < 4; word++)
            CU_ASSERT_EQUAL(drawn.word[word][lane], words[word]);
    }
    for (uint32_t position = 0; position < 3 * TILE_POSITIONS; position++) {
        CU_ASSERT_EQUAL(position_of(draw_of(position), word_of(position)), position);
        CU_ASSERT(draw_of(position) < draws_for(position + 1));
    }
}

BUILD_TEST(the_radius_uses_all_32_bits)
{
    const uint32_t words[] = {0, 1, 2, 0xffff, 0x10000, 0x01000001, 0x7fffffff, 0x80000081, ~0U};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        realVec pair[2];
        box_muller(word_splat(words[i]), word_splat(0), pair);
        CU_ASSERT_EQUAL(real_from_unsigned(word_splat(words[i]))[0], (float)words[i]);
        CU_ASSERT_DOUBLE_EQUAL(pair[1][0], sqrt(-2 * log((words[i] + 0.5) / 0x1p32)), 2e-5);
    }
}

typedef struct {
    double beyond[2][3]; /* above and below, by threshold */
    double sum, squares, neighbours;
} noiseSums;

static const float tail_thresholds[3] = {3, 4, 5};

static void count_tails(noiseSums *sums, realVec sample)
{
    FOR_EACH_LANE (lane, real_lanes_below(real_splat(tail_thresholds[0]), real_abs(sample)))
        for (int t = 0; t < 3; t++)
            sums->beyond[sample[lane] < 0][t] += fabsf(sample[lane]) > tail_thresholds[t];
}

static void add_frame_of_noise(noiseSums *sums, uint64_t frame, uint32_t draws)
{
    const randomKey key = {1, 0, 0};
    realVec sum = real_splat(0);
    realVec squares = sum;
    realVec neighbours = sum;
    for (uint32_t draw = 0; draw < draws; draw += VECTOR_LANES) {
        const noiseSamples noise =
            gaussian(random_draw(&key, STREAM_NOISE, frame, word_lane_numbers() + draw));
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            sum += noise.sample[i];
            squares += noise.sample[i] * noise.sample[i];
            neighbours += noise.sample[i] * noise.sample[(i + 1) % 4];
            count_tails(sums, noise.sample[i]);
        }
    }
    for (int lane = 0; lane < VECTOR_LANES; lane++) {
        sums->sum += sum[lane];
        sums->squares += squares[lane];
        sums->neighbours += neighbours[lane];
    }
}

/* Every build gives the same noise, so only the widest takes 1e9 samples. */
BUILD_TEST(noise_is_gaussian_into_the_tails)
{
    enum { DRAWS = 512 };
    const int widest = ldpc_host_has(LDPC_ISA_AVX512) ? 16 : ldpc_host_has(LDPC_ISA_AVX2) ? 8 : 4;
    const uint32_t frames = VECTOR_LANES == widest && !SANITIZED ? 500000 : 500;
    noiseSums sums = {0};
    for (uint32_t frame = 0; frame < frames; frame++)
        add_frame_of_noise(&sums, frame, DRAWS);

    const double samples = 4.0 * DRAWS * frames;
    const double margin = 4 * sqrt(samples);
    CU_ASSERT_DOUBLE_EQUAL(sums.sum, 0, margin);
    CU_ASSERT_DOUBLE_EQUAL(sums.neighbours, 0, margin);
    CU_ASSERT_DOUBLE_EQUAL(sums.squares, samples, margin * M_SQRT2);
    const double tails[3] = {1.349898e-3, 3.1671e-5, 2.8665e-7};
    for (int side = 0; side < 2; side++)
        for (int t = 0; t < 3; t++)
            CHECK(fabs(sums.beyond[side][t] - samples * tails[t]) < margin * sqrt(tails[t]) + 1,
                  "%g of %g samples are beyond %g", sums.beyond[side][t], samples,
                  side ? -tail_thresholds[t] : tail_thresholds[t]);
}

#endif
