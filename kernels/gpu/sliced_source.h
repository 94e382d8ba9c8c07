/* Sends a group of frames over a BSC, over a BEC, or as BPSK on AWGN, and keeps only the sign of
 * each decoder input. A thread computes the same random draw for all 32 frames, so it builds whole
 * words in its registers. */
#ifndef KERNELS_GPU_SLICED_SOURCE_H
#define KERNELS_GPU_SLICED_SOURCE_H

#include "channel/discrete.h"
#include "gpu/sliced_values.h"
#include "gpu/source.h"

/* One column of a group. */
typedef struct {
    uint32_t sent, wrong;
    slicedValue received;
} slicedSymbol;

/* Adds one frame to the symbol. It takes `random_word` on a BSC or BEC, and `noise` on AWGN. */
KERNEL_FN void receive_sliced(slicedSymbol *symbol, const kernelJob *job, uint32_t lane,
                              uint32_t random_word, float noise)
{
    const uint32_t sign = sign_sent(symbol->sent, lane);
    uint32_t wrong;
    float llr;
    if (SLICED_CHANNEL == CHANNEL_AWGN) {
        llr = channel_llr(job, sign, noise);
        wrong = (real_bits(llr) ^ sign) >> 31;
    } else {
        wrong = is_hit(&job->channel, random_word);
        llr = discrete_llr((channelKind)SLICED_CHANNEL, &job->channel, sign, wrong);
    }
    /* Rounding to FP16 can turn a small LLR into an erasure. */
    const float input = sample_value(sample_of(decoder_input(job, (inputForm)INPUT_FORM, llr)));
    symbol->wrong |= wrong << lane;
    symbol->received.known |= (uint32_t)(input != 0) << lane;
    symbol->received.bit |= (uint32_t)(input < 0) << lane;
}

KERNEL_FN void store_column(const slicedWorkspace *work, uint64_t first_frame, uint32_t column,
                            slicedValue value)
{
    FOR_EACH_LANE (lane, ZERO_SOURCE ? ~value.known : 0)
        value.bit |= tie_break_bit(&work->job->key, first_frame + lane, column) << lane;
    work->columns[column] = value;
}

/* Loads the four columns of a draw. Returns, in thread f, the warp's channel errors in frame f. */
KERNEL_FN uint32_t load_sliced_draw(const slicedWorkspace *work, const gpuLaunch *launch,
                                    const uint32_t *group, uint64_t first_frame, uint32_t draw)
{
    int columns[4];
    slicedSymbol symbols[4];
    UNROLL
    for (uint32_t word = 0; word < 4; word++) {
        columns[word] = column_sent_at(launch, (int)position_of(draw, word));
        const slicedSymbol symbol = {
            ZERO_SOURCE || columns[word] < 0 ? 0 : __ldg(group + columns[word]), 0, {0, 0}};
        symbols[word] = symbol;
    }
    NO_UNROLL
    for (uint32_t lane = 0; lane < FRAMES_PER_GROUP; lane++) {
        const randomWords random =
            random_draw(&work->job->key, STREAM_NOISE, first_frame | lane, draw);
        const noiseSamples noise = gaussian(random);
        UNROLL
        for (uint32_t word = 0; word < 4; word++)
            receive_sliced(&symbols[word], work->job, lane, random.word[word], noise.sample[word]);
    }
    uint32_t raw_errors = 0;
    UNROLL
    for (uint32_t word = 0; word < 4; word++) {
        if (columns[word] >= 0)
            store_column(work, first_frame, (uint32_t)columns[word], symbols[word].received);
        raw_errors += count_by_frame(columns[word] >= 0 ? symbols[word].wrong : 0);
    }
    return raw_errors;
}

/* Loads all columns of a group. Returns, in thread f, the warp's channel errors in frame f. */
KERNEL_FN uint32_t load_group(const slicedWorkspace *work, const gpuLaunch *launch,
                              const uint32_t *group, uint64_t first_frame)
{
    const slicedValue erased = {0, 0};
    const slicedValue zero = {ALL_FRAMES, 0};
    uint32_t raw_errors = 0;
    SLICED_FOR (draw, 0, draws_for(SENT))
        raw_errors += load_sliced_draw(work, launch, group, first_frame, draw);
    SLICED_FOR (i, 0, PUNCTURED)
        store_column(work, first_frame, look_up(launch, TABLE_PUNCTURED, i), erased);
    SLICED_FOR (i, 0, SHORTENED)
        store_column(work, first_frame, look_up(launch, TABLE_SHORTENED, i), zero);
    __syncthreads();
    return raw_errors;
}

#endif
