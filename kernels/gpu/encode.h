/* Makes random codewords, bit-sliced: a block runs the encoder's program (src/code/encoder.h) for
 * one group of 32 frames, in shared memory if the words fit. */
#ifndef KERNELS_GPU_ENCODE_H
#define KERNELS_GPU_ENCODE_H

#include "gpu/block.h"
#include "random.h"

KERNEL_FN void draw_messages(const gpuLaunch *launch, uint32_t *words, uint64_t group)
{
    for (uint32_t i = threadIdx.x; i < ENCODER_WORDS; i += ENCODER_THREADS)
        words[i] = 0;
    __syncthreads();
    for (uint32_t draw = threadIdx.x; draw < draws_for(INFO_BITS); draw += ENCODER_THREADS) {
        const randomWords bits = random_draw(&launch->job.key, STREAM_MESSAGE, group, draw);
        UNROLL
        for (uint32_t word = 0; word < 4; word++)
            if (position_of(draw, word) < INFO_BITS)
                words[look_up(launch, TABLE_INFO_COLUMNS, position_of(draw, word))] =
                    bits.word[word];
    }
    __syncthreads();
}

KERNEL_FN void run_levels(const gpuLaunch *launch, uint32_t *words, uint32_t first, uint32_t end)
{
    NO_UNROLL
    for (uint32_t level = first; level < end; level++) {
        const uint32_t steps_end = look_up(launch, TABLE_LEVEL_START, level + 1);
        for (uint32_t step = look_up(launch, TABLE_LEVEL_START, level) + threadIdx.x;
             step < steps_end; step += ENCODER_THREADS) {
            const uint32_t target = look_up(launch, TABLE_STEP_TARGET, step);
            const uint32_t sources_end = look_up(launch, TABLE_STEP_START, step + 1);
            uint32_t sum = 0;
            for (uint32_t i = look_up(launch, TABLE_STEP_START, step); i < sources_end; i++)
                sum ^= words[look_up(launch, TABLE_STEP_SOURCES, i)];
            words[target] = sum;
        }
        __syncthreads();
    }
}

/* A warp an output. */
KERNEL_FN void run_core(const gpuLaunch *launch, uint32_t *words)
{
    const uint32_t bit = threadIdx.x % WARP;
    for (uint32_t i = threadIdx.x / WARP; i < CORE_OUTPUTS; i += ENCODER_THREADS / WARP) {
        uint32_t sum = 0;
        for (uint32_t j = 0; j * WARP < CORE_INPUTS; j++)
            if (look_up(launch, TABLE_CORE_BITS, i * CORE_STRIDE + j) >> bit & 1)
                sum ^= words[COLUMNS + j * WARP + bit];
        sum = warp_xor(sum);
        if (bit == 0)
            words[look_up(launch, TABLE_CORE_TARGET, i)] = sum;
    }
    __syncthreads();
}

KERNEL_ENTRY(ENCODER_THREADS, 1) encode(const gpuLaunch launch, uint32_t *codewords)
{
    uint32_t *group = codewords + (uint64_t)blockIdx.x * ENCODER_WORDS;
    uint32_t *words = ENCODER_SHARED ? (uint32_t *)shared_memory : group;
    draw_messages(&launch, words, launch.job.first_frame / FRAMES_PER_GROUP + blockIdx.x);
    run_levels(&launch, words, 0, CORE_LEVEL);
    run_core(&launch, words);
    run_levels(&launch, words, CORE_LEVEL, LEVELS);
    for (uint32_t column = threadIdx.x; ENCODER_SHARED && column < COLUMNS;
         column += ENCODER_THREADS)
        group[column] = words[column];
}

#endif
