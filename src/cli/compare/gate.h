/* The gate sets a new run against its baselines, and decides which rows regressed and which are to
 * blame. */
#pragma once

#include "cli/compare/lineup.h"

struct gate_rules {
    bool is_on, skips_warm_up;
    double allowance; /* 0.05 lets a row be 5% slower. */
    double least_ns;  /* Shorter rows never fail. */
};

struct change {
    size_t entry;
    bool is_in_before, is_in_after;
    double before_ns, after_ns; /* The first is the median of the baselines. */
    double own_growth_ns;
    double gone_ns; /* The time of the children that the new run lacks. */
    double noise_ns;
    bool is_noise;
    bool is_waiting; /* It is a wait that grew, but only as other ranks' work explains. */
    bool is_over_limit, fails;
};

struct comparison {
    struct lineup lineup;
    struct gate_rules rules;
    size_t baseline_count;
    struct measured_run *runs; /* The new run follows the baselines. */
    struct change *changes;    /* Each entry of the line-up has one. */
};

/* The last profile is the new run's. The profiles must outlast the comparison. */
struct comparison compare_runs(const struct profile *const *profiles, size_t count, bool is_flat,
                               struct gate_rules rules);
void comparison_free(struct comparison *comparison);

double growth_ns(const struct change *change);
/* Fills in the failing rows that hold most of the growth themselves, and returns how many. */
size_t find_culprits(const struct comparison *comparison, const struct change **culprits,
                     size_t most);

/* The noise is how far a row's time may move between two equal runs; doc/comparing.md gives the
 * method. The new run can lower the noise that the baseline's steps show, but never raise it.
 * Otherwise a regression would excuse itself. */

/* A change within this many standard errors is noise. */
#define STANDARD_ERRORS 3

/* Returns the longest stall that the baseline's steps had and the new run's did not. */
double baseline_stall_ns(const struct series *before, const struct series *after);
/* Returns the noise that the steps show for a row that took `ns` in the baseline, or 0 if there are
 * too few steps. */
double step_noise_ns(const struct measure *before, const struct measure *after, double ns,
                     double stall_ns);

/* Returns the noise of a row with an estimated time: the error of the sample and of the hooks'
 * cost. */
double sampling_noise_ns(const struct measure *before, const struct measure *after);
/* Returns the time that rare long calls may have taken in the baseline without being timed. */
double unseen_calls_ns(const struct measure *before, const struct measure *after);
