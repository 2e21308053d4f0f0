/* What the library adds to an empty parallel region, against its budget: 4 floors for each thread,
 * or 5% of the region if that is more. The rounds with and without it alternate in one process. It
 * is off in a run that has GPTL_OPENMP=0, though LLVM's runtime still makes its callbacks then. */
#include <gptl.h>
#include <stdbool.h>
#include <stdlib.h>

#include "harness.h"

enum { REGIONS = 250, TRIES = 16, SWITCHES = 40, FLOORS_PER_THREAD = 4 };

static double ns_per_region(int threads)
{
    const double began = now_ns();
    for (int i = 0; i < REGIONS; i++) {
#pragma omp parallel num_threads(threads)
        __asm__ volatile("");
    }
    return (now_ns() - began) / REGIONS;
}

static double best_in_a_run(int threads, bool is_measured)
{
    double best = 1e30;
    setenv("GPTL_OPENMP", is_measured ? "1" : "0", 1);
    GPTLinitialize();
    GPTLstart("forks");
#pragma omp parallel num_threads(threads)
    {
        GPTLstart("has_a_tree");
        GPTLstop("has_a_tree");
    }
    for (int round = 0; round < TRIES; round++)
        best = lesser(best, ns_per_region(threads));
    GPTLstop("forks");
    GPTLfinalize();
    return best;
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values)
{
    qsort(values, SWITCHES, sizeof *values, by_value);
    return values[SWITCHES / 2];
}

/* A region's time jumps with the cores that the threads are on, so only neighbouring rounds are
 * compared. */
static void measure_team(const char *name, int threads)
{
    double added[SWITCHES];
    double bare[SWITCHES];
    double floor = 1e30;
    for (int i = 0; i < SWITCHES; i++) {
        floor = lesser(floor, ns_per_pair(floor_case));
        added[i] = best_in_a_run(threads, true);
        bare[i] = best_in_a_run(threads, false);
        added[i] -= bare[i];
    }
    const double floors = FLOORS_PER_THREAD * threads * floor;
    const double share = median(bare) / 20;
    print_result(name, median(added), floors > share ? floors : share);
}

int main(void)
{
    measure_team("omp_fork_1_thread", 1);
    measure_team("omp_fork_2_threads", 2);
    return 0;
}
