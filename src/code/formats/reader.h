/* What the readers of all formats share: rows of whole numbers in, the matrix's ones out. */
#ifndef LDPC_CODE_FORMATS_READER_H
#define LDPC_CODE_FORMATS_READER_H

#include "base/error.h"
#include "code/formats/formats.h"
#include "code/formats/input.h"
#include "code/formats/size_limits.h"

typedef struct {
    const char *at;
    uint32_t line;
} ldpc_place;

typedef struct {
    ldpc_input input;
    uint32_t lift;
    const ldpc_notices *notices;
    ldpc_error *error;

    ldpc_place next; /* where the next scan starts; a reader may set it back */
    bool unpack;     /* a row such as 0110 is four numbers */

    /* The row scanned last. */
    uint32_t line; /* 0 in a binary file */
    int32_t *values;
    uint32_t count, capacity;
    uint32_t words; /* its fields that are nothing like a number */
    bool empty_end; /* it had an empty cell before its first number or after its last */

    ldpc_entry *ones;
    size_t one_count, one_capacity;

    ldpc_matrix_file result;
} ldpc_reader;

/* Scans the next row that holds anything, past comments and empty rows. At the end of the text
 * `count` is 0. A row with a field that is no whole number is refused, but is passed all the same,
 * and its numbers and words are counted. A lone dash, as standards print a zero block, is -1. */
ldpc_status ldpc_scan(ldpc_reader *reader);

enum { LDPC_GLIMPSE = 3 };

/* The start of a row that lies ahead; zeros where the row or the text has ended. */
typedef struct {
    uint32_t count;
    int32_t values[LDPC_GLIMPSE];
    bool binary; /* all its numbers are 0 or 1 */
} ldpc_glimpse;

/* Looks at the next rows without passing them. Overwrites the row scanned last. */
ldpc_status ldpc_peek(ldpc_reader *reader, ldpc_glimpse rows[LDPC_GLIMPSE]);

/* Refuses the file, as "name:line: message". */
#define LDPC_REFUSE(reader, ...) (ldpc_reader_blame(reader, __VA_ARGS__), LDPC_BAD_INPUT)
void ldpc_reader_blame(ldpc_reader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Refuses sizes that are not positive or are past the limits. */
ldpc_status ldpc_reader_check_size(ldpc_reader *reader, int64_t rows, int64_t columns);
ldpc_status ldpc_reader_check_ones(ldpc_reader *reader, uint64_t ones);

ldpc_status ldpc_reader_add_one(ldpc_reader *reader, uint32_t row, uint32_t column);

/* Makes `result.h` of the ones added, and forgets them. */
ldpc_status ldpc_reader_build(ldpc_reader *reader, uint32_t rows, uint32_t columns);

/* Rows of equal length up to the end of the text, perhaps under a line that gives their sizes. */
typedef struct {
    uint32_t rows, columns; /* so far */
    uint32_t rows_with_empty_end;
    int32_t stated[2]; /* in either order; zeros without such a line */
} ldpc_grid;

ldpc_status ldpc_grid_begin(ldpc_reader *reader, ldpc_grid *grid);

/* Scans row `grid->rows - 1`, or finds the end. */
ldpc_status ldpc_grid_next(ldpc_reader *reader, ldpc_grid *grid);

/* Whether the values run 0, 1, 2... or 1, 2, 3..., as the labels of a data frame do. */
bool ldpc_counts_up(const int32_t *values, uint32_t count);

/* The formats. Each fills `reader->result`, which the caller frees after a failure. */
typedef ldpc_status ldpc_format_reader(ldpc_reader *reader);
ldpc_format_reader ldpc_read_alist, ldpc_read_qc, ldpc_read_base, ldpc_read_dense, ldpc_read_mtx,
    ldpc_read_triplets, ldpc_read_pchk, ldpc_read_rows, ldpc_read_rows0, ldpc_read_rows1;

bool ldpc_is_pchk(const ldpc_input *input);

/* Where the banner of a Matrix Market file starts, or NULL. */
const char *ldpc_mtx_banner(const ldpc_input *input);

/* Reads `reader->input` in the named format, or in the one that it shows if that is NULL. */
ldpc_status ldpc_read_format(ldpc_reader *reader, const char *format);

#endif
