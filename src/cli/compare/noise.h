/* How far a row's time may move between two equal runs. doc/comparing.md gives the method.
 *
 * The new run can lower the noise that the baseline's steps show, but never raise it. Otherwise a
 * regression would excuse itself. */
#ifndef STINT_CLI_COMPARE_NOISE_H
#define STINT_CLI_COMPARE_NOISE_H

#include "cli/compare/lineup.h"

/* So many standard errors are noise. */
#define STANDARD_ERRORS 3

/* The longest stall that the baseline's steps had and the new run's did not. */
double baseline_stall_ns(const struct series *before, const struct series *after);
/* From the steps of a row whose time in the baseline is `ns`. It is 0 if there are too few. */
double step_noise_ns(const struct measure *before, const struct measure *after, double ns,
                     double stall_ns);

/* For rows with estimated times: the error of the sample, and of the hooks' cost. */
double sampling_noise_ns(const struct measure *before, const struct measure *after);
/* The time that rare long calls may have taken in the baseline without being timed. */
double unseen_calls_ns(const struct measure *before, const struct measure *after);

#endif
