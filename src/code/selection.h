/* Which of a code's columns are sent, which are shortened, and which carry information. The
 * functions fill in lists of `code`, which the caller frees with it even if they fail. */
#ifndef LDPC_CODE_SELECTION_H
#define LDPC_CODE_SELECTION_H

#include "code/code.h"

#include <stdbool.h>

/* Sends each column once, in order, except those flagged in `punctured`, which may be NULL. */
ldpc_status ldpc_send_columns(ldpc_code *code, const bool *punctured, ldpc_error *error);

/* Punctures and shortens further, by lists of ranges such as "0-95,200". Either may be NULL.
 * Also counts the punctured columns. */
ldpc_status ldpc_puncture_and_shorten(ldpc_code *code, const char *puncture, const char *shorten,
                                      ldpc_error *error);

/* Builds the encoder, and with it the rank and the information columns. */
ldpc_status ldpc_choose_information(ldpc_code *code, ldpc_error *error);

/* Reads decimal digits and moves past them; false if there are none. Saturates. */
bool ldpc_scan_decimal(const char **text, uint32_t *count);

#endif
