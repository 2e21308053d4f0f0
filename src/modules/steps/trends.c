/* This file finds warm-up, spikes and drift in a series. */
#include "modules/steps/trends.h"

#include <math.h>

enum { FEWEST_FOR_DRIFT = 20, EARLY_BINS = 8, SMOOTHED_OVER = 5 };

static double median_of_means(const struct series *series, uint32_t first, uint32_t count)
{
    double means[MOST_STEP_BINS];
    for (uint32_t i = 0; i < count; i++)
        means[i] = stint_bin_mean(&series->bins[first + i]);
    return stint_median(means, count);
}

double stint_usual_step_ns(const struct series *series)
{
    return median_of_means(series, 0, series->bin_count);
}

struct trend stint_find_warm_up(const struct series *series, double step_ns)
{
    const double first = stint_bin_mean(&series->first);
    const double usual =
        median_of_means(series, 0, (uint32_t)stint_min(series->bin_count, EARLY_BINS));
    const bool is_notable = usual > 0 && first >= 2 * usual && first - usual >= step_ns / 2;
    return (struct trend){is_notable ? first - usual : 0, usual, .unusual_ns = first};
}

static bool stands_out(const struct slow_step *step, double step_ns)
{
    const double ns = (double)step->time.value;
    return ns > 0 && ns >= 3 * (double)step->usual_ns && ns - (double)step->usual_ns >= step_ns / 2;
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        const uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Any few numbers have some common spacing, so a period counts only if it is too wide, or too often
 * met, for chance. */
static uint64_t period_of(const struct series *series, double step_ns)
{
    uint64_t period = 0;
    int count = 0;
    for (const struct slow_step *step = series->slowest;
         step < series->slowest + series->slow_count; step++) {
        const uint64_t origin = series->slowest->number;
        if (!stands_out(step, step_ns))
            continue;
        count++;
        period = common_divisor(period,
                                stint_max(step->number, origin) - stint_min(step->number, origin));
    }
    double odds = 1;
    while (count-- > 2)
        odds *= (double)period;
    return odds >= 50 ? period : 0;
}

/* A slow step is no spike if most bins have one like it, at no fixed spacing. */
bool stint_is_spike(const struct series *series, const struct slow_step *step, double step_ns)
{
    uint32_t as_high = 0;
    if (!stands_out(step, step_ns))
        return false;
    for (uint32_t i = 0; i < series->bin_count; i++)
        as_high += series->bins[i].most.value > step->time.value / 2;
    return 2 * as_high < series->bin_count || period_of(series, step_ns);
}

struct trend stint_find_spikes(const struct series *series, double step_ns)
{
    for (uint32_t i = 0; i < series->slow_count; i++) {
        const struct slow_step *step = &series->slowest[i];
        if (stint_is_spike(series, step, step_ns))
            return (struct trend){(double)(step->time.value - step->usual_ns),
                                  (double)step->usual_ns, .period = period_of(series, step_ns)};
    }
    return (struct trend){0};
}

/* Counts the leading bins that all threads have made in full. Once ranks drop out, a mean is over
 * other threads and cannot be compared. */
static uint32_t comparable_bins(const struct series *series)
{
    uint32_t count = 0;
    while (count < series->bin_count && series->bins[count].samples == series->bins->samples)
        count++;
    return count;
}

struct sums {
    double n, x, y, xx, xy, yy;
};

static void add_point(struct sums *sums, double x, double y, double weight)
{
    sums->n += weight;
    sums->x += weight * x;
    sums->y += weight * y;
    sums->xx += weight * x * x;
    sums->xy += weight * x * y;
    sums->yy += weight * y * y;
}

/* A fit is a level up to one bin, and a line after it. Bin i spans x from i to i + 1. */
struct fit {
    uint32_t turn;
    double level, intercept, slope;
    double misfit;
};

static struct fit best_fit(const double *y, uint32_t count)
{
    struct sums left = {0};
    struct sums right = {0};
    struct fit best = {0};
    for (uint32_t i = 1; i < count; i++)
        add_point(&right, i + 0.5, y[i], 1);
    for (uint32_t turn = 1; turn + 3 < count; turn++) {
        add_point(&left, 0, y[turn - 1], 1);
        add_point(&right, turn + 0.5, y[turn], -1);
        const double covariance = right.xy - right.x * right.y / right.n;
        struct fit fit = {.turn = turn,
                          .level = left.y / left.n,
                          .slope = covariance / (right.xx - right.x * right.x / right.n)};
        fit.intercept = (right.y - fit.slope * right.x) / right.n;
        fit.misfit = left.yy - left.y * fit.level + right.yy - right.y * right.y / right.n -
                     fit.slope * covariance;
        /* The bin at the turn must lie between the level and the line. */
        const double line = fit.intercept + fit.slope * (turn + 1);
        const double outside =
            (fabs(y[turn] - fit.level) + fabs(y[turn] - line) - fabs(line - fit.level)) / 2;
        fit.misfit += outside * outside;
        best = turn == 1 || fit.misfit < best.misfit ? fit : best;
    }
    return best;
}

/* Sets the step at which the line leaves the level, or jumps from it. */
static void find_onset(const struct series *series, const double *y, struct fit fit,
                       struct trend *trend)
{
    const double jump = fit.intercept + fit.slope * (fit.turn + 1) - fit.level;
    trend->is_sudden = fabs(jump) > fabs(trend->unusual_ns - trend->usual_ns) / 2;
    double x = trend->is_sudden ? fit.turn + 1 - (y[fit.turn] - fit.level) / jump
                                : (fit.level - fit.intercept) / fit.slope;
    x = trend->is_sudden && x < fit.turn ? fit.turn : x;
    x = x > fit.turn + 1 ? fit.turn + 1 : x;
    trend->step = 2 + (x >= 1 ? (uint64_t)(x * (double)(UINT64_C(1) << series->shift) + 0.5) : 0);
}

struct trend stint_find_drift(const struct series *series, double step_ns)
{
    const uint32_t count = comparable_bins(series);
    double y[MOST_STEP_BINS];
    if (count < FEWEST_FOR_DRIFT)
        return (struct trend){0};
    for (uint32_t i = 1; i < count; i++)
        y[i - 1] = fabs(stint_bin_mean(&series->bins[i]) - stint_bin_mean(&series->bins[i - 1]));
    const double noise = stint_median(y, count - 1);

    /* A running median takes out spikes, and leaves a slope or a jump as it is. The bins at each
     * end take the nearest whole window. */
    enum { HALF = SMOOTHED_OVER / 2 };
    struct sums all = {0};
    for (uint32_t i = 0; i < count; i++) {
        y[i] = median_of_means(series,
                               (uint32_t)stint_min(stint_elapsed(HALF, i), count - SMOOTHED_OVER),
                               SMOOTHED_OVER);
        add_point(&all, 0, y[i], 1);
    }
    const struct fit fit = best_fit(y, count - HALF);
    const double last = fit.intercept + fit.slope * count;
    struct trend trend = {fabs(last - fit.level), fit.level, last > 0 ? last : 0, 0, 0, false};
    if (!(trend.excess_ns > 0.1 * fit.level && trend.excess_ns > 0.05 * step_ns &&
          trend.excess_ns > 5 * noise && fabs(y[count - 1] - fit.level) > trend.excess_ns / 2 &&
          fit.misfit < 0.2 * (all.yy - all.y * all.y / all.n)))
        return (struct trend){0};
    find_onset(series, y, fit, &trend);
    /* A slope that is there from the first bin that was smoothed is there from the start. */
    if (!trend.is_sudden && trend.step <= stint_first_step_of(series, HALF + 1)) {
        trend.step = 2;
        trend.usual_ns = fit.intercept > 0 ? fit.intercept : 0;
    }
    return trend;
}
