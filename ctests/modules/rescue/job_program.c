/* Rank 1 is at fault, in the way that the argument names, while the others wait for it. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "gptl.h"

int main(int argc, char **argv)
{
    int rank = 0;
    char name[32];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    GPTLinitialize();
    /* One rank has much more to write than the others. */
    for (int i = 0; i < (rank == 2 ? 20000 : 1); i++) {
        snprintf(name, sizeof name, "path_%d", i);
        GPTLstartstop_val(name, 1e-6);
    }
    GPTLstart("step");
    MPI_Allreduce(MPI_IN_PLACE, &(int){0}, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 1) {
        GPTLstart("physics");
        fclose(fopen("ready", "w"));
        if (strcmp(argv[1], "abort") == 0)
            MPI_Abort(MPI_COMM_WORLD, 7);
        if (strcmp(argv[1], "exit") == 0)
            exit(3);
        while (access("go", F_OK) != 0)
            usleep(2000);
        GPTLstop("physics");
    }
    MPI_Barrier(MPI_COMM_WORLD);
    GPTLstop("step");
    return MPI_Finalize();
}
