/* This program uses an installation's interface for climate models. */
#define HAVE_MPI
#include <gptl.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    const int failed = GPTLinitialize() || GPTLprefix_set("wo") || GPTLstartstop_vals("rk", 1, 1) ||
                       GPTLpr_summary(MPI_COMM_WORLD);
    MPI_Finalize();
    return failed;
}
