/* A serial stand-in for MPI, and with -DUSER a library or a program that calls it. */
#include <stdio.h>

int MPI_Init(int *argc, char ***argv);
int MPI_Allreduce(const int *own, int *sum, int count, int type, int operation, int comm);
int MPI_Finalize(void);
void mpi_bcast_(int *value, int *count, int *type, int *root, int *comm, int *error);
/* This one has only its name in common with MPI's. */
double mpi_start(double length, double width);

#ifdef USER

int serial(void), serial_end(void);

int serial(void)
{
    int numbers[] = {5, 0, 1, 2, 3, -1};
    MPI_Init(NULL, NULL);
    MPI_Allreduce(&numbers[0], &numbers[1], 1, 2, 3, 4);
    mpi_bcast_(&numbers[0], &numbers[1], &numbers[2], &numbers[3], &numbers[4], &numbers[5]);
    printf("serial %d %d %g\n", numbers[1], numbers[5], mpi_start(1.5, 3));
    return 0;
}

int serial_end(void)
{
    return MPI_Finalize();
}

int main(void)
{
    return serial() || serial_end();
}

#else

int MPI_Init(int *argc, char ***argv)
{
    return argc || argv;
}

int MPI_Allreduce(const int *own, int *sum, int count, int type, int operation, int comm)
{
    *sum = *own * count + type + operation + comm;
    return 0;
}

int MPI_Finalize(void)
{
    return puts("the stub ends") < 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter): Fortran has no const.
void mpi_bcast_(int *value, int *count, int *type, int *root, int *comm, int *error)
{
    *error = *value + *count + *type + *root + *comm;
}

double mpi_start(double length, double width)
{
    return length * width;
}

#endif
