/* The settings of LDPC_GROUP_CODE, as src/code takes them. */
#ifndef LDPC_SIM_CODE_OPTIONS_H
#define LDPC_SIM_CODE_OPTIONS_H

#include "code/code.h"
#include "ldpcsim/settings.h"

/* Checks the settings, which may be NULL for the defaults. The options borrow their strings. */
ldpc_status ldpc_code_options_from(ldpc_code_options *options, const ldpc_settings *settings,
                                   ldpc_error *error);

#endif
