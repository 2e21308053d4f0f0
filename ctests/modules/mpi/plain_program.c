/* An MPI program that knows nothing of the library, unless WITH_REGIONS is defined. */
#include <mpi.h>
#include <stdio.h>

#ifdef WITH_REGIONS
#include <gptl.h>
#endif

int main(int argc, char **argv)
{
    int ranks = 1;
    MPI_Init(&argc, &argv);
    MPI_Allreduce(MPI_IN_PLACE, &ranks, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    printf("%d ranks, %d arguments\n", ranks, argc - 1);
    MPI_Finalize();
#ifdef WITH_REGIONS
    GPTLinitialize();
    GPTLstartstop_val("own", 1);
    GPTLpr(0);
#endif
    return 0;
}
