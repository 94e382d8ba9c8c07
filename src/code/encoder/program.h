/* Writes a triangulation as the steps of an encoder. */
#ifndef LDPC_CODE_ENCODER_PROGRAM_H
#define LDPC_CODE_ENCODER_PROGRAM_H

#include "code/encoder.h"
#include "code/encoder/triangulation.h"

/* The encoder's core must be set: its input j is the sum of t->leftover[j] while the deferred
 * columns are 0. A core with few ones is replaced by steps. */
ldpc_status ldpc_write_program(ldpc_encoder *encoder, const ldpc_triangulation *t,
                               ldpc_error *error);

#endif
