/* This is what the library does unasked, at load time and when the process ends. */
#include <errno.h>
#include <unistd.h>

#include "base/launcher.h"
#include "base/loader.h"
#include "core/implicit_root.h"
#include "core/names.h"
#include "core/threads.h"
#include "session/capture.h"
#include "session/launch.h"
#include "session/life.h"
#include "session/module.h"
#include "session/reserved.h"
#include "settings/options.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the run-time libraries'.
WEAK void __sanitizer_set_death_callback(void (*callback)(void));
WEAK void __lsan_disable(void);
WEAK void __lsan_enable(void);
WEAK int __cxa_thread_atexit_impl(void (*function)(void *), void *argument, void *in_library);
int __cxa_atexit(void (*function)(void *), void *argument, void *library);
// NOLINTEND(bugprone-reserved-identifier)

/* An implicit start prepares these for the exit. */
static int rank;
static struct reserved_file text, json, merged_json;
static struct beginning beginning;

void stint_start_implicitly(void)
{
    if (stint_session.implicit_starter)
        return;
    stint_session.implicit_starter = getpid();
    stint_launch_read(); /* A hook may come before the library's constructor. */
    stint_life_watch();

    const int launched = stint_is_worker() ? (int)getpid() : stint_ask_launcher().rank;
    rank = launched < 0 ? 0 : launched;
    stint_reserve(&text, BY_EXIT, FILE_RANK_TEXT, rank, false);
    stint_reserve(&json, BY_EXIT, launched < 0 ? FILE_PROFILE : FILE_RANK_PROFILE, rank, false);
    stint_reserve(&merged_json, BY_EXIT, FILE_PROFILE, rank, false);
    if (stint_is_first_process() && stint_current_thread())
        stint_implicit_root_note_beginning(stint_self, &beginning);
}

/* A program that `gptl run` started and that marks nothing is one region. A script that ran another
 * program gets no region. */
static void time_as_a_whole(void)
{
    const struct name *name = stint_name_make("", program_invocation_short_name, NAME_REGION);
    if (name && stint_is_first_process() && !stint_is_claimed() && !stint_has_static_copy() &&
        stint_current_thread() && !stint_is_written_since_launch(&json) &&
        !stint_is_written_since_launch(&merged_json)) {
        stint_identity_note_unmarked();
        stint_implicit_root_cover_all(stint_self, name, &beginning);
    }
}

/* `gptl run` wants its profile whatever the program has written. */
static void report_at_exit(void)
{
    struct process_report report;
    struct profile profile;
    if (stint_session.implicit_starter != getpid() || stint_session.has_job_report ||
        (LOAD(stint_session.has_own_report) && !stint_is_launched() &&
         !stint_session.wants_last_report) ||
        stint_session.watch == NO_WATCH)
        return;
    if (stint_is_launched())
        time_as_a_whole();
    TELL_LISTENERS(leave_functions);
    stint_raise_guard(); /* The guard stays raised, since nothing after this would be reported. */
    if (stint_life_end_watch(&report) != 0)
        return;
    if (stint_snapshot_has_rows(&report.snapshot)) {
        if (stint_rank_writes_text(rank) && !stint_is_worker())
            stint_print_report(stint_reserved_target(&text), &report);
        if (stint_profile_of_report(&report, (uint32_t)rank, &profile) == 0)
            stint_print_final_profile(stint_reserved_target(&json), &profile);
        stint_profile_free(&profile);
    }
    stint_snapshot_free(&report.snapshot);
}

static bool is_run_saved(void)
{
    for (size_t i = 0; ACQUIRE(stint_modules[i]); i++)
        if (stint_modules[i]->has_saved_run && stint_modules[i]->has_saved_run())
            return true;
    return false;
}

static void finish(void *unused)
{
    (void)unused;
    const bool was_in_job = stint_session.watch == WATCH_OF_JOB;
    /* With the guard raised, exit was called from within the library, which may hold a lock. */
    const bool is_safe = stint_guard < GUARD_STEP;
    const enum process_stage stage =
        __atomic_exchange_n(&stint_session.stage, PROCESS_FINISHED, __ATOMIC_RELAXED);
    if (stage == PROCESS_FINISHED || is_run_saved())
        return;
    if (is_safe) {
        report_at_exit();
        TELL_MODULES(write_at_exit);
    }
    TELL_MODULES(exit_process, is_safe, was_in_job);
}

void stint_life_finish(void)
{
    finish(NULL);
}

static void note_exit(void *unused)
{
    (void)unused;
    enum process_stage loaded = PROCESS_LOADED;
    __atomic_compare_exchange_n(&stint_session.stage, &loaded, PROCESS_EXITING, false,
                                __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

/* A sanitizer ends the process without exit handlers: at an error, or for leaks during exit. */
static void on_death_by_sanitizer(void)
{
    if (LOAD(stint_session.stage) >= PROCESS_EXITING)
        finish(NULL);
    else if (!is_run_saved())
        TELL_MODULES(die_by_sanitizer);
}

/* The destructors of the exiting thread's variables are the first thing that exit runs. libc never
 * frees its record of one if the main thread calls pthread_exit, which is not the program's leak.
 */
static void watch_for_exit(void)
{
    if (__lsan_disable)
        __lsan_disable();
    __cxa_thread_atexit_impl(note_exit, NULL, &stint_session);
    if (__lsan_enable)
        __lsan_enable();
}

void stint_life_load(void)
{
    if (LOAD(stint_session.stage) != PROCESS_UNLOADED)
        return;
    STORE(stint_session.stage, PROCESS_LOADED);
    if (__sanitizer_set_death_callback && __cxa_thread_atexit_impl && stint_stays_loaded()) {
        __sanitizer_set_death_callback(on_death_by_sanitizer);
        watch_for_exit();
    }
    bool is_wanted = stint_launch_read();
    for (size_t i = 0; !is_wanted && ACQUIRE(stint_modules[i]); i++)
        is_wanted =
            stint_modules[i]->wants_implicit_start && stint_modules[i]->wants_implicit_start();
    if (is_wanted)
        stint_start_implicitly();
}

/* Other libraries' destructors are still to come, and may time regions or finalise MPI. An exit
 * handler that is set now, and belongs to no library, runs after them all. Only glibc
 * runs such a late handler; musl accepts it and never does. */
void stint_life_unload(void)
{
#ifdef __GLIBC__
    const bool can_wait = stint_stays_loaded();
#else
    const bool can_wait = false;
#endif
    note_exit(NULL);
    if (!can_wait || __cxa_atexit(finish, NULL, NULL) != 0)
        finish(NULL);
}
