/* A few measures of spread. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/compare/shifts.h"
#include "modules/steps/series.h"

enum { FEW = 32 };
/* The median distance between two draws from a normal distribution, in standard deviations. */
#define MEDIAN_DISTANCE 0.9539

/* A history takes the median of a few neighbours at every run, so that case is kept quick. */
double median_of(const double *values, size_t count)
{
    double few[FEW] = {0};
    double *sorted = count > FEW ? allocate(count, sizeof *sorted) : few;
    if (count > FEW) {
        memcpy(sorted, values, count * sizeof *sorted);
        stint_median(sorted, count);
    }
    for (size_t i = 0; count <= FEW && i < count; i++) {
        size_t at = i;
        for (; at > 0 && few[at - 1] > values[i]; at--)
            few[at] = few[at - 1];
        few[at] = values[i];
    }
    const double median = count ? (sorted[(count - 1) / 2] + sorted[count / 2]) / 2 : 0;
    if (count > FEW)
        free(sorted);
    return median;
}

double deviation_of(const double *values, size_t count)
{
    double mean = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        mean += values[i] / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return count > 1 ? sqrt(squares / (double)(count - 1)) : 0;
}

double scatter_of(const double *values, size_t count)
{
    if (count < 2)
        return 0;
    double *distances = allocate(count - 1, sizeof *distances);
    for (size_t i = 1; i < count; i++)
        distances[i - 1] = fabs(values[i] - values[i - 1]);
    const double median = median_of(distances, count - 1);
    free(distances);
    return median / MEDIAN_DISTANCE;
}
