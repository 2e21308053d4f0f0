/* This C++ program is built against an installation. */
#include <gptl_scope.h>
#include <gptlmpi.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    GPTLinitialize();
    {
        const gptl::scope work("work");
    }
    const int failed = GPTLpr_summary(MPI_COMM_WORLD);
    MPI_Finalize();
    return failed;
}
