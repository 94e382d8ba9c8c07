#define VECTOR_LANES 4
#define SAMPLE_WIDTH 32
#define SUITE kernels_portable_f32
#define ISA LDPC_ISA_PORTABLE

#include "kernels/bundle_cases.h"
#include "kernels/elementary_cases.h"
#include "kernels/noise_cases.h"
#include "kernels/syndrome_cases.h"
