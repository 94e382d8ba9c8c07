/* The binary symmetric channel (BSC) and the binary erasure channel (BEC). */
#ifndef KERNELS_CHANNEL_DISCRETE_H
#define KERNELS_CHANNEL_DISCRETE_H

#include "bundle_elt.h"
#include "job.h"

/* Returns 1 if the channel flips or erases a bit, which is if 31 random bits are below 2^31 p. */
KERNEL_FN wordVec is_hit(const channelJob *channel, wordVec random_word)
{
    return ((random_word >> 1) - channel->threshold) >> 31;
}

/* Returns the LLR of a bit that is sent as the float's sign bit `sign`. */
KERNEL_FN realVec discrete_llr(channelKind kind, const channelJob *channel, wordVec sign,
                               wordVec hit)
{
    const wordVec intact = real_bits(real_splat(channel->llr_mean)) ^ sign;
    return real_from_bits(kind == CHANNEL_BEC ? intact & (hit - 1) : intact ^ hit << 31);
}

#endif
