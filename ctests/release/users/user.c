/* This C program is built against an installation. */
#include <gptl.h>
#include <gptlmpi.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    const int failed =
        GPTLinitialize() || GPTLstart("work") || GPTLstop("work") || GPTLpr_summary(MPI_COMM_WORLD);
    MPI_Finalize();
    return failed;
}
