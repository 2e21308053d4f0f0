/* Makes the profile of a simulated hybrid job, with seeded noise of the kinds that real runs have.
 * Each step is dynamics, physics on two threads, now and then output, and MPI_Allreduce. */
#ifndef STINT_CTESTS_COMPARE_SIMULATION_H
#define STINT_CTESTS_COMPARE_SIMULATION_H

#include "profile/profile.h"

/* Each makes one region's slowest rank, or for NEW_REGION the step, slower by `growth`. */
enum regression {
    NO_REGRESSION,
    EVERY_STEP,
    ONE_STEP,
    EVERY_HUNDREDTH,
    RARE_REGION,
    ONE_RANK,
    MOVING_RANK,
    ONE_THREAD,
    NEW_REGION,
    SLOWER_NETWORK,
    REGRESSION_KINDS
};

struct job {
    unsigned ranks;
    double run_noise; /* The standard deviation of what slows a whole run alike. */
    enum regression regression;
    double growth;
};

struct profile simulate(struct job job, uint64_t *seed);

double draw_uniform(uint64_t *seed);
double draw_normal(uint64_t *seed);

#endif
