/* A job in which every rank does its part of "solve", and rank 0 alone does "output".
 * usage: job SOLVE-MS OUTPUT-MS */
#include <gptl.h>
#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>

static void nap(const char *name, long milliseconds)
{
    GPTLstart(name);
    usleep((useconds_t)(1000 * milliseconds));
    GPTLstop(name);
}

int main(int argc, char **argv)
{
    int rank = 0;
    int ranks = 1;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    GPTLinitialize();
    nap("solve", strtol(argv[1], NULL, 10) / ranks);
    if (rank == 0)
        nap("output", strtol(argv[2], NULL, 10));
    GPTLstart("exchange");
    MPI_Barrier(MPI_COMM_WORLD);
    GPTLstop("exchange");
    return MPI_Finalize();
}
