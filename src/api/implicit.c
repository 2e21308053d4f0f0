#include "api/implicit.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/capture.h"
#include "api/life.h"
#include "api/ranks.h"
#include "api/reserved.h"
#include "core/functions.h"
#include "core/launch.h"
#include "core/names.h"
#include "core/threads.h"
#include "core/umbrella.h"

static pid_t starter; /* A forked child must leave its parent's files alone. */
static int rank;
static struct reserved_file text, json, merged_json;
static bool is_job_reported;
static struct beginning beginning;

static long number_in(const char *variable, long otherwise)
{
    const char *value = variable ? getenv(variable) : NULL;
    char *end = NULL;
    const long number = value ? strtol(value, &end, 10) : 0;
    return value && end != value && !*end && number >= 0 && number <= INT32_MAX ? number
                                                                                : otherwise;
}

/* MPI has not begun at the start, and is over by the end, so the launcher must tell. -1 for a
 * process that runs alone. */
static int rank_from_launcher(void)
{
    static const struct {
        const char *rank, *size;
    } launchers[] = {
        {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
        {"PMI_RANK", "PMI_SIZE"},
        {"PALS_RANKID", NULL},
        {"PMIX_RANK", NULL},
        {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
    };
    for (size_t i = 0; i < COUNT_OF(launchers); i++) {
        const bool is_alone = launchers[i].size && number_in(launchers[i].size, 1) == 1;
        if (number_in(launchers[i].rank, -1) >= 0)
            return is_alone ? -1 : (int)number_in(launchers[i].rank, -1);
    }
    return -1;
}

void stint_start_implicitly(void)
{
    if (starter)
        return;
    starter = getpid();
    stint_life_watch();

    char suffix[sizeof json.suffix];
    const int launched = rank_from_launcher();
    rank = launched < 0 ? 0 : launched;
    snprintf(suffix, sizeof suffix, "%06d", rank);
    stint_reserve(&text, "exit", suffix);
    snprintf(suffix, sizeof suffix, "%06d.json", rank);
    stint_reserve(&json, "exit", launched < 0 ? "json" : suffix);
    stint_reserve(&merged_json, "exit", "json");
    if (stint_is_first_process() && stint_current_thread())
        stint_umbrella_note_beginning(stint_self, &beginning);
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
    if (name && stint_is_first_process() && !stint_is_claimed() && !stint_has_static_twin() &&
        stint_current_thread() && !stint_is_written_since_launch(&json) &&
        !stint_is_written_since_launch(&merged_json))
        stint_umbrella_cover_all(stint_self, name, &beginning);
}

static bool has_rows(const struct snapshot *snapshot)
{
    for (uint32_t t = 0; t < snapshot->thread_count; t++)
        if (snapshot->threads[t].path_count)
            return true;
    return false;
}

void stint_report_at_exit(void)
{
    struct process_report report;
    struct profile profile;
    /* With the guard raised, exit was called from within the library, perhaps by a signal handler.
     */
    if (!starter || starter != getpid() || stint_guard >= GUARD_STEP || is_job_reported ||
        (stint_has_own_report() && !stint_is_launched()) || !stint_life_is_watched())
        return;
    if (stint_is_launched())
        time_as_a_whole();
    if (ACQUIRE(stint_function_hooks))
        stint_function_hooks->leave_all();
    stint_raise_guard(); /* For good: nothing after this would be reported. */
    if (stint_life_end_watch(&report) != 0)
        return;
    if (has_rows(&report.snapshot)) {
        if (stint_rank_writes_text(rank))
            stint_print_report(stint_reserved_target(&text), &report);
        if (stint_profile_of_report(&report, (uint32_t)rank, &profile) == 0)
            stint_print_final_profile(stint_reserved_target(&json), &profile);
        stint_profile_free(&profile);
    }
    stint_snapshot_free(&report.snapshot);
}
