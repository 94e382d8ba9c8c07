#include "sim/dealer.h"

#include "base/error.h"
#include "sim/clock.h"
#include "sim/ledger.h"
#include "sim/pace.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define WATCH_SECONDS 0.1

/* Bounds the memory that the others can fill while one worker is stuck. */
enum { WAITING_PER_WORKER = 64 };

typedef struct {
    const ldpc_crew *crew;
    const ldpc_point *point;
    uint64_t earlier_frames;
    double earlier_seconds, started;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t batch_entered, all_left;
    ldpc_ledger ledger;
    uint64_t next_frame;
    uint32_t working;
    ldpc_error failure; /* the first one; it ends the dealing */
} dealer;

typedef struct {
    dealer *dealer;
    uint32_t number;
    pthread_t thread;
} worker;

static void note_failure(dealer *deal, ldpc_status status, const ldpc_error *error)
{
    if (status == LDPC_OK || deal->failure.status != LDPC_OK)
        return;
    deal->failure = *error;
    deal->failure.status = status;
    pthread_cond_broadcast(&deal->batch_entered);
}

static double seconds_to_cap(const dealer *deal)
{
    return deal->ledger.rule.max_seconds - (ldpc_now() - deal->started);
}

/* However short the time cap, one range is dealt, so that every run makes progress. */
static bool dealing_is_over(const dealer *deal)
{
    return deal->failure.status != LDPC_OK || deal->next_frame >= deal->ledger.rule.max_frames ||
           ldpc_ledger_verdict(&deal->ledger) != LDPC_STILL_RUNNING ||
           (deal->next_frame > deal->earlier_frames && seconds_to_cap(deal) <= 0);
}

/* Claims frames from `*first` on, and returns how many: 0 when there are no more. */
static uint32_t claim_range(dealer *deal, const ldpc_pace *pace, uint64_t *first)
{
    const ldpc_ledger *ledger = &deal->ledger;
    while (!dealing_is_over(deal) &&
           ledger->waiting_count >= (size_t)WAITING_PER_WORKER * deal->crew->workers)
        pthread_cond_wait(&deal->batch_entered, &deal->lock);
    if (dealing_is_over(deal))
        return 0;
    *first = deal->next_frame;
    /* With enough errors in hand, the stopping block is one that has been begun. */
    if (ledger->seen_errors >= ledger->rule.frame_errors && *first == ldpc_block_round_up(*first))
        return 0;
    const uint64_t horizon =
        ldpc_stop_forecast(&ledger->rule, ledger->seen_frames, ledger->seen_errors);
    const uint64_t allowed = ledger->rule.max_frames - *first;
    const uint32_t paced = ldpc_pace_next(pace, deal->crew, *first, horizon, seconds_to_cap(deal));
    const uint32_t count = paced < allowed ? paced : (uint32_t)allowed;
    deal->next_frame += count;
    return count;
}

static ldpc_status simulate(const worker *self, uint64_t first, uint32_t count, ldpc_batch **batch,
                            ldpc_error *error)
{
    const ldpc_crew *crew = self->dealer->crew;
    const frameOutcome *outcomes;
    LDPC_TRY(crew->run(crew->context, self->number, self->dealer->point, first, count, &outcomes,
                       error));
    return ldpc_batch_create(batch, first, outcomes, count, error);
}

static void *work(void *argument)
{
    const worker *self = argument;
    dealer *deal = self->dealer;
    ldpc_pace pace = {0};
    ldpc_error error = {0};
    uint64_t first;
    pthread_mutex_lock(&deal->lock);
    while ((pace.frames = claim_range(deal, &pace, &first))) {
        pthread_mutex_unlock(&deal->lock);
        const double started = ldpc_now();
        ldpc_batch *batch;
        ldpc_status status = simulate(self, first, pace.frames, &batch, &error);
        pace.seconds = ldpc_now() - started;
        pthread_mutex_lock(&deal->lock);
        if (status == LDPC_OK)
            status = ldpc_ledger_enter(&deal->ledger, batch, &error);
        note_failure(deal, status, &error);
        pthread_cond_broadcast(&deal->batch_entered);
    }
    if (--deal->working == 0)
        pthread_cond_signal(&deal->all_left);
    pthread_mutex_unlock(&deal->lock);
    return NULL;
}

/* Returns how many threads there are to join. */
static uint32_t start_workers(dealer *deal, worker *workers)
{
    for (uint32_t i = 0; i < deal->crew->workers; i++) {
        workers[i] = (worker){.dealer = deal, .number = i};
        const int cause = pthread_create(&workers[i].thread, NULL, work, &workers[i]);
        if (cause != 0) {
            ldpc_error_set(&deal->failure, LDPC_FAILED, "cannot start thread %u of %u: %s", i + 1,
                           deal->crew->workers, strerror(cause));
            break;
        }
        deal->working++;
    }
    return deal->working;
}

static void publish(dealer *deal, ldpc_measurement *measurement)
{
    ldpc_error error;
    ldpc_tally copy = {0};
    const ldpc_status status = ldpc_tally_add(&copy, &deal->ledger.tally, &error);
    note_failure(deal, status, &error);
    if (status != LDPC_OK) {
        ldpc_tally_free(&copy);
        return;
    }
    ldpc_tally_free(&measurement->tally);
    measurement->tally = copy;
    measurement->seconds = deal->earlier_seconds + (ldpc_now() - deal->started);
}

/* Infinite while there is nothing to go by. */
static double seconds_left(const dealer *deal)
{
    const ldpc_ledger *ledger = &deal->ledger;
    const uint64_t frames = ledger->seen_frames;
    const uint64_t horizon = ldpc_stop_forecast(&ledger->rule, frames, ledger->seen_errors);
    const double to_cap = fmax(seconds_to_cap(deal), 0);
    if (frames == deal->earlier_frames || horizon == LDPC_MAX_FRAMES)
        return to_cap;
    const double per_frame = (ldpc_now() - deal->started) / (double)(frames - deal->earlier_frames);
    return fmin(to_cap, per_frame * (double)(horizon - frames));
}

static void watch_workers(dealer *deal, ldpc_measurement *measurement,
                          const ldpc_deal_watcher *watcher)
{
    while (deal->working > 0) {
        double whole;
        const double part = modf(ldpc_now() + WATCH_SECONDS, &whole);
        const struct timespec until = {(time_t)whole, (long)(part * 1e9)};
        pthread_cond_timedwait(&deal->all_left, &deal->lock, &until);
        if (deal->working == 0 || deal->failure.status != LDPC_OK || !watcher->watch)
            continue;
        publish(deal, measurement);
        const double left = seconds_left(deal);
        pthread_mutex_unlock(&deal->lock);
        ldpc_error error = {0};
        const ldpc_status status = watcher->watch(watcher->context, left, &error);
        pthread_mutex_lock(&deal->lock);
        note_failure(deal, status, &error);
    }
}

static void run_workers(dealer *deal, worker *workers, ldpc_measurement *measurement,
                        const ldpc_deal_watcher *watcher)
{
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&deal->all_left, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_cond_init(&deal->batch_entered, NULL);
    pthread_mutex_init(&deal->lock, NULL);

    pthread_mutex_lock(&deal->lock);
    const uint32_t threads = start_workers(deal, workers);
    watch_workers(deal, measurement, watcher);
    publish(deal, measurement);
    pthread_mutex_unlock(&deal->lock);
    for (uint32_t i = 0; i < threads; i++)
        pthread_join(workers[i].thread, NULL);

    pthread_mutex_destroy(&deal->lock);
    pthread_cond_destroy(&deal->batch_entered);
    pthread_cond_destroy(&deal->all_left);
}

ldpc_status ldpc_deal(const ldpc_crew *crew, const ldpc_point *point, const ldpc_stop_rule *rule,
                      ldpc_measurement *measurement, const ldpc_deal_watcher *watcher,
                      ldpc_error *error)
{
    dealer deal = {
        .crew = crew,
        .point = point,
        .earlier_frames = measurement->tally.frames,
        .earlier_seconds = measurement->seconds,
        .started = ldpc_now(),
        .next_frame = measurement->tally.frames,
    };
    LDPC_TRY(ldpc_ledger_open(&deal.ledger, rule, &measurement->tally, error));
    measurement->stopped_by = LDPC_STILL_RUNNING;
    worker *workers = calloc(crew->workers, sizeof *workers);
    if (workers)
        run_workers(&deal, workers, measurement, watcher);
    else
        ldpc_error_set(&deal.failure, LDPC_NO_MEMORY, "out of memory");
    free(workers);
    ldpc_ledger_close(&deal.ledger);

    const ldpc_status status = deal.failure.status;
    measurement->stopped_by = ldpc_stop_verdict(rule, &measurement->tally);
    if (measurement->stopped_by == LDPC_STILL_RUNNING)
        measurement->stopped_by = status == LDPC_OK ? LDPC_BY_MAX_TIME : LDPC_BY_INTERRUPT;
    if (status != LDPC_OK && error)
        *error = deal.failure;
    return status;
}
