/* What the splitting of MPI's time into waiting and transfer costs, and how true it is, on two
 * ranks. usage: waiting cost | truth | memory CALLS */
#include <gptl.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "harness.h"

/* The root and the call itself run in every interval. */
enum { ALWAYS_RUN = 2, REGIONS = 10, TRUE_ROUNDS = 1000, CALLS = 2 * TRUE_ROUNDS };

static int rank;
static MPI_Comm comm;
static bool has_regions, has_steps;

/* MPI returns at once from a reduction of nothing, so no waiting hides the cost. */
static void rounds(void)
{
    static const char names[REGIONS][2] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"};
    double in = 0;
    double out = 0;
    for (int i = 0; i < PAIRS; i++) {
        for (int k = 0; has_regions && k < REGIONS; k++) {
            GPTLstart(names[k]);
            GPTLstop(names[k]);
        }
        if (has_steps)
            GPTLstep();
        if (comm != MPI_COMM_NULL)
            MPI_Allreduce(&in, &out, 0, MPI_DOUBLE, MPI_SUM, comm);
    }
}

/* Returns what a step costs for the regions, before MPI has started. */
static double step_ns(void)
{
    double best[2] = {1e30, 1e30};
    GPTLinitialize();
    comm = MPI_COMM_NULL;
    has_regions = true;
    for (int round = 0; round < ROUNDS / 4; round++) {
        has_steps = round % 2;
        best[has_steps] = lesser(best[has_steps], ns_per_pair(rounds));
    }
    has_regions = has_steps = false;
    GPTLfinalize();
    return best[true] - best[false];
}

/* A call on a communicator of one rank ends no interval, and is otherwise the same. */
static void compare(const char *name, double allowed_ns)
{
    double best[2] = {1e30, 1e30};
    double floor = 1e30;
    for (int round = 0; round < ROUNDS / 2; round++) {
        floor = lesser(floor, ns_per_pair(floor_case));
        comm = round % 2 ? MPI_COMM_WORLD : MPI_COMM_SELF;
        best[round % 2] = lesser(best[round % 2], ns_per_pair(rounds));
    }
    printf("%-18s %10.2f %10.2f less %.2f\n", name, best[1], floor + allowed_ns, best[0]);
}

static void spin(double ns)
{
    for (const double end = now_ns() + ns; now_ns() < end;)
        ;
}

/* The ranks share a clock, so a call's true wait is the time until the other rank entered it. The
 * slow rank changes, and is slow before a halo exchange or before the reduction. */
static void print_true_wait(void)
{
    static double entered[2][CALLS], left[CALLS], halo[1024];
    unsigned seed = 1;
    double wait_ns = 0;
    for (int call = 0; call < CALLS; call += 2) {
        const int draw = rand_r(&seed) >> 8;
        for (int part = 0; part < 2; part++) {
            spin(1e5 + (draw % 4 == 2 * part + rank ? draw % 400 * 1e3 : 0));
            entered[0][call + part] = now_ns();
            if (part)
                MPI_Allreduce(MPI_IN_PLACE, halo, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
            else
                MPI_Sendrecv_replace(halo, 1024, MPI_DOUBLE, !rank, 0, !rank, 0, MPI_COMM_WORLD,
                                     MPI_STATUS_IGNORE);
            left[call + part] = now_ns();
        }
    }
    PMPI_Sendrecv(entered[0], CALLS, MPI_DOUBLE, !rank, 0, entered[1], CALLS, MPI_DOUBLE, !rank, 0,
                  MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    for (int call = 0; call < CALLS; call++)
        if (entered[1][call] > entered[0][call])
            wait_ns += lesser(entered[1][call], left[call]) - entered[0][call];
    PMPI_Allreduce(MPI_IN_PLACE, &wait_ns, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%.6f\n", wait_ns / 1e9);
}

int main(int argc, char **argv)
{
    const bool is_cost = strcmp(argv[1], "cost") == 0;
    const long calls = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    const double allowed_ns = is_cost ? step_ns() : 0;
    struct rusage usage;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (is_cost && rank == 0) {
        compare("interval", allowed_ns * ALWAYS_RUN / REGIONS);
        has_regions = true;
        compare("interval_10", allowed_ns);
    }
    if (strcmp(argv[1], "truth") == 0)
        print_true_wait();
    comm = MPI_COMM_WORLD;
    for (long done = 0; done < calls; done += PAIRS)
        rounds();
    MPI_Finalize();
    getrusage(RUSAGE_SELF, &usage);
    if (calls && rank == 0)
        printf("%.3f\n", (double)usage.ru_maxrss * 1024 / 1e6);
    return 0;
}
