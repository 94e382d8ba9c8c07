#include "code/encoder/dense.h"

#include "util/error.h"

#include <stdlib.h>
#include <string.h>

ldpc_slice *ldpc_slices_allocate(size_t count)
{
    ldpc_slice *slices = aligned_alloc(sizeof *slices, (count + 1) * sizeof *slices);
    return slices ? memset(slices, 0, count * sizeof *slices) : NULL;
}

ldpc_status ldpc_dense_check_size(uint32_t rows, uint32_t columns, ldpc_error *error)
{
    if ((uint64_t)rows * columns / 8 > (uint64_t)LDPC_MAX_DENSE_MIB << 20)
        return LDPC_FAIL(error, LDPC_BAD_INPUT,
                         "the matrix is too large to encode: sparse elimination leaves a dense "
                         "system of %u by %u bits, past the limit of %d MiB",
                         rows, columns, LDPC_MAX_DENSE_MIB);
    return LDPC_OK;
}

ldpc_status ldpc_dense_init(ldpc_dense *matrix, uint32_t rows, uint32_t columns, ldpc_error *error)
{
    *matrix = (ldpc_dense){.rows = rows, .columns = columns};
    LDPC_TRY(ldpc_dense_check_size(rows, columns, error));
    const size_t strips = (columns + LDPC_SLICE_BITS - 1) / LDPC_SLICE_BITS;
    matrix->slices = ldpc_slices_allocate(strips * rows);
    return matrix->slices ? LDPC_OK : LDPC_FAIL_MEMORY(error);
}

/* Exchanges the two off-diagonal quarters of the block, then those of each quarter, and so on. */
static void transpose_block(uint64_t block[64])
{
    uint64_t left = UINT32_MAX; /* the columns of the left quarters */
    for (uint32_t size = 32; size > 0; size /= 2, left ^= left << size)
        for (uint32_t top = 0; top < 64; top += 2 * size)
            for (uint32_t row = top; row < top + size; row++) {
                const uint64_t difference = (block[row] >> size ^ block[row + size]) & left;
                block[row] ^= difference << size;
                block[row + size] ^= difference;
            }
}

ldpc_status ldpc_dense_transpose_part(ldpc_dense *matrix, uint32_t first_column,
                                      uint32_t spare_columns, ldpc_error *error)
{
    ldpc_dense result;
    LDPC_TRY(ldpc_dense_init(&result, matrix->columns - first_column, matrix->rows + spare_columns,
                             error));
    for (uint32_t top = 0; top < matrix->rows; top += 64)
        for (uint32_t left = 0; left < result.rows; left += 64) {
            uint64_t block[64] = {0};
            for (uint32_t i = 0; i < 64 && top + i < matrix->rows; i++)
                block[i] = *ldpc_dense_word(matrix, top + i, first_column + left);
            transpose_block(block);
            for (uint32_t i = 0; i < 64 && left + i < result.rows; i++)
                *ldpc_dense_word(&result, left + i, top) = block[i];
        }
    ldpc_dense_free(matrix);
    *matrix = result;
    return LDPC_OK;
}

void ldpc_dense_free(ldpc_dense *matrix)
{
    free(matrix->slices);
    free(matrix->pivots);
    *matrix = (ldpc_dense){0};
}
