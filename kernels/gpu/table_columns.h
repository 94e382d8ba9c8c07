/* The column sums of flooding in the table-driven decoder (table.h). The columns are divided into
 * slices of equal degree. The first line of a slice's entries lists their places, and the others
 * list their messages in row order. */
#ifndef KERNELS_GPU_TABLE_COLUMNS_H
#define KERNELS_GPU_TABLE_COLUMNS_H

#include "gpu/table_slice.h"

/* Several messages are fetched together to hide latency, and are then added in row order. */
KERNEL_FN void sum_column(const decoderState *decoder, tableSlice slice,
                          const decoderSettings *settings)
{
    enum { AT_ONCE = COMMON_WEIGHT ? COMMON_WEIGHT : 4 };
    const uint32_t copy = threadIdx.x % COPIES;
    const uint32_t *entries = table_words(decoder->launch, TABLE_COLUMN_ENTRIES) +
                              (slice.first_line * SLICE_WIDTH + MEMBER(decoder->thread));
    const uint32_t place = __ldg(entries);
    const uint32_t weight = COMMON_WEIGHT ? COMMON_WEIGHT : slice.degree - 1;
    bundleElt sum = decoder->channel[place * COPIES + copy];
    if (FIXED_POINT && weight == 1)
        sum = limit_degree_one(sum, settings);
    NO_UNROLL
    for (uint32_t first = 1; first <= weight; first += AT_ONCE) {
        bundleElt messages[AT_ONCE];
        UNROLL
        for (uint32_t i = 0; i < AT_ONCE; i++) {
            const uint32_t entry = __ldg(entries + min(first + i, weight) * SLICE_WIDTH);
            messages[i] = decoder->lines[entry * COPIES + copy];
        }
        UNROLL
        for (uint32_t i = 0; i < AT_ONCE; i++)
            if (first + i <= weight)
                sum = update_posterior(sum, messages[i], SATURATES, settings);
    }
    posterior_at(decoder, place * PLACE_BYTES, true)[copy] = sum;
}

KERNEL_FN void sum_columns(const decoderState *decoder, const decoderSettings *settings)
{
    const tableSlice *slices = first_slice(decoder, TABLE_COLUMN_SLICES);
    tableSlice slice = await_slice(decoder, read_slice(&slices));
    for (uint32_t round = 0; round < COLUMN_ROUNDS; round++) {
        const tableSlice next = read_slice(&slices);
        if (is_member(decoder, slice))
            sum_column(decoder, slice, settings);
        slice = await_slice(decoder, next);
    }
    block_barrier();
}

#endif
