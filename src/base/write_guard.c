#include "base/write_guard.h"

#include <pthread.h>

#include "base/compiler.h"

static const int write_signals[] = {SIGPIPE, SIGXFSZ};

void stint_write_guard_raise(struct write_guard *write_guard)
{
    sigset_t blocked;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(write_signals); i++)
        sigaddset(&blocked, write_signals[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &write_guard->old_mask);
    sigpending(&write_guard->pending_before);
}

void stint_write_guard_lower(const struct write_guard *write_guard)
{
    const struct timespec no_wait = {0, 0};
    sigset_t ours;
    sigemptyset(&ours);
    for (size_t i = 0; i < COUNT_OF(write_signals); i++)
        if (!sigismember(&write_guard->pending_before, write_signals[i]))
            sigaddset(&ours, write_signals[i]);
    while (sigtimedwait(&ours, NULL, &no_wait) > 0)
        continue;
    pthread_sigmask(SIG_SETMASK, &write_guard->old_mask, NULL);
}
