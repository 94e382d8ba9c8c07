/* Which columns carry parity. */
#ifndef LDPC_CODE_ENCODER_PARITY_H
#define LDPC_CODE_ENCODER_PARITY_H

#include "code/matrix.h"

#include <stdbool.h>

/* Marks each column that is not a sum of columns to its right. `is_parity` must be all false. */
ldpc_status ldpc_find_parity_columns(const ldpc_matrix *h, bool *is_parity, ldpc_error *error);

#endif
