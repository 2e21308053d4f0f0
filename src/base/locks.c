/* Implements the locks as mutexes, which are all taken around a fork. */
#include "base/locks.h"

#include <pthread.h>

THREAD_LOCAL uintptr_t stint_guard;
const struct upcalls *stint_upcalls;

static pthread_mutex_t locks[LOCK_COUNT];
static pthread_once_t once = PTHREAD_ONCE_INIT;

static void lock_all(void)
{
    for (int lock = 0; lock < LOCK_COUNT; lock++)
        stint_lock((enum lock)lock);
    if (stint_upcalls)
        stint_upcalls->on_fork(BEFORE_FORK);
}

static void unlock_all(enum fork_stage stage)
{
    if (stint_upcalls)
        stint_upcalls->on_fork(stage);
    for (int lock = 0; lock < LOCK_COUNT; lock++)
        stint_unlock((enum lock)lock);
}

static void unlock_in_parent(void)
{
    unlock_all(AFTER_FORK_IN_PARENT);
}

static void unlock_in_child(void)
{
    unlock_all(AFTER_FORK_IN_CHILD);
}

static void create_locks(void)
{
    for (int lock = 0; lock < LOCK_COUNT; lock++)
        pthread_mutex_init(&locks[lock], NULL);
    /* A forked child must not inherit a lock from a thread that it does not have. */
    pthread_atfork(lock_all, unlock_in_parent, unlock_in_child);
}

void stint_lock(enum lock lock)
{
    stint_raise_guard();
    pthread_once(&once, create_locks);
    pthread_mutex_lock(&locks[lock]);
}

void stint_unlock(enum lock lock)
{
    pthread_mutex_unlock(&locks[lock]);
    stint_lower_guard();
}
