/* Another profiling tool. With -DHIDES_INIT it has Darshan's shape: it defines PMPI_Init too. */
#define _GNU_SOURCE 1 // NOLINT(bugprone-reserved-identifier)
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>

static int reductions;

int MPI_Init(int *argc, char ***argv)
{
    return ((int (*)(int *, char ***))dlsym(RTLD_NEXT, "PMPI_Init"))(argc, argv);
}

#ifdef HIDES_INIT
int PMPI_Init(int *argc, char ***argv) __attribute__((alias("MPI_Init")));
#endif

#ifndef ONLY_ENDS
int MPI_Allreduce(const void *own, void *all, int count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm comm)
{
    reductions++;
    return PMPI_Allreduce(own, all, count, type, op, comm);
}
#endif

int MPI_Finalize(void)
{
    int total = 0;
    PMPI_Allreduce(&reductions, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    printf("the tool saw %d\n", total);
    return PMPI_Finalize();
}
