/* One row of the table-driven decoder (table.h).
 *
 * A row's entries give the storage index, or place, of each of its columns. They come in chunks of
 * 16 bytes. The first SHARED_PLACES places are in shared memory, and the rest are in global memory.
 *
 * A row's words hold its messages, and then any other values of its edges. If COMPRESSES is set,
 * they hold the messages in compressed form where that is shorter.
 *
 * A row may be padded to the degree of the others in its warp. The edges that it lacks have the
 * place COLUMNS. Under min-sum, ROW_PARTS threads may share each row: see row_parts.h. Everything
 * here then describes one part. */
#ifndef KERNELS_GPU_TABLE_ROW_H
#define KERNELS_GPU_TABLE_ROW_H

#include "gpu/called_rule.h"
#include "gpu/compressed.h"
#include "gpu/row_parts.h"
#include "gpu/syndrome_share.h"
#include "schedule/row.h"

#define SLICE_WIDTH (WARP / COPIES)
#define MEMBER(thread) ((thread) % WARP / COPIES) /* a thread's row or column in a slice */
#define PLACE_BYTES (COPIES * (uint32_t)sizeof(bundleElt))

enum { ENTRIES_PER_WORD = CHUNK_ENTRIES / CHUNK_WORDS };

typedef struct {
    const gpuLaunch *launch;
    char *near_places, *far_places; /* address of place 0 in shared and global memory */
    bundleElt *channel;             /* address of place 0; only FIRST_CHANNEL_PLACE on exist */
    bundleElt *lines;               /* the words that are not in registers */
    bundleElt *own_lines;           /* this thread's word in the first line */
    const bundleElt *own_sector;    /* what this thread prefetches in the first slice */
    const uint32_t *chunks;         /* this thread's first chunk */
    bundleElt *check;               /* this thread's arrays for rows without unrolled code */
    uint32_t thread;                /* threadIdx.x */
    bundleElt words[REGISTER_WORDS + 1];
} decoderState;

typedef struct {
    int degree, linked; /* as in schedule/row.h */
    uint32_t optional;  /* a bit for each edge that a row may lack */
    int near;           /* the posteriors of this many first edges are in shared memory */
} rowShape;

struct rowEdges {
    const decoderState *decoder;
    rowShape shape;
    const uint32_t *entries;
    bundleElt *words;
    bool in_memory;  /* the entries and words alternate with those of the slice's other rows */
    uint32_t number; /* of the first edge */
};

/* Returns how many edges store values. That of a degree-one column is seldom read. */
KERNEL_FN int stored_edges(rowShape shape)
{
    return FLOODING || EXTRAS ? shape.degree : shape.linked;
}

KERNEL_FN int shape_words(rowShape shape)
{
    return (int)row_words((uint32_t)stored_edges(shape), STORED_PER_EDGE, COMPRESSES);
}

KERNEL_FN bundleElt *posterior_at(const decoderState *decoder, uint32_t offset, bool far)
{
    if (!far || SHARED_PLACES == COLUMNS)
        return (bundleElt *)(shared_memory + offset);
    const bool near = offset < SHARED_PLACES * PLACE_BYTES;
    return (bundleElt *)((near ? decoder->near_places : decoder->far_places) + offset);
}

/* Returns the distance in bytes from place 0 to this thread's copy of the column of edge i. */
KERNEL_FN uint32_t offset_of(const rowEdges *row, int i)
{
    const uint32_t copy = row->decoder->thread % COPIES * (uint32_t)sizeof(bundleElt);
    const int chunk = i / CHUNK_ENTRIES * CHUNK_WORDS * (row->in_memory ? SLICE_WIDTH : 1);
    const uint32_t word = row->entries[chunk + i % CHUNK_ENTRIES / ENTRIES_PER_WORD];
    return ENTRIES_PER_WORD == 1 ? word * PLACE_BYTES + copy
                                 : dot_halves(word, PLACE_BYTES << i % 2 * 8, copy);
}

KERNEL_FN bool is_padding(const rowEdges *row, int i)
{
    return i < 32 && row->shape.optional >> i & 1 && offset_of(row, i) >= COLUMNS * PLACE_BYTES;
}

KERNEL_FN bundleElt *edge_address(const rowEdges *row, int i, edgeValue value)
{
    if (value == VALUE_POSTERIOR)
        return posterior_at(row->decoder, offset_of(row, i), i >= row->shape.near);
    if (value == VALUE_CHANNEL)
        return (bundleElt *)((char *)row->decoder->channel + offset_of(row, i));
    return &row->words[(stored_position(value) * stored_edges(row->shape) + i) *
                       (row->in_memory ? WARP : 1)];
}

/* sum_columns computes the sums of flooding. */
KERNEL_FN bundleElt edge_load(const rowEdges *row, int i, edgeValue value)
{
    if (value == VALUE_SUM || (value < VALUE_MESSAGE && is_padding(row, i)))
        return bundle_broadcast(0);
    return *edge_address(row, i, value);
}

KERNEL_FN void edge_store(const rowEdges *row, int i, edgeValue value, bundleElt x)
{
    if (value == VALUE_POSTERIOR ? !is_padding(row, i)
                                 : value != VALUE_SUM && i < stored_edges(row->shape))
        *edge_address(row, i, value) = x;
}

KERNEL_FN uint32_t edge_number(const rowEdges *row, int i)
{
    return row->number + (uint32_t)i;
}

KERNEL_FN bool edge_may_saturate(const rowEdges *row, int i)
{
    (void)row, (void)i;
    return SATURATES;
}

/* Gives the edges that the row lacks an infinite input. */
KERNEL_FN void mark_padding(const rowEdges *row, checkNode *check)
{
    UNROLL
    for (int i = 0; PADDED_ROWS && i < row->shape.degree && i < 32; i++)
        if (is_padding(row, i)) {
            check->padding |= 1U << i;
            check->in[i] = bundle_broadcast(real_from_bits(EXPONENT_BITS));
        }
}

/* The shape is a constant, and the row's entries and words are in registers. If `calls` is set, the
 * rule is that of called_rule.h. */
KERNEL_FN void update_shaped_row(rowEdges row, bool calls, const decoderSettings *settings)
{
    bundleElt in[MAX_SHAPE_DEGREE];
    bundleElt out[MAX_SHAPE_DEGREE];
    bundleElt spare[MAX_SHAPE_DEGREE];
    bundleElt messages[MAX_SHAPE_DEGREE];
    edgeNotes notes[MAX_SHAPE_DEGREE];
    bundleElt *words = row.words;
    const bool compressed = shape_words(row.shape) < stored_edges(row.shape);
    if (compressed) {
        expand_messages(messages, words, row.shape.linked);
        row.words = messages;
    }
    checkNode check = {row.shape.degree, in, out, notes, 0};
    bundleElt *extrinsic = VARIABLE_RULE == VARIABLE_plain ? in : spare;
    read_row(VARIABLE_RULE, FLOODING, &row, row.shape.linked, &check, extrinsic, settings);
    mark_padding(&row, &check);
    const checkNode part = ROW_PARTS > 1 ? with_other_parts(check, &settings->rule) : check;
    if (calls)
        call_rule(&part, &settings->rule);
    else
        apply_rule(CHECK_RULE, &part, settings);
    write_row(VARIABLE_RULE, FLOODING, &row, row.shape.linked, &check, extrinsic, settings);
    if (compressed)
        compress_messages(words, messages, row.shape.linked);
}

KERNEL_FN void update_other_row(rowEdges row, const decoderSettings *settings)
{
    bundleElt *arrays = row.decoder->check;
    const checkNode check = {row.shape.degree, arrays, arrays + OTHER_DEGREE,
                             (edgeNotes *)(arrays + 2 * OTHER_DEGREE), 0};
    update_row(CHECK_RULE, VARIABLE_RULE, FLOODING, &row, row.shape.linked, &check,
               arrays + CHECK_ELTS * OTHER_DEGREE, settings);
}

/* `counts` is false in a thread that only repeats another's row. */
KERNEL_FN void test_row(rowEdges row, bool counts, syndromeShare *share)
{
    signedMin parity = parity_of(bundle_broadcast(1));
    UNROLL
    for (int i = 0; i < row.shape.degree; i++) {
        bundleElt posterior = bundle_broadcast(1);
        if (!is_padding(&row, i))
            posterior = *edge_address(&row, i, VALUE_POSTERIOR);
        parity = i == 0 ? parity_of(posterior) : signed_min_join(parity, parity_of(posterior));
    }
    if (ROW_PARTS > 1)
        parity = signed_min_join(parity, join_other_parts(parity));
    if (ROW_PARTS == 1 || !STALLS || (counts && MEMBER(threadIdx.x) % ROW_PARTS == 0))
        note_row(share, parity);
}

#endif
