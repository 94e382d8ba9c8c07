/* Splits text into rows of whole numbers. A row keeps to one separator, so that a decimal comma or
 * an empty cell is never taken for another column. */
#include "code/formats/number.h"
#include "code/formats/reader.h"

#include <stdlib.h>
#include <string.h>

enum { SHOWN_BYTES = 24 };

typedef struct {
    const char *at, *end;
} span;

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == LDPC_LINE_END_IN_ROW;
}

static bool is_punctuation(char c)
{
    return c == ',' || c == ';' || c == '|' || c == ':' || c == '&';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Passes the next row. Returns it without its comment. */
static span take_row(ldpc_place *place)
{
    span row = {place->at, place->at};
    for (; *row.end && *row.end != '\n' && *row.end != LDPC_ROW_END; row.end++) {
        if (!is_digit(*row.end) && *row.end != ' ' && ldpc_comment_starts(row.end))
            break;
        place->line += *row.end == LDPC_LINE_END_IN_ROW;
    }
    place->at = *row.end == LDPC_ROW_END ? row.end : strchrnul(row.end, '\n');
    place->line += *place->at == '\n';
    place->at += *place->at != '\0';
    return row;
}

static span without_empty_ends(span row)
{
    while (row.at < row.end && (is_blank(*row.at) || is_punctuation(*row.at)))
        row.at++;
    while (row.at < row.end && (is_blank(row.end[-1]) || is_punctuation(row.end[-1])))
        row.end--;
    return row;
}

/* The comma ranks last: beside any other separator it is a decimal point. ' ' is any blank. */
static char find_separator(span row)
{
    bool comma = false, blank_between_numbers = false;
    char before = 0; /* the last character that is not blank */
    for (const char *at = row.at; at < row.end; at++) {
        if (is_blank(*at))
            continue;
        if (*at != ',' && is_punctuation(*at))
            return *at;
        comma |= *at == ',';
        blank_between_numbers |= (is_digit(before) || before == '"') && is_blank(at[-1]) &&
                                 (is_digit(*at) || *at == '-' || *at == '"');
        before = *at;
    }
    return comma && !blank_between_numbers ? ',' : ' ';
}

static span trim(span text)
{
    while (text.at < text.end && is_blank(*text.at))
        text.at++;
    while (text.at < text.end && is_blank(text.end[-1]))
        text.end--;
    return text;
}

/* Passes the next field of a row. Returns it without blanks and quotes. */
static span take_field(span *row, char separator)
{
    *row = trim(*row);
    span field = {row->at, row->at};
    for (bool quoted = false; field.end < row->end; field.end++) {
        quoted ^= *field.end == '"';
        if (!quoted && (separator == ' ' ? is_blank(*field.end) : *field.end == separator))
            break;
    }
    row->at = field.end + (field.end < row->end);
    field = trim(field);
    if (field.end - field.at >= 2 && (*field.at == '"' || *field.at == '\'') &&
        field.end[-1] == *field.at)
        field = trim((span){field.at + 1, field.end - 1});
    return field;
}

static ldpc_status add_value(ldpc_reader *reader, int32_t value)
{
    if (reader->count == LDPC_FILE_MAX_DIMENSION)
        return LDPC_REFUSE(reader, "this row is past the limit of %d numbers",
                           LDPC_FILE_MAX_DIMENSION);
    if (reader->count == reader->capacity) {
        const uint32_t capacity = reader->capacity ? 2 * reader->capacity : 16;
        int32_t *longer = realloc(reader->values, capacity * sizeof *longer);
        if (!longer)
            return LDPC_FAIL_MEMORY(reader->error);
        reader->values = longer;
        reader->capacity = capacity;
    }
    reader->values[reader->count++] = value;
    return LDPC_OK;
}

static ldpc_status refuse_field(ldpc_reader *reader, span field, uint32_t position,
                                ldpc_number_kind kind)
{
    if (field.at == field.end)
        return LDPC_REFUSE(reader, "entry %u is empty", position);
    char shown[SHOWN_BYTES + 1] = {0};
    for (int i = 0; i < SHOWN_BYTES && field.at + i < field.end; i++)
        shown[i] = (char)(field.at[i] >= ' ' && field.at[i] <= '~' ? field.at[i] : '?');
    return LDPC_REFUSE(reader, "entry %u, \"%s%s\", is %s", position, shown,
                       field.end - field.at > SHOWN_BYTES ? "..." : "",
                       kind == LDPC_NUMBER_HUGE       ? "past the limit of 31 bits"
                       : kind == LDPC_NUMBER_FRACTION ? "not a whole number"
                                                      : "not a number");
}

static bool holds(const char *from, const char *to, char c)
{
    return memchr(from, c, (size_t)(to - from)) != NULL;
}

/* Whether the separator also stands outside the row's cells. Spaces there are only padding, and
 * bars a table's frame. */
static bool has_empty_end(span line, span row, char separator)
{
    if (separator == ' ')
        separator = '\t';
    return separator != '|' && holds(row.at, row.end, separator) &&
           (holds(line.at, row.at, separator) || holds(row.end, line.end, separator));
}

static ldpc_status scan_fields(ldpc_reader *reader, span line, span row)
{
    const char separator = find_separator(row);
    reader->empty_end = has_empty_end(line, row, separator);
    ldpc_status status = LDPC_OK;
    uint32_t empty = 0; /* fields since the last one that held anything */
    for (uint32_t position = 1; row.at < row.end; position++) {
        const span field = take_field(&row, separator);
        if (field.at == field.end) {
            empty += reader->count > 0;
            reader->empty_end = true; /* or else the row is refused */
            continue;
        }
        if (empty && status == LDPC_OK)
            status = refuse_field(reader, (span){0}, position - empty, LDPC_NUMBER_WORD);
        int32_t value = -1;
        const bool dash = field.end - field.at == 1 && *field.at == '-';
        const ldpc_number_kind kind =
            dash ? LDPC_NUMBER_WHOLE : ldpc_whole_number(field.at, field.end, &value);
        reader->words += kind == LDPC_NUMBER_WORD;
        if (kind == LDPC_NUMBER_WHOLE)
            LDPC_TRY(add_value(reader, value));
        else if (status == LDPC_OK)
            status = refuse_field(reader, field, position, kind);
    }
    return status;
}

/* Whether a row is bits without separators. One stray character is still a row, to be refused:
 * otherwise it could pass for a title. */
static bool is_packed(span row)
{
    enum { SURELY_A_ROW = 5 };
    int strays = 0;
    for (const char *at = row.at; at < row.end && strays < 2; at++)
        if (is_blank(*at) || is_punctuation(*at) || *at == '.')
            return false;
        else
            strays += *at != '0' && *at != '1';
    return strays == 0 || (strays == 1 && row.end - row.at >= SURELY_A_ROW);
}

static ldpc_status scan_bits(ldpc_reader *reader, span row)
{
    for (const char *at = row.at; at < row.end; at++) {
        if (*at != '0' && *at != '1')
            return refuse_field(reader, row, 1, LDPC_NUMBER_WORD);
        LDPC_TRY(add_value(reader, *at - '0'));
    }
    return LDPC_OK;
}

ldpc_status ldpc_scan(ldpc_reader *reader)
{
    reader->count = reader->words = 0;
    while (reader->count == 0 && *reader->next.at) {
        reader->line = reader->next.line;
        reader->empty_end = false;
        const span line = take_row(&reader->next), row = without_empty_ends(line);
        const bool quoted = row.end - row.at >= 2 && *row.at == '"' && row.end[-1] == '"';
        const span bits = {row.at + quoted, row.end - quoted};
        LDPC_TRY(reader->unpack && is_packed(bits) ? scan_bits(reader, bits)
                                                   : scan_fields(reader, line, row));
    }
    return LDPC_OK;
}
