/* This is the method of Four Russians. A table holds all sums of 8 sources, and the tables of a
 * strip fit the second-level cache. */
#include "code/encoder/additions.h"

/* Fills the entries whose index lies within the mask. */
static void fill_tables(const ldpc_additions *a, const ldpc_slice *source)
{
    for (uint32_t byte = 0; byte < LDPC_SOURCE_BYTES; byte++) {
        ldpc_slice *table = a->tables[byte];
        table[0] = (ldpc_slice){0};
        for (uint32_t left = a->mask[byte]; left; left &= left - 1, source++) {
            const uint32_t lowest = left & -left, earlier = a->mask[byte] ^ left;
            uint32_t subset = 0;
            do {
                table[lowest + subset] = table[subset];
                ldpc_slice_add(&table[lowest + subset], source);
            } while ((subset = (subset - earlier) & earlier) > 0);
        }
    }
}

void ldpc_add_by_tables(const ldpc_additions *a, ldpc_slice *strip)
{
    fill_tables(a, strip + a->first_source);
    for (uint32_t i = 0; i < a->count; i++) {
        ldpc_slice sum = strip[a->targets[i]];
        for (uint32_t byte = 0; byte < LDPC_SOURCE_BYTES; byte++)
            ldpc_slice_add(&sum, &a->tables[byte][a->selections[i / 8][byte][i % 8]]);
        strip[a->targets[i]] = sum;
    }
}

ldpc_adder *ldpc_fastest_adder(void)
{
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("gfni"))
        return ldpc_add_by_gfni;
#endif
    return ldpc_add_by_tables;
}
