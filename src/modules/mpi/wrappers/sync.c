/* Times a barrier before each collective and a probe before each receive, for GPTLsync_mpi. */
#include "modules/mpi/wrappers/rules.h"

#include "modules/mpi/world.h"
#include "modules/mpi/wrappers/bytes.h"

bool stint_has_sync_barriers;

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
    if (!stint_job_wants_sync() || stint_syncs_receives())
        return;
    stint_set_detour(DETOUR_SYNC, true);
    STORE(stint_has_sync_barriers, job->merges && may_call_mpi() && stint_muster(MUSTER_FOR_SYNC));
    if (!job->merges)
        stint_job_warn("GPTLsync_mpi leaves collectives alone: with GPTL_MPI_MERGE off, other "
                       "ranks may lack the wrappers");
    else if (!stint_has_sync_barriers)
        stint_job_warn("GPTLsync_mpi leaves collectives alone: not every rank asked for it at this "
                       "point. Set GPTL_SYNC_MPI=1 for the whole job");
}

void stint_sync_end(void)
{
    STORE(stint_has_sync_barriers, false);
    stint_set_detour(DETOUR_SYNC, false);
}

void stint_sync_collective(struct mpi_function *function, MPI_Comm comm, struct call_origin origin)
{
    if (comm == MPI_COMM_NULL || !comm)
        return;
    int size = 0;
    stint_hides_errors = true; /* The program's own call will meet any error, and report it once. */
    if (PMPI_Comm_size(comm, &size) == MPI_SUCCESS && stint_is_within_world(comm)) {
        struct traffic *entered = stint_wrap_begin(function, origin);
        stint_address_to(entered, 0, stint_envelope(ENVELOPE_COLLECTIVE, 0, 0, comm));
        PMPI_Barrier(comm);
        stint_wrap_end(function, entered);
    }
    stint_hides_errors = false;
}

/* A probe matches nothing, so the receive that follows behaves as it would have. */
void stint_sync_receive(int source, int tag, MPI_Comm comm, struct call_origin origin)
{
    static struct mpi_function function = {"sync_Recv", 0};
    if (comm == MPI_COMM_NULL || !comm)
        return;
    struct traffic *entered = stint_wrap_begin(&function, origin);
    stint_address_to(entered, 0, stint_envelope(ENVELOPE_FROM, source, tag, comm));
    stint_hides_errors = true;
    if (entered)
        PMPI_Probe(source, tag, comm, MPI_STATUS_IGNORE);
    stint_hides_errors = false;
    stint_wrap_end(&function, entered);
}
