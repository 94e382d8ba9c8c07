/* The decoder for quasi-cyclic codes, with the graph compiled in. Each thread takes one row of each
 * block row, so its messages are private and can stay in registers. Only posteriors go through
 * shared memory. Interleaving COPIES codes gives another quasi-cyclic code, with circulants of size
 * SPAN, so that small circulants also fill a warp.
 *
 * The generated source lists the graph:
 *   FOR_EACH_ROW(ROW)         ROW(r, degree) for each block row
 *   EDGES_r(EDGE)             EDGE(r, i, the EDGE_PARAMETERS) for each edge of block row r
 *   ITERATION                 STEP(...) for the rows between two barriers. OPEN(r) starts row r's
 *                             early loads, and UPDATE(r, degree) does the rest. LOAD(p) and
 *                             STORE(p) move pack p between memory and registers. LOCATE is
 *                             explained below.
 *
 * The preprocessor expands each edge with plain integer arguments. Loops over constant tables give
 * the same machine code, but take NVRTC ten times as long to compile. */
#ifndef KERNELS_GPU_CIRCULANT_H
#define KERNELS_GPU_CIRCULANT_H

#include "gpu/called_rule.h"
#include "gpu/circulant_edge.h"
#include "gpu/circulant_extras.h"
#include "gpu/lanes.h"
#include "gpu/syndrome_share.h"

/* Offsets that are not assigned a register must be recomputed where they are used. Otherwise the
 * assembler keeps them from one use to the next, and spills. So the thread index is passed through
 * a shuffle, which hides its value. Each shuffle takes the result of the previous one, because the
 * assembler would merge two that have the same input. */
KERNEL_FN void locate_thread(decoderState *decoder)
{
    decoder->thread =
        KEEPS_ALL_SHIFTS ? opaque(OWN_ELEMENT) : __shfl_xor_sync(WHOLE_WARP, decoder->thread, 0);
}

#if CALLS_RULE
#define RUN_RULE(degree) out = rule_of_##degree(in, 0, settings->rule)
#else
#define RUN_RULE(degree)                                                                           \
    const checkNode check = {degree, in.of_edge, out.of_edge, notes, 0};                           \
    run_rule(CHECK_RULE, &check, &settings->rule)
#endif

#define EARLY(r, i) decoder->transit.early[(r) % 2][i]
#define OPEN_EDGE(r, i, column, shift, kept, flags, ...)                                           \
    if ((flags)&EDGE_EARLY)                                                                        \
        EARLY(r, i) = load_home(decoder, column, shift, kept, flags);
#define READ_EDGE(r, i, ...)                                                                       \
    in.of_edge[i] = read_edge(decoder, settings, &edges[i], &notes[i], &extrinsic[i],              \
                              &EARLY(r, i), __VA_ARGS__);
#define WRITE_EDGE(r, i, ...)                                                                      \
    write_edge(decoder, settings, &edges[i], &notes[i], extrinsic[i], in.of_edge[i],               \
               out.of_edge[i], __VA_ARGS__);
#define ADOPT_EDGE(r, i, column, shift, kept, flags, message, state, channel, ...)                 \
    if ((flags)&EDGE_FIRST)                                                                        \
        adopt_edge(decoder, packets_of(fresh), column, shift, kept, flags, channel);
#define PUBLISH_EDGE(r, i, column, shift, kept, flags, ...)                                        \
    if ((flags)&EDGE_FIRST && (flags)&EDGE_HELD)                                                   \
        *element(decoder, POSTERIORS, column, shift, kept) = decoder->held[column];
#define TEST_EDGE(r, i, column, shift, kept, flags, ...)                                           \
    sample = parity_of(load_home(decoder, column, shift, kept, flags));                            \
    parity = (i) == 0 ? sample : signed_min_join(parity, sample);

#define LOAD(pack) decoder->transit.packs[pack] = load_pack(decoder, pack);
#define STORE(pack) *pack_in_memory(decoder, pack) = decoder->transit.packs[pack];
#define OPEN(r) EDGES_##r(OPEN_EDGE)
#define UPDATE(r, degree)                                                                          \
    {                                                                                              \
        rowEdges edges[degree];                                                                    \
        edgeNotes notes[degree];                                                                   \
        bundleElt extrinsic[degree];                                                               \
        messages##degree in, out;                                                                  \
        FOR_EACH_EXTRA(r, NUMBER_EDGE);                                                            \
        EDGES_##r(READ_EDGE);                                                                      \
        RUN_RULE(degree);                                                                          \
        FOR_EACH_EXTRA(r, ADJUST_EDGE);                                                            \
        EDGES_##r(WRITE_EDGE)                                                                      \
    }
#define LOCATE locate_thread(decoder);
#define STEP(rows) rows block_barrier();
#define ADOPT(r, degree) EDGES_##r(ADOPT_EDGE)
#define PUBLISH(r, degree) EDGES_##r(PUBLISH_EDGE)
#define TEST_ROW(first, r)                                                                         \
    if (((r) < FIRST_TESTED_ROWS) == (first)) {                                                    \
        signedMin parity, sample;                                                                  \
        EDGES_##r(TEST_EDGE);                                                                      \
        note_row(share, parity);                                                                   \
    }
#define TEST_FIRST(r, degree) TEST_ROW(true, r)
#define TEST_OTHERS(r, degree) TEST_ROW(false, r)

/* The remaining functions are the decoder interface that simulate.h describes. */

KERNEL_FN void decoder_init(decoderState *decoder, const gpuLaunch *launch, bundleElt *scratch)
{
    const int shifts[] = {KEPT_SHIFT_LIST};
    const decoderState zero = {0};
    (void)launch;
    *decoder = zero;
    decoder->thread = OWN_ELEMENT;
    UNROLL
    for (int i = 0; i < KEPT_SHIFTS; i++)
        decoder->kept_offsets[i] = opaque(wrapped_offset(OWN_ELEMENT, shifts[i] * COPIES));
    decoder->global_packs = (wordPack *)scratch + threadIdx.x;
    NO_UNROLL
    for (int word = 0; word < (SHARED_PACKS + GLOBAL_PACKS) * PACK_WORDS; word++)
        pack_in_memory(decoder, word / PACK_WORDS)->words[word % PACK_WORDS] = bundle_broadcast(0);
}

#define decoder_place(decoder, column) ((void)(decoder), (int)(column))

KERNEL_FN bundleElt *decoder_column(const decoderState *decoder, int column)
{
    (void)decoder;
    return shared_array(POSTERIORS) + column * COPIES;
}

KERNEL_FN void decoder_load(const decoderState *decoder, int place, uint32_t lane, float llr)
{
    bundle_set_lane(decoder_column(decoder, place), lane, llr);
}

KERNEL_FN void decoder_adopt(decoderState *decoder, uint32_t fresh)
{
    locate_thread(decoder);
    if (THREAD_HAS_ROWS) {
        FOR_EACH_ROW(ADOPT)
    }
}

KERNEL_FN void decoder_iterate(decoderState *decoder, const decoderSettings *settings,
                               const laneStates *lanes, bool observed)
{
    (void)lanes;
    locate_thread(decoder);
    decoder->observed = observed;
    stage_tables(settings);
    ITERATION
}

/* Until a frame has nearly converged, its first rows have an unsatisfied check. */
KERNEL_FN void decoder_test(decoderState *decoder, syndromeShare *share, uint32_t lanes)
{
    locate_thread(decoder);
    if (THREAD_HAS_ROWS) {
        FOR_EACH_ROW(TEST_FIRST)
    }
    if (!all_violated_in_block(share, lanes) && THREAD_HAS_ROWS) {
        FOR_EACH_ROW(TEST_OTHERS)
    }
}

/* Copies the posteriors that are held in registers to shared memory. The planner never holds a
 * counted column in a register, so only tie-breaking needs this. */
KERNEL_FN void decoder_publish(decoderState *decoder)
{
    locate_thread(decoder);
    if (THREAD_HAS_ROWS) {
        FOR_EACH_ROW(PUBLISH)
    }
    block_barrier();
}

#endif
