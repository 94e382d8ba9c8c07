/* CUnit tests that register themselves, and can be skipped. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include "ldpcsim/status.h"

#include <CUnit/CUnit.h>
#include <stdbool.h>
#include <stdint.h>

void test_register(const char *suite, const char *name, void (*body)(void));
void test_skip(const char *reason);

#define TEST(suite, name)                                                                          \
    static void suite##_##name(void);                                                              \
    __attribute__((constructor)) static void register_##suite##_##name(void)                       \
    {                                                                                              \
        test_register(#suite, #name, suite##_##name);                                              \
    }                                                                                              \
    static void suite##_##name(void)

/* Ends a test that cannot run on this machine. It is counted as skipped, not as passed. */
#define SKIP(reason)                                                                               \
    do {                                                                                           \
        test_skip(reason);                                                                         \
        return;                                                                                    \
    } while (0)

/* A CUnit assertion with a formatted message. Yields the condition. */
#define CHECK(condition, ...) test_check(condition, __FILE__, __LINE__, __VA_ARGS__)
bool test_check(bool condition, const char *file, unsigned line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Ends the test, as failed, unless the condition holds. */
#define REQUIRE(condition) ((condition) ? (void)0 : test_abandon(__FILE__, __LINE__, #condition))

/* The same for a call that returns a status and fills the ldpc_error named `error`. */
#define REQUIRE_OK(call)                                                                           \
    ((call) == LDPC_OK ? (void)0 : test_abandon(__FILE__, __LINE__, error.message))
_Noreturn void test_abandon(const char *file, unsigned line, const char *message);

/* printf into memory that lasts until the test ends. */
char *test_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A path in an empty folder of the running test's own, which is removed afterwards. */
const char *test_path(const char *name);

/* Writes a file in that folder and returns its path. */
const char *test_write(const char *name, const char *text);

/* A file's content until the test ends, or NULL if it cannot be read. */
const char *test_read(const char *path);

/* A path under $LDPCSIM_TEST_DATA, other people's matrices and curves; NULL if that is not set. */
const char *test_data(const char *name);
#define NO_TEST_DATA "LDPCSIM_TEST_DATA is not set"

/* SplitMix64, for seeded property tests. */
uint64_t test_random(uint64_t *state);

#endif
