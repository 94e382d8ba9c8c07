/* MacKay's alist:
 *
 *   columns rows
 *   the largest column degree, the largest row degree
 *   the degree of each column
 *   the degree of each row
 *   a list for each column, of its rows from 1
 *   a list for each row, of its columns from 1
 *
 * The file says everything twice or more. That lets a reader try one dialect after another: a wrong
 * one does not add up. */
#ifndef LDPC_CODE_FORMATS_ALIST_H
#define LDPC_CODE_FORMATS_ALIST_H

#include "code/formats/reader.h"

typedef struct {
    const char *noun; /* "column" or "row" */
    uint32_t count;
    int32_t largest;   /* degree, as the header gives it */
    uint32_t *degrees; /* NULL in a file without them */
} ldpc_alist_half;

typedef struct {
    ldpc_alist_half columns, rows;
    uint32_t used; /* numbers taken from the row scanned last */
} ldpc_alist;

/* Reads up to the first list. The caller frees the degrees, also after a failure. */
ldpc_status ldpc_alist_read_header(ldpc_reader *reader, ldpc_alist *alist);

/* Accepts what follows the last list only if it leaves the matrix as it is. */
ldpc_status ldpc_alist_check_trailer(ldpc_reader *reader);

#endif
