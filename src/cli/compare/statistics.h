/* A few measures of spread. */
#ifndef STINT_CLI_COMPARE_STATISTICS_H
#define STINT_CLI_COMPARE_STATISTICS_H

#include <stddef.h>

/* Of an even number of values it is the mean of the middle two, and of none it is 0. */
double median_of(const double *values, size_t count);
/* That of a sample; 0 for fewer than two values. */
double deviation_of(const double *values, size_t count);
/* The standard deviation of a sequence's noise, from the median change between neighbours. Trends,
 * jumps and a minority of spikes do not move it. */
double scatter_of(const double *values, size_t count);

#endif
