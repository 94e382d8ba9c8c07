/* realVec and wordVec on a GPU, where each thread has one lane. */
#ifndef KERNELS_BUNDLE_THREAD_H
#define KERNELS_BUNDLE_THREAD_H

#include "bundle/ptx.h"

#define VECTOR_LANES 1

typedef float realVec;
typedef uint32_t wordVec;

#define word_splat(x) ((uint32_t)(x))
#define real_splat(x) ((float)(x))
#define real_bits __float_as_uint
#define real_from_bits __uint_as_float
#define real_from_signed(a) ((float)(int32_t)(a))
#define real_from_unsigned(a) ((float)(a))
#define real_fma fmaf
#define real_sqrt float_sqrt
#define real_divide float_divide
#define real_abs fabsf
#define real_min fminf
#define real_max fmaxf

KERNEL_FN realVec real_clamp(realVec a, realVec limit)
{
#if HAS_SIGNED_MIN
    return float_signed_min(a, limit);
#else
    return real_max(real_min(a, limit), -limit);
#endif
}

#endif
