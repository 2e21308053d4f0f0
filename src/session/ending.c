#include "session/ending.h"

#include <stdlib.h>

#include "base/loader.h"
#include "modules/functions/functions.h"
#include "modules/rescue/live_file.h"
#include "modules/rescue/rescue.h"
#include "modules/steps/timeline.h"
#include "session/implicit.h"
#include "session/life.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the run-time libraries'.
WEAK void __sanitizer_set_death_callback(void (*callback)(void));
WEAK int __cxa_thread_atexit_impl(void (*function)(void *), void *argument, void *in_library);
int __cxa_atexit(void (*function)(void *), void *argument, void *library);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static bool is_exiting, has_finished;

static void finish(void *unused)
{
    (void)unused;
    const bool is_in_job = stint_life_is_in_job();
    /* With the guard raised, exit was called from within the library, which may hold a lock. */
    const bool is_safe = stint_guard < GUARD_STEP;
    if (__atomic_exchange_n(&has_finished, true, __ATOMIC_RELAXED) || stint_rescue_has_ended_run())
        return;
    if (is_safe) {
        stint_report_at_exit();
        stint_timeline_print_alone();
    }
    if (is_in_job && stint_rescue_cut_short(FATE_EXIT, 0))
        return;
    if (is_safe)
        stint_rescue_end();
    stint_live_file_remove();
}

static void note_exit(void *unused)
{
    (void)unused;
    STORE(is_exiting, true);
}

/* A sanitizer ends the process without exit handlers: at an error, or for leaks during exit. */
static void on_death_by_sanitizer(void)
{
    if (LOAD(is_exiting))
        finish(NULL);
    else if (!stint_rescue_has_ended_run())
        stint_rescue_cut_short(FATE_SANITIZER, 0);
}

void stint_ending_prepare(void)
{
    if (!__sanitizer_set_death_callback || !__cxa_thread_atexit_impl || !stint_stays_loaded())
        return;
    __sanitizer_set_death_callback(on_death_by_sanitizer);
    /* The destructors of the exiting thread's variables are the first thing that exit runs. */
    __cxa_thread_atexit_impl(note_exit, NULL, &is_exiting);
}

/* Other libraries' destructors are still to come, and may time regions or finalise MPI. An exit
 * handler that is set now, and belongs to no library, runs after them all. */
void stint_ending_begin(void)
{
    note_exit(NULL);
    if (!stint_stays_loaded() || __cxa_atexit(finish, NULL, NULL) != 0)
        finish(NULL);
}
