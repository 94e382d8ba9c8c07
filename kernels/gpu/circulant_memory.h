/* The memory layout of the circulant decoder. An edge is described by compile-time constants, so
 * each value that it loads or stores compiles to at most one memory access.
 *
 * Shared memory bandwidth limits the speed. So the planner (src/engine/gpu/plan/base_graph.c)
 * rotates each block row until some of its columns fall to the thread that last updated them. Those
 * posteriors are carried from row to row in a register. */
#ifndef KERNELS_GPU_CIRCULANT_MEMORY_H
#define KERNELS_GPU_CIRCULANT_MEMORY_H

#include "extras.h"
#include "gpu/block.h"

#define SPAN (CIRCULANT_SIZE * COPIES)
#define BLOCK_COLUMNS (COLUMNS / CIRCULANT_SIZE)
/* A thread without rows repeats the last thread's iteration, but stores no posteriors. That is
 * faster than a branch around each step. */
#define THREAD_HAS_ROWS (SPAN == THREADS || threadIdx.x < SPAN)
#define OWN_ELEMENT (THREAD_HAS_ROWS ? threadIdx.x : SPAN - 1)

/* The constants of an edge. They are separate integers, because NVRTC then discards the unused
 * branches as it inlines a function. With a struct, it takes several times as long to compile.
 *
 *   column, shift             thread t has element (t + shift * COPIES) % SPAN of the block column
 *   kept                      the index of this shift in kept_offsets, or -1
 *   flags                     see launch.h
 *   message, state, channel   indices into the thread's private words, or -1
 *
 * The first REGISTER_WORDS words stay in registers. The others are loaded and stored in packs of
 * PACK_WORDS: first SHARED_PACKS packs in shared memory, and then GLOBAL_PACKS in global memory. */
#define PLACE_PARAMETERS int column, int shift, int kept, int flags
#define PLACE column, shift, kept, flags
#define EDGE_PARAMETERS PLACE_PARAMETERS, int message, int state, int channel, int rule_state

/* Whether other rows share the edge's column. */
#define IS_LINKED(flags) (((flags) & (EDGE_FIRST | EDGE_LAST)) != (EDGE_FIRST | EDGE_LAST))

typedef struct __align__(PACK_WORDS * sizeof(bundleElt))
{
    bundleElt words[PACK_WORDS];
}
wordPack;

/* Temporary values of one iteration. Each occupies a register only for a few rows. */
typedef struct {
    wordPack packs[SHARED_PACKS + GLOBAL_PACKS + 1];
    bundleElt carry[BLOCK_COLUMNS];
    bundleElt early[2][MAX_DEGREE]; /* posteriors loaded ahead, for even and odd rows */
} inTransit;

typedef struct {
    bundleElt words[REGISTER_WORDS + 1];
    bundleElt held[BLOCK_COLUMNS];
    uint32_t kept_offsets[KEPT_SHIFTS + 1];
    uint32_t thread;
    wordPack *global_packs;
    inTransit transit;
    bool observed; /* whether anything will read this iteration's decisions */
} decoderState;

enum { POSTERIORS, SUMS, SHARED_ARRAYS = FLOODING ? 2 : 1 };

/* Weights and offsets that are equal within each circulant are staged in shared memory for every
 * iteration, after the arrays. They are in groups, so that one instruction loads several. */
enum {
    ARRAYS_END = SHARED_ARRAYS * COLUMNS * COPIES,
    STAGED_AT = (ARRAYS_END + STAGED_GROUP - 1) / STAGED_GROUP * STAGED_GROUP,
    STAGED_SLOTS = STAGED_WEIGHTS + STAGED_OFFSETS,
    STAGED_END = STAGED_SLOTS > 0 ? STAGED_AT + STAGED_SLOTS *COPIES : ARRAYS_END
};

typedef struct __align__(16)
{
    bundleElt values[STAGED_GROUP];
}
stagedGroup;

KERNEL_FN stagedGroup *staged_group(uint32_t slot)
{
    return (stagedGroup *)((bundleElt *)shared_memory + STAGED_AT) +
           (slot / STAGED_GROUP * COPIES + threadIdx.x % COPIES);
}

KERNEL_FN bundleElt *shared_array(int array)
{
    return (bundleElt *)shared_memory + array * COLUMNS * COPIES;
}

/* Returns the distance in bytes from element shift - SPAN of a block column to element (thread +
 * shift) mod SPAN. The minimum operations keep the integer unit busy, so the modulo is computed in
 * floating point, where subnormal numbers behave as integers. It takes two instructions. */
KERNEL_FN uint32_t wrapped_offset(uint32_t thread, int shift)
{
    const uint32_t span_bytes = SPAN * sizeof(bundleElt);
    const float past = real_from_bits(thread * (uint32_t)sizeof(bundleElt) + span_bytes);
    return saturated_sum_fma((float)thread, (float)(shift - SPAN + 1), -real_from_bits(span_bytes),
                             past);
}

KERNEL_FN bundleElt *element(const decoderState *decoder, int array, int column, int shift,
                             int kept)
{
    bundleElt *first = shared_array(array) + column * SPAN;
    if (shift == 0)
        return first + decoder->thread;
    const uint32_t offset =
        kept >= 0 ? decoder->kept_offsets[kept] : wrapped_offset(decoder->thread, shift * COPIES);
    return (bundleElt *)((char *)(first + shift * COPIES - SPAN) + offset);
}

KERNEL_FN wordPack *pack_in_memory(const decoderState *decoder, int pack)
{
    enum { FIRST = (STAGED_END + PACK_WORDS - 1) / PACK_WORDS };
    if (pack < SHARED_PACKS)
        return (wordPack *)shared_memory + FIRST + pack * THREADS + threadIdx.x;
    return decoder->global_packs + (pack - SHARED_PACKS) * THREADS;
}

/* A call of the rule waits for all loads, so reading ahead cannot hide a miss of the L2 cache. With
 * calls, each load of a global pack therefore brings a later one to that cache. */
KERNEL_FN wordPack load_pack(const decoderState *decoder, int pack)
{
    enum { AHEAD = 8, PACKS = GLOBAL_PACKS ? GLOBAL_PACKS : 1 };
    if (CALLS_RULE && pack >= SHARED_PACKS)
        prefetch_to_l2(
            pack_in_memory(decoder, SHARED_PACKS + (pack - SHARED_PACKS + AHEAD) % PACKS));
    return *pack_in_memory(decoder, pack);
}

/* Returns the address of a private word: in its loaded pack during an iteration (`in_transit`), or
 * in memory between iterations. */
KERNEL_FN bundleElt *own_word(decoderState *decoder, int word, bool in_transit)
{
    const int pack = (word - REGISTER_WORDS) / PACK_WORDS;
    if (word < REGISTER_WORDS)
        return &decoder->words[word];
    return (in_transit ? &decoder->transit.packs[pack] : pack_in_memory(decoder, pack))->words +
           (word - REGISTER_WORDS) % PACK_WORDS;
}

/* The home of a posterior is where it is stored between iterations. */
KERNEL_FN bundleElt load_home(const decoderState *decoder, PLACE_PARAMETERS)
{
    if (flags & EDGE_HELD)
        return decoder->held[column];
    return *element(decoder, POSTERIORS, column, shift, kept);
}

/* Stores a posterior, or under flooding a sum. A sum replaces the posterior after the column's last
 * edge, when no row needs the old one. */
KERNEL_FN void store_posterior(decoderState *decoder, bundleElt value, PLACE_PARAMETERS)
{
    if (flags & EDGE_TO_CARRY)
        decoder->transit.carry[column] = value;
    else if (flags & EDGE_HELD && (!FLOODING || flags & EDGE_LAST))
        decoder->held[column] = value;
    else if (THREAD_HAS_ROWS && (IS_LINKED(flags) || decoder->observed))
        *element(decoder, FLOODING && !(flags & EDGE_LAST) ? SUMS : POSTERIORS, column, shift,
                 kept) = value;
}

#endif
