/* The hard decisions of one lane, and the count of its bit errors. */
#ifndef KERNELS_GPU_SINK_H
#define KERNELS_GPU_SINK_H

#include "gpu/source.h"

KERNEL_FN uint32_t decision(const decoderState *decoder, const gpuLaunch *launch, uint32_t column,
                            uint32_t lane, uint64_t frame)
{
    const float posterior = bundle_lane(decoder_column(decoder, (int)column), lane);
    if (ZERO_SOURCE && posterior == 0)
        return tie_break_bit(&launch->job.key, frame, column);
    return posterior < 0;
}

KERNEL_FN int counted_column(const gpuLaunch *launch, int i)
{
    return COUNTED_IN_ORDER ? i : (int)look_up(launch, TABLE_COUNTED, (uint32_t)i);
}

/* Marks counted bit `i` of a frame as wrong, for the outer code's decoder on the host. */
KERNEL_FN void list_error(const gpuLaunch *launch, uint64_t frame, uint32_t i)
{
    add_atomically(launch->errors + (frame - launch->job.first_frame) * ERROR_WORDS + i / 64,
                   (uint64_t)1 << i % 64);
}

/* Each thread counts the same positions that it loads in bpsk.h. If positions equal columns, a
 * thread can therefore load the next frame without a barrier. On other links, a thread loads the
 * bits of whole symbols. */
#ifdef LINK_SHAPE
#define COUNTS_OWN_COLUMNS 0
#else
#define COUNTS_OWN_COLUMNS (SENT_IN_ORDER && FIRST_SENT == 0 && COUNTED_IN_ORDER && COUNTED <= SENT)
#endif

enum { COUNTING_TURNS = (COUNTED + 4 * THREADS - 1) / (4 * THREADS) };

/* Describes this thread's counted posteriors, each multiplied by the transmitted sign. */
typedef struct {
    float least, least_magnitude;
    uint32_t negative;
} posteriorSummary;

KERNEL_FN posteriorSummary summarise(const decoderState *decoder, const gpuLaunch *launch,
                                     const uint32_t *group, uint32_t lane, uint64_t frame)
{
    enum { PASSES = (COUNTING_TURNS + 2) / 3, AT_ONCE = (COUNTING_TURNS + PASSES - 1) / PASSES };
    const int first = (int)opaque(position_of(threadIdx.x, 0));
    const int base = COUNTED_IN_ORDER ? first : 0;
    const uint32_t *words = words_from(group, base);
    posteriorSummary summary = {1, 1, 0};
    NO_UNROLL
    for (int turn = 0; turn < COUNTING_TURNS; turn += AT_ONCE) {
        UNROLL
        for (int j = 0; j < 4 * AT_ONCE; j++) {
            const int i = first + (turn + j / 4) * 4 * THREADS + j % 4 * TILE_DRAWS;
            if (COUNTED % (4 * AT_ONCE * THREADS) != 0 && i >= COUNTED)
                continue;
            const int column = counted_column(launch, i);
            const float posterior = bundle_lane(decoder_column(decoder, column), lane);
            const uint32_t bits =
                real_bits(posterior) ^ sign_of_column(words, column - base, frame);
            summary.least = real_min(summary.least, real_from_bits(bits));
            summary.least_magnitude = real_min(summary.least_magnitude, real_abs(posterior));
            summary.negative += bits >> 31;
        }
    }
    return summary;
}

/* Returns this thread's count of bit errors. Most frames have none, which the cheapest pass
 * detects. The slowest is needed only for ties, and if the errors' positions matter. For a code
 * block, it adds the errors to the CRCs' `*remainders`. */
KERNEL_FN uint32_t count_errors(const decoderState *decoder, const gpuLaunch *launch,
                                const uint32_t *codewords, uint32_t lane, uint64_t frame,
                                uint64_t *remainders)
{
    const uint32_t *group = group_of(launch, codewords, frame);
    if (summarise(decoder, launch, group, lane, frame).least > 0)
        return 0;
    if (ERROR_WORDS == 0 && !IS_CODE_BLOCK) {
        const posteriorSummary summary = summarise(decoder, launch, group, lane, frame);
        if (summary.least_magnitude > 0)
            return summary.negative;
    }
    const int first = (int)opaque(position_of(threadIdx.x, 0));
    uint32_t errors = 0;
    NO_UNROLL
    for (int j = 0; j < 4 * COUNTING_TURNS; j++) {
        const int i = first + j / 4 * 4 * THREADS + j % 4 * TILE_DRAWS;
        if (i >= COUNTED)
            break;
        const int column = counted_column(launch, i);
        const uint32_t wrong = decision(decoder, launch, (uint32_t)column, lane, frame) ^
                               sign_of_column(group, column, frame) >> 31;
        errors += wrong;
        if (ERROR_WORDS > 0 && wrong)
            list_error(launch, frame, (uint32_t)i);
        if (IS_CODE_BLOCK && wrong)
            *remainders ^= __ldg((const uint64_t *)table_words(launch, TABLE_REMAINDERS) + i);
    }
    return errors;
}

#endif
