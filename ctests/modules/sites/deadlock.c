/* Each of four ranks gets stuck in another way. */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

static int data[2];

static void receive_in_vain(MPI_Comm backwards)
{
    MPI_Recv(data, 1, MPI_INT, 1, 7, backwards, MPI_STATUS_IGNORE);
}

static void wait_in_vain(MPI_Comm named)
{
    MPI_Request requests[3];
    MPI_Irecv(data, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, named, &requests[0]);
    MPI_Issend(data + 1, 1, MPI_INT, 3, 9, MPI_COMM_WORLD, &requests[1]);
    MPI_Ibarrier(MPI_COMM_WORLD, &requests[2]);
    MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);
}

int main(int argc, char **argv)
{
    int rank = 0;
    MPI_Comm named;
    MPI_Comm backwards;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    /* The next communicator may get this one's handle, but must not get its name. */
    MPI_Comm_dup(MPI_COMM_WORLD, &named);
    MPI_Comm_set_name(named, "freed");
    MPI_Comm_free(&named);
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &backwards);
    MPI_Comm_dup(MPI_COMM_WORLD, &named);
    MPI_Comm_set_name(named, "ocean");
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0)
        receive_in_vain(backwards);
    if (rank == 1)
        wait_in_vain(named);
    if (rank == 2)
        MPI_Bcast(data, 1, MPI_INT, 3, named);
    fclose(fopen("ready", "w"));
    sleep(300);
    return MPI_Finalize();
}
