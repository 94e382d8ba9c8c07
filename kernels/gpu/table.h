/* The decoder for any matrix, with the graph in tables (src/engine/gpu/table_plan.c).
 *
 * Rows that share no column form a step, and a step is cut into slices: a warp's worth of rows of
 * one shape. Slices are listed by rounds, one for each warp. Edge i of a slice's rows is line
 * first + i, both of the entries (each row's column) and of the messages, so a warp reads both
 * from consecutive addresses.
 *
 * Flooding is one step of all the rows. Slices of columns then sum their messages; their first line
 * of entries names the columns, and the others their messages in row order.
 *
 * Entries name a column by its place. The first SHARED_PLACES are in shared memory, and the rest in
 * global memory. The generated source lists the shapes that get code of their own, in
 * FOR_EACH_SHAPE(SHAPE): SHAPE(number, degree, linked). */
#ifndef KERNELS_GPU_TABLE_H
#define KERNELS_GPU_TABLE_H

#include "gpu/block.h"
#include "rules/rule.h"

#define SLICE_WIDTH (WARP / COPIES)

typedef struct {
    const gpuLaunch *launch;
    bundleElt *far_posteriors, *channel, *messages;
    bundleElt *check; /* this thread's arrays for rows of other shapes */
} decoderState;

typedef struct {
    const decoderState *decoder;
    const uint32_t *places;
    int stride; /* of places */
    bundleElt *messages;
} rowEdges;

KERNEL_FN bundleElt *posteriors_at(const decoderState *decoder, uint32_t place)
{
    if (SHARED_PLACES == COLUMNS || place < SHARED_PLACES)
        return (bundleElt *)shared_memory + place * COPIES;
    return decoder->far_posteriors + (place - SHARED_PLACES) * COPIES;
}

#define place_of(row, i) ((row)->places[(i) * (row)->stride])
#define load_posterior(row, i) posteriors_at((row)->decoder, place_of(row, i))[threadIdx.x % COPIES]
#define load_channel(row, i)                                                                       \
    (row)->decoder->channel[place_of(row, i) * COPIES + threadIdx.x % COPIES]
#define load_message(row, i) (row)->messages[(i)*WARP]
#define store_posterior(row, i, value) (load_posterior(row, i) = (value))
#define store_message(row, i, value) (load_message(row, i) = (value))
/* Sums are left to sum_columns. */
#define load_sum(row, i) bundle_broadcast(0)
#define store_sum(row, i, value) ((void)(value))

#include "schedule.h"

KERNEL_FN tableSlice slice_at(const decoderState *decoder, int table, uint32_t round)
{
    const uint4 *slices = (const uint4 *)table_words(decoder->launch, table);
    const uint4 words = __ldg(slices + round * WARPS + threadIdx.x / WARP);
    const tableSlice slice = {words.x, words.y, words.z, words.w};
    return slice;
}

KERNEL_FN bool is_member(tableSlice slice)
{
    return threadIdx.x % WARP / COPIES < (slice.about & SLICE_MEMBERS);
}

KERNEL_FN const uint32_t *entries_of(const decoderState *decoder, int table, tableSlice slice)
{
    return table_words(decoder->launch, table) +
           (slice.first * SLICE_WIDTH + threadIdx.x % WARP / COPIES);
}

KERNEL_FN rowEdges row_of(const decoderState *decoder, tableSlice slice)
{
    const rowEdges row = {decoder, entries_of(decoder, TABLE_ROW_ENTRIES, slice), SLICE_WIDTH,
                          decoder->messages + (slice.first * WARP + threadIdx.x % WARP)};
    return row;
}

KERNEL_FN void update_shaped_row(rowEdges row, int degree, int linked,
                                 const decoderSettings *settings)
{
    uint32_t places[MAX_SHAPE_DEGREE];
    bundleElt in[MAX_SHAPE_DEGREE];
    bundleElt out[MAX_SHAPE_DEGREE];
    edgeNotes notes[MAX_SHAPE_DEGREE];
    UNROLL
    for (int i = 0; i < degree; i++)
        places[i] = __ldg(&place_of(&row, i));
    row.places = places;
    row.stride = 1;
    const checkNode check = {degree, in, out, notes};
    update_row(CHECK_RULE, FLOODING, &row, linked, &check, settings);
}

#define UPDATE_SHAPE(number, degree, linked)                                                       \
    if (SHAPES == 1 || slice.about >> SLICE_SHAPE_SHIFT == (number))                               \
        update_shaped_row(row, degree, linked, settings);                                          \
    else

KERNEL_FN void update_slice(const decoderState *decoder, tableSlice slice,
                            const decoderSettings *settings)
{
    const rowEdges row = row_of(decoder, slice);
    bundleElt *arrays = decoder->check;
    const checkNode check = {(int)slice.degree, arrays, arrays + OTHER_DEGREE,
                             (edgeNotes *)(arrays + 2 * OTHER_DEGREE)};
    FOR_EACH_SHAPE(UPDATE_SHAPE)
    if (OTHER_DEGREE > 0)
        update_row(CHECK_RULE, FLOODING, &row, (int)slice.linked, &check, settings);
}

/* Asks for a coming slice's messages and entries, a cache line a thread. */
KERNEL_FN void prefetch_slice(const decoderState *decoder, tableSlice slice)
{
    const uint32_t line = threadIdx.x % WARP;
    if (!MESSAGES_SHARED && line < slice.degree * SLOTS_PER_ELT)
        prefetch((const uint32_t *)(decoder->messages + slice.first * WARP) + line * WARP);
    if (line * COPIES < slice.degree)
        prefetch(table_words(decoder->launch, TABLE_ROW_ENTRIES) +
                 (slice.first * SLICE_WIDTH + line * WARP));
}

KERNEL_FN void sum_columns(const decoderState *decoder, const decoderSettings *settings)
{
    const uint32_t copy = threadIdx.x % COPIES;
    for (uint32_t round = 0; round < COLUMN_ROUNDS; round++) {
        const tableSlice slice = slice_at(decoder, TABLE_COLUMN_SLICES, round);
        if (!is_member(slice))
            continue;
        const uint32_t *entries = entries_of(decoder, TABLE_COLUMN_ENTRIES, slice);
        const uint32_t place = __ldg(entries);
        const uint32_t weight = COMMON_WEIGHT ? COMMON_WEIGHT : slice.degree - 1;
        bundleElt sum = decoder->channel[place * COPIES + copy];
        UNROLL
        for (uint32_t i = 1; i <= weight; i++)
            sum = take_in(sum, decoder->messages[__ldg(entries + i * SLICE_WIDTH) * COPIES + copy],
                          settings);
        posteriors_at(decoder, place)[copy] = sum;
    }
    block_barrier();
}

KERNEL_FN signedMin row_parity(const rowEdges *row, int degree)
{
    const uint32_t copy = threadIdx.x % COPIES;
    signedMin parity = signed_min_of_positive(bundle_broadcast(1));
    UNROLL
    for (int i = 0; i < degree; i++) {
        const bundleElt *posteriors = posteriors_at(row->decoder, __ldg(&place_of(row, i)));
        parity = signed_min_join(parity, signed_min_of(posteriors[copy]));
    }
    return parity;
}

#define TEST_SHAPE(number, degree, linked)                                                         \
    if (SHAPES == 1 || slice.about >> SLICE_SHAPE_SHIFT == (number))                               \
        return row_parity(&row, degree);

KERNEL_FN signedMin slice_parity(const decoderState *decoder, tableSlice slice)
{
    const rowEdges row = row_of(decoder, slice);
    FOR_EACH_SHAPE(TEST_SHAPE)
    return row_parity(&row, (int)slice.degree);
}

/* What follows is the decoder as simulate.h sees it. */

KERNEL_FN void decoder_init(decoderState *decoder, const gpuLaunch *launch, bundleElt *scratch)
{
    bundleElt *shared_end = (bundleElt *)shared_memory + SHARED_PLACES * COPIES;
    decoder->launch = launch;
    decoder->far_posteriors = scratch;
    decoder->channel = CHANNEL_SHARED ? shared_end + CHANNEL_OFFSET : scratch + CHANNEL_OFFSET;
    decoder->messages = MESSAGES_SHARED ? shared_end + MESSAGES_OFFSET : scratch + MESSAGES_OFFSET;
    decoder->check = scratch + CHECK_OFFSET + (uint64_t)threadIdx.x * OTHER_DEGREE * CHECK_ELTS;
    for (uint32_t i = threadIdx.x; i < MESSAGE_LINES * WARP; i += THREADS)
        decoder->messages[i] = bundle_broadcast(0);
}

KERNEL_FN uint32_t place_of_column(const decoderState *decoder, uint32_t column)
{
    return COLUMNS_MOVED ? look_up(decoder->launch, TABLE_PLACES, column) : column;
}

KERNEL_FN bundleElt *decoder_column(const decoderState *decoder, uint32_t column)
{
    return posteriors_at(decoder, place_of_column(decoder, column));
}

KERNEL_FN void decoder_load(const decoderState *decoder, uint32_t column, uint32_t lane, float llr)
{
    const uint32_t place = place_of_column(decoder, column);
    bundle_set_lane(posteriors_at(decoder, place), lane, llr);
    if (KEEPS_CHANNEL)
        bundle_set_lane(decoder->channel + place * COPIES, lane, llr);
}

/* Posteriors never leave their arrays, so there is nothing to adopt or publish. */
#define decoder_adopt(decoder, fresh) ((void)0)
#define decoder_publish(decoder) ((void)0)

/* The list of slices ends with two rounds of empty ones, for reading ahead. */
KERNEL_FN void decoder_iterate(decoderState *decoder, const decoderSettings *settings,
                               bool observed)
{
    (void)observed;
    tableSlice slice = slice_at(decoder, TABLE_ROW_SLICES, 0);
    tableSlice next = slice_at(decoder, TABLE_ROW_SLICES, 1);
    NO_UNROLL
    for (uint32_t round = 0; round < ROW_ROUNDS; round++) {
        const tableSlice after_next = slice_at(decoder, TABLE_ROW_SLICES, round + 2);
        if (PREFETCH)
            prefetch_slice(decoder, next);
        if (is_member(slice))
            update_slice(decoder, slice, settings);
        if (slice.about & SLICE_ENDS_STEP)
            block_barrier();
        slice = next;
        next = after_next;
    }
    if (FLOODING)
        sum_columns(decoder, settings);
}

KERNEL_FN bundleElt decoder_worst(decoderState *decoder, uint32_t lanes)
{
    bundleElt worst = bundle_broadcast(1);
    tableSlice slice = slice_at(decoder, TABLE_ROW_SLICES, 0);
    NO_UNROLL
    for (uint32_t round = 0; round < ROW_ROUNDS; round++) {
        const tableSlice next = slice_at(decoder, TABLE_ROW_SLICES, round + 1);
        if (is_member(slice))
            worst = worst_with(worst, slice_parity(decoder, slice));
        if (all_violated(worst, lanes))
            break;
        slice = next;
    }
    return worst;
}

#endif
