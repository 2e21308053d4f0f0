/* The findings on a run's steps. */
#ifndef STINT_MODULES_STEPS_STEP_FINDINGS_H
#define STINT_MODULES_STEPS_STEP_FINDINGS_H

#include "profile/profile.h"

/* A run note: the region that was to end steps. */
#define STEP_REGION_NOTE "step_region"

/* Returns the time of all steps as a mean over the ranks, or 0. */
double stint_steps_ns(const struct profile *profile);

#endif
