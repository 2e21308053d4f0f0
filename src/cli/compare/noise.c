/* This file has a few measures of spread, and estimates a row's noise from its steps and from the
 * sampling of its calls. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/failure.h"
#include "cli/compare/gate.h"
#include "cli/compare/shifts.h"
#include "modules/steps/series.h"

enum { FEWEST_BINS = 4, LONG_CALL_RATIO = 100 };
/* This part of the hooks' cost is taken to be misjudged. */
#define HOOKS_ERROR 0.1

enum { FEW = 32 };
/* This is the median distance between two normal draws, in standard deviations. */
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

static bool are_paired(const struct series *before, const struct series *after)
{
    return before && after && before->steps == after->steps && before->shift == after->shift;
}

/* Returns a call's mean time, or with `of_slowest` the longest step of any thread. Where calls span
 * steps, as in an outermost region, the steps stand in for them. */
static double level_of(const struct bin *bin, bool of_slowest)
{
    if (of_slowest)
        return (double)bin->most.value;
    return bin->calls && bin->calls < bin->samples ? (double)bin->ns / (double)bin->calls
                                                   : stint_bin_mean(bin);
}

/* Returns the standard error of the difference between two equal runs, as a part of their time.
 * Only bins in which the region ran count, so that output at every hundredth step is no noise. */
static double relative_error(const struct series *before, const struct series *after,
                             bool of_slowest)
{
    double levels[MOST_STEP_BINS];
    double ratios[MOST_STEP_BINS];
    size_t level_count = 0;
    size_t ratio_count = 0;
    for (uint32_t i = 0; i < before->bin_count; i++) {
        const double level = level_of(&before->bins[i], of_slowest);
        const double later = are_paired(before, after) ? level_of(&after->bins[i], of_slowest) : 0;
        if (level > 0)
            levels[level_count++] = level;
        if (level > 0 && later > 0)
            ratios[ratio_count++] = log(later / level);
    }
    if (level_count < FEWEST_BINS)
        return 0;
    double mean = 0;
    for (size_t i = 0; i < level_count; i++)
        mean += levels[i] / (double)level_count;
    double scatter = M_SQRT2 * scatter_of(levels, level_count) / mean;
    /* What both runs do alike, such as a solver's varying iterations, is no noise. */
    if (ratio_count >= FEWEST_BINS)
        scatter = fmin(scatter, scatter_of(ratios, ratio_count));
    return scatter / sqrt((double)level_count);
}

/* Returns the most by which one thread's time in a bin exceeds that in the other run. */
static double longest_excess_ns(const struct series *series, const struct series *other)
{
    double longest = 0;
    for (uint32_t i = 0; are_paired(series, other) && i < series->bin_count; i++)
        longest =
            fmax(longest, (double)series->bins[i].most.value - (double)other->bins[i].most.value);
    return longest;
}

double baseline_stall_ns(const struct series *before, const struct series *after)
{
    /* A stall must also stand out within the baseline, or else the new run is just faster. */
    double longest = 0;
    for (uint32_t i = 0; before && i < before->slow_count; i++)
        longest = fmax(longest,
                       (double)before->slowest[i].time.value - (double)before->slowest[i].usual_ns);
    return fmin(longest, longest_excess_ns(before, after));
}

double step_noise_ns(const struct measure *before, const struct measure *after, double ns,
                     double stall_ns)
{
    const struct series *series = before->series;
    if (!series || !(before->series_share > 0))
        return 0;
    double error = relative_error(series, after->series, false);
    /* The mean of many threads is steadier than the slowest of them. */
    if (series->bin_count && series->bins->samples > stint_steps_in(series, 0))
        error = fmax(error, relative_error(series, after->series, true) /
                                sqrt((double)(UINT64_C(1) << series->shift)));
    const double later_ns = (double)stint_later_steps(series).ns;
    const double later_share =
        later_ns / fmax(1, later_ns + (double)(series->first.ns + series->rest.ns));
    /* A stall may strike any region, so each is allowed one as long as the baseline's. */
    return fmax(STANDARD_ERRORS * error * ns * later_share / sqrt(before->series_share),
                fmin(stall_ns, longest_excess_ns(after->series, series)));
}

static double per_thread(const struct merged_stats *stats, double sum)
{
    return sum / fmax(1, (double)stats->threads);
}

double sampling_noise_ns(const struct measure *before, const struct measure *after)
{
    if (!before->row || !after->row)
        return 0;
    const struct merged_stats *old = &before->row->stats;
    const struct merged_stats *new = &after->row->stats;
    const double variance_us2 = per_thread(old, (double)old->count[COUNT_VARIANCE_US2]) +
                                per_thread(new, (double)new->count[COUNT_VARIANCE_US2]);
    return STANDARD_ERRORS * 1000 * sqrt(variance_us2) +
           HOOKS_ERROR * per_thread(old, (double)old->ns[TIME_IN_HOOKS]);
}

double unseen_calls_ns(const struct measure *before, const struct measure *after)
{
    if (!before->row || !after->row || !before->row->stats.count[COUNT_UNTIMED_CALLS])
        return 0;
    const struct merged_stats *old = &before->row->stats;
    const double calls = fmax(1, (double)old->count[COUNT_CALLS]);
    const double longest_ns = (double)stint_max(old->longest_ns, after->row->stats.longest_ns);
    const bool has_long_calls = longest_ns > LONG_CALL_RATIO * (double)old->ns[TIME_TOTAL] / calls;
    const double untimed_calls = per_thread(old, (double)old->count[COUNT_UNTIMED_CALLS]);
    return has_long_calls ? fmin(before->hidden_ns, longest_ns * untimed_calls) : 0;
}
