/* Each rank stores its own profile, and then all store one together. */
#include <gptl.h>
#include <gptlmpi.h>
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    int rank = 0;
    int ranks = 0;
    char out[1000] = "";
    char in[sizeof out];
    char file[32];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    GPTLinitialize();
    GPTLset_fact("grid", "T42");
    GPTLstartstop_val("physics", rank == 2 ? 9 : 1 + rank);
    if (rank % 2)
        GPTLstartstop_val("output", 0.5);
    GPTLstart("halo");
    MPI_Sendrecv(out, 100 * (rank + 1), MPI_CHAR, (rank + 1) % ranks, 0, in, sizeof in, MPI_CHAR,
                 (rank + ranks - 1) % ranks, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    GPTLstop("halo");
    if (argc > 1) {
        snprintf(file, sizeof file, "timing.%d.json", rank);
        GPTLpr_profile(file);
        GPTLpr(rank);
        GPTLpr_summary(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}
