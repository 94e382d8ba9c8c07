/* A decoder's parameters for one iteration, lane by lane. */
#ifndef KERNELS_DECODER_SETTINGS_H
#define KERNELS_DECODER_SETTINGS_H

#include "job.h"
#include "rules/rule.h"

/* Messages are kept as the rule gives them, and meet the gain in a fused multiply-add. */
typedef struct {
    ruleSettings rule;
    bundleElt gain;
    /* Takes the last iteration's message back out: minus the gain, or 0 in a lane that has just
     * taken a new frame, whose old messages so need no clearing. */
    bundleElt recall;
} decoderSettings;

KERNEL_FN decoderSettings decoder_settings(const kernelJob *job, uint32_t fresh_lanes)
{
    const decoderSettings settings = {
        {bundle_broadcast(job->beta), bundle_broadcast(job->clip)},
        bundle_broadcast(job->gain),
        bundle_select(fresh_lanes, bundle_broadcast(0), bundle_broadcast(-job->gain))};
    return settings;
}

/* A variable adds a check's message to what it believes. */
KERNEL_FN bundleElt take_in(bundleElt belief, bundleElt message, const decoderSettings *settings)
{
    return bundle_fma(settings->gain, message, belief);
}

#endif
