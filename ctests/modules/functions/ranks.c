/* Each rank calls other functions, at other addresses. */
#include <mpi.h>

#include "shared.h"

static int helper(void)
{
    return MPI_Barrier(MPI_COMM_SELF);
}

int main(int argc, char **argv)
{
    int rank = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0)
        in_other_file();
    for (int i = 0; i < 50000 * rank; i++)
        twice(i);
    if (rank > 0)
        helper();
    return MPI_Finalize();
}
