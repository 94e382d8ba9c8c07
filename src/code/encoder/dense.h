/* Dense matrices over GF(2). A matrix is stored in vertical strips of 512 columns, so that work on
 * one strip reads consecutive memory. A slice is the part of a row that lies in one strip. */
#ifndef LDPC_CODE_ENCODER_DENSE_H
#define LDPC_CODE_ENCODER_DENSE_H

#include "ldpcsim/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LDPC_MAX_DENSE_MIB = 512 }; /* for one matrix; transposing it needs twice that */
enum { LDPC_SLICE_BITS = 512 };

/* Bit i is bit i % 64 of word i / 64. The parts are the vectors that every target has: compilers
 * keep a longer one in memory. */
typedef uint64_t ldpc_slice_part __attribute__((vector_size(16)));
typedef union {
    _Alignas(64) uint64_t words[8];
    ldpc_slice_part parts[4];
} ldpc_slice;

static inline void ldpc_slice_add(ldpc_slice *sum, const ldpc_slice *term)
{
    sum->parts[0] ^= term->parts[0];
    sum->parts[1] ^= term->parts[1];
    sum->parts[2] ^= term->parts[2];
    sum->parts[3] ^= term->parts[3];
}

/* These two take `bit` modulo the length of a slice, so it may be a column number. */
static inline bool ldpc_slice_bit(const ldpc_slice *slice, uint32_t bit)
{
    return slice->words[bit % LDPC_SLICE_BITS / 64] >> (bit % 64) & 1;
}

static inline void ldpc_slice_flip(ldpc_slice *slice, uint32_t bit)
{
    slice->words[bit % LDPC_SLICE_BITS / 64] ^= UINT64_C(1) << (bit % 64);
}

/* Returns `count` zero slices, which the caller frees, or NULL if memory ran out. */
ldpc_slice *ldpc_slices_allocate(size_t count);

typedef struct {
    uint32_t rows, columns;
    ldpc_slice *slices; /* the bits past the last column must stay 0 */
    /* After ldpc_dense_eliminate: the column of each row's leading one, ascending. */
    uint32_t rank;
    uint32_t *pivots;
} ldpc_dense;

static inline ldpc_slice *ldpc_dense_slice(const ldpc_dense *matrix, uint32_t row, uint32_t column)
{
    return matrix->slices + (size_t)(column / LDPC_SLICE_BITS) * matrix->rows + row;
}

static inline bool ldpc_dense_bit(const ldpc_dense *matrix, uint32_t row, uint32_t column)
{
    return ldpc_slice_bit(ldpc_dense_slice(matrix, row, column), column);
}

static inline void ldpc_dense_flip(ldpc_dense *matrix, uint32_t row, uint32_t column)
{
    ldpc_slice_flip(ldpc_dense_slice(matrix, row, column), column);
}

/* Returns the word that holds an entry. */
static inline uint64_t *ldpc_dense_word(const ldpc_dense *matrix, uint32_t row, uint32_t column)
{
    return ldpc_dense_slice(matrix, row, column)->words + column % LDPC_SLICE_BITS / 64;
}

/* Refuses a matrix larger than LDPC_MAX_DENSE_MIB. */
ldpc_status ldpc_dense_check_size(uint32_t rows, uint32_t columns, ldpc_error *error);

/* Makes a zero matrix. The caller frees it, even if this or a later call fails. */
ldpc_status ldpc_dense_init(ldpc_dense *matrix, uint32_t rows, uint32_t columns, ldpc_error *error);

/* Drops the columns before `first_column`, which must be a multiple of 64, transposes the rest, and
 * appends `spare_columns` zero columns. */
ldpc_status ldpc_dense_transpose_part(ldpc_dense *matrix, uint32_t first_column,
                                      uint32_t spare_columns, ldpc_error *error);

static inline ldpc_status ldpc_dense_transpose(ldpc_dense *matrix, ldpc_error *error)
{
    return ldpc_dense_transpose_part(matrix, 0, 0, error);
}

typedef enum { LDPC_ECHELON, LDPC_REDUCED_ECHELON } ldpc_echelon_form;

/* Gaussian elimination by row operations, in elimination.c. Sets `rank` and `pivots`. */
ldpc_status ldpc_dense_eliminate(ldpc_dense *matrix, ldpc_echelon_form form, ldpc_error *error);

void ldpc_dense_free(ldpc_dense *matrix);

#endif
