#include "base/error.h"
#include "code/code.h"
#include "sim/settings.h"

static ldpc_code_options code_options(const ldpc_settings *settings)
{
    const ldpc_setting_value *of = settings->of;
    return (ldpc_code_options){
        .format = of[LDPC_SET_FORMAT].text,
        .lift = (uint32_t)of[LDPC_SET_LIFT].whole,
        .orientation = of[LDPC_SET_TRANSPOSE].given      ? LDPC_ORIENT_TRANSPOSE
                       : of[LDPC_SET_NO_TRANSPOSE].given ? LDPC_ORIENT_KEEP
                                                         : LDPC_ORIENT_DETECT,
        .row_order = of[LDPC_SET_ROW_ORDER].given
                         ? (ldpc_row_order)(LDPC_ROWS_NATURAL + of[LDPC_SET_ROW_ORDER].whole)
                         : LDPC_ROWS_DEFAULT,
        .puncture = of[LDPC_SET_PUNCTURE].text,
        .shorten = of[LDPC_SET_SHORTEN].text,
        .redundancy_version = (uint32_t)of[LDPC_SET_RV].whole,
        .base_graph = (uint32_t)of[LDPC_SET_BG].whole,
    };
}

ldpc_status ldpc_code_open(ldpc_code **code, const char *name, const ldpc_settings *settings,
                           const ldpc_notices *notices, ldpc_error *error)
{
    if (!code || !name)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "ldpc_code_open: an argument is NULL");
    *code = NULL;
    ldpc_code_options options = {0};
    if (settings) {
        LDPC_TRY(ldpc_settings_check(settings, error));
        options = code_options(settings);
    }
    return ldpc_code_load(code, name, &options, notices, error);
}
