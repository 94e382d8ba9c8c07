#include "ldpcsim/matrix_file.h"

#include "base/error.h"
#include "code/formats/formats.h"
#include "code/standards/catalogue.h"
#include "sim/settings.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* By identity, since a link or a redirection gives one file another name. */
static bool same_file(const char *input, const char *output)
{
    struct stat in, out;
    const int found = strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &in) : stat(input, &in);
    return found == 0 && stat(output, &out) == 0 && in.st_dev == out.st_dev &&
           in.st_ino == out.st_ino;
}

static bool only_changes_format(const char *name, const ldpc_settings *settings)
{
    static const int of_the_code[] = {LDPC_SET_PUNCTURE, LDPC_SET_SHORTEN, LDPC_SET_ROW_ORDER,
                                      LDPC_SET_RV, LDPC_SET_BG};
    for (size_t i = 0; settings && i < sizeof of_the_code / sizeof *of_the_code; i++)
        if (settings->of[of_the_code[i]].given)
            return false;
    return strcmp(name, "-") == 0 || (!ldpc_is_builtin(name) && access(name, F_OK) == 0);
}

static ldpc_status convert_file(const char *name, const char *path, const ldpc_settings *settings,
                                const ldpc_notices *notices, ldpc_error *error)
{
    ldpc_code_options options = {0};
    if (settings) {
        LDPC_TRY(ldpc_settings_check(settings, error));
        options.format = settings->of[LDPC_SET_FORMAT].text;
        options.lift = (uint32_t)settings->of[LDPC_SET_LIFT].whole;
        if (settings->of[LDPC_SET_TRANSPOSE].given)
            options.orientation = LDPC_ORIENT_TRANSPOSE;
        if (settings->of[LDPC_SET_NO_TRANSPOSE].given)
            options.orientation = LDPC_ORIENT_KEEP;
    }
    ldpc_matrix_file file;
    LDPC_TRY(ldpc_matrix_read(&file, name, &options, notices, error));
    const ldpc_status status =
        ldpc_matrix_write_or_tell(&file.h, file.punctured, path, notices, error);
    ldpc_matrix_file_free(&file);
    return status;
}

ldpc_status ldpc_code_convert(const char *name, const char *path, const ldpc_settings *settings,
                              const ldpc_notices *notices, ldpc_error *error)
{
    if (!name || !path)
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "ldpc_code_convert: an argument is NULL");
    if (same_file(name, path))
        return LDPC_FAIL(error, LDPC_BAD_INPUT, "%s is the input itself; write to another file",
                         path);
    if (only_changes_format(name, settings))
        return convert_file(name, path, settings, notices, error);
    ldpc_code *code;
    LDPC_TRY(ldpc_code_open(&code, name, settings, notices, error));
    const ldpc_status status = ldpc_code_write(code, path, notices, error);
    ldpc_code_free(code);
    return status;
}
