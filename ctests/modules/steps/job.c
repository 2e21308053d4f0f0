/* Rank r makes 10 + r steps, in each of which all ranks that are left would meet. It marks no steps
 * itself. */
#include <gptl.h>
#include <mpi.h>
#include <pthread.h>

static void *work(void *unused)
{
    GPTLstart("work \"\xff\"");
    GPTLstop("work \"\xff\"");
    return unused;
}

int main(int argc, char **argv)
{
    int rank = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    GPTLinitialize();
    GPTLstart("all");
    for (int step = 1; step <= 10 + rank; step++) {
        pthread_t thread;
        GPTLstart("step");
        GPTLstartstop_val("given", rank == 1 && step == 7 ? 100 : 1 + rank);
        for (int call = 0; call < 200; call++)
            work(NULL);
        pthread_create(&thread, NULL, work, NULL);
        pthread_join(thread, NULL);
        if (step <= 10)
            MPI_Barrier(MPI_COMM_WORLD);
        GPTLstop("step");
    }
    GPTLstart("crossing");
    GPTLstop("all");
    GPTLstop("crossing");
    GPTLfinalize();
    MPI_Finalize();
    return 0;
}
