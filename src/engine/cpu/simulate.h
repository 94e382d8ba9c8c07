/* The CPU's kernel: source, decoder and sink around a bundle with a frame in each lane. A lane
 * whose frame has ended takes the next one at once.
 *
 * Each file in builds/ picks a bundle, names the function CPU_KERNEL, and includes this. */
#ifndef LDPC_ENGINE_CPU_SIMULATE_H
#define LDPC_ENGINE_CPU_SIMULATE_H

#include "engine/cpu/decoder.h"
#include "engine/cpu/sink.h"
#include "engine/cpu/source.h"

typedef struct {
    uint32_t live; /* a bit for each lane that holds a frame */
    uint32_t frames_taken;
    uint64_t frame[PKTS_PER_BUNDLE];
    uint32_t iterations[PKTS_PER_BUNDLE];
    uint32_t raw_errors[PKTS_PER_BUNDLE];
} laneStates;

/* Returns the lanes that took a frame. */
static uint32_t refill(ldpc_cpu_worker *worker, const kernelJob *job, laneStates *lanes)
{
    uint32_t fresh = 0;
    FOR_EACH_LANE (lane, ~lanes->live & ((1U << PKTS_PER_BUNDLE) - 1)) {
        if (lanes->frames_taken == job->frames)
            break;
        lanes->frame[lane] = job->first_frame + lanes->frames_taken++;
        lanes->iterations[lane] = 0;
        lanes->raw_errors[lane] = make_frame(worker, job, lane, lanes->frame[lane]);
        fresh |= 1U << lane;
    }
    if (fresh)
        start_lanes(worker, fresh, job->clip);
    lanes->live |= fresh;
    return fresh;
}

static void retire(ldpc_cpu_worker *worker, const kernelJob *job, laneStates *lanes)
{
    uint32_t spent = 0;
    FOR_EACH_LANE (lane, lanes->live)
        spent |= (uint32_t)(lanes->iterations[lane] == job->iterations) << lane;
    const uint32_t tested = worker->plan->stop_on_syndrome ? lanes->live : spent;
    if (!tested)
        return;
    const uint32_t erring = decide(worker, job, tested, lanes->frame);
    const uint32_t converged = (tested & ~erring) | converged_lanes(worker, erring);
    const uint32_t ended = spent | converged;
    uint32_t errors[PKTS_PER_BUNDLE] = {0};
    if (ended & erring)
        count_errors(worker, ended & erring, errors);
    FOR_EACH_LANE (lane, ended)
        worker->outcomes[lanes->frame[lane] - job->first_frame] = outcome_make(
            errors[lane], lanes->raw_errors[lane], lanes->iterations[lane], converged >> lane & 1);
    lanes->live &= ~ended;
}

void CPU_KERNEL(ldpc_cpu_worker *worker, const kernelJob *job)
{
    laneStates lanes = {0};
    while (lanes.live || lanes.frames_taken < job->frames) {
        const uint32_t fresh = refill(worker, job, &lanes);
        if (job->iterations > 0) {
            iterate(worker, job, fresh);
            FOR_EACH_LANE (lane, lanes.live)
                lanes.iterations[lane]++;
        }
        retire(worker, job, &lanes);
    }
}

#endif
