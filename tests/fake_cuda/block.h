/* Runs one block of a kernel on the calling host thread. */
#ifndef TESTS_FAKE_CUDA_BLOCK_H
#define TESTS_FAKE_CUDA_BLOCK_H

#include "fake_cuda/include/processor.h"

typedef void fake_kernel(void **arguments);

/* `processor` has the block's index and size. Returns what the kernel did wrong, or NULL. Only one
 * call may run at a time. */
const char *fake_run_block(fake_processor *processor, fake_kernel *kernel, void **arguments);

#endif
