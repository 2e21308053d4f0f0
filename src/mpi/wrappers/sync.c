#include "mpi/wrappers/sync.h"

#include <time.h>

#include "mpi/wrappers/peers.h"

enum { PATIENCE_SECONDS = 10 };

bool stint_has_sync_barriers, stint_has_sync_probes;

/* The agreement takes two steps. A rank that wants barriers waits a while for all to arrive, and
 * then votes on whether they did. Those that never want any arrive, and vote no, at MPI_Finalize. A
 * rank blocks for the count only if all have arrived, so all will vote; and all see one result. */
static MPI_Request arrival, count;
static int vote, verdict;
static bool has_voted;

static bool all_arrive_in_time(void)
{
    const struct timespec pause = {0, 100000};
    const double deadline = PMPI_Wtime() + PATIENCE_SECONDS;
    int have_arrived = 0;
    while (PMPI_Test(&arrival, &have_arrived, MPI_STATUS_IGNORE) == MPI_SUCCESS && !have_arrived &&
           PMPI_Wtime() < deadline)
        nanosleep(&pause, NULL);
    return have_arrived;
}

static void take_part(const struct job *job, bool wants_barriers)
{
    has_voted = true;
    PMPI_Ibarrier(job->world, &arrival);
    vote = wants_barriers && all_arrive_in_time();
    PMPI_Iallreduce(&vote, &verdict, 1, MPI_INT, MPI_MIN, job->world, &count);
    if (vote) {
        PMPI_Wait(&count, MPI_STATUS_IGNORE);
        STORE(stint_has_sync_barriers, verdict != 0);
    }
}

static bool may_call_mpi(void)
{
    int level = MPI_THREAD_SINGLE;
    int is_main = 0;
    PMPI_Query_thread(&level);
    PMPI_Is_thread_main(&is_main);
    return is_main || level == MPI_THREAD_MULTIPLE;
}

void stint_sync_consider(const struct job *job)
{
    if (!stint_job_wants_sync() || stint_has_sync_probes)
        return;
    STORE(stint_has_sync_probes, true);
    if (job->world != MPI_COMM_NULL && may_call_mpi())
        take_part(job, true);
    if (job->world == MPI_COMM_NULL)
        stint_job_warn("GPTLsync_mpi leaves collectives alone: with GPTL_MPI_MERGE off, other "
                       "ranks may lack the wrappers");
    else if (!stint_has_sync_barriers)
        stint_job_warn("GPTLsync_mpi leaves collectives alone: not every rank asked for it at this "
                       "point. Set GPTL_SYNC_MPI=1 for the whole job");
}

void stint_sync_end(const struct job *job)
{
    STORE(stint_has_sync_barriers, false);
    STORE(stint_has_sync_probes, false);
    if (job->world == MPI_COMM_NULL)
        return;
    if (!has_voted)
        take_part(job, false);
    PMPI_Wait(&arrival, MPI_STATUS_IGNORE);
    PMPI_Wait(&count, MPI_STATUS_IGNORE);
}

void stint_sync_collective(struct call_site *site, MPI_Comm comm)
{
    if (comm == MPI_COMM_NULL || !comm || !stint_is_within_world(comm))
        return;
    struct node *node = stint_wrap_begin(site);
    PMPI_Barrier(comm);
    stint_wrap_end(site, node, false);
}

/* A probe matches nothing, so the receive that follows behaves as it would have. */
void stint_sync_receive(int source, int tag, MPI_Comm comm)
{
    static struct call_site site = {"sync_Recv", 0};
    if (comm == MPI_COMM_NULL || !comm)
        return;
    struct node *node = stint_wrap_begin(&site);
    if (node)
        PMPI_Probe(source, tag, comm, MPI_STATUS_IGNORE);
    stint_wrap_end(&site, node, false);
}
