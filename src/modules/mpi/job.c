/* Begins a job's run at MPI_Init, and merges the ranks' profiles and writes the reports at
 * MPI_Finalize. */
#include "modules/mpi/job.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/launcher.h"
#include "base/loader.h"
#include "base/messages.h"
#include "base/world.h"
#include "core/run.h"
#include "modules/mpi/traffic.h"
#include "modules/mpi/world.h"
#include "modules/rescue/rescue.h"
#include "session/capture.h"
#include "session/launch.h"
#include "session/life.h"
#include "session/module.h"
#include "session/reserved.h"
#include "settings/options.h"

enum { PATIENCE_SECONDS = 60, POLLS_BEFORE_SLEEP = 1000, SLEEP_NS = 100000, CHANNEL_TAG = 0 };

static struct job job;
static bool writes_rank_text;
static struct reserved_file files[FILE_KINDS];

/* This is the state of the rank's wait for the others in MPI_Finalize. */
static struct {
    double deadline;
    unsigned polls;
    bool is_overdue;
    char *saved_path;
} waiting;

void stint_job_announce(void)
{
    stint_life_announce_wrappers();
}

bool stint_job_wants_sync(void)
{
    return stint_setting("GPTL_SYNC_MPI");
}

void stint_job_cut_short(enum fate fate, int code)
{
    stint_rescue_cut_short(fate, code);
}

void stint_job_warn(const char *message)
{
    stint_warn("%s", message);
}

void stint_job_step_aside(const char *path, const char *reason)
{
    static bool has_said;
    if (!__atomic_exchange_n(&has_said, true, __ATOMIC_RELAXED) && stint_ask_launcher().rank <= 0)
        stint_remark("MPI calls into %s are not timed: %s", basename(path), reason);
}

void stint_job_missing(const char *function)
{
    stint_error("cannot call %s: none of the program's libraries defines it. If the linker has "
                "dropped one, link with -Wl,--no-as-needed",
                function);
}

void *stint_job_load(const char *file, const char *symbol, const char **reason)
{
    return stint_plugin_entry(file, symbol, reason);
}

bool stint_job_has_static_copy(void)
{
    return stint_has_static_copy();
}

static void (*tell_wrappers)(void);

static void on_initialised(void)
{
    if (stint_session.watch == WATCH_OF_JOB)
        tell_wrappers();
}

static const struct module job_part = {.initialised = on_initialised};

/* A spawned job shares a folder, and rank numbers, with its parent job. */
static void reserve_files(bool is_spawned)
{
    static const enum file_kind of_each_rank[] = {FILE_RANK_TEXT, FILE_RANK_PROFILE,
                                                  FILE_RANK_MATRIX};
    static const enum file_kind of_job[] = {FILE_SUMMARY, FILE_PROFILE, FILE_MATRIX, FILE_TRACE};
    stint_identity_ask_world();
    if (is_spawned)
        stint_identity_note_child();
    for (size_t i = 0; i < COUNT_OF(of_each_rank); i++)
        stint_reserve(&files[of_each_rank[i]], BY_WRAPPERS, of_each_rank[i], job.rank, is_spawned);
    for (size_t i = 0; job.rank == 0 && i < COUNT_OF(of_job); i++)
        stint_reserve(&files[of_job[i]], BY_WRAPPERS, of_job[i], job.rank, is_spawned);
}

const struct job *stint_job_begin(void (*on_initialise)(void))
{
    if (stint_mpi_obstacle())
        return NULL;
    const struct mpi_family *mpi = stint_mpi();
    stint_life_announce_wrappers();
    job.rank = mpi->rank(mpi->world());
    job.size = mpi->size(mpi->world());
    stint_life_ensure_run();
    job.merges = stint_setting("GPTL_MPI_MERGE");
    if (stint_setting("GPTL_MPI_MATRIX") &&
        !(job.peers = calloc((size_t)job.size, sizeof *job.peers)))
        stint_error("cannot keep the matrix of messages: out of memory");
    if (job.rank == 0 && stint_has_static_copy())
        stint_note("the program has a statically linked copy of the library, so its regions and "
                   "its MPI calls are reported apart, the latter in timing.mpi.*. For one tree, "
                   "link the shared library, or libgptl_pmpi.a too");
    writes_rank_text = stint_rank_writes_text(job.rank);
    if (mpi->is_spawned() && stint_is_running())
        stint_rescue_as_child();
    if (job.merges)
        stint_job_trace_begin(&job);
    reserve_files(mpi->is_spawned());
    tell_wrappers = on_initialise;
    stint_module_join(&job_part);
    stint_life_watch_job(); /* This comes last, since the steps above are not the program's time. */
    if (job.merges)
        TELL_MODULES(begin_job, job.rank, job.size);
    return &job;
}

static void save_own_profile(void)
{
    struct process_report report;
    struct profile profile;
    const struct target target = stint_reserved_target(&files[FILE_RANK_PROFILE]);
    if (stint_life_capture_so_far(&report) != 0)
        return;
    if (stint_profile_of_report(&report, (uint32_t)job.rank, &profile) == 0 &&
        stint_print_profile(target, &profile) == 0)
        waiting.saved_path = strdup(target.path);
    stint_profile_free(&profile);
    stint_snapshot_free(&report.snapshot);
}

static void wait_a_little(void)
{
    if (waiting.polls < POLLS_BEFORE_SLEEP || stint_world_is_simulated()) {
        waiting.polls++;
        return;
    }
    nanosleep(&(struct timespec){0, SLEEP_NS}, NULL);
    if (waiting.is_overdue || stint_mpi()->time() < waiting.deadline)
        return;
    waiting.is_overdue = true;
    save_own_profile();
    stint_note("rank %d has waited a minute for other ranks in MPI_Finalize, and goes on waiting. "
               "They may still be at work. But if some program of this job runs without Stint's "
               "wrappers, they will never come: end the job, and set GPTL_MPI_MERGE=0.%s%s",
               job.rank, waiting.saved_path ? " This rank's profile is saved in " : "",
               waiting.saved_path ? waiting.saved_path : "");
}

/* Every rank has made all its collective calls on the world by now, so this barrier cannot be
 * matched with one of the program's. */
static void wait_for_all_ranks(const struct mpi_family *mpi, struct call_origin origin)
{
    static struct mpi_function function = {"MPI_Finalize", 0};
    struct traffic *entered = stint_call_enter(&function, origin);
    waiting.deadline = mpi->time() + PATIENCE_SECONDS;
    if (!entered)
        TELL_MODULES(end_job, false);
    mpi->polled_barrier(mpi->world(), wait_a_little);
    if (entered) {
        const bool was_timed = stint_call_leave(&function, entered);
        TELL_MODULES(end_job, was_timed);
    }
    stint_muster_clear();
}

static bool send_to(int to, const void *bytes, size_t size)
{
    return stint_mpi()->send(job.world, to, CHANNEL_TAG, bytes, size);
}

static bool receive_from(int from, void *bytes, size_t size)
{
    return stint_mpi()->receive(job.world, from, CHANNEL_TAG, bytes, size);
}

/* Ranks of different releases cannot confer. So an empty profile is merged first, which they refuse
 * from each other. To a release that does not know of this, it is the merge itself, and the answer
 * is whether rank 0 has written the result. */
static bool are_of_one_release(const struct mpi_family *mpi)
{
    struct profile empty = {.total[TOTAL_RANKS] = 1};
    stint_reduce(job.world, job.rank, job.size, &empty);
    const bool is_mixed = job.rank == 0 && empty.total[TOTAL_MISSING_RANKS];
    stint_profile_free(&empty);
    if (!mpi->is_true_anywhere(job.world, is_mixed))
        return true;
    if (job.rank == 0)
        stint_note("the ranks cannot merge their profiles, since they have different releases of "
                   "Stint or lack memory. Give gptl report their folder");
    return false;
}

static void write_merged(const struct mpi_family *mpi, struct profile *profile)
{
    bool is_written = false;
    stint_reduce(job.world, job.rank, job.size, profile);
    if (job.rank == 0 && profile->total[TOTAL_RANKS]) {
        stint_print_summary(stint_reserved_target(&files[FILE_SUMMARY]), profile);
        is_written =
            stint_print_final_profile(stint_reserved_target(&files[FILE_PROFILE]), profile) == 0;
    }
    if (mpi->is_true_anywhere(job.world, is_written) && waiting.saved_path)
        unlink(waiting.saved_path);
}

static void write_matrix_and_trace(const struct mpi_family *mpi)
{
    const bool has_matrix = mpi->is_true_anywhere(job.world, job.peers != NULL);
    const struct matrix_row row = {job.world, job.rank, job.size, job.peers};
    if (has_matrix && job.rank == 0)
        stint_matrix_write(stint_reserved_target(&files[FILE_MATRIX]), &row);
    else if (has_matrix)
        stint_matrix_serve(&row);
    stint_job_trace_end(&job, &files[FILE_TRACE]);
}

static void write_unmerged(const struct profile *profile)
{
    if (profile->total[TOTAL_RANKS])
        stint_print_final_profile(stint_reserved_target(&files[FILE_RANK_PROFILE]), profile);
    if (job.peers)
        stint_matrix_write(stint_reserved_target(&files[FILE_RANK_MATRIX]),
                           &(struct matrix_row){0, job.rank, job.size, job.peers});
}

void stint_job_end(struct call_origin origin)
{
    const struct mpi_family *mpi = stint_mpi();
    struct process_report report;
    struct profile profile = {0};
    if (job.merges)
        wait_for_all_ranks(mpi, origin);
    stint_session.has_job_report = true;
    const bool has_report = stint_life_end_watch(&report) == 0;
    const struct channel channel = {job.rank, job.size, send_to, receive_from};
    job.world = job.merges ? mpi->open_private(mpi->world()) : 0;
    const bool can_merge = job.world && are_of_one_release(mpi);
    if (can_merge)
        TELL_MODULES(confer, &channel, &report.snapshot);
    if (has_report && stint_profile_of_report(&report, (uint32_t)job.rank, &profile) == 0)
        TELL_MODULES(finish_profile, &profile);
    if (can_merge)
        write_merged(mpi, &profile);
    else
        write_unmerged(&profile);
    if (job.world) {
        write_matrix_and_trace(mpi);
        mpi->close_private(job.world);
    }
    stint_profile_free(&profile);

    /* The rank's text comes after the merge, by when every rank has written what its program
     * wanted. */
    if (has_report && writes_rank_text && LOAD(stint_session.printed_id) != job.rank)
        stint_print_report(stint_reserved_target(&files[FILE_RANK_TEXT]), &report);
    stint_snapshot_free(&report.snapshot);
    stint_rescue_end();
    free(waiting.saved_path);
    free(job.peers);
    job.peers = NULL;
}
