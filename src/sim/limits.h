/* What theory says of a channel, to hold a code against. */
#ifndef LDPC_SIM_LIMITS_H
#define LDPC_SIM_LIMITS_H

#include "ldpcsim/limits.h"

/* Q(sqrt(2 Eb/N0)), on AWGN. */
double ldpc_uncoded_bpsk_ber(double ebn0_db);

#endif
