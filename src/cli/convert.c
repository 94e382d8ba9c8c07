#include "cli.h"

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

static int convert(const cli_arguments *arguments)
{
    const char *input = arguments->operands[0], *output = arguments->operands[1];
    if (same_file(input, output))
        return cli_refuse("%s is the input itself; write to another file", output);
    ldpc_error error;
    ldpc_code *code;
    if (ldpc_code_open(&code, input, arguments->settings, &cli_notices, &error) != LDPC_OK)
        return cli_fail(&error);
    const ldpc_status status = ldpc_code_write(code, output, &cli_notices, &error);
    ldpc_code_free(code);
    return status == LDPC_OK ? CLI_DONE : cli_fail(&error);
}

const cli_command cli_convert = {
    .name = "convert",
    .usage = "CODE FILE [options]",
    .summary = "write a code's matrix as .alist, .qc, .mtx or .csv",
    .details = "The extension of FILE chooses the format; --format describes CODE.\n"
               "Only a .qc file records punctured columns. For other files, the options that\n"
               "restore them are printed.\n",
    .min_operands = 2,
    .max_operands = 2,
    .setting_groups = LDPC_GROUP_CODE,
    .run = convert,
};
