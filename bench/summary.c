/* How long the summary over ranks takes, with 10,000 regions on each. */
#include <gptl.h>
#include <gptlmpi.h>

#include "harness.h"

enum { REGIONS = 10000, TRIES = 3, SECOND_MS = 1000 };

int main(int argc, char **argv)
{
    double best[2] = {1e30, 1e30};
    int failed = 0;
    int rank = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    GPTLinitialize();
    for (int i = 0; i < REGIONS; i++) {
        char name[32];
        snprintf(name, sizeof name, "phys_column_%05d", i);
        GPTLstart(name);
        GPTLstop(name);
    }
    for (int i = 0; i < 2 * TRIES; i++) {
        PMPI_Barrier(MPI_COMM_WORLD);
        const double began = now_ns();
        failed |=
            i % 2 ? GPTLpr_summary(MPI_COMM_WORLD) : GPTLpr_summary_file(MPI_COMM_WORLD, "summary");
        best[i % 2] = lesser(best[i % 2], now_ns() - began);
    }
    if (rank == 0 && !failed) {
        print_result("summary_file_ms", best[0] / 1e6, SECOND_MS);
        print_result("summary_ms", best[1] / 1e6, SECOND_MS);
    }
    MPI_Finalize();
    return failed;
}
