/* GPTL's functions that take a communicator. */
#include "core/timer.h"
#include "format/file_names.h"
#include "modules/mpi/summary.h"

int GPTLpr_summary(stint_comm comm)
{
    return stint_summarise(comm, &(struct target){SUMMARY_FILE, true},
                           &(struct target){PROFILE_FILE, true});
}

int GPTLpr_summary_file(stint_comm comm, const char *path)
{
    return stint_summarise(comm, &(struct target){path, false}, NULL);
}

int GPTLpr_summary_profile(stint_comm comm, const char *path)
{
    return stint_summarise(comm, NULL, &(struct target){path, false});
}

int GPTLbarrier(stint_comm comm, const char *name)
{
    if (!stint_can_wait_at_barrier(comm))
        return -1;
    const int started = stint_start(name, TERMINATED, NULL);
    const int waited = stint_wait_at_barrier(comm);
    const int stopped = stint_stop(name, TERMINATED, NULL);
    return started == 0 && waited == 0 ? stopped : -1;
}
