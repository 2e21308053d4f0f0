/* The findings on a run's steps. */
#ifndef STINT_MODULES_STEPS_STEP_FINDINGS_H
#define STINT_MODULES_STEPS_STEP_FINDINGS_H

#include <stdio.h>

#include "profile/profile.h"

/* A run note: the region that was to end steps. */
#define STEP_REGION_NOTE "step_region"

void stint_put_step_findings(FILE *out, const struct profile *profile, const char *prefix);

#endif
