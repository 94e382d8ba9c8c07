/* The GFNI instruction GF2P8AFFINEQB multiplies each byte of a word by a matrix of 8 by 8 bits.
 * Here the matrix holds 8 columns of 8 sources, and the bytes are the selections of 8 targets. */
#include "code/encoder/additions.h"

#include <immintrin.h>
#include <string.h>

#define GFNI __attribute__((target("gfni")))

typedef uint64_t words __attribute__((vector_size(64), may_alias));

/* Bit b of each byte of the result is the parity of that byte of `bytes`, masked with byte 7 - b of
 * the same word of `matrices`. */
GFNI static inline words multiply(words matrices, uint64_t bytes)
{
    return (words)_mm512_gf2p8affine_epi64_epi8(_mm512_set1_epi64((long long)bytes),
                                                (__m512i)matrices, 0);
}

/* Within each word, exchanges byte j of block[i] with byte i of block[j]. */
static inline void transpose_bytes(words block[8])
{
    uint64_t left = UINT32_MAX;
#pragma GCC unroll 3
    for (uint32_t size = 4; size > 0; size /= 2, left ^= left << 8 * size)
#pragma GCC unroll 8
        for (uint32_t i = 0; i < 8; i++)
            if (!(i & size)) {
                const words difference = (block[i] >> 8 * size ^ block[i + size]) & left;
                block[i] ^= difference << 8 * size;
                block[i + size] ^= difference;
            }
}

/* matrices[byte][j] covers the 8 sources of that byte, and byte j of each of their words. */
GFNI static void make_matrices(words matrices[LDPC_SOURCE_BYTES][8], const uint8_t *mask,
                               const words *source)
{
    for (uint32_t byte = 0; byte < LDPC_SOURCE_BYTES; byte++) {
        words *block = matrices[byte];
        for (uint32_t bit = 0; bit < 8; bit++)
            block[7 - bit] = mask[byte] >> bit & 1 ? *source++ : (words){0};
        transpose_bytes(block);
        for (uint32_t j = 0; j < 8; j++) /* the product with unit vectors transposes the bits */
            block[j] = multiply(block[j], UINT64_C(0x0102040810204080));
    }
}

GFNI void ldpc_add_by_gfni(const ldpc_additions *a, ldpc_slice *strip)
{
    words *rows = (words *)strip, (*matrices)[8] = (words(*)[8])a->tables;
    make_matrices(matrices, a->mask, rows + a->first_source);
    for (uint32_t first = 0; first < a->count; first += 8) {
        words sums[8] = {0};
        for (uint32_t byte = 0; byte < LDPC_SOURCE_BYTES; byte += 2) {
            uint64_t selections[2];
            memcpy(selections, &a->selections[first / 8][byte], sizeof selections);
#pragma GCC unroll 8
            for (uint32_t j = 0; j < 8; j++) /* one instruction XORs three vectors */
                sums[j] ^= multiply(matrices[byte][j], selections[0]) ^
                           multiply(matrices[byte + 1][j], selections[1]);
        }
        transpose_bytes(sums);
#pragma GCC unroll 8
        for (uint32_t i = 0; i < 8; i++)
            if (first + i < a->count)
                rows[a->targets[first + i]] ^= sums[i];
    }
}
