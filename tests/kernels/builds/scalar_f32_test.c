#define VECTOR_LANES 1
#define SAMPLE_WIDTH 32
#define SUITE kernels_scalar_f32
#define ISA LDPC_ISA_SCALAR

#include "kernels/bundle_cases.h"
#include "kernels/decoder_cases.h"
#include "kernels/elementary_cases.h"
#include "kernels/noise_cases.h"
#include "kernels/syndrome_cases.h"
