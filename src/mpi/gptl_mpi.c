/* GPTL's functions that take a communicator. */
#include "core/timer.h"
#include "mpi/summary.h"

#pragma GCC visibility push(default)
#include "gptlmpi.h"
#pragma GCC visibility pop

int GPTLpr_summary(MPI_Comm comm)
{
    return stint_summarise(comm, &(struct target){"timing.summary", true},
                           &(struct target){"timing.json", true});
}

int GPTLpr_summary_file(MPI_Comm comm, const char *path)
{
    return stint_summarise(comm, &(struct target){path, false}, NULL);
}

int GPTLpr_summary_profile(MPI_Comm comm, const char *path)
{
    return stint_summarise(comm, NULL, &(struct target){path, false});
}

int GPTLbarrier(MPI_Comm comm, const char *name)
{
    if (stint_require_communicator("wait at a barrier", comm) != 0)
        return -1;
    const int started = stint_start(name, TERMINATED, NULL);
    const int waited = stint_wait_at_barrier(comm);
    const int stopped = stint_stop(name, TERMINATED, NULL);
    return started == 0 && waited == 0 ? stopped : -1;
}
