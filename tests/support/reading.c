#include "support/reading.h"

#include "support/test.h"

#include <string.h>

const char *spell_matrix(const ldpc_matrix *h)
{
    const size_t line = h->columns + 1;
    char *bits = test_format("%0*d", (int)(h->rows * line - 1), 0);
    for (uint32_t row = 0; row < h->rows; row++) {
        if (row > 0)
            bits[row * line - 1] = ' ';
        for (uint32_t e = h->row_start[row]; e < h->row_start[row + 1]; e++)
            bits[row * line + h->row_columns[e]] = '1';
    }
    return bits;
}

static void collect(void *context, const char *message)
{
    const char **said = context;
    *said = test_format("%s%s\n", *said, message);
}

void expect_readings(const reading *readings, size_t count)
{
    for (const reading *r = readings; r < readings + count; r++) {
        const char *said = "";
        const ldpc_notices notices = {collect, &said};
        ldpc_matrix_file file;
        ldpc_error error;
        const ldpc_status status =
            ldpc_matrix_parse(&file, "h", r->text, r->size ? r->size : strlen(r->text), &r->options,
                              &notices, &error);
        const char *got = status == LDPC_OK ? spell_matrix(&file.h) : error.message;
        if (r->matrix) {
            CHECK(strcmp(got, r->matrix) == 0, "%s\ngave %s", r->text, got);
            CHECK(r->message ? strstr(said, r->message) != NULL : !*said, "%s\nsaid %s", r->text,
                  said);
        } else {
            CHECK(status == LDPC_BAD_INPUT && strstr(got, r->message), "%s\ngave %s", r->text, got);
        }
        ldpc_matrix_file_free(&file);
    }
}
