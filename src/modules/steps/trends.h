/* A trend is a warm-up, some spikes or a drift in one series of steps. */
#pragma once

#include "modules/steps/series.h"

struct trend {
    double excess_ns; /* It is 0 if there is no such trend. */
    double usual_ns, unusual_ns;
    uint64_t step;   /* The step at which a drift begins. */
    uint64_t period; /* The steps between spikes, or 0. */
    bool is_sudden;  /* The drift is a jump. */
};

/* Returns the usual length of a step, which is a median so that spikes do not move it. */
double stint_usual_step_ns(const struct series *series);

/* Tells whether a slow step stands out beside `step_ns`, the usual length of a whole step.
 * doc/steps.md gives the rules. */
bool stint_is_spike(const struct series *series, const struct slow_step *step, double step_ns);

/* These take the usual length of a whole step too. */
typedef struct trend trend_finder(const struct series *series, double step_ns);
trend_finder stint_find_warm_up, stint_find_spikes, stint_find_drift;
