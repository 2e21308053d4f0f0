/* Sums device data over the even ranks, and over the odd ones, with an MPI that takes only host
 * memory.
 *
 *     GPTL_GPU=1 mpiexec -n 4 ./gpu_reduce
 */
#include <mpi.h>

#include "gptl.h"
#include "gpu_example.h"

enum { MOST = 1000 };

static void reduce(double *device, int count, MPI_Comm comm)
{
    static double staged[MOST];
    const size_t bytes = (size_t)count * sizeof *staged;
    GPTLstart("reduce");
    CHECK(cudaMemcpy(staged, device, bytes, cudaMemcpyDeviceToHost));
    MPI_Allreduce(MPI_IN_PLACE, staged, count, MPI_DOUBLE, MPI_SUM, comm);
    CHECK(cudaMemcpy(device, staged, bytes, cudaMemcpyHostToDevice));
    GPTLstop("reduce");
}

/* Returns the number of wrong values. Those past the count must be left alone. */
static int try_count(double *device, int count, int rank, int size, MPI_Comm comm)
{
    static double host[MOST];
    for (int i = 0; i < MOST; i++)
        host[i] = rank + i;
    CHECK(cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice));
    reduce(device, count, comm);
    CHECK(cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost));

    int wrong = 0;
    for (int i = 0; i < MOST; i++) {
        double sum = 0;
        for (int member = rank % 2; member < size; member += 2)
            sum += member + i;
        wrong += host[i] != (i < count ? sum : rank + i);
    }
    return wrong;
}

int main(int argc, char **argv)
{
    int rank = 0;
    int size = 0;
    MPI_Comm half;
    MPI_Init(&argc, &argv);
    GPTLinitialize();
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
    choose_device(rank);

    static const int counts[] = {MOST, 1, 0};
    void *device = NULL;
    int wrong = 0;
    CHECK(cudaMalloc(&device, sizeof(double[MOST])));
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        wrong += try_count(device, counts[i], rank, size, half);
    CHECK(cudaFree(device));
    printf("rank %d: %d wrong values\n", rank, wrong);
    MPI_Comm_free(&half);
    MPI_Finalize();
    return wrong != 0;
}
