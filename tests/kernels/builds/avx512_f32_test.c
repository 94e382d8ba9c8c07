#define VECTOR_LANES 16
#define SAMPLE_WIDTH 32
#define SUITE kernels_avx512_f32
#define ISA LDPC_ISA_AVX512

#include "kernels/bundle_cases.h"
#include "kernels/elementary_cases.h"
#include "kernels/noise_cases.h"
#include "kernels/syndrome_cases.h"
