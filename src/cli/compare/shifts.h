/* Finds where a noisy sequence of times stepped or drifted, in time that grows with its length. */
#ifndef STINT_CLI_COMPARE_SHIFTS_H
#define STINT_CLI_COMPARE_SHIFTS_H

#include <stdbool.h>
#include <stddef.h>

/* Fewer values than this cannot show a level before a change and one after it. */
enum { FEWEST_FOR_SHIFTS = 6 };

struct shift {
    bool is_drift;
    size_t first, last; /* The first value that has changed, and a drift's last. */
    /* The stretch over which it was judged: from `since` up to, but not including, `until`. */
    size_t since, until;
    double before, after;
};

struct shifts {
    struct shift *all; /* From malloc. */
    size_t count;
};

/* The values are positive. A shift counts if it is beyond the noise, and the higher level exceeds
 * the lower by `least_share`. `fitted` gets the course of the values without their noise. */
struct shifts find_shifts(const double *values, size_t count, double least_share, double *fitted);

#endif
