/* A ring of ranks exchanges the edges of a device array. It has NVTX ranges, and no GPTL call.
 *
 *     GPTL_GPU=1 mpiexec -n 4 ./gpu_halo [--direct | --staged]
 *
 * Device buffers go straight to an MPI that says it takes them, and through the host otherwise. */
#include <mpi.h>
#include <nvtx3/nvToolsExt.h>
#include <stdbool.h>
#include <string.h>

#include "gpu_example.h"

/* The array is four rows: a halo, two edges, a halo. */
enum { WIDTH = 1000, LOWER_HALO = 0, LOWER_EDGE, UPPER_EDGE, UPPER_HALO, ROWS };
enum method { SEND_THEN_RECEIVE, SENDRECV, METHODS };

/* Open MPI and MPICH have this; not every MPI does. */
__attribute__((weak)) int
MPIX_Query_cuda_support(void); // NOLINT(readability-redundant-declaration)

static int rank, size;
static bool is_direct;

static void transfer(enum method method, const double *out, int to, double *in, int from)
{
    if (method == SENDRECV || size == 1) {
        MPI_Sendrecv(out, WIDTH, MPI_DOUBLE, to, 0, in, WIDTH, MPI_DOUBLE, from, 0, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
        return;
    }
    /* Neighbours take turns, or all could wait in their sends. */
    if (rank % 2 == 0)
        MPI_Send(out, WIDTH, MPI_DOUBLE, to, 0, MPI_COMM_WORLD);
    MPI_Recv(in, WIDTH, MPI_DOUBLE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank % 2 != 0)
        MPI_Send(out, WIDTH, MPI_DOUBLE, to, 0, MPI_COMM_WORLD);
}

static void shift(enum method method, const double *edge, int to, double *halo, int from)
{
    static double out[WIDTH], in[WIDTH];
    if (is_direct) {
        transfer(method, edge, to, halo, from);
        return;
    }
    nvtxRangePushA("stage_out");
    CHECK(cudaMemcpy(out, edge, sizeof out, cudaMemcpyDeviceToHost));
    nvtxRangePop();
    transfer(method, out, to, in, from);
    nvtxRangePushA("stage_in");
    CHECK(cudaMemcpy(halo, in, sizeof in, cudaMemcpyHostToDevice));
    nvtxRangePop();
}

static double value(int owner, int row, int column)
{
    return (owner * ROWS + row) * WIDTH + column;
}

/* Returns the number of wrong values. */
static int exchange(enum method method, double (*device)[WIDTH])
{
    static double host[ROWS][WIDTH];
    const int below = (rank + size - 1) % size;
    const int above = (rank + 1) % size;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < WIDTH; column++)
            host[row][column] = value(rank, row, column);
    CHECK(cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice));

    nvtxRangePushA("exchange");
    shift(method, device[UPPER_EDGE], above, device[LOWER_HALO], below);
    shift(method, device[LOWER_EDGE], below, device[UPPER_HALO], above);
    nvtxRangePop();

    int wrong = 0;
    CHECK(cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost));
    for (int column = 0; column < WIDTH; column++)
        wrong += (host[LOWER_HALO][column] != value(below, UPPER_EDGE, column)) +
                 (host[UPPER_HALO][column] != value(above, LOWER_EDGE, column));
    return wrong;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    choose_device(rank);
    is_direct = argc > 1 ? strcmp(argv[1], "--direct") == 0
                         : MPIX_Query_cuda_support && MPIX_Query_cuda_support();

    void *device = NULL;
    int wrong = 0;
    CHECK(cudaMalloc(&device, sizeof(double[ROWS][WIDTH])));
    for (int method = 0; method < METHODS; method++)
        wrong += exchange((enum method)method, device);
    CHECK(cudaFree(device));
    printf("rank %d, %s: %d wrong values\n", rank, is_direct ? "direct" : "staged", wrong);
    MPI_Finalize();
    return wrong != 0;
}
