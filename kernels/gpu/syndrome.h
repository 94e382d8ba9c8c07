/* The syndrome test, which finds the lanes that have converged or stalled. */
#ifndef KERNELS_GPU_SYNDROME_H
#define KERNELS_GPU_SYNDROME_H

#include "gpu/lanes.h"
#include "gpu/sink.h"
#include "gpu/syndrome_share.h"

/* Counts the lane's unsatisfied checks among this thread's rows, and stops at `enough`. This is
 * slow, but it is needed only if a posterior is exactly 0. */
KERNEL_FN uint32_t violated_by_decisions(const decoderState *decoder, const gpuLaunch *launch,
                                         const laneStates *lanes, uint32_t lane, uint32_t enough)
{
    const uint64_t frame = launch->job.first_frame + index_in(lanes, lane);
    uint32_t violated = 0;
    NO_UNROLL
    for (uint32_t row = threadIdx.x; row < ROWS && violated < enough; row += THREADS) {
        const uint32_t end = look_up(launch, TABLE_ROW_START, row + 1);
        uint32_t parity = 0;
        NO_UNROLL
        for (uint32_t e = look_up(launch, TABLE_ROW_START, row); e < end; e++)
            parity ^= decision(decoder, launch, look_up(launch, TABLE_ROW_COLUMNS, e), lane, frame);
        violated += parity;
    }
    return violated;
}

KERNEL_FN syndromeShare syndrome_share(decoderState *decoder, laneStates *lanes, uint32_t tested)
{
    syndromeShare share = {bundle_broadcast(1), 0, {0}, lanes, false};
    decoder_test(decoder, &share, tested);
    return share;
}

/* Returns the lanes in `tested` whose decisions satisfy every check. */
KERNEL_FN uint32_t converged_lanes(decoderState *decoder, const gpuLaunch *launch,
                                   laneStates *lanes, uint32_t tested)
{
    const syndromeShare share = syndrome_share(decoder, lanes, tested);
    if (share.none_converged)
        return 0;
    const uint32_t my_ties = lanes_of(bundle_zero(share.worst));
    /* With up to 16 lanes, one vote carries both the violations and the ties. */
    const uint32_t votes =
        block_or(lanes, lanes_of(bundle_negative(share.worst)) | (LANES <= 16 ? my_ties << 16 : 0));
    const uint32_t candidates = tested & ~votes;
    const uint32_t tied = candidates & (LANES <= 16 ? votes >> 16 : block_or(lanes, my_ties));
    if (!tied)
        return candidates;
    decoder_publish(decoder);
    uint32_t violated = 0;
    FOR_EACH_LANE (lane, tied)
        violated |= violated_by_decisions(decoder, launch, lanes, lane, 1) << lane;
    return candidates & ~block_or(lanes, violated);
}

KERNEL_FN uint32_t violated_in(const syndromeShare *share, uint32_t lane)
{
    uint32_t violated = 0;
    UNROLL
    for (int packet = 0; packet < PKTS_PER_BUNDLE; packet++)
        if (packets_of(1U << lane) == 1U << packet)
            violated = share->violated[packet];
    return violated;
}

/* Used if STALLS is set. Counts the unsatisfied checks of each live lane, records any new minimum,
 * and returns the lanes that have none. */
KERNEL_FN uint32_t count_unsatisfied(decoderState *decoder, const gpuLaunch *launch,
                                     laneStates *lanes)
{
    const syndromeShare share = syndrome_share(decoder, lanes, lanes->live);
    const uint32_t tied = ZERO_SOURCE ? block_or(lanes, lanes_of(share.tied)) & lanes->live : 0;
    if (tied)
        decoder_publish(decoder);
    uint32_t converged = 0;
    FOR_EACH_LANE (lane, lanes->live) {
        const uint32_t unsatisfied = block_sum(
            lanes, tied >> lane & 1 ? violated_by_decisions(decoder, launch, lanes, lane, ROWS)
                                    : violated_in(&share, lane));
        converged |= (uint32_t)(unsatisfied == 0) << lane;
        if (threadIdx.x % WARP == lane)
            note_unsatisfied(&lanes->progress, lanes->iterations, unsatisfied);
    }
    return converged;
}

#endif
