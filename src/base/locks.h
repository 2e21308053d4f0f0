/* Every lock in the library. None is taken to start or stop a path that a thread has seen before.
 * Take them in this order, and raise no error while holding one: an error may call exit. */
#ifndef STINT_BASE_LOCKS_H
#define STINT_BASE_LOCKS_H

enum lock {
    LOCK_RESCUE,
    LOCK_RUN, /* The run's state, the options, and which trees exist. */
    LOCK_FACTS,
    LOCK_EVENTS,
    LOCK_STEPS,
    LOCK_GPU,
    LOCK_TRACE,
    LOCK_NAMES,
    LOCK_TRAFFIC,
    LOCK_CHUNKS,
    LOCK_CLOCK,
    LOCK_MESSAGES,
    LOCK_COUNT
};

void stint_lock(enum lock lock);
void stint_unlock(enum lock lock);

#endif
