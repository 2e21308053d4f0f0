/* An unmarked job in which one rank is slow in a small function, beside a larger one that is even.
 * Its two exchanges are different sites of one call, and only the first has any waiting. */
#include <mpi.h>

enum { ROUNDS = 20, UNIT = 1000000 };

static volatile double sink;

#define COMPUTE(units) \
    double number = sink; \
    for (long i = 0; i < (long)(units)*UNIT; i++) \
        number = number * 0.999 + 1; \
    sink = number

__attribute__((noinline)) static void innocent_function(void)
{
    COMPUTE(12);
}

__attribute__((noinline)) static void guilty_function(int units)
{
    COMPUTE(units);
}

int main(int argc, char **argv)
{
    int rank = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int round = 0; round < ROUNDS; round++) {
        innocent_function();
        guilty_function(rank == round % 2 ? 10 : 0);
        MPI_Barrier(MPI_COMM_WORLD);
        sink = round;
        MPI_Barrier(MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}
