/* Whole numbers in any spelling, whatever the locale. */
#ifndef LDPC_CODE_FORMATS_NUMBER_H
#define LDPC_CODE_FORMATS_NUMBER_H

#include <stdint.h>

typedef enum {
    LDPC_NUMBER_WHOLE,
    LDPC_NUMBER_FRACTION,
    LDPC_NUMBER_HUGE, /* past 31 bits */
    LDPC_NUMBER_WORD  /* no number at all */
} ldpc_number_kind;

/* Reads all of [at, end), such as 12, +1., 1,00, -1.000e+00 or TRUE. Sets `value` if it is whole.
 */
ldpc_number_kind ldpc_whole_number(const char *at, const char *end, int32_t *value);

#endif
