/* What a result file says of its experiment, and whether two files are of the same one. */
#ifndef LDPC_REPORT_IDENTITY_H
#define LDPC_REPORT_IDENTITY_H

#include "report/result.h"
#include "sim/experiment.h"

/* Makes a result without points. Free it even if this fails. */
ldpc_status ldpc_result_begin(ldpc_result *result, const ldpc_experiment *experiment,
                              const ldpc_settings *settings, ldpc_error *error);

/* LDPC_BAD_INPUT, naming the first difference, unless the frames of both are the same frames. */
ldpc_status ldpc_result_match(const ldpc_result *earlier, const ldpc_result *now,
                              ldpc_error *error);

#endif
