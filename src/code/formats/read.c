#include "code/formats/formats.h"

#include "base/error.h"
#include "base/file.h"

#include <stdlib.h>
#include <string.h>

static uint32_t next_number(char **at)
{
    while (*(*at += strspn(*at, " \t\r\n")) == '#')
        *at += strcspn(*at, "\n");
    return (uint32_t)strtoul(*at, at, 10);
}

/* The first half of an alist. */
static ldpc_status parse_alist(ldpc_matrix *h, const char *name, char *at, size_t size,
                               ldpc_error *error)
{
    const uint32_t columns = next_number(&at), rows = next_number(&at);
    if (!columns || !rows || columns > size || rows > size)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "%s: not an alist", name);
    next_number(&at), next_number(&at);
    char *degrees = at;
    for (uint32_t i = 0; i < columns + rows; i++)
        next_number(&at);
    ldpc_entry *entries = calloc(size, sizeof *entries);
    if (!entries)
        return LDPC_FAIL_MEMORY(error);
    size_t count = 0;
    for (uint32_t column = 0; column < columns; column++)
        for (uint32_t left = next_number(&degrees); left > 0 && count < size; left--) {
            uint32_t row = next_number(&at);
            for (size_t tries = 0; !row && tries < rows; tries++)
                row = next_number(&at);
            entries[count++] = (ldpc_entry){row - 1, column};
        }
    const ldpc_status status = ldpc_matrix_from_entries(h, rows, columns, entries, count, error);
    free(entries);
    return status;
}

ldpc_status ldpc_matrix_parse(ldpc_matrix_file *out, const char *name, const void *bytes,
                              size_t size, const ldpc_code_options *options,
                              const ldpc_notices *notices, ldpc_error *error)
{
    (void)options, (void)notices;
    *out = (ldpc_matrix_file){0};
    char *text = strndup(bytes, size);
    if (!text)
        return LDPC_FAIL_MEMORY(error);
    const ldpc_status status = parse_alist(&out->h, name, text, size, error);
    free(text);
    return status;
}

ldpc_status ldpc_matrix_read(ldpc_matrix_file *out, const char *path,
                             const ldpc_code_options *options, const ldpc_notices *notices,
                             ldpc_error *error)
{
    *out = (ldpc_matrix_file){0};
    char *bytes;
    size_t size;
    LDPC_TRY(ldpc_file_read(path, 1 << 28, &bytes, &size, error));
    const ldpc_status status = ldpc_matrix_parse(out, path, bytes, size, options, notices, error);
    free(bytes);
    return status;
}

void ldpc_matrix_file_free(ldpc_matrix_file *file)
{
    ldpc_matrix_free(&file->h);
    free(file->punctured);
    file->punctured = NULL;
}
