/* What theory says of a channel, to hold a code against. */
#ifndef LDPCSIM_LIMITS_H
#define LDPCSIM_LIMITS_H

#include "ldpcsim/status.h"

/* The least Eb/N0, in dB, at which the binary-input AWGN channel's capacity reaches `rate`, in
 * information bits per bit sent. +infinity from rate 1 up, and NaN unless the rate is positive. */
LDPC_API double ldpc_shannon_limit_ebn0_db(double rate);

#endif
