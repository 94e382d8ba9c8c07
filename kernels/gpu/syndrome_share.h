/* One thread's part of the syndrome test, computed without hard decisions. The signed minimum of a
 * row's posteriors is negative if the check is unsatisfied. It is zero if a posterior is zero (a
 * tie), and then the check is still undecided. */
#ifndef KERNELS_GPU_SYNDROME_SHARE_H
#define KERNELS_GPU_SYNDROME_SHARE_H

#include "gpu/lanes.h"
#include "variable/floating.h"

typedef struct {
    bundleElt worst; /* the smallest signed minimum among this thread's rows */
    /* Only for STALLS: a mask of the packets that have a tie, and the number of unsatisfied checks
     * in each packet if every tie is decided as bit 0. */
    uint32_t tied;
    uint32_t violated[PKTS_PER_BUNDLE];
    laneStates *voters;  /* for all_violated_in_block */
    bool none_converged; /* the result of that function, if it was called */
} syndromeShare;

/* Ties are common in fixed point, and stall detection needs the result of every row. In those cases
 * only the sign bit of a row is used, which is exact unless ties are broken at random. */
#define BY_SIGN_BITS (STALLS || (FIXED_POINT && !ZERO_SOURCE))

/* Adding zero turns -0 into 0. */
KERNEL_FN signedMin parity_of(bundleElt posterior)
{
    return signed_min_of(BY_SIGN_BITS ? bundle_add(posterior, bundle_broadcast(0)) : posterior);
}

KERNEL_FN void note_row(syndromeShare *share, signedMin parity)
{
    const bundleElt row = signed_min_value(parity);
    share->worst = bundle_minimum(share->worst, BY_SIGN_BITS ? bundle_sign(row) : row);
    if (!STALLS)
        return;
    const uint32_t odd = bundle_negative(bundle_sign(row));
    share->tied |= bundle_zero(row);
    UNROLL
    for (int packet = 0; packet < PKTS_PER_BUNDLE; packet++)
        share->violated[packet] += odd >> packet & 1;
}

/* Returns whether all of `lanes` already have an unsatisfied check, so that this warp can skip its
 * remaining rows. */
KERNEL_FN bool all_violated(const syndromeShare *share, uint32_t lanes)
{
    return !STALLS && (lanes & ~warp_or(lanes_of(bundle_negative(share->worst)))) == 0;
}

/* Does the same for the whole block, all of whose threads must call it. */
KERNEL_FN bool all_violated_in_block(syndromeShare *share, uint32_t lanes)
{
    share->none_converged =
        !STALLS && (lanes & ~block_or(share->voters, lanes_of(bundle_negative(share->worst)))) == 0;
    return share->none_converged;
}

#endif
