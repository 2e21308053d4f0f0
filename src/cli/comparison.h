/* Two runs, lined up row by row, and which of the changes count. */
#ifndef STINT_CLI_COMPARISON_H
#define STINT_CLI_COMPARISON_H

#include "cli/load.h"

enum { BEFORE, AFTER, SIDES };

struct change {
    const struct row *rows[SIDES]; /* Null on a side that lacks it. */
    double ns[SIDES];
    const struct series *series[SIDES]; /* Of the region. */
    double noise_ns;
    size_t position;
};

struct comparison {
    struct loaded_run runs[SIDES];
    struct change *changes;
    size_t count;
    bool is_flat, lists_all, has_gate, skips_warm_up;
    size_t noisy_failures;
    double allowance, least_ns;
    char *name; /* The latest that was made. */
};

/* Sets the changes, from malloc, once the runs are loaded. */
void compare(struct comparison *comparison);

double growth(const struct change *change);
double noise_of(const struct comparison *comparison, const struct series *const series[SIDES],
                const double ns[SIDES]);
bool is_noise(const struct change *change);
bool is_over_limit(const struct comparison *comparison, const struct change *change);
bool fails_gate(const struct comparison *comparison, const struct change *change);

#endif
