/* The dialect's functions that take a communicator, from C and Fortran. */
#include "format/file_names.h"
#include "modules/mpi/summary.h"

#include "../fortran/linkage.h"
#include "dialect.h"

/* The public header would give these the MPI_Comm of one family only. */
EXPORT int GPTLe3sm_pr_summary(stint_comm comm);
EXPORT int GPTLe3sm_pr_summary_file(stint_comm comm, const char *path);
EXPORT int GPTLe3sm_barrier(stint_comm comm, const char *name);

int GPTLe3sm_pr_summary(stint_comm comm)
{
    return stint_summarise_climate(comm, (struct target){SUMMARY_FILE, true},
                                   stint_dialect_style());
}

int GPTLe3sm_pr_summary_file(stint_comm comm, const char *path)
{
    return stint_summarise_climate(comm, (struct target){path, false}, stint_dialect_style());
}

int GPTLe3sm_barrier(stint_comm comm, const char *name)
{
    const int started = GPTLe3sm_start(name);
    const int waited = stint_wait_at_barrier(comm);
    const int stopped = GPTLe3sm_stop(name);
    return started == 0 && waited == 0 ? stopped : -1;
}

TWO_SYMBOLS(int, gptlpr_summary, (const int *comm))
{
    return GPTLe3sm_pr_summary(stint_communicator_from_fortran(*comm));
}

TWO_SYMBOLS(int, gptlpr_summary_file, (const int *comm, const char *path, int width))
{
    struct c_string copy;
    return GPTLe3sm_pr_summary_file(stint_communicator_from_fortran(*comm),
                                    stint_terminate(&copy, path, width));
}

SYMBOL(int, gptlbarrier, (const int *comm, const char *name, int width))
{
    struct c_string copy;
    return GPTLe3sm_barrier(stint_communicator_from_fortran(*comm),
                            stint_terminate(&copy, name, width));
}
