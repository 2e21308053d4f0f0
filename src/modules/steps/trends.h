/* What stands out in a series. doc/steps.md gives the rules. `step_ns` is the usual length of a
 * whole step, beside which a change must matter. */
#ifndef STINT_MODULES_STEPS_TRENDS_H
#define STINT_MODULES_STEPS_TRENDS_H

#include "modules/steps/series.h"

/* A mean step, taken so that spikes do not move it. */
double stint_usual_step_ns(const struct series *series);

struct trend {
    double excess_ns; /* 0 if there is no such trend. */
    double usual_ns, unusual_ns;
    uint64_t step;   /* Of the slowest spike, or where a drift begins. */
    uint64_t period; /* Of spikes, or 0. */
    bool is_sudden;  /* Of a drift. */
};

struct trend stint_warm_up(const struct series *series, double step_ns);
struct trend stint_spikes(const struct series *series, double step_ns);
struct trend stint_drift(const struct series *series, double step_ns);
bool stint_is_spike(const struct series *series, const struct slow_step *step, double step_ns);

#endif
