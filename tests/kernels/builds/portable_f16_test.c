#define VECTOR_LANES 4
#define SAMPLE_WIDTH 16
#define SUITE kernels_portable_f16
#define ISA LDPC_ISA_PORTABLE

#include "kernels/bundle_cases.h"
#include "kernels/half_cases.h"
