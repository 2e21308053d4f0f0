/* An extension for interpreter.c. With optimisation, `end` jumps to MPI and leaves no return
 * address. */
#include <mpi.h>
#include <stdio.h>

int begin(void), work(void), summarise(void), end(void);

int begin(void)
{
    return MPI_Init(NULL, NULL);
}

int work(void)
{
    int one = 1;
    int ranks = 0;
    MPI_Allreduce(&one, &ranks, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    printf("%d ranks\n", ranks);
    return 0;
}

#ifdef WITH_REGIONS
#include <gptl.h>
#include <gptlmpi.h>

int summarise(void)
{
    return GPTLinitialize() || GPTLbarrier(MPI_COMM_WORLD, "meet") ||
           GPTLpr_summary_profile(MPI_COMM_WORLD, "own.json");
}
#endif

int end(void)
{
    return MPI_Finalize();
}
