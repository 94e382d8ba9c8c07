/* The slices of the table-driven decoder (table.h) that a loop reads from a table. The words of a
 * slice's rows are stored in lines, with one word for each thread, so that a warp accesses
 * consecutive addresses. The generated source lists the shapes that get unrolled code, as
 * SHAPE(variant, the members of a rowShape) in FOR_EACH_SHAPE(SHAPE). */
#ifndef KERNELS_GPU_TABLE_SLICE_H
#define KERNELS_GPU_TABLE_SLICE_H

#include "gpu/table_row.h"

/* What a thread reads of its row in advance, to hide the latency of global memory. */
typedef struct {
    uint32_t entries[MAX_CHUNKS * CHUNK_WORDS];
    bundleElt words[MAX_ROW_WORDS];
} fetchedRow;

/* Returns the address of this warp's slice in the first round of `table`. */
KERNEL_FN const tableSlice *first_slice(const decoderState *decoder, int table)
{
    return (const tableSlice *)table_words(decoder->launch, table) + threadIdx.x / WARP;
}

/* Reads a slice, and advances to the next round. */
KERNEL_FN tableSlice read_slice(const tableSlice **slices)
{
    const uint4 *at = (const uint4 *)*slices;
    *slices += WARPS;
    const uint4 a = __ldg(at);
    const uint4 b = __ldg(at + 1);
    const tableSlice slice = {a.x, a.y, a.z, a.w, b.x, b.y};
    return slice;
}

/* Returns x, after the loads of x and y have completed. A loop that reads ahead passes its values
 * through this at the end of each round. With plain copies, the assembler makes the round wait for
 * the new loads at its start: it copies early, and reuses the register of any word that nothing
 * reads. */
KERNEL_FN uint32_t await_word(const decoderState *decoder, uint32_t x, uint32_t y)
{
    return x + y * decoder->launch->zero;
}

KERNEL_FN tableSlice await_slice(const decoderState *decoder, tableSlice slice)
{
    const tableSlice same = {await_word(decoder, slice.first_line, slice.about),
                             await_word(decoder, slice.first_chunk, slice.first_line),
                             await_word(decoder, slice.about, slice.sizes),
                             await_word(decoder, slice.sizes, slice.about),
                             await_word(decoder, slice.degree, slice.about),
                             await_word(decoder, slice.linked, slice.about)};
    return same;
}

/* A warp has one slice. The shuffle shows that to the assembler, which otherwise tests for
 * divergence around each shuffle of row_parts.h. It must follow the wait for the slice: with a
 * uniform load, the assembler would wait at once. */
KERNEL_FN tableSlice uniform_slice(tableSlice slice)
{
    if (ROW_PARTS > 1)
        slice.about = __shfl_sync(WHOLE_WARP, slice.about, 0);
    return slice;
}

KERNEL_FN fetchedRow await_row(const decoderState *decoder, fetchedRow row)
{
    fetchedRow same = row;
    UNROLL
    for (int i = 0; i < MAX_CHUNKS * CHUNK_WORDS; i++)
        same.entries[i] = await_word(decoder, row.entries[i], row.entries[i ^ (CHUNK_WORDS - 1)]);
    UNROLL
    for (int i = 0; i < MAX_ROW_WORDS * SLOTS_PER_ELT; i++) {
        uint32_t *slot = &same.words[i / SLOTS_PER_ELT].slot[i % SLOTS_PER_ELT];
        *slot = await_word(decoder, *slot, *slot);
    }
    return same;
}

KERNEL_FN bool is_member(const decoderState *decoder, tableSlice slice)
{
    return MEMBER(decoder->thread) < (slice.about & SLICE_MEMBERS);
}

/* If rows are in parts, all threads take part, and an empty slice matches no variant. */
KERNEL_FN bool has_row(const decoderState *decoder, tableSlice slice)
{
    return ROW_PARTS > 1 || is_member(decoder, slice);
}

KERNEL_FN const uint32_t *chunk_at(const decoderState *decoder, uint32_t chunk)
{
    return decoder->chunks + (uint64_t)chunk * (SLICE_WIDTH * CHUNK_WORDS);
}

KERNEL_FN bundleElt *line_at(const decoderState *decoder, uint32_t line)
{
    return LINES_SHARED ? decoder->own_lines + line * WARP
                        : decoder->own_lines + (uint64_t)line * WARP;
}

KERNEL_FN uint32_t first_edge_at(const decoderState *decoder, uint32_t chunk)
{
    if (!HAS_EXTRA(EXTRAS_WITH_DATA))
        return 0;
    return look_up(decoder->launch, TABLE_FIRST_EDGES,
                   chunk * SLICE_WIDTH + MEMBER(decoder->thread));
}

KERNEL_FN void fetch_entries(fetchedRow *fetched, const uint32_t *first, uint32_t chunks)
{
    UNROLL
    for (uint32_t i = 0; i < MAX_CHUNKS; i++)
        if (i < MIN_CHUNKS || i < chunks)
            load_four_words(fetched->entries + i * CHUNK_WORDS,
                            first + i * SLICE_WIDTH * CHUNK_WORDS);
}

/* The chunks and words that every shape has are read unconditionally, since even an empty slice
 * points to that many. A word in global memory is not needed again for a whole iteration, so it is
 * streamed, which keeps the tables in the caches. */
KERNEL_FN fetchedRow fetch_slice(const decoderState *decoder, tableSlice slice, bool with_words)
{
    fetchedRow fetched = {0};
    fetch_entries(&fetched, chunk_at(decoder, slice.first_chunk),
                  slice.sizes >> SLICE_CHUNKS_SHIFT);
    UNROLL
    for (uint32_t i = 0; with_words && !LINES_SHARED && i < MAX_ROW_WORDS; i++)
        if (i < MIN_ROW_WORDS || i < (slice.sizes & SLICE_WORDS))
            fetched.words[i] = bundle_load_streaming(line_at(decoder, slice.first_line) + i * WARP);
    return fetched;
}

enum { SECTOR_ELTS = 32 / sizeof(bundleElt) };

/* If the L2 cache cannot keep the lines, they are brought back to it PREFETCHED_LINES ahead. Each
 * thread takes one sector of 32 bytes at a time. */
KERNEL_FN void prefetch_lines(const decoderState *decoder, tableSlice slice)
{
    UNROLL
    for (uint32_t i = 0; PREFETCHED_LINES > 0 && i < MAX_ROW_WORDS; i += SECTOR_ELTS)
        prefetch_to_l2(decoder->own_sector + (uint64_t)slice.first_line * WARP + i * WARP);
}

KERNEL_FN void update_fetched_row(const decoderState *decoder, tableSlice slice, rowShape shape,
                                  fetchedRow *fetched, const decoderSettings *settings)
{
    const rowEdges row = {decoder,        shape, fetched->entries,
                          fetched->words, false, first_edge_at(decoder, slice.first_chunk)};
    bundleElt *words = line_at(decoder, slice.first_line);
    UNROLL
    for (int i = 0; LINES_SHARED && i < shape_words(shape); i++)
        row.words[i] = words[i * WARP];
    update_shaped_row(row, false, settings); /* calls are slower in the loop */
    UNROLL
    for (int i = 0; i < shape_words(shape); i++) {
        if (LINES_SHARED || FLOODING)
            words[i * WARP] = row.words[i];
        else
            bundle_store_streaming(words + i * WARP, row.words[i]);
    }
}

KERNEL_FN rowEdges other_row(const decoderState *decoder, tableSlice slice)
{
    const rowEdges row = {decoder,
                          {(int)slice.degree, (int)slice.linked, 0, 0},
                          chunk_at(decoder, slice.first_chunk),
                          line_at(decoder, slice.first_line),
                          true,
                          first_edge_at(decoder, slice.first_chunk)};
    return row;
}

/* Runs `action` and returns, if the slice has this variant of the code. */
#define IF_SHAPE(action, variant, ...)                                                             \
    if ((variant) == LAST_VARIANT || slice.about >> SLICE_VARIANT_SHIFT == (variant)) {            \
        const rowShape shape = {__VA_ARGS__};                                                      \
        action;                                                                                    \
        return;                                                                                    \
    }
#define UPDATE_SHAPE(...)                                                                          \
    IF_SHAPE(update_fetched_row(decoder, slice, shape, fetched, settings), __VA_ARGS__)
#define TEST_SHAPE(...)                                                                            \
    IF_SHAPE(test_fetched_row(decoder, slice, shape, fetched, share), __VA_ARGS__)

KERNEL_FN void update_slice(const decoderState *decoder, tableSlice slice, fetchedRow *fetched,
                            const decoderSettings *settings)
{
    (void)fetched;
    FOR_EACH_SHAPE(UPDATE_SHAPE)
    if (OTHER_DEGREE > 0)
        update_other_row(other_row(decoder, slice), settings);
}

KERNEL_FN void test_fetched_row(const decoderState *decoder, tableSlice slice, rowShape shape,
                                const fetchedRow *fetched, syndromeShare *share)
{
    const rowEdges row = {decoder, shape, fetched->entries, 0, false, 0};
    test_row(row, is_member(decoder, slice), share);
}

KERNEL_FN void test_slice(const decoderState *decoder, tableSlice slice, const fetchedRow *fetched,
                          syndromeShare *share)
{
    (void)fetched;
    FOR_EACH_SHAPE(TEST_SHAPE)
    if (OTHER_DEGREE > 0)
        test_row(other_row(decoder, slice), true, share);
}

#endif
