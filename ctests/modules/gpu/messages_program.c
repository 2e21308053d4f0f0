/* MPI calls on two ranks, with buffers on the stand-in's device and on the host. */
#include <cuda_runtime_api.h>
#include <mpi.h>
#include <sys/mman.h>

enum { PAGE = 4096 };

int main(int argc, char **argv)
{
    static char host[PAGE];
    char *device = NULL, *untouchable = NULL;
    int rank = 0;
    MPI_Request requests[2];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const int peer = 1 - rank;
    if (cudaMalloc((void **)&device, PAGE) || cudaMalloc((void **)&untouchable, PAGE) ||
        mprotect(untouchable, PAGE, PROT_NONE))
        return 1;

    MPI_Sendrecv(device + 8, 100, MPI_CHAR, peer, 0, host, PAGE, MPI_CHAR, peer, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    MPI_Irecv(device, PAGE, MPI_CHAR, peer, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(host, 30, MPI_CHAR, peer, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    /* The same handles, now for the other kind of memory. */
    MPI_Irecv(host, PAGE, MPI_CHAR, peer, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(device, 5, MPI_CHAR, peer, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);

    MPI_Recv_init(device, 64, MPI_CHAR, peer, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Send_init(device + 64, 7, MPI_CHAR, peer, 0, MPI_COMM_WORLD, &requests[1]);
    for (int round = 0; round < 3; round++) {
        MPI_Startall(2, requests);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);

    MPI_Allreduce(MPI_IN_PLACE, device, 4, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    MPI_Allreduce(host, device, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    /* MPI has no need to touch this one, so only the wrappers could. */
    MPI_Bcast(untouchable, 1000, MPI_CHAR, 0, MPI_COMM_SELF);
    return MPI_Finalize();
}
