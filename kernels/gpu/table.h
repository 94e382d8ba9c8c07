/* The decoder for any matrix, with the graph in tables (src/engine/gpu/plan/table_plan.c).
 *
 * An iteration is a sequence of rounds. In each round, each warp updates a slice: as many rows of
 * one shape as it has threads for. Rows that share a column have a barrier between them. Flooding
 * needs no such barriers, and ends with the sums of the columns.
 *
 * The first rounds are unrolled, so that their messages can stay in registers. A loop runs the
 * other LOOPED_ROUNDS, whose messages are in memory. The generated source lists the first kind:
 *   FOR_EACH_ROUND(ROUND, RUN)   ROUND(r, the next round's chunks, whether a barrier follows, runs)
 *   RUN(first thread, end thread, first word, the members of a rowShape), for rows of one shape */
#ifndef KERNELS_GPU_TABLE_H
#define KERNELS_GPU_TABLE_H

#include "gpu/lanes.h"
#include "gpu/table_columns.h"

/* Each slice of an unrolled round has room for MAX_CHUNKS chunks. */
#define UNROLLED_CHUNK(r) (((r)*WARPS + threadIdx.x / WARP) * MAX_CHUNKS)

#define FETCH_ROUND(r, chunks)                                                                     \
    if ((chunks) > 0)                                                                              \
        fetch_entries(&ahead, entries + (r)*WARPS * MAX_CHUNKS * SLICE_WIDTH * CHUNK_WORDS, chunks);
#define BUSY_END(end) (ROW_PARTS > 1 ? ((end) + WARP - 1) / WARP * WARP : (end))
#define IF_RUN(action, first, end, word, ...)                                                      \
    if (((first) == 0 || decoder->thread >= (first)) &&                                            \
        (BUSY_END(end) == THREADS || decoder->thread < BUSY_END(end))) {                           \
        const rowEdges row = {decoder, {__VA_ARGS__}, fetched.entries, decoder->words + (word),    \
                              false,   number};                                                    \
        action;                                                                                    \
    }
#define UPDATE_RUN(...) IF_RUN(update_shaped_row(row, settings), __VA_ARGS__)
#define TEST_RUN(first, end, ...)                                                                  \
    IF_RUN(test_row(row, threadIdx.x < (end), share), first, end, __VA_ARGS__)
#define UPDATE_ROUND(r, chunks, barrier, runs)                                                     \
    {                                                                                              \
        const fetchedRow fetched = ahead;                                                          \
        const uint32_t number = first_edge_at(decoder, UNROLLED_CHUNK(r));                         \
        FETCH_ROUND((r) + 1, chunks)                                                               \
        runs;                                                                                      \
        if (barrier)                                                                               \
            block_barrier();                                                                       \
    }
#define TEST_ROUND(r, chunks, barrier, runs)                                                       \
    {                                                                                              \
        const fetchedRow fetched = ahead;                                                          \
        const uint32_t number = 0;                                                                 \
        FETCH_ROUND((r) + 1, chunks)                                                               \
        runs;                                                                                      \
        if ((r) == UNROLLED_ROUNDS / 8 && all_violated(share, lanes))                              \
            return;                                                                                \
    }

/* A warp's position in the loop. It reads slices two rounds ahead, and rows one round ahead. */
typedef struct {
    const tableSlice *unread;
    tableSlice slice, next, after_next;
    fetchedRow row, next_row;
} roundCursor;

KERNEL_FN roundCursor first_round(const decoderState *decoder, bool with_words)
{
    roundCursor at = {first_slice(decoder, TABLE_ROW_SLICES)};
    at.slice = await_slice(decoder, read_slice(&at.unread));
    at.next = await_slice(decoder, read_slice(&at.unread));
    at.row = await_row(decoder, fetch_slice(decoder, at.slice, with_words));
    return at;
}

KERNEL_FN void read_ahead(const decoderState *decoder, roundCursor *at, bool with_words)
{
    at->after_next = read_slice(&at->unread);
    at->next_row = fetch_slice(decoder, at->next, with_words);
}

KERNEL_FN void advance(const decoderState *decoder, roundCursor *at)
{
    at->slice = at->next;
    at->next = await_slice(decoder, at->after_next);
    at->row = await_row(decoder, at->next_row);
}

KERNEL_FN void update_looped_rounds(const decoderState *decoder, const decoderSettings *settings)
{
    roundCursor at = first_round(decoder, true);
    NO_UNROLL
    for (uint32_t round = 0; round < LOOPED_ROUNDS; round++, advance(decoder, &at)) {
        read_ahead(decoder, &at, true);
        if (has_row(decoder, at.slice))
            update_slice(decoder, at.slice, &at.row, settings);
        if (WARPS == 1 || at.slice.about & SLICE_ENDS_STEP)
            block_barrier();
    }
}

KERNEL_FN void test_looped_rounds(const decoderState *decoder, syndromeShare *share, uint32_t lanes)
{
    roundCursor at = first_round(decoder, false);
    NO_UNROLL
    for (uint32_t round = 0; round < LOOPED_ROUNDS; round++, advance(decoder, &at)) {
        read_ahead(decoder, &at, false);
        if (has_row(decoder, at.slice))
            test_slice(decoder, at.slice, &at.row, share);
        if (round % 4 == 0 && all_violated(share, lanes))
            break;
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
    const uint32_t *entries = chunk_at(decoder, UNROLLED_CHUNK(0));
    fetchedRow ahead = {{0}};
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
    const uint32_t *entries = chunk_at(decoder, UNROLLED_CHUNK(0));
    fetchedRow ahead = {{0}};
    FETCH_ROUND(0, UNROLLED_ROUNDS > 0 ? MAX_CHUNKS : 0)
    FOR_EACH_ROUND(TEST_ROUND, TEST_RUN)
    if (LOOPED_ROUNDS > 0)
        test_looped_rounds(decoder, share, lanes);
}

#endif
