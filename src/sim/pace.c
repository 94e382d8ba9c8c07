#include "sim/pace.h"

#include "sim/stop_rule.h"

#include <math.h>

/* A range should last long enough to hide its start and the draining of its lanes, and be short
 * enough for Ctrl-C. Slow codes get the longer time, so as to refill their lanes a few times. */
#define USUAL_SECONDS 0.05
#define LONGEST_SECONDS 0.25
#define GRAINS_WANTED 8.0
/* The time of a very short range is a poor guide. */
#define MOST_GROWTH 8.0

static double frames_in_good_time(const ldpc_pace *last, double grain, double seconds_left)
{
    if (last->frames == 0)
        return grain;
    const double frame_seconds = fmax(last->seconds, 1e-9) / last->frames;
    const double seconds =
        fmin(fmax(USUAL_SECONDS, GRAINS_WANTED * grain * frame_seconds), LONGEST_SECONDS);
    return fmin(fmin(seconds, seconds_left) / frame_seconds, MOST_GROWTH * last->frames);
}

uint32_t ldpc_pace_next(const ldpc_pace *last, const ldpc_crew *crew, uint64_t first,
                        uint64_t horizon, double seconds_left)
{
    /* Ranges shrink towards the horizon, so that workers end together and little is dropped. */
    const double share = horizon > first ? (double)(horizon - first) / crew->workers : 0;
    const double wanted =
        fmin(fmin(frames_in_good_time(last, crew->grain, seconds_left), share), crew->max_count);
    const uint32_t count = (uint32_t)fmax(wanted / crew->grain, 1) * crew->grain;
    /* Ends where a group does, so that the next range encodes no frame in vain. */
    const uint32_t overhang = (uint32_t)((first + count) % LDPC_FRAME_GROUP);
    return overhang < count ? count - overhang : count;
}
