#define VECTOR_LANES 8
#define SAMPLE_WIDTH 16
#define SUITE kernels_avx2_f16
#define ISA LDPC_ISA_AVX2

#include "kernels/bundle_cases.h"
#include "kernels/half_cases.h"
