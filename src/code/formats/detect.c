/* Tells the formats apart by their content. */
#include "code/formats/reader.h"

#include <string.h>
#include <strings.h>

enum { MAX_TITLE_LINES = 100 };

typedef enum { ALIST, QC, BASE, DENSE, MTX, TRIPLETS, PCHK, ROWS, ROWS0, ROWS1, UNKNOWN } format_id;

static const struct {
    const char *name, *alias;
    ldpc_format_reader *read;
    bool has_header; /* which would show up a first row that was taken for a title */
} formats[] = {
    [ALIST] = {"alist", "alist", ldpc_read_alist, true},
    [QC] = {"qc", "qc", ldpc_read_qc, true},
    [BASE] = {"base", "base", ldpc_read_base, false},
    [DENSE] = {"dense", "csv", ldpc_read_dense, false},
    [MTX] = {"mtx", "mtx", ldpc_read_mtx, true},
    [TRIPLETS] = {"triplets", "triplets", ldpc_read_triplets, false},
    [PCHK] = {"pchk", "pchk", ldpc_read_pchk, true},
    [ROWS] = {"rows", "rows", ldpc_read_rows, false},
    [ROWS0] = {"rows0", "rows0", ldpc_read_rows0, false},
    [ROWS1] = {"rows1", "rows1", ldpc_read_rows1, false},
};

/* Lines of words above the matrix. */
typedef struct {
    uint32_t lines;
    uint32_t most_numbers; /* on one of them */
    ldpc_error fault;      /* why that one is not a row */
    uint32_t next_width;   /* of the first row below them */
} title;

static ldpc_status find_format(const char *name, format_id *format, ldpc_error *error)
{
    for (*format = 0; *format < UNKNOWN; ++*format)
        if (strcasecmp(name, formats[*format].name) == 0 ||
            strcasecmp(name, formats[*format].alias) == 0)
            return LDPC_OK;
    return LDPC_FAIL(error, LDPC_BAD_INPUT,
                     "there is no --format \"%s\"; choose alist, qc, base, dense, mtx, triplets, "
                     "pchk, rows, rows0 or rows1",
                     name);
}

static ldpc_status refuse_title(ldpc_reader *reader, const title *above)
{
    *reader->error = above->fault;
    return above->fault.status;
}

static ldpc_status skip_title(ldpc_reader *reader, title *above)
{
    while (above->lines < MAX_TITLE_LINES) {
        const ldpc_place start = reader->next;
        const ldpc_status status = ldpc_scan(reader);
        if (status == LDPC_OK && reader->count > 0) {
            above->next_width = reader->count;
            reader->next = start;
            return LDPC_OK;
        }
        if (status == LDPC_OK)
            break;
        if (status != LDPC_BAD_INPUT || reader->words == 0)
            return status;
        if (above->lines++ == 0 || reader->count > above->most_numbers) {
            above->most_numbers = reader->count;
            above->fault = *reader->error;
        }
    }
    if (above->lines > 0)
        return refuse_title(reader, above);
    reader->line = reader->line ? reader->line : 1;
    return LDPC_REFUSE(reader, "the file is empty, or holds only comments");
}

static format_id format_of_rows(const ldpc_glimpse rows[LDPC_GLIMPSE], uint32_t lift)
{
    const format_id grid = lift ? BASE : DENSE;
    const int32_t *header = rows[0].values;
    const int32_t width = (int32_t)rows[1].count;
    if (rows[0].count == 1 && width == 0)
        return ALIST; /* cut off within its first number */
    if (rows[0].binary || header[0] < 1)
        return grid;
    if (rows[0].count == 2) { /* an alist, or sizes above a grid */
        const bool sizes = width > 2 && (header[0] == width || header[1] == width) &&
                           (rows[2].count == rows[1].count || header[0] == 1 || header[1] == 1);
        return sizes && (lift || rows[1].binary) ? grid : ALIST;
    }
    if (rows[0].count == 3 && width == 2 && header[0] != 2)
        return ALIST; /* over GF(q), which its reader explains */
    if (rows[0].count == 3 && (width != 3 || header[0] == 3))
        return QC;
    /* An alist may break its lines anywhere. */
    const bool loose_header =
        rows[0].count == 1 || width == 0 || (rows[0].count == 4 && width != 4);
    return loose_header && !lift ? ALIST : grid;
}

/* Whether a row such as 100 is a number rather than bits: it is a shift under a .qc header, and it
 * is the start of a header if the file breaks off there. */
static bool digits_are_numbers(const ldpc_input *input, const ldpc_glimpse rows[LDPC_GLIMPSE])
{
    enum { LONGEST_SIZE = 7 }; /* digits */
    return (rows[0].count == 3 && !rows[0].binary) ||
           (rows[0].count <= LONGEST_SIZE && rows[1].count == 0 &&
            input->bytes[input->size - 1] != '\n');
}

static ldpc_status detect(ldpc_reader *reader, format_id *format)
{
    if (strstr(reader->input.bytes, "# type: sparse ")) { /* saved by Octave */
        *format = TRIPLETS;
        return LDPC_OK;
    }
    ldpc_glimpse rows[LDPC_GLIMPSE];
    LDPC_TRY(ldpc_peek(reader, rows));
    if (digits_are_numbers(&reader->input, rows)) {
        reader->unpack = false;
        LDPC_TRY(ldpc_peek(reader, rows));
    }
    *format = format_of_rows(rows, reader->lift);
    if (*format == BASE && rows[0].binary && rows[1].binary && rows[2].binary)
        return LDPC_REFUSE(reader, "--lift takes shifts, with -1 for a zero block, but these rows "
                                   "hold only 0 and 1; if they are shifts, add --format base");
    return LDPC_OK;
}

/* Octave saves a whole workspace unless told otherwise, and its matrices would run together. */
static ldpc_status check_single_variable(ldpc_reader *reader)
{
    const char *first = strstr(reader->input.bytes, "# name: ");
    const char *type = first ? strstr(first, "\n# type: ") : NULL;
    if (type && strstr(type, "\n# name: "))
        return LDPC_REFUSE(reader, "Octave saved several variables here; save the matrix alone");
    return LDPC_OK;
}

/* Leaves the reader at the first row of numbers, and settles the format. */
static ldpc_status prepare_text(ldpc_reader *reader, format_id *format)
{
    LDPC_TRY(ldpc_input_to_text(&reader->input, reader->error));
    LDPC_TRY(check_single_variable(reader));
    ldpc_input_unbracket(&reader->input);
    if (*format == UNKNOWN && ldpc_mtx_banner(&reader->input))
        *format = MTX;
    reader->next = (ldpc_place){reader->input.bytes, 1};
    reader->unpack = *format == UNKNOWN || *format == DENSE;
    title above = {0};
    LDPC_TRY(skip_title(reader, &above));
    const uint32_t first_line = reader->line;
    if (*format == UNKNOWN)
        LDPC_TRY(detect(reader, format));
    reader->unpack = *format == DENSE;
    reader->line = first_line;
    if (!formats[*format].has_header && 2 * above.most_numbers > above.next_width)
        return refuse_title(reader, &above); /* it is a damaged row */
    if (above.lines > 0)
        ldpc_notify(reader->notices, "%s: skipped the words above line %u as a title",
                    reader->input.name, first_line);
    return LDPC_OK;
}

ldpc_status ldpc_read_format(ldpc_reader *reader, const char *format)
{
    format_id id = UNKNOWN;
    if (format)
        LDPC_TRY(find_format(format, &id, reader->error));
    LDPC_TRY(ldpc_input_gunzip(&reader->input, reader->error));
    if (id == UNKNOWN && ldpc_is_pchk(&reader->input))
        id = PCHK;
    if (id != PCHK)
        LDPC_TRY(prepare_text(reader, &id));
    if (reader->lift && id != BASE && id != QC)
        return LDPC_REFUSE(reader, "--lift expands a base matrix, but this file's format is %s",
                           formats[id].name);
    const ldpc_status status = formats[id].read(reader);
    if (status == LDPC_BAD_INPUT && !format && (id == ALIST || id == QC)) /* told by shape alone */
        ldpc_error_set(reader->error, status, "%s (read as %s; --format overrides that)",
                       reader->error->message, formats[id].name);
    return status;
}
