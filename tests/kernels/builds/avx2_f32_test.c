#define VECTOR_LANES 8
#define SAMPLE_WIDTH 32
#define SUITE kernels_avx2_f32
#define ISA LDPC_ISA_AVX2

#include "kernels/bundle_cases.h"
#include "kernels/elementary_cases.h"
#include "kernels/noise_cases.h"
#include "kernels/syndrome_cases.h"
