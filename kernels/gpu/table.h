/* The decoder for any matrix, with the graph in tables (src/engine/gpu/plan/table_plan.c).
 *
 * An iteration is a sequence of rounds. In each round, each warp updates a slice: as many rows of
 * one shape as it has threads for. Rows that share a column have a barrier between them. Flooding
 * needs no such barriers, and ends with the sums of the columns.
 *
 * The first rounds are unrolled, so that their messages can stay in registers. With CALLS_RULE,
 * they share the code of the rule. A loop runs the other LOOPED_ROUNDS, whose messages are in
 * memory. The generated source lists the first kind:
 *   FOR_EACH_ROUND(ROUND, RUN)   ROUND(r, the next round's chunks, whether a barrier follows, runs)
 *   RUN(first thread, end thread, first word, the members of a rowShape), for rows of one shape */
#ifndef KERNELS_GPU_TABLE_H
#define KERNELS_GPU_TABLE_H

#include "gpu/lanes.h"
#include "gpu/table_columns.h"

/* Each slice of an unrolled round has room for MAX_CHUNKS chunks. */
#define UNROLLED_CHUNK(r) (((r)*WARPS + threadIdx.x / WARP) * MAX_CHUNKS)
#define ROUND_WORDS (WARPS * MAX_CHUNKS * SLICE_WIDTH * CHUNK_WORDS)

#define FETCH_ROUND(r, chunks)                                                                     \
    if ((chunks) > 0)                                                                              \
        fetch_entries(&ahead, chunk_at(decoder, UNROLLED_CHUNK(0)) + (r)*ROUND_WORDS, chunks);
#define BUSY_END(end) (ROW_PARTS > 1 ? ((end) + WARP - 1) / WARP * WARP : (end))
#define IF_RUN(action, first, end, word, ...)                                                      \
    if (((first) == 0 || decoder->thread >= (first)) &&                                            \
        (BUSY_END(end) == THREADS || decoder->thread < BUSY_END(end))) {                           \
        const rowEdges row = {decoder, {__VA_ARGS__}, fetched.entries, decoder->words + (word),    \
                              false,   number};                                                    \
        action;                                                                                    \
    }
#define UPDATE_RUN(...) IF_RUN(update_shaped_row(row, CALLS_RULE, settings), __VA_ARGS__)
#define TEST_RUN(first, end, ...)                                                                  \
    IF_RUN(test_row(row, threadIdx.x < (end), share), first, end, __VA_ARGS__)
#define UPDATE_ROUND(r, chunks, barrier, ...)                                                      \
    {                                                                                              \
        const fetchedRow fetched = ahead;                                                          \
        const uint32_t number = first_edge_at(decoder, UNROLLED_CHUNK(r));                         \
        FETCH_ROUND((r) + 1, chunks)                                                               \
        __VA_ARGS__;                                                                               \
        if (barrier)                                                                               \
            block_barrier();                                                                       \
    }
#define TEST_ROUND(r, chunks, barrier, ...)                                                        \
    {                                                                                              \
        const fetchedRow fetched = ahead;                                                          \
        const uint32_t number = 0;                                                                 \
        FETCH_ROUND((r) + 1, chunks)                                                               \
        __VA_ARGS__;                                                                               \
        if ((r) == UNROLLED_ROUNDS / 8 && all_violated(share, lanes))                              \
            return;                                                                                \
    }

/* Each turn of the loop does ROUNDS_AT_ONCE rounds. It reads their rows one turn ahead, and their
 * slices two turns ahead. */
KERNEL_FN void update_looped_rounds(const decoderState *decoder, const decoderSettings *settings)
{
    const tableSlice *unread = first_slice(decoder, TABLE_ROW_SLICES);
    tableSlice slices[3][ROUNDS_AT_ONCE];
    fetchedRow rows[2][ROUNDS_AT_ONCE];
    UNROLL
    for (int i = 0; i < 2 * ROUNDS_AT_ONCE; i++)
        slices[i / ROUNDS_AT_ONCE][i % ROUNDS_AT_ONCE] =
            uniform_slice(await_slice(decoder, read_slice(&unread)));
    UNROLL
    for (int i = 0; i < ROUNDS_AT_ONCE; i++)
        rows[0][i] = await_row(decoder, fetch_slice(decoder, slices[0][i], true));
    NO_UNROLL
    for (uint32_t round = 0; round < LOOPED_ROUNDS; round += ROUNDS_AT_ONCE) {
        UNROLL
        for (int i = 0; i < ROUNDS_AT_ONCE; i++) {
            slices[2][i] = read_slice(&unread);
            rows[1][i] = fetch_slice(decoder, slices[1][i], true);
            prefetch_lines(decoder, slices[1][i]);
        }
        UNROLL
        for (int i = 0; i < ROUNDS_AT_ONCE; i++) {
            if (has_row(decoder, slices[0][i]))
                update_slice(decoder, slices[0][i], &rows[0][i], settings);
            if (WARPS == 1 || slices[0][i].about & SLICE_ENDS_STEP)
                block_barrier();
        }
        UNROLL
        for (int i = 0; i < ROUNDS_AT_ONCE; i++) {
            slices[0][i] = slices[1][i];
            slices[1][i] = uniform_slice(await_slice(decoder, slices[2][i]));
            rows[0][i] = await_row(decoder, rows[1][i]);
        }
    }
}

/* The rounds of the test are independent, so several are read together. */
KERNEL_FN void test_looped_rounds(const decoderState *decoder, syndromeShare *share, uint32_t lanes)
{
    const tableSlice *unread = first_slice(decoder, TABLE_ROW_SLICES);
    NO_UNROLL
    for (uint32_t round = 0; round < LOOPED_ROUNDS && !all_violated(share, lanes);
         round += TESTED_AT_ONCE) {
        tableSlice slices[TESTED_AT_ONCE];
        fetchedRow rows[TESTED_AT_ONCE];
        UNROLL
        for (int i = 0; i < TESTED_AT_ONCE; i++) {
            slices[i] = uniform_slice(read_slice(&unread));
            rows[i] = fetch_slice(decoder, slices[i], false);
        }
        UNROLL
        for (int i = 0; i < TESTED_AT_ONCE; i++)
            if (has_row(decoder, slices[i]))
                test_slice(decoder, slices[i], &rows[i], share);
    }
}

/* Returns `address`, but hides its origin from the assembler. */
KERNEL_FN void *shuffled_address(const void *address)
{
    const uint64_t bits = (uint64_t)address;
    const uint64_t high = __shfl_xor_sync(WHOLE_WARP, (uint32_t)(bits >> 32), 0);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): only integers can be shuffled
    return (void *)(high << 32 | __shfl_xor_sync(WHOLE_WARP, (uint32_t)bits, 0));
}

/* If the assembler saw through these values, it would recompute them in every round. It would
 * also keep all the iteration's offsets for the syndrome test, and spill. */
KERNEL_FN void locate_thread(decoderState *decoder)
{
    decoder->thread = __shfl_xor_sync(WHOLE_WARP, threadIdx.x, 0);
    bundleElt *lines = decoder->lines + decoder->thread % WARP;
    decoder->chunks = (const uint32_t *)shuffled_address(
        table_words(decoder->launch, TABLE_ROW_ENTRIES) + MEMBER(decoder->thread) * CHUNK_WORDS);
    decoder->own_lines =
        LINES_SHARED || LOOPED_ROUNDS == 0 ? lines : (bundleElt *)shuffled_address(lines);
    if (PREFETCHED_LINES > 0)
        decoder->own_sector = (const bundleElt *)shuffled_address(
            decoder->lines + PREFETCHED_LINES * WARP +
            min(decoder->thread % WARP * SECTOR_ELTS, MAX_ROW_WORDS * WARP - 1));
}

/* The remaining functions are the decoder interface that simulate.h describes. */

KERNEL_FN void decoder_init(decoderState *decoder, const gpuLaunch *launch, bundleElt *scratch)
{
    bundleElt *shared_end = (bundleElt *)shared_memory + SHARED_PLACES * COPIES;
    decoder->launch = launch;
    decoder->near_places = (char *)opaque_address(shared_memory);
    decoder->far_places = (char *)opaque_address(scratch - SHARED_PLACES * COPIES);
    decoder->channel =
        (CHANNEL_SHARED ? shared_end : scratch) + CHANNEL_OFFSET - FIRST_CHANNEL_PLACE * COPIES;
    decoder->lines = (LINES_SHARED ? shared_end : scratch) + LINES_OFFSET;
    decoder->check =
        scratch + CHECK_OFFSET +
        (uint64_t)threadIdx.x * OTHER_DEGREE * (CHECK_ELTS + (VARIABLE_RULE != VARIABLE_plain));
    UNROLL
    for (int i = 0; i < REGISTER_WORDS; i++)
        decoder->words[i] = bundle_broadcast(0);
    for (uint32_t i = threadIdx.x; i < LINES * WARP; i += THREADS)
        decoder->lines[i] = bundle_broadcast(0);
}

KERNEL_FN int decoder_place(const decoderState *decoder, int column)
{
    return COLUMNS_MOVED ? (int)look_up(decoder->launch, TABLE_PLACES, (uint32_t)column) : column;
}

#define decoder_at(decoder, place) posterior_at(decoder, (uint32_t)(place)*PLACE_BYTES, true)
#define decoder_column(decoder, column) decoder_at(decoder, decoder_place(decoder, column))

KERNEL_FN void decoder_load(const decoderState *decoder, int place, uint32_t lane, float llr)
{
    bundle_set_lane(decoder_at(decoder, place), lane, llr);
    if (FIRST_CHANNEL_PLACE < COLUMNS && place >= FIRST_CHANNEL_PLACE)
        bundle_set_lane(decoder->channel + place * COPIES, lane, llr);
}

/* Posteriors never leave their arrays, so there is nothing to adopt or publish. */
#define decoder_adopt(decoder, fresh) ((void)0)
#define decoder_publish(decoder) ((void)0)

KERNEL_FN void decoder_iterate(decoderState *decoder, const decoderSettings *settings,
                               const laneStates *lanes, bool observed)
{
    (void)lanes, (void)observed;
    locate_thread(decoder);
    fetchedRow ahead = {0};
    FETCH_ROUND(0, UNROLLED_ROUNDS > 0 ? MAX_CHUNKS : 0)
    FOR_EACH_ROUND(UPDATE_ROUND, UPDATE_RUN)
    if (LOOPED_ROUNDS > 0)
        update_looped_rounds(decoder, settings);
    if (FLOODING)
        sum_columns(decoder, settings);
}

KERNEL_FN void decoder_test(decoderState *decoder, syndromeShare *share, uint32_t lanes)
{
    locate_thread(decoder);
    fetchedRow ahead = {0};
    FETCH_ROUND(0, UNROLLED_ROUNDS > 0 ? MAX_CHUNKS : 0)
    FOR_EACH_ROUND(TEST_ROUND, TEST_RUN)
    if (LOOPED_ROUNDS > 0)
        test_looped_rounds(decoder, share, lanes);
}

#endif
