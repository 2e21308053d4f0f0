#include "mpi/job.h"

#include <stdlib.h>
#include <unistd.h>

#include "api/capture.h"
#include "api/implicit.h"
#include "api/life.h"
#include "api/ranks.h"
#include "api/rescue.h"
#include "api/reserved.h"
#include "core/messages.h"
#include "core/run.h"
#include "mpi/job_files.h"
#include "mpi/reduce.h"
#include "mpi/summary.h"
#include "mpi/timeline.h"

static struct job job;
static bool writes_rank_text;

void stint_job_announce(void)
{
    stint_life_announce_wrappers();
}

bool stint_job_wants_sync(void)
{
    return stint_option(OPTION_SYNC_MPI);
}

void stint_job_abort(int code)
{
    stint_rescue_cut_short(FATE_MPI_ABORT, code);
}

static bool is_spawned(void)
{
    MPI_Comm parent = MPI_COMM_NULL;
    PMPI_Comm_get_parent(&parent);
    return parent != MPI_COMM_NULL;
}

void stint_job_warn(const char *message)
{
    stint_warn("%s", message);
}

const struct job *stint_job_begin(void (*on_initialise)(void))
{
    stint_life_announce_wrappers();
    PMPI_Comm_rank(MPI_COMM_WORLD, &job.rank);
    PMPI_Comm_size(MPI_COMM_WORLD, &job.size);
    stint_life_ensure_run();
    if (!stint_option(OPTION_MPI_MERGE) || !stint_open_private(MPI_COMM_WORLD, &job.world))
        job.world = MPI_COMM_NULL;
    if (stint_option(OPTION_MPI_MATRIX) &&
        !(job.peers = calloc((size_t)job.size, sizeof *job.peers)))
        stint_error("cannot keep the matrix of messages: out of memory");
    if (job.rank == 0 && stint_has_static_twin())
        stint_note(
            "the program has a statically linked copy of the library, so its regions and its MPI "
            "calls are "
            "reported apart, the latter in timing.mpi.*. For one tree, link the shared library, or "
            "libgptl_pmpi.a too");
    writes_rank_text = stint_rank_writes_text(job.rank);
    if (is_spawned() && stint_is_running())
        stint_rescue_as_guest();
    if (job.world != MPI_COMM_NULL)
        stint_job_trace_begin(&job);
    stint_job_files_begin(job.rank, is_spawned());
    stint_life_watch_job(on_initialise); /* Last: the above is not the program's time. */
    return &job;
}

static void write_merged(struct profile *profile)
{
    stint_reduce(job.world, job.rank, job.size, profile);
    if (job.rank == 0 && profile->total[TOTAL_RANKS]) {
        stint_print_summary(stint_job_file(JOB_SUMMARY), profile);
        stint_print_final_profile(stint_job_file(JOB_PROFILE), profile);
    }
    unsigned char has_matrix = job.peers != NULL;
    PMPI_Allreduce(MPI_IN_PLACE, &has_matrix, 1, MPI_BYTE, MPI_BOR, job.world);
    const struct matrix_row row = {job.world, job.rank, job.size, job.peers};
    if (has_matrix && job.rank == 0)
        stint_matrix_write(stint_job_file(JOB_MATRIX), &row);
    else if (has_matrix)
        stint_matrix_serve(&row);
    stint_job_trace_end(&job);
    PMPI_Comm_free(&job.world);
}

static void write_unmerged(const struct profile *profile)
{
    if (profile->total[TOTAL_RANKS])
        stint_print_final_profile(stint_job_file(JOB_RANK_PROFILE), profile);
    if (job.peers)
        stint_matrix_write(stint_job_file(JOB_RANK_MATRIX),
                           &(struct matrix_row){MPI_COMM_NULL, job.rank, job.size, job.peers});
}

void stint_job_end(void)
{
    struct process_report report;
    struct profile profile = {0};
    stint_note_job_reported();
    const bool has_report = stint_life_end_watch(&report) == 0;
    if (has_report)
        stint_profile_of_report(&report, (uint32_t)job.rank, &profile);
    if (job.world == MPI_COMM_NULL)
        write_unmerged(&profile);
    else
        write_merged(&profile);
    stint_profile_free(&profile);

    /* After the merge, by when every rank has written what its program wanted. */
    if (has_report && writes_rank_text && !stint_life_was_printed(job.rank))
        stint_print_report(stint_job_file(JOB_RANK_TEXT), &report);
    stint_snapshot_free(&report.snapshot);
    stint_rescue_end();
    free(job.peers);
    job.peers = NULL;
}
