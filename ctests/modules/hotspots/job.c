/* An MPI job that marks nothing. Rank 1 computes while rank 0 waits; with an argument it never
 * stops. */
#include <mpi.h>
#include <stdio.h>

#include "burn.h"

static volatile int returns;

static KEPT_APART void shared_work(void)
{
    BURN(100);
}

static KEPT_APART void own_work(int is_endless)
{
    BURN(200);
    if (!is_endless)
        return;
    fclose(fopen("ready", "w"));
    for (;;)
        returns = 1;
}

static KEPT_APART void meet(void)
{
    MPI_Barrier(MPI_COMM_WORLD);
    returns = 2;
}

int main(int argc, char **argv)
{
    int rank = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    shared_work();
    if (rank == 1)
        own_work(argc > 1);
    meet();
    MPI_Finalize();
    return 0;
}
