/* gnuplot as a filter: a script in, a picture out. */
#ifndef LDPC_REPORT_CHART_GNUPLOT_H
#define LDPC_REPORT_CHART_GNUPLOT_H

#include "base/text.h"

/* Runs the gnuplot on PATH, without a shell and without the user's start-up files. The caller
 * frees `*output`, which is followed by a NUL that `*size` does not count. */
ldpc_status ldpc_gnuplot_run(const ldpc_text *script, char **output, size_t *size,
                             ldpc_error *error);

#endif
