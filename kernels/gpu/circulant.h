/* The decoder for circulant codes, with the graph compiled in. A thread takes one row of each block
 * row, so its messages are its own and can stay in registers; only posteriors go through shared
 * memory. Interleaving COPIES codes makes a circulant code again, of size SPAN, which is how small
 * circulants fill a warp.
 *
 * Shared memory's bandwidth is the limit, so the planner (src/engine/gpu/circulant_plan.c) turns
 * each block row until some of its columns stay with the thread that had them last. Those pass
 * from row to row in a register.
 *
 * The generated source lists the graph:
 *   FOR_EACH_ROW(ROW)   ROW(number, degree, linked, edges...) for each block row
 *   ITERATION           STEP(...) for the rows between two barriers: OPEN(r) starts row r's loads,
 *                       and UPDATE(r) does the rest */
#ifndef KERNELS_GPU_CIRCULANT_H
#define KERNELS_GPU_CIRCULANT_H

#include "gpu/block.h"

#define SPAN (CIRCULANT_SIZE * COPIES)
#define BLOCK_COLUMNS (COLUMNS / CIRCULANT_SIZE)
#define THREAD_HAS_ROWS (SPAN == THREADS || threadIdx.x < SPAN)

/* `message` and `channel` number the thread's own words, or are -1. The first REGISTER_WORDS are
 * registers, the next SHARED_WORDS are in shared memory, and the rest in global memory. */
typedef struct {
    int column, shift;
    int message, channel;
    int flags;
} circulantEdge;

typedef struct {
    bundleElt words[REGISTER_WORDS + 1];
    bundleElt held[BLOCK_COLUMNS], carry[BLOCK_COLUMNS];
    bundleElt *global_words;
    uint32_t offset; /* of this thread's element in a block column, in bytes */
    bool observed;   /* whether anything will read this iteration's decisions */
} decoderState;

typedef struct {
    decoderState *decoder;
    const circulantEdge *edges;
    int degree, linked;
    bundleElt *posteriors, *words; /* loaded ahead */
} rowEdges;

enum { POSTERIORS, SUMS, SHARED_ARRAYS = FLOODING ? 2 : 1 };

KERNEL_FN bundleElt *shared_array(int array)
{
    return (bundleElt *)shared_memory + array * COLUMNS * COPIES;
}

/* (t + shift) mod SPAN is the lesser of t + shift and t + shift - SPAN, without sign. */
KERNEL_FN bundleElt *element(const decoderState *decoder, int array, circulantEdge edge)
{
    const uint32_t ahead = decoder->offset + edge.shift * COPIES * (uint32_t)sizeof(bundleElt);
    const uint32_t offset = edge.shift ? min(ahead, ahead - SPAN * (uint32_t)sizeof(bundleElt)) : ahead;
    return (bundleElt *)((char *)(shared_array(array) + edge.column * SPAN) + offset);
}

KERNEL_FN bundleElt *word_in_memory(const decoderState *decoder, int word)
{
    const int index = word - REGISTER_WORDS;
    if (index < SHARED_WORDS)
        return shared_array(SHARED_ARRAYS) + index * THREADS + threadIdx.x;
    return decoder->global_words + (index - SHARED_WORDS) * THREADS;
}

KERNEL_FN bundleElt load_word(const decoderState *decoder, int word)
{
    return word < REGISTER_WORDS ? decoder->words[word] : *word_in_memory(decoder, word);
}

KERNEL_FN void store_word(decoderState *decoder, int word, bundleElt value)
{
    if (word < REGISTER_WORDS)
        decoder->words[word] = value;
    else
        *word_in_memory(decoder, word) = value;
}

/* A posterior's home is where it lies between iterations. */
KERNEL_FN bundleElt load_home(const decoderState *decoder, circulantEdge edge)
{
    return edge.flags & EDGE_HELD ? decoder->held[edge.column]
                                  : *element(decoder, POSTERIORS, edge);
}

KERNEL_FN void store_home(decoderState *decoder, circulantEdge edge, bundleElt value)
{
    if (edge.flags & EDGE_HELD)
        decoder->held[edge.column] = value;
    else if (edge.message >= 0 || decoder->observed)
        *element(decoder, POSTERIORS, edge) = value;
}

/* The word that an edge's input needs, if it lies so far off that it is worth loading ahead. */
KERNEL_FN int distant_word(circulantEdge edge)
{
    const int word = edge.message >= 0 ? edge.message : edge.channel;
    return word >= REGISTER_WORDS + SHARED_WORDS ? word : -1;
}

KERNEL_FN void open_row(const rowEdges *row)
{
    UNROLL
    for (int i = 0; i < row->degree; i++) {
        if (row->edges[i].flags & EDGE_EARLY)
            row->posteriors[i] = load_home(row->decoder, row->edges[i]);
        if (distant_word(row->edges[i]) >= 0)
            row->words[i] = load_word(row->decoder, distant_word(row->edges[i]));
    }
}

KERNEL_FN bundleElt load_opened(const rowEdges *row, int i, int word)
{
    return word == distant_word(row->edges[i]) ? row->words[i] : load_word(row->decoder, word);
}

#define load_message(row, i) load_opened(row, i, (row)->edges[i].message)
#define load_channel(row, i) load_opened(row, i, (row)->edges[i].channel)

KERNEL_FN void store_message(const rowEdges *row, int i, bundleElt value)
{
    if (row->edges[i].message >= 0)
        store_word(row->decoder, row->edges[i].message, value);
}

KERNEL_FN bundleElt load_posterior(const rowEdges *row, int i)
{
    const circulantEdge edge = row->edges[i];
    if (!FLOODING && edge.flags & EDGE_FROM_CARRY)
        return row->decoder->carry[edge.column];
    return edge.flags & EDGE_EARLY ? row->posteriors[i] : load_home(row->decoder, edge);
}

KERNEL_FN void store_posterior(const rowEdges *row, int i, bundleElt value)
{
    const circulantEdge edge = row->edges[i];
    if (edge.flags & EDGE_TO_CARRY)
        row->decoder->carry[edge.column] = value;
    else
        store_home(row->decoder, edge, value);
}

/* A sum starts from the channel value, and goes home after the column's last edge, when no row
 * needs the old posterior any more. */
KERNEL_FN bundleElt load_sum(const rowEdges *row, int i)
{
    const circulantEdge edge = row->edges[i];
    if (edge.flags & EDGE_FIRST)
        return load_channel(row, i);
    return edge.flags & EDGE_FROM_CARRY ? row->decoder->carry[edge.column]
                                        : *element(row->decoder, SUMS, edge);
}

KERNEL_FN void store_sum(const rowEdges *row, int i, bundleElt value)
{
    if (row->edges[i].flags & (EDGE_TO_CARRY | EDGE_LAST))
        store_posterior(row, i, value);
    else
        *element(row->decoder, SUMS, row->edges[i]) = value;
}

#include "schedule.h"

KERNEL_FN void finish_row(const rowEdges *row, const decoderSettings *settings)
{
    bundleElt in[MAX_DEGREE];
    bundleElt out[MAX_DEGREE];
    edgeNotes notes[MAX_DEGREE];
    const checkNode check = {row->degree, in, out, notes};
    update_row(CHECK_RULE, FLOODING, row, row->linked, &check, settings);
}

/* Copies the fresh lanes' channel values to the registers and words that keep them. */
KERNEL_FN void adopt_row(const rowEdges *row, uint32_t fresh)
{
    decoderState *decoder = row->decoder;
    UNROLL
    for (int i = 0; i < row->degree; i++) {
        const circulantEdge edge = row->edges[i];
        if (edge.flags & EDGE_FIRST && edge.flags & EDGE_HELD)
            decoder->held[edge.column] = bundle_select(fresh, *element(decoder, POSTERIORS, edge),
                                                       decoder->held[edge.column]);
        if (edge.channel >= 0)
            store_word(decoder, edge.channel,
                       bundle_select(fresh, *element(decoder, POSTERIORS, edge),
                                     load_word(decoder, edge.channel)));
    }
}

KERNEL_FN void publish_row(const rowEdges *row)
{
    UNROLL
    for (int i = 0; i < row->degree; i++)
        if (row->edges[i].flags & EDGE_FIRST && row->edges[i].flags & EDGE_HELD)
            *element(row->decoder, POSTERIORS, row->edges[i]) =
                row->decoder->held[row->edges[i].column];
}

KERNEL_FN signedMin row_parity(const rowEdges *row)
{
    signedMin parity = signed_min_of(load_home(row->decoder, row->edges[0]));
    UNROLL
    for (int i = 1; i < row->degree; i++)
        parity = signed_min_join(parity, signed_min_of(load_home(row->decoder, row->edges[i])));
    return parity;
}

/* Without registers to spare, addresses must be worked out afresh where they are used. */
KERNEL_FN void locate_thread(decoderState *decoder)
{
    const uint32_t offset = threadIdx.x * (uint32_t)sizeof(bundleElt);
    decoder->offset = KEEP_ADDRESSES ? offset : opaque(offset);
}

#define DECLARE_ROW(r, row_degree, row_linked, ...)                                                \
    const circulantEdge edges_##r[] = {__VA_ARGS__};                                               \
    bundleElt posteriors_##r[row_degree]; \
    bundleElt words_##r[row_degree]; \
    const rowEdges row_##r = {decoder, edges_##r, row_degree, row_linked, posteriors_##r, words_##r};
#define OPEN(r) open_row(&row_##r);
#define UPDATE(r) finish_row(&row_##r, settings);
#define STEP(rows)                                                                                 \
    if (THREAD_HAS_ROWS) {                                                                         \
        rows                                                                                       \
    }                                                                                              \
    block_barrier();
#define ADOPT(r, ...) adopt_row(&row_##r, packets_of(fresh));
#define PUBLISH(r, ...) publish_row(&row_##r);
#define TEST_ROWS(first, r)                                                                        \
    if (((r) < FIRST_TESTED_ROWS) == (first))                                                      \
        worst = worst_with(worst, row_parity(&row_##r));
#define TEST_FIRST(r, ...) TEST_ROWS(true, r)
#define TEST_OTHERS(r, ...) TEST_ROWS(false, r)

/* What follows is the decoder as simulate.h sees it. */

KERNEL_FN void decoder_init(decoderState *decoder, const gpuLaunch *launch, bundleElt *scratch)
{
    (void)launch;
    decoder->global_words = scratch + threadIdx.x;
    UNROLL
    for (int word = 0; word < REGISTER_WORDS + SHARED_WORDS + GLOBAL_WORDS; word++)
        store_word(decoder, word, bundle_broadcast(0));
    UNROLL
    for (int column = 0; column < BLOCK_COLUMNS; column++)
        decoder->held[column] = bundle_broadcast(0);
}

KERNEL_FN bundleElt *decoder_column(const decoderState *decoder, uint32_t column)
{
    (void)decoder;
    return shared_array(POSTERIORS) + column * COPIES;
}

KERNEL_FN void decoder_load(const decoderState *decoder, uint32_t column, uint32_t lane, float llr)
{
    bundle_set_lane(decoder_column(decoder, column), lane, llr);
}

KERNEL_FN void decoder_adopt(decoderState *decoder, uint32_t fresh)
{
    FOR_EACH_ROW(DECLARE_ROW)
    locate_thread(decoder);
    if (THREAD_HAS_ROWS) {
        FOR_EACH_ROW(ADOPT)
    }
}

KERNEL_FN void decoder_iterate(decoderState *decoder, const decoderSettings *settings,
                               bool observed)
{
    FOR_EACH_ROW(DECLARE_ROW)
    locate_thread(decoder);
    decoder->observed = observed;
    ITERATION
}

KERNEL_FN bundleElt decoder_worst(decoderState *decoder, uint32_t lanes)
{
    FOR_EACH_ROW(DECLARE_ROW)
    locate_thread(decoder);
    bundleElt worst = bundle_broadcast(1);
    if (THREAD_HAS_ROWS) {
        FOR_EACH_ROW(TEST_FIRST)
    }
    if (!all_violated(worst, lanes) && THREAD_HAS_ROWS) {
        FOR_EACH_ROW(TEST_OTHERS)
    }
    return worst;
}

/* The planner holds no counted column in a register, so only a tie needs this. */
KERNEL_FN void decoder_publish(decoderState *decoder)
{
    FOR_EACH_ROW(DECLARE_ROW)
    locate_thread(decoder);
    STEP(FOR_EACH_ROW(PUBLISH))
}

#endif
