/* These are all the locks in the library. None is taken to start or stop a path that a thread has
 * seen before. Take them in the order of the enum, and raise no error while holding one, since an
 * error may call exit. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/compiler.h"

enum lock {
    LOCK_RESCUE,
    LOCK_RUN, /* The run's state, the options, and which trees exist. */
    LOCK_FACTS,
    LOCK_EVENTS,
    LOCK_STEPS,
    LOCK_GPU,
    LOCK_TRACE,
    LOCK_OPENMP,
    LOCK_SAMPLES,
    LOCK_SYMBOLS,
    LOCK_NAMES,
    LOCK_TRAFFIC,
    LOCK_CHUNKS,
    LOCK_CLOCK,
    LOCK_MESSAGES,
    LOCK_COUNT
};

void stint_lock(enum lock lock);
void stint_unlock(enum lock lock);

/* Function hooks do nothing while this is not 0. A signal handler or malloc may be instrumented,
 * and so enter them while the thread holds a lock or is changing its tree. A hook puts its stack
 * pointer here. */
extern HIDDEN THREAD_LOCAL uintptr_t stint_guard;
#define GUARD_STEP ((uintptr_t)1 << 57)

static ALWAYS_INLINE void stint_set_guard(uintptr_t value)
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    STORE(stint_guard, value);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

static inline void stint_raise_guard(void)
{
    stint_set_guard(stint_guard + GUARD_STEP);
}

static inline void stint_lower_guard(void)
{
    stint_set_guard(stint_guard - GUARD_STEP);
}

enum fork_stage { BEFORE_FORK, AFTER_FORK_IN_PARENT, AFTER_FORK_IN_CHILD };

/* The layers below the core call those above only through these functions. */
struct upcalls {
    /* The caller holds every lock. */
    void (*on_fork)(enum fork_stage stage);
    /* Returns a zeroed chunk for the arena, or null for ordinary memory. The caller holds
     * LOCK_CHUNKS. */
    void *(*map_chunk)(uint32_t index);
};

/* This is null in the command, and in the library until a run is planned. */
extern HIDDEN const struct upcalls *stint_upcalls;
