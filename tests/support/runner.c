/* Runs the registered tests: all, or those whose "suite.name" starts with an argument. */
#include "support/scratch.h"
#include "support/test.h"

#include <CUnit/TestRun.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TESTS = 2000 };

typedef struct {
    char name[128];
    void (*body)(void);
} test_entry;

static test_entry tests[MAX_TESTS];
static size_t test_count;
static const char *skip_reason;
static unsigned passed, failed, skipped;

void test_register(const char *suite, const char *name, void (*body)(void))
{
    if (test_count == MAX_TESTS)
        abort();
    snprintf(tests[test_count].name, sizeof tests->name, "%s.%s", suite, name);
    tests[test_count++].body = body;
}

void test_skip(const char *reason)
{
    skip_reason = test_format("%s", reason);
}

bool test_check(bool condition, const char *file, unsigned line, const char *format, ...)
{
    char message[2048] = "";
    if (!condition) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
    }
    CU_assertImplementation(condition, line, message, file, "", CU_FALSE);
    return condition;
}

void test_abandon(const char *file, unsigned line, const char *message)
{
    CU_assertImplementation(CU_FALSE, line, message, file, "", CU_TRUE);
    abort(); /* not reached: CUnit jumps out of the test */
}

static void report(CU_Test *const test, CU_Suite *const suite, CU_FailureRecord *const failure)
{
    (void)suite;
    if (failure) {
        failed++;
        printf("FAIL %s\n", test->pName);
        unsigned shown = 0;
        for (const CU_FailureRecord *f = failure; f && shown++ < 20; f = f->pNext)
            printf("  %s:%u: %s\n", f->strFileName, f->uiLineNumber, f->strCondition);
    } else if (skip_reason) {
        skipped++;
        printf("skip %s: %s\n", test->pName, skip_reason);
    } else {
        passed++;
        printf("ok   %s\n", test->pName);
    }
    fflush(stdout);
    skip_reason = NULL;
    scratch_clear();
}

static bool chosen(const char *name, int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        if (strncmp(name, argv[i], strlen(argv[i])) == 0)
            return true;
    return argc == 1;
}

int main(int argc, char **argv)
{
    if (CU_initialize_registry() != CUE_SUCCESS)
        return EXIT_FAILURE;
    CU_pSuite suite = CU_add_suite("ldpcsim", NULL, NULL);
    for (size_t i = 0; i < test_count; i++)
        if (chosen(tests[i].name, argc, argv) && !CU_add_test(suite, tests[i].name, tests[i].body))
            return EXIT_FAILURE;
    CU_set_test_complete_handler(report);
    CU_run_all_tests();
    CU_cleanup_registry();
    printf("%u passed, %u failed, %u skipped\n", passed, failed, skipped);
    return failed == 0 && passed + skipped > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
