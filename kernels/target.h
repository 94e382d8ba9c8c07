/* What differs between the host's C compiler and NVRTC. */
#ifndef KERNELS_TARGET_H
#define KERNELS_TARGET_H

#ifdef __CUDACC_RTC__
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned int uint32_t;
typedef unsigned long long uint64_t;
#define KERNEL_FN static __device__ __forceinline__
#else
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#define KERNEL_FN static inline __attribute__((always_inline, unused))
#endif

#endif
