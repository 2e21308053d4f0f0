#include "session/implicit.h"

#include <errno.h>
#include <unistd.h>

#include "base/launcher.h"
#include "base/rank_set.h"
#include "core/implicit_root.h"
#include "core/names.h"
#include "core/threads.h"
#include "modules/functions/functions.h"
#include "session/capture.h"
#include "session/identity.h"
#include "session/launch.h"
#include "session/life.h"
#include "session/reserved.h"

static pid_t starter; /* A forked child must leave its parent's files alone. */
static int rank;
static struct reserved_file text, json, merged_json;
static bool is_job_reported;
static struct beginning beginning;

void stint_start_implicitly(void)
{
    if (starter)
        return;
    starter = getpid();
    stint_launch_read(); /* A hook may come before the library's constructor. */
    stint_life_watch();

    const int launched = stint_ask_launcher().rank;
    rank = launched < 0 ? 0 : launched;
    stint_reserve(&text, BY_EXIT, FILE_RANK_TEXT, rank, false);
    stint_reserve(&json, BY_EXIT, launched < 0 ? FILE_PROFILE : FILE_RANK_PROFILE, rank, false);
    stint_reserve(&merged_json, BY_EXIT, FILE_PROFILE, rank, false);
    if (stint_is_first_process() && stint_current_thread())
        stint_implicit_root_note_beginning(stint_self, &beginning);
}

void stint_note_job_reported(void)
{
    is_job_reported = true;
}

/* A program that `gptl run` started and that marks nothing is one region. A script that ran another
 * is none. */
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

void stint_report_at_exit(void)
{
    struct process_report report;
    struct profile profile;
    if (!starter || starter != getpid() || is_job_reported ||
        (stint_has_own_report() && !stint_is_launched()) || !stint_life_is_watched())
        return;
    if (stint_is_launched())
        time_as_a_whole();
    if (ACQUIRE(stint_function_hooks))
        stint_function_hooks->leave_all();
    stint_raise_guard(); /* For good: nothing after this would be reported. */
    if (stint_life_end_watch(&report) != 0)
        return;
    if (stint_snapshot_has_rows(&report.snapshot)) {
        if (stint_rank_writes_text(rank))
            stint_print_report(stint_reserved_target(&text), &report);
        if (stint_profile_of_report(&report, (uint32_t)rank, &profile) == 0)
            stint_print_final_profile(stint_reserved_target(&json), &profile);
        stint_profile_free(&profile);
    }
    stint_snapshot_free(&report.snapshot);
}
