/* Runs the library's own threads. Each sleeps on a futex, which a signal handler may wake. */
#include "session/background.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/float_state.h"
#include "base/locks.h"
#include "base/processes.h"
#include "base/system.h"
#include "format/layout.h"

enum { NS_BETWEEN_CHECKS = 250000000 };

/* Each running thread has an entry: its process's id above its own. A forked child's differ. */
static uint64_t entries[MAX_MODULES];
/* This lists each that has ever been started. */
static struct background *started[MAX_MODULES];

static uint64_t entry_of(pid_t process, pid_t thread)
{
    return (uint64_t)process << 32 | (uint32_t)thread;
}

static void enrol(uint64_t own)
{
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        uint64_t held = LOAD(entries[i]);
        if (held >> 32 != own >> 32 &&
            __atomic_compare_exchange_n(&entries[i], &held, own, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
            return;
    }
}

static void resign(uint64_t own)
{
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        if (LOAD(entries[i]) == own)
            STORE(entries[i], 0);
}

bool stint_is_background_thread(pid_t id)
{
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        const uint64_t entry = LOAD(entries[i]);
        if ((uint32_t)entry == (uint32_t)id && entry == entry_of(getpid(), id))
            return true;
    }
    return false;
}

/* After pthread_exit in main, a process lasts as long as any thread does. The kernel goes on
 * counting the first thread. If that has computed since the last check, /proc need not be read. */
static bool has_program_gone(uint64_t own, uint64_t *first_threads_ns)
{
    struct process_status status;
    const uint64_t before_ns = *first_threads_ns;
    *first_threads_ns = stint_clock_ns(stint_thread_clock((pid_t)(own >> 32)));
    if (*first_threads_ns > before_ns + NS_BETWEEN_CHECKS / 8 ||
        !stint_process_status(THIS_PROCESS, &status) || !status.has_lost_first_thread)
        return false;
    uint32_t ours = 0;
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        ours += LOAD(entries[i]) >> 32 == own >> 32;
    return status.threads <= ours + 1;
}

/* Returns false if the program has gone, and true if the thread was told to stop. The calendar
 * paces the checks, since the tests hold the library's own clock still. */
static bool work_until_stopped(struct background *background, uint64_t own)
{
    ISOLATE_FLOATS;
    uint64_t first_threads_ns = 0;
    for (uint64_t checked_at = stint_calendar_ns();;) {
        const uint32_t wishes = __atomic_exchange_n(&background->wishes, 0, __ATOMIC_ACQUIRE);
        const uint64_t sleep_ns = background->work(wishes);
        if (wishes & WISH_STOP)
            return true;
        if (stint_calendar_ns() - checked_at >= NS_BETWEEN_CHECKS) {
            if (has_program_gone(own, &first_threads_ns))
                return false;
            checked_at = stint_calendar_ns();
        }
        const struct timespec pause = {0, sleep_ns < NS_BETWEEN_CHECKS ? (long)sleep_ns
                                                                       : NS_BETWEEN_CHECKS};
        syscall(SYS_futex, &background->wishes, FUTEX_WAIT_PRIVATE, 0, &pause, NULL, 0);
    }
}

static void *run_thread(void *argument)
{
    struct background *background = argument;
    const uint64_t own = entry_of(getpid(), (pid_t)syscall(SYS_gettid));
    stint_raise_guard(); /* An instrumented malloc must not give this thread a tree. */
    enrol(own);
    prctl(PR_SET_NAME, background->name);
    const bool was_stopped = work_until_stopped(background, own);
    resign(own);
    if (!was_stopped) {
        /* The last thread to leave runs the program's exit handlers, and writes the reports. */
        stint_lower_guard();
        pthread_sigmask(SIG_SETMASK, &background->programs_mask, NULL);
    }
    return NULL;
}

int stint_background_start(struct background *background)
{
    if (LOAD(background->runs_in) == getpid())
        return 0;
    sigset_t all;
    for (size_t i = 0; i < MAX_MODULES; i++) {
        struct background *held = NULL;
        if (__atomic_compare_exchange_n(&started[i], &held, background, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED) ||
            held == background)
            break;
    }
    __atomic_fetch_and(&background->wishes, ~WISH_STOP, __ATOMIC_RELAXED);
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &background->programs_mask);
    const int error = pthread_create(&background->thread, NULL, run_thread, background);
    pthread_sigmask(SIG_SETMASK, &background->programs_mask, NULL);
    PUBLISH(background->runs_in, error ? 0 : getpid());
    return error;
}

void stint_background_stop(struct background *background)
{
    if (__atomic_exchange_n(&background->runs_in, 0, __ATOMIC_ACQUIRE) == getpid() &&
        !pthread_equal(background->thread, pthread_self())) {
        stint_background_wake(background, WISH_STOP);
        pthread_join(background->thread, NULL);
    }
}

void stint_background_wake(struct background *background, uint32_t wishes)
{
    const int saved_errno = errno;
    __atomic_fetch_or(&background->wishes, wishes, __ATOMIC_RELEASE);
    syscall(SYS_futex, &background->wishes, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
    errno = saved_errno;
}

static bool was_paused[MAX_MODULES];

bool stint_background_pause_all(void)
{
    enum { MOST_PAUSES = 1000 };
    uint32_t ours = 0;
    for (size_t i = 0; i < MAX_MODULES && LOAD(started[i]); i++)
        ours += LOAD(started[i]->runs_in) == getpid();
    if (ours == 0 || stint_own_thread_count() != ours + 1)
        return false;
    for (size_t i = 0; i < MAX_MODULES && started[i]; i++) {
        was_paused[i] = started[i]->runs_in == getpid();
        stint_background_stop(started[i]);
    }
    for (int pauses = 0; pauses < MOST_PAUSES && stint_own_thread_count() > 1; pauses++)
        stint_pause_ms(1);
    return true;
}

void stint_background_resume_all(void)
{
    for (size_t i = 0; i < MAX_MODULES; i++)
        if (was_paused[i])
            stint_background_start(started[i]);
}
