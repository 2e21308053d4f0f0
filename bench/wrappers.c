/* What a wrapper adds to an MPI call: the same loop through MPI_ and through PMPI_, on one rank
 * that sends to itself, so that no waiting hides the cost. */
#include <mpi.h>
#include <stdbool.h>

#define SHORTER_ROUNDS 10
#include "harness.h"

#define MAYBE(call) (is_wrapped ? MPI_##call : PMPI_##call)

enum { WINDOW = 16 };

static MPI_Comm alone;
static bool is_wrapped;
static double out, in[WINDOW];

static void send(void)
{
    MPI_Request request;
    for (int i = 0; i < PAIRS; i++) {
        PMPI_Irecv(in, 1, MPI_DOUBLE, 0, 0, alone, &request);
        MAYBE(Send)(&out, 1, MPI_DOUBLE, 0, 0, alone);
        PMPI_Wait(&request, MPI_STATUS_IGNORE);
    }
}

static void receive(void)
{
    MPI_Request request;
    for (int i = 0; i < PAIRS; i++) {
        PMPI_Isend(&out, 1, MPI_DOUBLE, 0, 0, alone, &request);
        MAYBE(Recv)(in, 1, MPI_DOUBLE, 0, 0, alone, MPI_STATUS_IGNORE);
        PMPI_Wait(&request, MPI_STATUS_IGNORE);
    }
}

static void allreduce(void)
{
    for (int i = 0; i < PAIRS; i++)
        MAYBE(Allreduce)(&out, in, 1, MPI_DOUBLE, MPI_SUM, alone);
}

static void bcast(void)
{
    for (int i = 0; i < PAIRS; i++)
        MAYBE(Bcast)(in, 1, MPI_DOUBLE, 0, alone);
}

/* Two timed calls for each receive. */
static void irecv_and_wait(void)
{
    MPI_Request request;
    for (int i = 0; i < PAIRS; i++) {
        MAYBE(Irecv)(in, 1, MPI_DOUBLE, 0, 0, alone, &request);
        PMPI_Send(&out, 1, MPI_DOUBLE, 0, 0, alone);
        MAYBE(Wait)(&request, MPI_STATUS_IGNORE);
    }
}

static void irecv_in_windows(void)
{
    MPI_Request requests[WINDOW];
    for (int i = 0; i < PAIRS / WINDOW; i++) {
        for (int slot = 0; slot < WINDOW; slot++)
            MAYBE(Irecv)(in + slot, 1, MPI_DOUBLE, 0, 0, alone, &requests[slot]);
        for (int slot = 0; slot < WINDOW; slot++)
            PMPI_Send(&out, 1, MPI_DOUBLE, 0, 0, alone);
        MAYBE(Waitall)(WINDOW, requests, MPI_STATUSES_IGNORE);
    }
}

/* These two stand for a program's own layer over MPI. What follows each call keeps it from being a
 * jump. */
static __attribute__((noinline)) void reduce_doubles(void)
{
    MAYBE(Allreduce)(&out, in, 1, MPI_DOUBLE, MPI_SUM, alone);
    __asm__ volatile("");
}

static __attribute__((noinline)) void sum_doubles(void)
{
    reduce_doubles();
    __asm__ volatile("");
}

static void through_layer(void)
{
    for (int i = 0; i < PAIRS / 4; i++) {
        sum_doubles();
        sum_doubles();
        sum_doubles();
        sum_doubles();
    }
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_dup(MPI_COMM_SELF, &alone);
    measure_added("mpi_send", send, &is_wrapped);
    measure_added("mpi_recv", receive, &is_wrapped);
    measure_added("mpi_allreduce", allreduce, &is_wrapped);
    measure_added("mpi_layered", through_layer, &is_wrapped);
    measure_added("mpi_bcast", bcast, &is_wrapped);
    measure_added("mpi_irecv_wait", irecv_and_wait, &is_wrapped);
    measure_added("mpi_irecv_waitall", irecv_in_windows, &is_wrapped);
    return MPI_Finalize();
}
