/* These functions find the spread of a noisy sequence of times, and where it stepped or drifted. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The median of an even number of values is the mean of the middle two, and that of none is 0. */
double median_of(const double *values, size_t count);
/* Returns the standard deviation of a sample, or 0 for fewer than two values. */
double deviation_of(const double *values, size_t count);
/* Returns the standard deviation of a sequence's noise, from the median change between neighbours.
 * Trends, jumps and a minority of spikes do not move it. */
double scatter_of(const double *values, size_t count);

/* Fewer values than this cannot show a level before a change and one after it. */
enum { FEWEST_FOR_SHIFTS = 6 };

struct shift {
    bool is_drift;
    size_t first, last; /* The first value that has changed, and a drift's last. */
    /* The shift was judged over the values from `since` up to, but not including, `until`. */
    size_t since, until;
    double before, after;
};

struct shifts {
    struct shift *all; /* The caller frees this. */
    size_t count;
};

/* The values are positive. A shift counts if it is beyond the noise, and the higher level exceeds
 * the lower by `least_share`. `fitted` gets the course of the values without their noise. */
struct shifts find_shifts(const double *values, size_t count, double least_share, double *fitted);
