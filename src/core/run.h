/* The state of the run, which lasts from initialise to finalise. */
#pragma once

#include <time.h>

#include "core/thread.h"
#include "settings/options.h"

/* The epoch changes whenever the threads must catch up with something. Its low bits are these
 * flags, and the rest is a count. */
enum { EPOCH_DISABLED = 1, EPOCH_RUNNING = 2, EPOCH_INCREMENT = 4 };

/* The epoch has a cache line of its own, since every start and stop of every thread reads it. */
struct epoch {
    uint64_t word;
} __attribute__((aligned(CACHE_LINE)));

extern HIDDEN struct epoch stint_epoch;

struct run {
    uint64_t serial;
    struct options options;
    struct measures measures;
    time_t began;
};

/* This changes only under LOCK_RUN. */
extern HIDDEN struct run stint_run;

static inline bool stint_is_running(void)
{
    return ACQUIRE(stint_epoch.word) & EPOCH_RUNNING;
}

static inline bool stint_is_disabled(void)
{
    return LOAD(stint_epoch.word) & EPOCH_DISABLED;
}

/* A plan says what a run is to measure, once the back ends have said what they can. */
struct plan {
    struct options options;
    bool continues_watch;
    uint64_t fixed_metrics;          /* A bit for each fixed metric that the run uses. */
    const struct name *watched_name; /* It may be null, as may the pointers of struct measures. */
    void (*observe)(struct thread *self, bool is_start, const struct key *key);
    const struct marks *marks;
    /* This lists what each meter measures, and then the ratios, whose terms are positions in the
     * list. */
    const struct metric *metrics;
    uint32_t metric_count, meter_count;
    const struct meters *meters;
};

/* These return 0, or -1 after an error. The thread that begins a run is its thread 0. */
int stint_run_begin(const struct plan *plan);
int stint_run_end(void);
/* Raises the error for `action` ("print a report") unless a run is on. */
int stint_require_run(const char *action);
/* Raises the error for `action` unless a run is on and the caller is its thread 0. */
int stint_require_thread_zero(const char *action);

void stint_set_disabled(bool disabled);
/* Makes each thread catch up before its next start or stop. Returns the epoch as it was. */
uint64_t stint_advance_epoch(void);

/* Resets one name on all threads, or with null everything. Any thread may order that. Each owner
 * applies it to its own tree at its next call, and until then readers take the figures as zero. */
void stint_reset(struct name *name);
uint64_t stint_reset_serial(void);
void stint_reset_apply(struct thread *self);
