/* This file makes and merges series. */
#include "modules/steps/series.h"

#include <stdlib.h>

unsigned stint_shift_for(uint64_t steps, uint32_t most_bins)
{
    unsigned shift = 0;
    while (stint_bins_for(steps, shift) > stint_max(most_bins, FEWEST_STEP_BINS))
        shift++;
    return shift;
}

struct series *stint_series_new(uint64_t steps, unsigned shift)
{
    const uint64_t count = stint_bins_for(steps, shift);
    struct series *series =
        count <= MOST_STEP_BINS ? calloc(1, sizeof *series + count * sizeof *series->bins) : NULL;
    if (series)
        *series = (struct series){
            .steps = steps, .shift = count ? shift : 0, .bin_count = (uint32_t)count};
    return series;
}

static bool is_slower(struct place a, struct place b)
{
    if (a.value != b.value)
        return a.value > b.value;
    return a.rank != b.rank ? a.rank < b.rank : a.thread < b.thread;
}

void stint_bin_merge(struct bin *into, const struct bin *from)
{
    if (from->samples && (!into->samples || from->least_ns < into->least_ns))
        into->least_ns = from->least_ns;
    if (from->samples && (!into->samples || is_slower(from->most, into->most)))
        into->most = from->most;
    into->ns += from->ns;
    into->samples = stint_saturating_sum(into->samples, from->samples);
    into->calls = stint_saturating_sum(into->calls, from->calls);
    into->longest_call_ns = stint_max(into->longest_call_ns, from->longest_call_ns);
}

static bool comes_before(const struct slow_step *a, const struct slow_step *b)
{
    return a->time.value == b->time.value && a->number != b->number ? a->number < b->number
                                                                    : is_slower(a->time, b->time);
}

/* A step is listed only once, with the time of its slowest thread. */
void stint_series_add_slow_step(struct series *series, const struct slow_step *step)
{
    uint32_t at = 0;
    while (at < series->slow_count && series->slowest[at].number != step->number)
        at++;
    at = (uint32_t)stint_min(at, SLOWEST_STEPS - 1);
    if (at == series->slow_count)
        series->slow_count++;
    else if (!comes_before(step, &series->slowest[at]))
        return;
    for (; at > 0 && comes_before(step, &series->slowest[at - 1]); at--)
        series->slowest[at] = series->slowest[at - 1];
    series->slowest[at] = *step;
}

static void pour(struct series *into, const struct series *from)
{
    stint_bin_merge(&into->first, &from->first);
    stint_bin_merge(&into->rest, &from->rest);
    for (uint32_t i = 0; i < from->bin_count; i++)
        stint_bin_merge(&into->bins[(uint64_t)i >> (into->shift - from->shift)], &from->bins[i]);
    for (uint32_t i = 0; i < from->slow_count; i++)
        stint_series_add_slow_step(into, &from->slowest[i]);
}

struct series *stint_series_merged(const struct series *a, const struct series *b)
{
    static const struct series none;
    a = a ? a : &none;
    b = b ? b : &none;
    struct series *sum =
        stint_series_new(stint_max(a->steps, b->steps), (unsigned)stint_max(a->shift, b->shift));
    if (sum) {
        pour(sum, a);
        pour(sum, b);
    }
    return sum;
}

struct bin stint_later_steps(const struct series *series)
{
    struct bin sum = {0};
    for (uint32_t i = 0; i < series->bin_count; i++)
        stint_bin_merge(&sum, &series->bins[i]);
    return sum;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double stint_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    return count ? values[(count - 1) / 2] : 0;
}
