/* The block sends a frame as BPSK on AWGN. Each thread computes several random draws at once, which
 * hides their latency. This file is part of source.h. */
#ifndef KERNELS_GPU_BPSK_H
#define KERNELS_GPU_BPSK_H

/* Adds the LLRs of the later positions that carry the same bit. */
KERNEL_FN float with_repeats(const gpuLaunch *launch, uint64_t frame, uint32_t position,
                             uint32_t sign, float llr, uint32_t *raw_errors)
{
    while ((position = look_up(launch, TABLE_POSITION_REPEAT, position)) != NO_INDEX) {
        const noiseSamples noise =
            gaussian(random_draw(&launch->job.key, STREAM_NOISE, frame, draw_of(position)));
        const float again = channel_llr(&launch->job, sign, noise.sample[word_of(position)]);
        *raw_errors += (real_bits(again) ^ sign) >> 31;
        llr += again;
    }
    return llr;
}

/* Loads the four LLRs of a draw, whose first position is `first`. Returns how many of them have the
 * wrong sign. `whole` is true if all four positions are known to be within the frame. */
KERNEL_FN uint32_t load_draw(const decoderState *decoder, const gpuLaunch *launch,
                             const uint32_t *group, uint32_t lane, uint64_t frame, uint32_t draw,
                             int first, bool whole)
{
    const kernelJob *job = &launch->job;
    const bool all_there = SENT_IN_ORDER && whole;
    int columns[4];
    int places[4];
    uint32_t signs[4];
    UNROLL
    for (int word = 0; word < 4; word++) {
        columns[word] = all_there ? FIRST_SENT + first + word * TILE_DRAWS
                                  : column_sent_at(launch, first + word * TILE_DRAWS);
        const int column = all_there || columns[word] >= 0 ? columns[word] : 0;
        places[word] = decoder_place(decoder, column);
        signs[word] = sign_of_column(group, column, frame);
    }
    const noiseSamples noise = gaussian(random_draw(&job->key, STREAM_NOISE, frame, draw));
    uint32_t raw_errors = 0;
    UNROLL
    for (int word = 0; word < 4; word++) {
        if (!all_there && columns[word] < 0)
            continue;
        float llr = channel_llr(job, signs[word], noise.sample[word]);
        raw_errors += (real_bits(llr) ^ signs[word]) >> 31;
        if (HAS_REPEATS)
            llr = with_repeats(launch, frame, (uint32_t)(first + word * TILE_DRAWS), signs[word],
                               llr, &raw_errors);
        decoder_load(decoder, places[word], lane,
                     decoder_input(job, (inputForm)INPUT_FORM, llr) * SAMPLE_UNIT);
    }
    return raw_errors;
}

/* Loads the transmitted columns, and returns this thread's count of channel bit errors. */
KERNEL_FN uint32_t load_sent(const decoderState *decoder, const gpuLaunch *launch,
                             const uint32_t *group, uint32_t lane, uint64_t frame)
{
    enum { DRAWS = (SENT + TILE_POSITIONS - 1) / TILE_POSITIONS * TILE_DRAWS };
    enum { WHOLE_DRAWS = SENT / TILE_POSITIONS * TILE_DRAWS };
    enum { FULL_TURNS = WHOLE_DRAWS < THREADS ? 1 : WHOLE_DRAWS / THREADS };
    enum { AT_ONCE = (TILES_AT_ONCE < FULL_TURNS ? TILES_AT_ONCE : FULL_TURNS) * THREADS };
    uint32_t raw_errors = 0;
    uint32_t draw = opaque(threadIdx.x);
    int first = (int)opaque(position_of(threadIdx.x, 0));
    NO_UNROLL
    for (int turn = 0; turn < WHOLE_DRAWS / AT_ONCE;
         turn++, draw += AT_ONCE, first += 4 * AT_ONCE) {
        UNROLL
        for (int i = 0; i < AT_ONCE; i += THREADS)
            raw_errors += load_draw(decoder, launch, group, lane, frame, draw + (uint32_t)i,
                                    first + 4 * i, true);
    }
    NO_UNROLL
    for (; WHOLE_DRAWS / AT_ONCE * AT_ONCE < DRAWS && draw < DRAWS;
         draw += THREADS, first += 4 * THREADS)
        raw_errors +=
            load_draw(decoder, launch, group, lane, frame, draw, first, DRAWS == WHOLE_DRAWS);
    return raw_errors;
}

#endif
