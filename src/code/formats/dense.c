/* Every entry written out, as 0 or 1. */
#include "code/formats/reader.h"

/* Data frames are saved with their columns and rows numbered. Passes a row of column numbers, and
 * sets `first_label` to the first row's number, or to -1 if the rows have none. */
static ldpc_status skip_labels(ldpc_reader *reader, int32_t *first_label)
{
    const ldpc_place start = reader->next;
    LDPC_TRY(ldpc_scan(reader));
    const uint32_t numbered = ldpc_counts_up(reader->values, reader->count) ? reader->count : 0;
    if (!numbered)
        reader->next = start;
    ldpc_glimpse ahead[LDPC_GLIMPSE];
    LDPC_TRY(ldpc_peek(reader, ahead));
    const int32_t labels[] = {ahead[0].values[0], ahead[1].values[0], ahead[2].values[0]};
    const bool labelled = numbered ? ahead[0].count == numbered + 1 : ldpc_counts_up(labels, 3);
    *first_label = labelled ? labels[0] : -1;
    return LDPC_OK;
}

static ldpc_status add_row(ldpc_reader *reader, uint32_t row, uint32_t first)
{
    for (uint32_t i = first; i < reader->count; i++) {
        const int32_t value = reader->values[i];
        if (value == 1)
            LDPC_TRY(ldpc_reader_add_one(reader, row, i - first));
        else if (value != 0)
            return LDPC_REFUSE(
                reader,
                "entry %u is %d, not 0 or 1. A base matrix needs --lift Z, and lists "
                "of each row's columns need --format rows; non-binary codes are not "
                "supported",
                i + 1, value);
    }
    return LDPC_OK;
}

ldpc_status ldpc_read_dense(ldpc_reader *reader)
{
    ldpc_grid grid;
    int32_t first_label;
    LDPC_TRY(ldpc_grid_begin(reader, &grid));
    LDPC_TRY(skip_labels(reader, &first_label));
    const uint32_t labels = first_label >= 0;
    for (;;) {
        LDPC_TRY(ldpc_grid_next(reader, &grid));
        if (reader->count == 0)
            return ldpc_reader_build(reader, grid.rows, grid.columns - labels);
        const uint32_t row = grid.rows - 1;
        LDPC_TRY(add_row(reader, row, labels));
        if (labels && reader->values[0] != (int64_t)first_label + row)
            return LDPC_REFUSE(reader, "the first column numbers the rows, but %d is out of turn",
                               reader->values[0]);
    }
}
