/* Runs the ldpcsim program as a user would. */
#ifndef TESTS_SUPPORT_PROGRAM_H
#define TESTS_SUPPORT_PROGRAM_H

typedef struct {
    int status; /* the exit status; 128 + its number after a signal */
    const char *out, *err;
} test_output;

/* Runs a shell command in the test's own folder, with the `ldpcsim` under test first on PATH and
 * the source tree's root in $ROOT. The output lasts until the test ends. */
test_output test_shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
