/* The weight of the channel's sign in Gallager's algorithms: see gallager.h. */
#ifndef KERNELS_DECODERS_GALLAGER_WEIGHTS_H
#define KERNELS_DECODERS_GALLAGER_WEIGHTS_H

#include "decoders/job.h"

/* Twice the weights, in an outgoing message and in the decision. The decision is the majority of
 * all checks, and the channel breaks a tie. In B and E, the channel also has a vote. */
typedef struct {
    uint32_t message, decision;
} gallagerWeights;

/* Returns how many of a variable node's `others` other checks must disagree with the channel to
 * overrule it. A requires all of them. B requires the parameter `votes`, but at least a majority.
 * If `votes` is 0, B requires a majority of those checks and the channel together. */
KERNEL_FN uint32_t votes_needed(const decoderParameters *parameters, int decoder, uint32_t others)
{
    const uint32_t given = parameters->votes;
    const uint32_t majority = others / 2 + 1;
    const uint32_t votes = !given ? (others + 1) / 2 + 1 : given > majority ? given : majority;
    return decoder == DECODER_gallager_a ? others : votes;
}

/* Returns the weights of algorithm A or B, or of a shortened bit in any algorithm. A shortened bit
 * outweighs all its checks, and no weight is larger than that. */
KERNEL_FN gallagerWeights constant_weights(const decoderParameters *parameters, int decoder,
                                           uint32_t degree, bool shortened)
{
    const uint32_t largest = 2 * degree + 2;
    const uint32_t others = degree > 1 ? degree - 1 : 1;
    const uint32_t message = 4 * votes_needed(parameters, decoder, others) - 2 * others - 1;
    const gallagerWeights weights = {shortened || message > largest ? largest : message,
                                     shortened                       ? largest
                                     : decoder == DECODER_gallager_a ? 1U
                                                                     : 3U};
    return weights;
}

#endif
