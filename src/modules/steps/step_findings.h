/* The findings on a run's steps. */
#ifndef STINT_MODULES_STEPS_STEP_FINDINGS_H
#define STINT_MODULES_STEPS_STEP_FINDINGS_H

#include "modules/steps/series.h"

/* A run note: the region that was to end steps. */
#define STEP_REGION_NOTE "step_region"

/* Returns the time of all steps as a mean over the ranks, or 0. */
double stint_steps_ns(const struct profile *profile);

/* The key of a run note, or failing that of a fact. */
#define STEP_LENGTH_NOTE "step_length"
#define STEP_LENGTH_FORM "a time in fs, ps, ns, us, ms, s, min, h, d or y, such as 30min"

/* In seconds, which are the unit if there is none; 0 if it is no such time. */
double stint_parse_step_length(const char *text);

/* What stands out in a series. doc/steps.md gives the rules. `step_ns` is the usual length of a
 * whole step, beside which a change must matter. */

/* A mean step, taken so that spikes do not move it. */
double stint_usual_step_ns(const struct series *series);

bool stint_is_spike(const struct series *series, const struct slow_step *step, double step_ns);

#endif
