/* The thread that takes snapshots and keeps the live file's time fresh. It sleeps on a futex, which
 * a signal handler may wake. */
#include "modules/rescue/saving.h"

#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/float_state.h"
#include "base/messages.h"
#include "base/system.h"
#include "core/counter.h"
#include "format/header.h"

enum { BEAT_NS = 50000000, BEATS_BETWEEN_CHECKS = 10 };
enum { WISH_SNAPSHOT = 1, WISH_STOP = 2 };

static pthread_t snapshot_thread;
static pid_t runs_in; /* A forked child has no such thread. */
static uint32_t wishes;
static void (*take_snapshot)(void);
static uint64_t interval_ns;
static sigset_t programs_mask;

static void wish(uint32_t what)
{
    const int saved_errno = errno;
    __atomic_fetch_or(&wishes, what, __ATOMIC_RELEASE);
    syscall(SYS_futex, &wishes, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
    errno = saved_errno;
}

void stint_ask_for_snapshot(void)
{
    wish(WISH_SNAPSHOT);
}

/* After pthread_exit in main, a process lasts as long as any thread does. */
static bool is_last_thread(void)
{
    enum { STATE_TO_THREAD_COUNT = 17 };
    char status[1024];
    stint_read_process_file("stat", status, sizeof status);
    const char *field = strrchr(status, ')');
    if (!field || strncmp(field, ") Z", 3) != 0)
        return false;
    for (int i = 0; field && i <= STATE_TO_THREAD_COUNT; i++)
        field = strchr(field + 1, ' ');
    return field && strtol(field, NULL, 10) <= 2;
}

static void *run_thread(void *unused)
{
    ISOLATE_FLOATS;
    stint_raise_guard(); /* An instrumented malloc must not give this thread a tree. */
    uint64_t due = stint_monotonic_ns() + interval_ns;
    for (unsigned beats = 1; beats % BEATS_BETWEEN_CHECKS || !is_last_thread(); beats++) {
        const uint64_t wait_ns = interval_ns && interval_ns < BEAT_NS ? interval_ns : BEAT_NS;
        syscall(SYS_futex, &wishes, FUTEX_WAIT_PRIVATE, 0, &(struct timespec){0, (long)wait_ns},
                NULL, 0);
        const uint32_t wished = __atomic_exchange_n(&wishes, 0, __ATOMIC_ACQUIRE);
        stint_note_sign_of_life();
        if (LOAD(stint_header()->process.lacks_chunks))
            stint_remark("the file in GPTL_LIVE could not grow, so it lacks the newest call paths");
        if (wished & WISH_SNAPSHOT || (interval_ns && !wished && stint_monotonic_ns() >= due)) {
            take_snapshot();
            due = stint_monotonic_ns() + interval_ns;
        }
        if (wished & WISH_STOP)
            return unused;
    }
    /* As the last thread, this one now runs the program's exit handlers and writes the reports. */
    stint_lower_guard();
    pthread_sigmask(SIG_SETMASK, &programs_mask, NULL);
    return unused;
}

int stint_snapshot_thread_start(void (*snapshot)(void), int interval_ms)
{
    if (runs_in == getpid())
        return 0;
    sigset_t all;
    take_snapshot = snapshot;
    interval_ns = (uint64_t)interval_ms * 1000000;
    __atomic_fetch_and(&wishes, WISH_SNAPSHOT, __ATOMIC_RELAXED);
    sigfillset(&all); /* The program's signals are for the program's threads. */
    pthread_sigmask(SIG_SETMASK, &all, &programs_mask);
    const int error = pthread_create(&snapshot_thread, NULL, run_thread, NULL);
    pthread_sigmask(SIG_SETMASK, &programs_mask, NULL);
    runs_in = error ? 0 : getpid();
    return error;
}

void stint_snapshot_thread_stop(void)
{
    stint_lock(LOCK_RESCUE);
    const bool is_running =
        runs_in && runs_in == getpid() && !pthread_equal(snapshot_thread, pthread_self());
    runs_in = 0;
    stint_unlock(LOCK_RESCUE);
    if (is_running) {
        wish(WISH_STOP);
        pthread_join(snapshot_thread, NULL);
    }
}
