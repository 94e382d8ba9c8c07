/* libFuzzer's entry for the matrix readers, built once for each: FUZZ_FORMAT is its --format, or is
 * left undefined to fuzz detection. Beyond the sanitizers' checks, a refusal must name the file,
 * and a matrix that was read must survive being written and read again. */
#include "code/formats/formats.h"
#include "code/formats/print.h"

#include <stdlib.h>
#include <string.h>

#ifndef FUZZ_FORMAT
#define FUZZ_FORMAT NULL
#endif

static void require(bool condition)
{
    if (!condition)
        abort();
}

static bool same_matrix(const ldpc_matrix *a, const ldpc_matrix *b)
{
    return a->rows == b->rows && a->columns == b->columns && a->edges == b->edges &&
           memcmp(a->row_start, b->row_start, (a->rows + 1) * sizeof(uint32_t)) == 0 &&
           memcmp(a->row_columns, b->row_columns, a->edges * sizeof(uint32_t)) == 0;
}

static void check_round_trip(const ldpc_matrix *h, size_t choice)
{
    enum { MOST_CELLS = 2000 }; /* for the formats that spell out zeros */
    ldpc_format_printer *const printers[] = {ldpc_print_alist, ldpc_print_mtx, ldpc_print_qc,
                                             ldpc_print_csv};
    if (h->rows == 1 && h->columns == 1)
        return; /* no code, and its alist is all ones, which makes it a dense file */
    ldpc_text text = {0};
    printers[choice % (h->rows * h->columns <= MOST_CELLS ? 4 : 2)](&text, h, NULL);
    const ldpc_code_options options = {.orientation = LDPC_ORIENT_KEEP};
    ldpc_matrix_file again;
    require(ldpc_matrix_parse(&again, "again", text.bytes, text.size, &options, NULL, NULL) ==
            LDPC_OK);
    require(same_matrix(h, &again.h));
    ldpc_matrix_file_free(&again);
    ldpc_text_free(&text);
}

static void parse(const uint8_t *bytes, size_t size, const ldpc_code_options *options)
{
    ldpc_matrix_file file;
    ldpc_error error;
    if (ldpc_matrix_parse(&file, "input", bytes, size, options, NULL, &error) == LDPC_OK)
        check_round_trip(&file.h, size);
    else
        require(error.status == LDPC_BAD_INPUT && strncmp(error.message, "input:", 6) == 0 &&
                !file.h.row_start && !file.punctured);
    ldpc_matrix_file_free(&file);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* The options come from the length, so that every input is an ordinary file. */
    ldpc_code_options options = {.format = FUZZ_FORMAT,
                                 .orientation = (ldpc_orientation)(size % 3)};
    const bool base = options.format && strcmp(options.format, "base") == 0;
    if (!base)
        parse(bytes, size, &options);
    options.lift = 1 + (uint32_t)size % 40;
    if (base || !options.format)
        parse(bytes, size, &options);
    return 0;
}
