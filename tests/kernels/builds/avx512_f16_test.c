#define VECTOR_LANES 16
#define SAMPLE_WIDTH 16
#define SUITE kernels_avx512_f16
#define ISA LDPC_ISA_AVX512

#include "kernels/bundle_cases.h"
#include "kernels/half_cases.h"
