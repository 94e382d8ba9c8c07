/* The GPU's kernel: source, decoder and sink, fused, so that a frame never leaves its processor. A
 * block works through its own run of frames, and a lane whose frame has ended takes the next.
 *
 * The decoder (circulant.h or table.h) is included first, and provides:
 *   decoder_init      once
 *   decoder_place     where a column is kept, for decoder_load
 *   decoder_load      puts a channel value into a lane; after a barrier, decoder_adopt takes it up
 *   decoder_iterate   one iteration, ending with a barrier
 *   decoder_worst     this thread's share of the syndrome (see block.h)
 *   decoder_column    a column's posteriors: counted ones always, all after decoder_publish */
#ifndef KERNELS_GPU_SIMULATE_H
#define KERNELS_GPU_SIMULATE_H

#include "gpu/sink.h"
#include "outcome.h"

/* Every warp keeps its own copy, in which its thread l looks after lane l. */
typedef struct {
    uint32_t live;       /* a bit for each lane that holds a frame */
    uint32_t next, left; /* the block's frames still to come, counted from the launch's first */
    uint32_t ballot_box; /* the one that the next vote uses */
    uint32_t index;      /* this lane's frame, likewise counted */
    uint32_t iterations; /* and how many it has had */
} laneStates;

typedef struct {
    const gpuLaunch *launch;
    const uint32_t *codewords;
    frameOutcome *outcomes; /* zeroed by the host */
} frameTraffic;

/* ORs a word over the block. With two boxes, one barrier a vote is enough. */
KERNEL_FN uint32_t vote(laneStates *lanes, uint32_t word)
{
    static __shared__ uint32_t boxes[2][WARPS];
    const uint32_t thread = threadIdx.x % WARP;
    word = warp_or(word);
    uint32_t *box = boxes[lanes->ballot_box ^= 1];
    if (thread == 0 && WARPS > 1)
        box[threadIdx.x / WARP] = word;
    (void)box; /* a lone warp needs none */
    block_barrier();
    if (WARPS > 4)
        return warp_or(thread < WARPS ? box[thread] : 0);
    UNROLL
    for (int warp = 0; WARPS > 1 && warp < WARPS; warp++)
        word |= box[warp];
    return word;
}

/* Returns the lanes that took a frame. */
KERNEL_FN uint32_t refill(decoderState *decoder, const frameTraffic *traffic, laneStates *lanes)
{
    if (lanes->live == ALL_LANES || lanes->left == 0)
        return 0;
    uint32_t fresh = 0;
    FOR_EACH_LANE (lane, ALL_LANES & ~lanes->live) {
        const uint32_t index = lanes->next++;
        lanes->left--;
        if (threadIdx.x % WARP == lane) {
            lanes->index = index;
            lanes->iterations = 0;
        }
        const uint32_t raw_errors =
            warp_sum(load_frame(decoder, traffic->launch, traffic->codewords, lane,
                                traffic->launch->job.first_frame + index));
        if (threadIdx.x % WARP == 0)
            add_atomically(&traffic->outcomes[index], outcome_make(0, raw_errors, 0, false));
        fresh |= 1U << lane;
        if (lanes->left == 0)
            break;
    }
    block_barrier();
    decoder_adopt(decoder, fresh);
    lanes->live |= fresh;
    return fresh;
}

KERNEL_FN uint32_t index_in(const laneStates *lanes, uint32_t lane)
{
    return __shfl_sync(WHOLE_WARP, lanes->index, (int)lane);
}

/* Those of the tested lanes whose decisions satisfy every check. */
KERNEL_FN uint32_t converged_lanes(decoderState *decoder, const gpuLaunch *launch,
                                   laneStates *lanes, uint32_t tested)
{
    const bundleElt worst = decoder_worst(decoder, tested);
    const uint32_t my_ties = lanes_of(bundle_zero(worst));
    /* Up to 16 lanes, one vote carries both answers. */
    const uint32_t votes =
        vote(lanes, lanes_of(bundle_negative(worst)) | (LANES <= 16 ? my_ties << 16 : 0));
    const uint32_t candidates = tested & ~votes;
    const uint32_t tied = candidates & (LANES <= 16 ? votes >> 16 : vote(lanes, my_ties));
    if (!tied)
        return candidates;
    decoder_publish(decoder);
    uint32_t violated = 0;
    FOR_EACH_LANE (lane, tied) {
        const uint64_t frame = launch->job.first_frame + index_in(lanes, lane);
        violated |= (uint32_t)violates_a_check(decoder, launch, lane, frame) << lane;
    }
    return candidates & ~vote(lanes, violated);
}

KERNEL_FN void retire(const decoderState *decoder, const frameTraffic *traffic, laneStates *lanes,
                      uint32_t ended, uint32_t converged)
{
    if (threadIdx.x < LANES && ended >> threadIdx.x & 1)
        add_atomically(&traffic->outcomes[lanes->index],
                       outcome_make(0, 0, lanes->iterations, converged >> threadIdx.x & 1));
    FOR_EACH_LANE (lane, ended) {
        const uint32_t index = index_in(lanes, lane);
        const uint32_t errors = count_errors(decoder, traffic->launch, traffic->codewords, lane,
                                             traffic->launch->job.first_frame + index);
        if (errors)
            add_atomically(&traffic->outcomes[index], outcome_make(errors, 0, 0, false));
    }
    lanes->live &= ~ended;
    if (!COUNTS_OWN_COLUMNS || lanes->left == 0)
        block_barrier(); /* before what was counted is overwritten */
}

KERNEL_ENTRY(THREADS, RESIDENT_BLOCKS)
simulate(const gpuLaunch launch, const uint32_t *codewords, frameOutcome *outcomes,
         bundleElt *scratch)
{
    const kernelJob *job = &launch.job;
    const frameTraffic traffic = {&launch, codewords, outcomes};
    const uint32_t first = blockIdx.x * launch.frames_per_block;
    laneStates lanes = {0, first, min(launch.frames_per_block, job->frames - first), 0, 0, 0};
    decoderState decoder;
    decoder_init(&decoder, &launch, scratch + (uint64_t)blockIdx.x * SCRATCH_ELTS);

    while (lanes.live || lanes.left) {
        const uint32_t fresh = refill(&decoder, &traffic, &lanes);
        lanes.iterations += ITERATES;
        const uint32_t spent =
            __ballot_sync(WHOLE_WARP, lanes.iterations == job->iterations) & lanes.live;
        const uint32_t tested = STOP_ON_SYNDROME ? lanes.live : spent;
        const bool observed = STOP_ON_SYNDROME || spent;
        if (ITERATES) {
            const decoderSettings settings = decoder_settings(job, packets_of(fresh));
            decoder_iterate(&decoder, &settings, observed);
        }
        if (!observed)
            continue;
        const uint32_t converged = converged_lanes(&decoder, &launch, &lanes, tested);
        if (spent | converged)
            retire(&decoder, &traffic, &lanes, spent | converged, converged);
    }
}

#endif
