#include "code/formats/formats.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

static uint32_t largest_degree(const uint32_t *start, uint32_t lists)
{
    uint32_t largest = 0;
    for (uint32_t list = 0; list < lists; list++)
        if (start[list + 1] - start[list] > largest)
            largest = start[list + 1] - start[list];
    return largest;
}

static void print_degrees(ldpc_text *text, const uint32_t *start, uint32_t lists)
{
    for (uint32_t list = 0; list < lists; list++)
        ldpc_text_add(text, "%u%c", start[list + 1] - start[list], list + 1 < lists ? ' ' : '\n');
}

static void print_lists(ldpc_text *text, const uint32_t *start, const uint32_t *items,
                        uint32_t lists)
{
    const uint32_t width = largest_degree(start, lists);
    for (uint32_t list = 0; list < lists; list++)
        for (uint32_t i = 0; i < width; i++)
            ldpc_text_add(text, "%u%c",
                          start[list] + i < start[list + 1] ? items[start[list] + i] + 1 : 0,
                          i + 1 < width ? ' ' : '\n');
}

ldpc_status ldpc_matrix_write(const ldpc_matrix *h, const bool *punctured, const char *path,
                              ldpc_error *error)
{
    if (punctured)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "%s: an alist holds no punctured columns", path);
    ldpc_text text = {0};
    ldpc_text_add(&text, "%u %u\n%u %u\n", h->columns, h->rows,
                  largest_degree(h->column_start, h->columns),
                  largest_degree(h->row_start, h->rows));
    print_degrees(&text, h->column_start, h->columns);
    print_degrees(&text, h->row_start, h->rows);
    print_lists(&text, h->column_start, h->column_rows, h->columns);
    print_lists(&text, h->row_start, h->row_columns, h->rows);
    ldpc_status status = ldpc_text_check(&text, error);
    if (status == LDPC_OK)
        status = ldpc_file_replace(path, text.bytes, text.size, error);
    ldpc_text_free(&text);
    return status;
}
