/* The Fortran symbols that take a communicator, in a build without MPI. */
#include "../fortran/linkage.h"
#include "dialect.h"

TWO_SYMBOLS(int, gptlpr_summary, (const int *comm))
{
    return GPTLe3sm_pr_summary_alone(*comm);
}

TWO_SYMBOLS(int, gptlpr_summary_file, (const int *comm, const char *path, int width))
{
    struct c_string copy;
    return GPTLe3sm_pr_summary_file_alone(*comm, stint_terminate(&copy, path, width));
}

SYMBOL(int, gptlbarrier, (const int *comm, const char *name, int width))
{
    struct c_string copy;
    return GPTLe3sm_barrier_alone(*comm, stint_terminate(&copy, name, width));
}
