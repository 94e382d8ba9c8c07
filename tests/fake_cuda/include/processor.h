/* What a compiled kernel and the stand-in driver share. Each module has one, named `processor`. */
#ifndef TESTS_FAKE_CUDA_PROCESSOR_H
#define TESTS_FAKE_CUDA_PROCESSOR_H

#include <stdint.h>

enum { FAKE_WARP = 32, FAKE_MAX_THREADS = 1024, FAKE_SHARED_BYTES = 227 << 10 };

typedef struct {
    uint32_t x;
} fake_index;

typedef struct {
    /* From the module: */
    unsigned char *dynamic_shared;            /* FAKE_SHARED_BYTES of it */
    unsigned char *shared_begin, *shared_end; /* all shared memory, static and dynamic */
    /* From the driver, for the thread that is running: */
    fake_index thread, block, threads, blocks;
    void (*meet_block)(void);
    /* Returns the value of each of the warp's threads. */
    const uint32_t *(*meet_warp)(uint32_t mask, uint32_t value);
} fake_processor;

#endif
