/* The functions of gptlmpi.h under the names that Fortran objects call.
 * A type(MPI_Comm) is a structure of one integer, so these serve both forms. */
#include "mpi/summary.h"

#include "gptlmpi.h"
#include "linkage.h"

TWO_SYMBOLS(int, gptlpr_summary, (const MPI_Fint *comm))
{
    return GPTLpr_summary(stint_communicator_from_fortran(*comm));
}

TWO_SYMBOLS(int, gptlpr_summary_file, (const MPI_Fint *comm, const char *path, int width))
{
    struct c_string copy;
    return GPTLpr_summary_file(stint_communicator_from_fortran(*comm),
                               stint_terminate(&copy, path, width));
}

TWO_SYMBOLS(int, gptlpr_summary_profile, (const MPI_Fint *comm, const char *path, int width))
{
    struct c_string copy;
    return GPTLpr_summary_profile(stint_communicator_from_fortran(*comm),
                                  stint_terminate(&copy, path, width));
}

SYMBOL(int, gptlbarrier, (const MPI_Fint *comm, const char *name, int width))
{
    struct c_string copy;
    return GPTLbarrier(stint_communicator_from_fortran(*comm), stint_terminate(&copy, name, width));
}
