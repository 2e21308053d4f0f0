/* The functions of gptlmpi.h under the names that Fortran objects call.
 * A type(MPI_Comm) is a structure of one integer, so these serve both forms. */
#include "modules/mpi/summary.h"

#include "linkage.h"

TWO_SYMBOLS(int, gptlpr_summary, (const int *comm))
{
    return GPTLpr_summary(stint_communicator_from_fortran(*comm));
}

TWO_SYMBOLS(int, gptlpr_summary_file, (const int *comm, const char *path, int width))
{
    struct c_string copy;
    return GPTLpr_summary_file(stint_communicator_from_fortran(*comm),
                               stint_terminate(&copy, path, width));
}

TWO_SYMBOLS(int, gptlpr_summary_profile, (const int *comm, const char *path, int width))
{
    struct c_string copy;
    return GPTLpr_summary_profile(stint_communicator_from_fortran(*comm),
                                  stint_terminate(&copy, path, width));
}

SYMBOL(int, gptlbarrier, (const int *comm, const char *name, int width))
{
    struct c_string copy;
    return GPTLbarrier(stint_communicator_from_fortran(*comm), stint_terminate(&copy, name, width));
}
