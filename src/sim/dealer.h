/* Measures one point: deals ranges of frames to a crew, a thread a worker, until the stop rule
 * ends it. The calling thread only watches, so that workers never wait for a disk or a terminal. */
#ifndef LDPC_SIM_DEALER_H
#define LDPC_SIM_DEALER_H

#include "sim/crew.h"
#include "sim/curve.h"
#include "sim/stop_rule.h"

/* Called about ten times a second, in the calling thread, with the measurement up to date. Any
 * status but LDPC_OK ends the point, and is handed back. `watch` may be NULL. */
typedef struct {
    ldpc_status (*watch)(void *context, double seconds_left, ldpc_error *error);
    void *context;
} ldpc_deal_watcher;

/* Continues `measurement`, for at most the rule's seconds from now. After a failure too it holds
 * every frame that was finished, up to the first gap. */
ldpc_status ldpc_deal(const ldpc_crew *crew, const ldpc_point *point, const ldpc_stop_rule *rule,
                      ldpc_measurement *measurement, const ldpc_deal_watcher *watcher,
                      ldpc_error *error);

#endif
