/* These functions decide which thread owns which tree, and under what number. */
#pragma once

#include "core/thread.h"

/* This is never null. A thread without a tree points at a shared record whose epoch never
 * matches. */
extern HIDDEN THREAD_LOCAL struct thread *stint_self;

/* Brings the calling thread up to date with the epoch, giving it a tree if it has none. Returns
 * null if no run is on, or if memory has run out. */
struct thread *stint_thread_catch_up(void);
/* Catches up only if the epoch or the thread's bell has changed, and so usually costs little. */
struct thread *stint_current_thread(void);
/* This is stint_current_thread, except that it returns null while timing is disabled. */
struct thread *stint_timing_thread(void);
/* Makes all threads catch up, and the caller at once. Its own tree stays, whatever else
 * happened. */
void stint_make_all_catch_up(struct thread *self);

/* Gives the calling thread a bell, or with null takes it away. The count must only rise, in
 * multiples of EPOCH_INCREMENT, and must stay readable until it is taken away. */
void stint_set_bell(struct thread *self, const uint64_t *bell);

/* Returns the calling thread's number without giving it a tree, or -1 if it has none and can claim
 * none. Hold LOCK_RUN. */
int stint_thread_number(void);

/* Returns the thread with that number, or null. Hold LOCK_RUN, or the arena. */
struct thread *stint_thread_numbered(int number);

/* Returns the lowest thread on which a region is on, or -1. The name may be null. */
int stint_thread_in_region(const struct name *name);

/* The run calls these as it begins and ends, under LOCK_RUN. */
bool stint_threads_begin(void);
void stint_threads_end(void);
