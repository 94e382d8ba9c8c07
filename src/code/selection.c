#include "code/selection.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

/* A column's flags. */
enum { PUNCTURE = 1, SHORTEN = 2, SENT = 4 };

bool ldpc_scan_decimal(const char **text, uint32_t *count)
{
    if (**text < '0' || **text > '9')
        return false;
    char *end;
    const unsigned long long value = strtoull(*text, &end, 10);
    *count = value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
    *text = end;
    return true;
}

ldpc_status ldpc_send_columns(ldpc_code *code, const bool *punctured, ldpc_error *error)
{
    code->sent_columns = calloc(code->h.columns + 1, sizeof(uint32_t));
    code->shortened_columns = calloc(1, sizeof(uint32_t));
    if (!code->sent_columns || !code->shortened_columns)
        return LDPC_FAIL_MEMORY(error);
    for (uint32_t column = 0; column < code->h.columns; column++)
        if (!punctured || !punctured[column])
            code->sent_columns[code->sent++] = column;
    return LDPC_OK;
}

static bool parse_range(const char **at, uint32_t *first, uint32_t *last)
{
    if (!ldpc_scan_decimal(at, first))
        return false;
    *last = *first;
    if (**at == '-') {
        ++*at;
        if (!ldpc_scan_decimal(at, last))
            return false;
    }
    return *first <= *last && (**at == ',' || **at == '\0');
}

static ldpc_status flag_ranges(uint8_t *flags, uint32_t columns, uint8_t flag, const char *ranges,
                               ldpc_error *error)
{
    if (!ranges)
        return LDPC_OK;
    const char *option = flag == PUNCTURE ? "--puncture" : "--shorten";
    const char *at = ranges;
    do {
        uint32_t first, last;
        if (!parse_range(&at, &first, &last))
            return LDPC_FAIL(error, LDPC_BAD_INPUT,
                             "%s takes columns from 0 and rising ranges, as 0-95,200; not '%s'",
                             option, ranges);
        if (last >= columns)
            return LDPC_FAIL(error, LDPC_BAD_INPUT, "the columns are 0 to %u, but %s is %s",
                             columns - 1, option, ranges);
        for (uint32_t column = first; column <= last; column++) {
            flags[column] |= flag;
            if (flags[column] == (PUNCTURE | SHORTEN))
                return LDPC_FAIL(error, LDPC_BAD_INPUT,
                                 "column %u is in both --puncture and --shorten", column);
        }
    } while (*at++ == ',');
    return LDPC_OK;
}

static void flag_list(uint8_t *flags, uint8_t flag, const uint32_t *columns, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        flags[columns[i]] |= flag;
}

static ldpc_status apply_flags(ldpc_code *code, uint8_t *flags, ldpc_error *error)
{
    flag_list(flags, SHORTEN, code->shortened_columns, code->shortened);
    uint32_t sent = 0, shortened = 0;
    for (uint32_t i = 0; i < code->sent; i++)
        if (!flags[code->sent_columns[i]])
            code->sent_columns[sent++] = code->sent_columns[i];
    code->sent = sent;

    flag_list(flags, SENT, code->sent_columns, code->sent);
    for (uint32_t column = 0; column < code->h.columns; column++) {
        shortened += (flags[column] & SHORTEN) != 0;
        code->punctured += (flags[column] & (SHORTEN | SENT)) == 0;
    }

    free(code->shortened_columns);
    code->shortened = 0;
    code->shortened_columns = calloc(shortened + 1, sizeof(uint32_t));
    if (!code->shortened_columns)
        return LDPC_FAIL_MEMORY(error);
    for (uint32_t column = 0; column < code->h.columns; column++)
        if (flags[column] & SHORTEN)
            code->shortened_columns[code->shortened++] = column;
    return LDPC_OK;
}

ldpc_status ldpc_puncture_and_shorten(ldpc_code *code, const char *puncture, const char *shorten,
                                      ldpc_error *error)
{
    uint8_t *flags = calloc(code->h.columns + 1, 1);
    if (!flags)
        return LDPC_FAIL_MEMORY(error);
    ldpc_status status = flag_ranges(flags, code->h.columns, PUNCTURE, puncture, error);
    if (status == LDPC_OK)
        status = flag_ranges(flags, code->h.columns, SHORTEN, shorten, error);
    if (status == LDPC_OK)
        status = apply_flags(code, flags, error);
    free(flags);
    return status;
}

/* Steps `*next` through the ascending shortened columns, for columns asked in ascending order. */
static bool is_shortened(const ldpc_code *code, uint32_t column, uint32_t *next)
{
    while (*next < code->shortened && code->shortened_columns[*next] < column)
        ++*next;
    return *next < code->shortened && code->shortened_columns[*next] == column;
}

static ldpc_status list_information(ldpc_code *code, ldpc_error *error)
{
    const ldpc_encoder *encoder = &code->encoder;
    free(code->info_columns);
    code->k = 0;
    code->info_columns = calloc(encoder->free_count + 1, sizeof(uint32_t));
    if (!code->info_columns)
        return LDPC_FAIL_MEMORY(error);
    for (uint32_t i = 0, next = 0; i < encoder->free_count; i++)
        if (!is_shortened(code, encoder->free_columns[i], &next))
            code->info_columns[code->k++] = encoder->free_columns[i];
    return LDPC_OK;
}

/* A column that is always 0 adds nothing to any check, so the encoder may as well see it empty;
 * and an empty column is never chosen for parity. */
static ldpc_status encode_without_shortened(ldpc_code *code, ldpc_error *error)
{
    const ldpc_matrix *h = &code->h;
    ldpc_entry *entries = calloc(h->edges + 1, sizeof *entries);
    if (!entries)
        return LDPC_FAIL_MEMORY(error);
    size_t count = 0;
    for (uint32_t column = 0, next = 0; column < h->columns; column++)
        if (!is_shortened(code, column, &next))
            for (uint32_t e = h->column_start[column]; e < h->column_start[column + 1]; e++)
                entries[count++] = (ldpc_entry){h->column_rows[e], column};
    ldpc_matrix emptied;
    ldpc_status status =
        ldpc_matrix_from_entries(&emptied, h->rows, h->columns, entries, count, error);
    free(entries);
    ldpc_encoder_free(&code->encoder);
    if (status == LDPC_OK)
        status = ldpc_encoder_build(&code->encoder, &emptied, error);
    ldpc_matrix_free(&emptied);
    return status;
}

ldpc_status ldpc_choose_information(ldpc_code *code, ldpc_error *error)
{
    LDPC_TRY(ldpc_encoder_build(&code->encoder, &code->h, error));
    code->rank = code->encoder.rank;
    LDPC_TRY(list_information(code, error));
    const bool parity_is_shortened = code->k + code->shortened != code->encoder.free_count;
    if (!parity_is_shortened)
        return LDPC_OK;
    LDPC_TRY(encode_without_shortened(code, error));
    return list_information(code, error);
}
