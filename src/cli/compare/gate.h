/* Sets a new run against its baselines, and decides which rows regressed and which are to blame. */
#ifndef STINT_CLI_COMPARE_GATE_H
#define STINT_CLI_COMPARE_GATE_H

#include "cli/compare/lineup.h"

struct gate_rules {
    bool is_on, skips_warm_up;
    double allowance; /* 0.05 lets a row be 5% slower. */
    double least_ns;  /* Shorter rows never fail. */
};

struct change {
    size_t entry;
    bool is_in_before, is_in_after;
    double before_ns, after_ns; /* Before is the median of the baselines. */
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
    struct measured_run *runs; /* The baselines, then the new run. */
    struct change *changes;    /* One for each entry. */
};

/* The last profile is the new run's. The profiles must outlast the comparison. */
struct comparison compare_runs(const struct profile *const *profiles, size_t count, bool is_flat,
                               struct gate_rules rules);
void comparison_free(struct comparison *comparison);

double growth_ns(const struct change *change);
/* Fills in the failing rows that hold most of the growth themselves, and returns how many. */
size_t find_culprits(const struct comparison *comparison, const struct change **culprits,
                     size_t most);

#endif
