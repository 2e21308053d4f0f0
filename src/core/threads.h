/* Which thread owns which tree, and under what number. */
#ifndef STINT_CORE_THREADS_H
#define STINT_CORE_THREADS_H

#include "core/thread.h"

/* Never null: a thread without a tree points at a shared record whose gate is shut. */
extern HIDDEN THREAD_LOCAL struct thread *stint_self;

/* Brings the calling thread up to date with the gate, giving it a tree if it has none.
 * Null if no run is on, or if memory has run out. */
struct thread *stint_thread_catch_up(void);
/* The same, at the cost of one comparison if the gate has not changed. */
struct thread *stint_current_thread(void);
/* The same, but null while timing is disabled. */
struct thread *stint_timing_thread(void);
/* Makes all threads catch up, and the caller at once. Its own tree stays, whatever else
 * happened. */
void stint_make_all_catch_up(struct thread *self);

/* The calling thread's number, without giving it a tree: -1 if it has none and can claim none.
 * Hold LOCK_RUN. */
int stint_thread_number(void);

/* Null if there is none. Hold LOCK_RUN, or the arena. */
struct thread *stint_thread_numbered(int number);

/* The lowest thread on which a region is on, or -1. The name may be null. */
int stint_thread_in_region(const struct name *name);

/* For the run's beginning and end, under LOCK_RUN. */
bool stint_threads_begin(void);
void stint_threads_end(void);

#endif
