/* The dialect's functions that take a communicator, from C and Fortran. */
#include "mpi/summary.h"

#define SPMD
#include "../fortran/linkage.h"
#include "dialect.h"

int GPTLe3sm_pr_summary(MPI_Comm comm)
{
    return stint_summarise_climate(comm, (struct target){"timing.summary", true},
                                   stint_dialect_style());
}

int GPTLe3sm_pr_summary_file(MPI_Comm comm, const char *path)
{
    return stint_summarise_climate(comm, (struct target){path, false}, stint_dialect_style());
}

int GPTLe3sm_barrier(MPI_Comm comm, const char *name)
{
    const int started = GPTLe3sm_start(name);
    const int waited = stint_wait_at_barrier(comm);
    const int stopped = GPTLe3sm_stop(name);
    return started == 0 && waited == 0 ? stopped : -1;
}

TWO_SYMBOLS(int, gptlpr_summary, (const MPI_Fint *comm))
{
    return GPTLe3sm_pr_summary(stint_communicator_from_fortran(*comm));
}

TWO_SYMBOLS(int, gptlpr_summary_file, (const MPI_Fint *comm, const char *path, int width))
{
    struct c_string copy;
    return GPTLe3sm_pr_summary_file(stint_communicator_from_fortran(*comm),
                                    stint_terminate(&copy, path, width));
}

SYMBOL(int, gptlbarrier, (const MPI_Fint *comm, const char *name, int width))
{
    struct c_string copy;
    return GPTLe3sm_barrier(stint_communicator_from_fortran(*comm),
                            stint_terminate(&copy, name, width));
}
