/* These are the findings on a run's steps, and the notes that they use. */
#pragma once

#include "modules/steps/series.h"

struct diagnosis;

void stint_diagnose_steps(struct diagnosis *diagnosis);

/* This run note names the region that was to end steps. */
#define STEP_REGION_NOTE "step_region"

/* Returns the time of all steps as a mean over the ranks, or 0. */
double stint_steps_ns(const struct profile *profile);

/* The simulated time of a step is the run note with this key, or failing that the fact. */
#define STEP_LENGTH_NOTE "step_length"
#define STEP_LENGTH_FORM "a time in fs, ps, ns, us, ms, s, min, h, d or y, such as 30min"

/* Returns a step length in seconds, or 0 if the text is no such time. A bare number is in
 * seconds. */
double stint_parse_step_length(const char *text);
