#ifndef LDPC_SIM_CLOCK_H
#define LDPC_SIM_CLOCK_H

#include <time.h>

/* Seconds on CLOCK_MONOTONIC. */
static inline double ldpc_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
