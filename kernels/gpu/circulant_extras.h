/* The extras (extras.h) in the circulant decoder: the numbers of the edges, and their weights and
 * offsets. The generated macro EXTRAS_r(EDGE) has EDGE(i, first, degree, rotation, weight's slot,
 * offset's slot) for each edge of block row r. */
#ifndef KERNELS_GPU_CIRCULANT_EXTRAS_H
#define KERNELS_GPU_CIRCULANT_EXTRAS_H

#include "gpu/circulant_edge.h"

#if EXTRAS
KERNEL_FN void stage_table(const edgeTable *table, uint32_t first, uint32_t slots)
{
    enum { STAGERS = THREADS / COPIES };
    UNROLL
    for (uint32_t done = 0; done < slots; done += STAGERS) {
        const uint32_t slot = done + threadIdx.x / COPIES;
        if (slot < slots && threadIdx.x < STAGERS * COPIES)
            staged_group(first + slot)->values[slot % STAGED_GROUP] = slot_value(table, slot);
    }
}

KERNEL_FN void stage_tables(const decoderSettings *settings)
{
    stage_table(&settings->extra.table[WEIGHT_TABLE], 0, STAGED_WEIGHTS);
    stage_table(&settings->extra.table[OFFSET_TABLE], STAGED_WEIGHTS, STAGED_OFFSETS);
    if (STAGED_SLOTS > 0)
        block_barrier();
}

/* `slot` is the place among the staged values, or -1. */
KERNEL_FN bundleElt weight_or_offset(const decoderSettings *settings, int table, int slot,
                                     uint32_t number)
{
    if (slot < 0)
        return table_value(settings, table, number);
    const stagedGroup group = *staged_group((uint32_t)slot);
    return group.values[slot % STAGED_GROUP];
}

/* Returns the number of this thread's edge, in a block row whose first row has the edge `first`. */
KERNEL_FN uint32_t own_number(const decoderState *decoder, uint32_t first, uint32_t degree,
                              uint32_t rotation)
{
    const uint32_t row = decoder->thread / COPIES + rotation;
    return first + degree * (row < CIRCULANT_SIZE ? row : row - CIRCULANT_SIZE);
}

#define NUMBER_EDGE(i, first, degree, rotation, ...)                                               \
    edges[i].number = own_number(decoder, first, degree, rotation);
#define ADJUST_EDGE(i, first, degree, rotation, weight, offset)                                    \
    out.of_edge[i] = adjust_message(                                                               \
        out.of_edge[i], &notes[i],                                                                 \
        weight_or_offset(settings, WEIGHT_TABLE, weight, edges[i].number),                         \
        weight_or_offset(settings, OFFSET_TABLE, offset, edges[i].number), settings);
#define FOR_EACH_EXTRA(r, EDGE) EXTRAS_##r(EDGE)
#else
#define stage_tables(settings) ((void)0)
#define FOR_EACH_EXTRA(r, EDGE) ((void)0)
#endif

#endif
