#define VECTOR_LANES 1
#define SAMPLE_WIDTH 16
#define SUITE kernels_scalar_f16
#define ISA LDPC_ISA_SCALAR

#include "kernels/bundle_cases.h"
#include "kernels/decoder_cases.h"
#include "kernels/half_cases.h"
