/* The findings on a run's steps. */
#ifndef STINT_MODULES_STEPS_STEP_FINDINGS_H
#define STINT_MODULES_STEPS_STEP_FINDINGS_H

#include "profile/profile.h"

/* A run note: the region that was to end steps. */
#define STEP_REGION_NOTE "step_region"

/* Returns the time of all steps as a mean over the ranks, or 0. */
double stint_steps_ns(const struct profile *profile);

/* The key of a run note, or failing that of a fact. */
#define STEP_LENGTH_NOTE "step_length"
#define STEP_LENGTH_FORM "a time in fs, ps, ns, us, ms, s, min, h, d or y, such as 30min"

/* In seconds, which are the unit if there is none; 0 if it is no such time. */
double stint_parse_step_length(const char *text);

#endif
