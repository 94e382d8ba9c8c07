/* Runs the decoders of kernels/decoders/ on a CPU, where one thread decodes a whole bundle. */
#ifndef KERNELS_CPU_GENERAL_H
#define KERNELS_CPU_GENERAL_H

#include "cpu/rows.h"

#define THREADS_PER_BUNDLE 1
#define THREAD_IN_BUNDLE 0
#define ARRAY_STRIDE 1
#define thread_barrier() ((void)0)
#define minimum_over_threads(work, a) (a)
#define any_bundle(condition) (condition)
#define is_cancelled(work) (*((const cpuBundle *)(work)->engine)->cancelled)

#include "decoders/iterate.h"

KERNEL_FN decoderWorkspace cpu_workspace(const cpuBundle *bundle)
{
    const size_t room = bundle->graph->max_degree;
    bundleElt *arrays = bundle->check;
    decoderWorkspace work = {.job = bundle->job,
                             .graph = graph_in(bundle->tables),
                             .channel = bundle->channel,
                             .posteriors = bundle->posteriors,
                             .messages = bundle->messages,
                             .memory = bundle->state,
                             .check = {0, arrays, arrays + room, (edgeNotes *)(arrays + 2 * room)},
                             .fresh = (uint32_t)bundle->fresh,
                             .engine = bundle,
                             .any_fresh = bundle->fresh != 0};
    for (int lane = 0; lane < PKTS_PER_BUNDLE; lane++) {
        work.frame_low[0][lane] = (uint32_t)bundle->frame[lane];
        work.frame_high[0][lane] = (uint32_t)(bundle->frame[lane] >> 32);
        work.iteration[0][lane] = bundle->iterations[lane];
    }
    return work;
}

/* Decodes the bundle's frames to the end, in place of one iteration. */
KERNEL_FN void cpu_decode_by_window(cpuBundle *bundle, int rule, int variable_rule)
{
    const decoderSettings settings = bundle_settings(bundle);
    const decoderWorkspace work = cpu_workspace(bundle);
    decode_by_window(&work, rule, variable_rule, bundle->job->decoder.schedule == SCHEDULE_FLOODING,
                     &settings, bundle->iterations);
}

#endif
