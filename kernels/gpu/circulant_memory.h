/* Where the circulant decoder keeps things, and how an edge reaches them. Every argument but the
 * decoder's state is a constant, so each of these comes down to one access or none.
 *
 * Shared memory's bandwidth is the limit, so the planner (src/engine/gpu/base_graph.c) turns each
 * block row until some of its columns stay with the thread that had them last. Those are carried
 * from row to row in a register. */
#ifndef KERNELS_GPU_CIRCULANT_MEMORY_H
#define KERNELS_GPU_CIRCULANT_MEMORY_H

#include "gpu/block.h"

#define SPAN (CIRCULANT_SIZE * COPIES)
#define BLOCK_COLUMNS (COLUMNS / CIRCULANT_SIZE)
#define THREAD_HAS_ROWS (SPAN == THREADS || threadIdx.x < SPAN)

/* `message` and `channel` number the thread's own words, or are -1. The first REGISTER_WORDS are
 * registers, the next SHARED_WORDS are in shared memory, and the rest in global memory. */
typedef struct {
    int column, shift;
    int kept; /* which of the kept offsets has this shift, or -1 */
    int message, channel;
    int flags;
} circulantEdge;

typedef struct {
    bundleElt words[REGISTER_WORDS + 1];
    bundleElt held[BLOCK_COLUMNS], carry[BLOCK_COLUMNS];
    bundleElt *global_words;
    uint32_t offset; /* of this thread's element in a block column, in bytes */
    uint32_t kept_offsets[KEPT_SHIFTS + 1];
    bool observed; /* whether anything will read this iteration's decisions */
} decoderState;

/* What was loaded for an edge while the row before was being updated. */
typedef struct {
    bundleElt posterior, word;
} loadedAhead;

/* Every edge has code of its own, so the schedule is shown one edge at a time. */
typedef struct {
    decoderState *decoder;
    circulantEdge edge;
    const loadedAhead *ahead;
} rowEdges;

enum { POSTERIORS, SUMS, SHARED_ARRAYS = FLOODING ? 2 : 1 };

KERNEL_FN bundleElt *shared_array(int array)
{
    return (bundleElt *)shared_memory + array * COLUMNS * COPIES;
}

KERNEL_FN uint32_t shifted_offset(const decoderState *decoder, int shift)
{
    const uint32_t bytes = COPIES * sizeof(bundleElt);
    return shift ? wrapped_sum(decoder->offset, shift * bytes, CIRCULANT_SIZE * bytes)
                 : decoder->offset;
}

KERNEL_FN bundleElt *element(const decoderState *decoder, int array, circulantEdge edge)
{
    const uint32_t offset =
        edge.kept >= 0 ? decoder->kept_offsets[edge.kept] : shifted_offset(decoder, edge.shift);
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

KERNEL_FN bundleElt load_own(const rowEdges *row, int word)
{
    return word == distant_word(row->edge) ? row->ahead->word : load_word(row->decoder, word);
}

#define load_message(row, i) ((void)(i), load_own(row, (row)->edge.message))
#define load_channel(row, i) load_own(row, (row)->edge.channel)
#define load_posterior(row, i) read_posterior(row)
#define load_sum(row, i) read_sum(row)
#define store_message(row, i, value) ((void)(i), write_message(row, value))
#define store_posterior(row, i, value) write_posterior(row, value)
#define store_sum(row, i, value) write_sum(row, value)

KERNEL_FN void write_message(const rowEdges *row, bundleElt value)
{
    if (row->edge.message >= 0)
        store_word(row->decoder, row->edge.message, value);
}

KERNEL_FN bundleElt read_posterior(const rowEdges *row)
{
    if (!FLOODING && row->edge.flags & EDGE_FROM_CARRY)
        return row->decoder->carry[row->edge.column];
    return row->edge.flags & EDGE_EARLY ? row->ahead->posterior
                                        : load_home(row->decoder, row->edge);
}

KERNEL_FN void write_posterior(const rowEdges *row, bundleElt value)
{
    if (row->edge.flags & EDGE_TO_CARRY)
        row->decoder->carry[row->edge.column] = value;
    else
        store_home(row->decoder, row->edge, value);
}

/* A sum starts from the channel value, and goes home after the column's last edge, when no row
 * needs the old posterior any more. */
KERNEL_FN bundleElt read_sum(const rowEdges *row)
{
    if (row->edge.flags & EDGE_FIRST)
        return load_own(row, row->edge.channel);
    return row->edge.flags & EDGE_FROM_CARRY ? row->decoder->carry[row->edge.column]
                                             : *element(row->decoder, SUMS, row->edge);
}

KERNEL_FN void write_sum(const rowEdges *row, bundleElt value)
{
    if (row->edge.flags & (EDGE_TO_CARRY | EDGE_LAST))
        write_posterior(row, value);
    else
        *element(row->decoder, SUMS, row->edge) = value;
}

#endif
