/* The work of the sampler's thread (rounds.c), and the ways in which other threads ask for it
 * (sampler.c). */
#pragma once

#include "modules/hotspots/threads.h"

/* The caller of these three holds LOCK_SAMPLES. */
void stint_rounds_begin(void);
/* A round that is not due was asked for, and does not look at the threads that are blocked. */
void stint_make_round(bool is_due);
/* Records the stack of a thread that stands still, and is about to end the process. */
void stint_round_record_ending(pid_t id, const struct registers *registers);
uint64_t stint_next_gap_ns(void);

/* Starting and stopping may be repeated, but not side by side. The caller holds no lock. */
void stint_sampler_start(unsigned rate);
void stint_sampler_stop(void);
/* A forked child has neither the thread nor the rings. The caller holds every lock. */
void stint_sampler_leave_parent(void);

/* Has the samples so far recorded, and waits a little for that. */
void stint_sampler_flush(void);
/* Flushes, and has the caller's stack recorded from a ucontext_t, which is null for where it is
 * now. It is safe in a signal handler. */
void stint_sampler_record_ending(const void *context);
void stint_sampler_before_unload(void);
void stint_sampler_after_unload(void);
