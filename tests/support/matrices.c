#include "support/matrices.h"

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static ldpc_entry *new_entries(size_t count)
{
    ldpc_entry *entries = calloc(count + 1, sizeof(ldpc_entry));
    REQUIRE(entries);
    return entries;
}

/* Frees the entries. */
static ldpc_matrix matrix_of(uint32_t rows, uint32_t columns, ldpc_entry *entries, size_t count)
{
    ldpc_matrix h;
    ldpc_error error;
    const ldpc_status status = ldpc_matrix_from_entries(&h, rows, columns, entries, count, &error);
    free(entries);
    REQUIRE_OK(status);
    return h;
}

ldpc_matrix test_matrix_from_text(const char *text)
{
    ldpc_entry *entries = new_entries(strlen(text));
    uint32_t rows = 0, columns = 0, count = 0;
    for (ldpc_entry at = {0, 0}; *text; text++) {
        if (*text == '\n')
            at = (ldpc_entry){rows, 0};
        if (*text == '1')
            entries[count++] = at;
        if (*text == '0' || *text == '1') {
            rows = at.row + 1;
            columns = ++at.column > columns ? at.column : columns;
        }
    }
    return matrix_of(rows, columns, entries, count);
}

ldpc_matrix test_matrix_random(uint32_t rows, uint32_t columns, uint32_t column_weight,
                               uint64_t seed)
{
    REQUIRE(rows > 0 && column_weight <= rows);
    ldpc_entry *entries = new_entries((size_t)columns * column_weight);
    size_t count = 0;
    for (uint32_t column = 0; column < columns; column++)
        for (const size_t first = count; count < first + column_weight;) {
            entries[count] = (ldpc_entry){(uint32_t)(test_random(&seed) % rows), column};
            size_t same = first;
            while (entries[same].row != entries[count].row)
                same++;
            count += same == count;
        }
    return matrix_of(rows, columns, entries, count);
}

ldpc_matrix test_matrix_circulant(uint32_t block_rows, uint32_t block_columns, uint32_t size,
                                  const int *shifts)
{
    ldpc_entry *entries = new_entries((size_t)block_rows * block_columns * size);
    size_t count = 0;
    for (uint32_t block = 0; block < block_rows * block_columns; block++)
        for (uint32_t i = 0; shifts[block] >= 0 && i < size; i++)
            entries[count++] =
                (ldpc_entry){block / block_columns * size + i,
                             block % block_columns * size + (i + (uint32_t)shifts[block]) % size};
    return matrix_of(block_rows * size, block_columns * size, entries, count);
}

ldpc_matrix test_matrix_tanner(void)
{
    /* 5^i 2^j mod 31 */
    static const int shifts[] = {1, 2, 4, 8, 16, 5, 10, 20, 9, 18, 25, 19, 7, 14, 28};
    return test_matrix_circulant(3, 5, 31, shifts);
}
