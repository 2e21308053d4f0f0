/* Simulated time over wall time. */
#ifndef STINT_MODULES_STEPS_THROUGHPUT_H
#define STINT_MODULES_STEPS_THROUGHPUT_H

#include <stdio.h>

#include "profile/profile.h"

/* The key of a run note, or failing that of a fact. */
#define STEP_LENGTH_NOTE "step_length"
#define STEP_LENGTH_FORM "a time in fs, ps, ns, us, ms, s, min, h, d or y, such as 30min"

/* In seconds, which are the unit if there is none; 0 if it is no such time. */
double stint_parse_step_length(const char *text);

/* Such as ", or 5.2 simulated years per day". Nothing unless the profile has a step length. */
void stint_put_throughput(FILE *out, const struct profile *profile, double ns_per_step);

#endif
