/* The statistics of a noisy sequence of times: its spread, and where it stepped or drifted. */
#ifndef STINT_CLI_COMPARE_SHIFTS_H
#define STINT_CLI_COMPARE_SHIFTS_H

#include <stdbool.h>
#include <stddef.h>

/* Of an even number of values it is the mean of the middle two, and of none it is 0. */
double median_of(const double *values, size_t count);
/* That of a sample; 0 for fewer than two values. */
double deviation_of(const double *values, size_t count);
/* The standard deviation of a sequence's noise, from the median change between neighbours. Trends,
 * jumps and a minority of spikes do not move it. */
double scatter_of(const double *values, size_t count);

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
