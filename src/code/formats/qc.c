/* Quasi-cyclic matrices, an entry a Z by Z block. A negative entry is a zero block; s is the
 * identity shifted right, so that row i has its one in column (i + s) mod Z.
 *
 * A base matrix is only the entries. AFF3CT's .qc file has "columns rows Z" above them, and may
 * have one more row below: 1 for a block column that is sent, 0 for one that is punctured. */
#include "code/formats/reader.h"

#include <stdlib.h>

typedef struct {
    uint32_t size;    /* Z */
    uint32_t reduced; /* shifts that were Z or more */
} circulants;

/* Notes only the first row of each block, so that the matrix's size is known before it is made. */
static ldpc_status add_block_row(ldpc_reader *reader, circulants *blocks, uint32_t block_row)
{
    const uint32_t z = blocks->size;
    LDPC_TRY(
        ldpc_reader_check_size(reader, (block_row + INT64_C(1)) * z, (int64_t)reader->count * z));
    for (uint32_t i = 0; i < reader->count; i++) {
        if (reader->values[i] < 0)
            continue;
        const uint32_t shift = (uint32_t)reader->values[i];
        blocks->reduced += shift >= z;
        LDPC_TRY(ldpc_reader_add_one(reader, block_row * z, i * z + shift % z));
    }
    return ldpc_reader_check_ones(reader, (uint64_t)reader->one_count * z);
}

static ldpc_status expand(ldpc_reader *reader, const circulants *blocks, uint32_t block_rows,
                          uint32_t block_columns)
{
    const uint32_t z = blocks->size;
    const size_t count = reader->one_count;
    for (size_t block = 0; block < count; block++) {
        const ldpc_entry top = reader->ones[block];
        const uint32_t shift = top.column % z;
        for (uint32_t i = 1; i < z; i++)
            LDPC_TRY(
                ldpc_reader_add_one(reader, top.row + i, top.column - shift + (shift + i) % z));
    }
    if (blocks->reduced)
        ldpc_notify(reader->notices, "%s: %u shifts are %u or more, and were taken modulo %u",
                    reader->input.name, blocks->reduced, z, z);
    return ldpc_reader_build(reader, block_rows * z, block_columns * z);
}

ldpc_status ldpc_read_base(ldpc_reader *reader)
{
    if (!reader->lift)
        return LDPC_REFUSE(reader, "a base matrix needs its circulant size: give --lift Z");
    circulants blocks = {.size = reader->lift};
    ldpc_grid grid;
    LDPC_TRY(ldpc_grid_begin(reader, &grid));
    for (;;) {
        LDPC_TRY(ldpc_grid_next(reader, &grid));
        if (reader->count == 0)
            break;
        if (grid.rows == 1 && ldpc_counts_up(reader->values, reader->count))
            ldpc_notify(reader->notices,
                        "%s:%u: read as shifts; if it numbers the columns, put a # before it",
                        reader->input.name, reader->line);
        LDPC_TRY(add_block_row(reader, &blocks, grid.rows - 1));
    }
    if (reader->one_count == (size_t)grid.rows * grid.columns)
        ldpc_notify(reader->notices,
                    "%s: no entry is negative, so no block is zero (0 is the "
                    "identity)",
                    reader->input.name);
    return expand(reader, &blocks, grid.rows, grid.columns);
}

static ldpc_status read_puncturing(ldpc_reader *reader, uint32_t block_columns, uint32_t z)
{
    LDPC_TRY(ldpc_scan(reader));
    if (reader->count == 0)
        return LDPC_OK;
    uint32_t sent = 0, punctured = 0;
    for (uint32_t i = 0; i < reader->count; i++) {
        sent += reader->values[i] == 1;
        punctured += reader->values[i] == 0;
    }
    if (reader->count != block_columns || sent + punctured != block_columns || sent == 0)
        return LDPC_REFUSE(reader,
                           "this is past the rows that the header gives, and is no puncturing "
                           "pattern (%u times 1 for sent or 0 for punctured)",
                           block_columns);
    if (punctured) {
        reader->result.punctured = malloc((size_t)reader->count * z * sizeof(bool));
        if (!reader->result.punctured)
            return LDPC_FAIL_MEMORY(reader->error);
        for (uint32_t column = 0; column < reader->count * z; column++)
            reader->result.punctured[column] = reader->values[column / z] == 0;
    }
    LDPC_TRY(ldpc_scan(reader));
    if (reader->count)
        return LDPC_REFUSE(reader, "more numbers follow the puncturing pattern");
    return LDPC_OK;
}

ldpc_status ldpc_read_qc(ldpc_reader *reader)
{
    ldpc_glimpse ahead[LDPC_GLIMPSE];
    LDPC_TRY(ldpc_peek(reader, ahead));
    LDPC_TRY(ldpc_scan(reader));
    const int32_t *header = ahead[0].values;
    if (ahead[0].count != 3 || header[2] < 1)
        return LDPC_REFUSE(reader, "a .qc file starts with three positive numbers: block columns, "
                                   "block rows and the circulant size");
    circulants blocks = {.size = (uint32_t)header[2]};
    if (reader->lift && reader->lift != blocks.size)
        return LDPC_REFUSE(reader, "the file's circulant size is %u, but --lift is %u", blocks.size,
                           reader->lift);
    const bool rows_first = header[1] == (int32_t)ahead[1].count && header[0] < header[1];
    LDPC_TRY(ldpc_reader_check_size(reader, (int64_t)header[!rows_first] * header[2],
                                    (int64_t)header[rows_first] * header[2]));
    const uint32_t rows = (uint32_t)header[!rows_first], columns = (uint32_t)header[rows_first];
    for (uint32_t row = 0; row < rows; row++) {
        LDPC_TRY(ldpc_scan(reader));
        if (reader->count == 0)
            return LDPC_REFUSE(reader, "the file ends after %u of its %u block rows", row, rows);
        if (reader->count != columns)
            return LDPC_REFUSE(reader, "this row has %u shifts, but the header says %u",
                               reader->count, columns);
        LDPC_TRY(add_block_row(reader, &blocks, row));
    }
    LDPC_TRY(read_puncturing(reader, columns, blocks.size));
    return expand(reader, &blocks, rows, columns);
}
