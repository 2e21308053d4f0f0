/* Calls MPI directly, and through two layers of its own. Each marked line has a count of calls that
 * no other has. */
#include <mpi.h>

#define SEPARATE static __attribute__((noinline))

static volatile int one = 1; /* The compiler can neither unroll a loop nor size an array by it. */
static volatile int done;    /* A store after a call keeps that from being a jump. */
static double data[64];

/* The array gives this frame a different size from call to call. */
SEPARATE void reduce_base(int count)
{
    double sums[count];
    MPI_Allreduce(data, sums, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    done = 1;
}

SEPARATE void global_sum(int count)
{
    reduce_base(count * one);
    done = 1;
}

SEPARATE void energy(void)
{
    for (int i = 0; i < 3 * one; i++)
        global_sum(1 + 8 * i); /* ENERGY */
    done = 1;
}

SEPARATE void pressure(void)
{
    for (int i = 0; i < 4 * one; i++) {
        global_sum(2); /* PRESSURE */
        if (i > one)
            global_sum(4); /* VIRIAL */
    }
    done = 1;
}

SEPARATE void halo(int peer)
{
    MPI_Request request;
    MPI_Irecv(data, 8, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &request); /* RECEIVE */
    MPI_Send(data + 8, 5, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD);        /* SEND */
    MPI_Wait(&request, MPI_STATUS_IGNORE);                             /* WAIT */
    done = 1;
}

int main(int argc, char **argv)
{
    int rank = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    halo(1 - rank);
    energy();
    pressure();
    halo(1 - rank);
    MPI_Finalize(); /* END */
    return done - 1;
}
