#include "support/program.h"

#include "support/test.h"

#include <libgen.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

test_output test_shell(const char *format, ...)
{
    char command[8192];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    REQUIRE(length >= 0 && (size_t)length < sizeof command);

    /* The program is built beside this runner, and tests run from the source tree's root. */
    char runner[PATH_MAX];
    REQUIRE(realpath("/proc/self/exe", runner));
    REQUIRE(setenv("TEST_BUILD", dirname(runner), 1) == 0);
    REQUIRE(setenv("TEST_FOLDER", test_path(""), 1) == 0);
    const int ended = system(test_format("export ROOT=\"$PWD\" PATH=\"$TEST_BUILD:$PATH\"\n"
                                         "cd \"$TEST_FOLDER\" && (%s\n) </dev/null >.out 2>.err",
                                         command));
    const test_output output = {WIFEXITED(ended) ? WEXITSTATUS(ended) : 128 + WTERMSIG(ended),
                                test_read(test_path(".out")), test_read(test_path(".err"))};
    REQUIRE(output.out && output.err);
    return output;
}
