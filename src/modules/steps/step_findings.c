/* This file finds warm-up, spikes and drift in a series, and names the region that is to blame. */
#include "modules/steps/step_findings.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "profile/notes.h"
#include "report/findings.h"
#include "report/units.h"

enum { FEWEST_FOR_DRIFT = 20, EARLY_BINS = 8, SMOOTHED_OVER = 5, DAY = 86400 };

struct trend {
    double excess_ns; /* It is 0 if there is no such trend. */
    double usual_ns, unusual_ns;
    uint64_t step;   /* The step at which a drift begins. */
    uint64_t period; /* The steps between spikes, or 0. */
    bool is_sudden;  /* The drift is a jump. */
};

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

static struct trend find_warm_up(const struct series *series, double step_ns)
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

static struct trend find_spikes(const struct series *series, double step_ns)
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

static struct trend find_drift(const struct series *series, double step_ns)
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

static const struct time_unit {
    const char *symbol, *plural;
    double seconds;
} units[] = {{"y", "years", 365.0 * DAY}, {"d", "days", DAY},  {"h", "hours", 3600},
             {"min", "minutes", 60},      {"s", "seconds", 1}, {"ms", "ms", 1e-3},
             {"us", "us", 1e-6},          {"ns", "ns", 1e-9},  {"ps", "ps", 1e-12},
             {"fs", "fs", 1e-15}};

/* The number is read by hand, since strtod would follow the program's locale. */
double stint_parse_step_length(const char *text)
{
    double amount = 0;
    for (text += strspn(text, " "); *text >= '0' && *text <= '9'; text++)
        amount = 10 * amount + (*text - '0');
    double place = 1;
    if (*text == '.')
        for (text++; *text >= '0' && *text <= '9'; text++)
            amount += (place /= 10) * (*text - '0');
    text += strspn(text, " ");
    for (const struct time_unit *unit = units; amount < 1e18 && unit < units + COUNT_OF(units);
         unit++)
        if (strcmp(*text ? text : "s", unit->symbol) == 0)
            return amount * unit->seconds;
    return 0;
}

/* Writes ", or 5.2 simulated years per day" or the like, if the profile has a step length. */
static void put_throughput(FILE *out, const struct profile *profile, double ns_per_step)
{
    const char *length = stint_notes_get(profile, NOTE_RUN, STEP_LENGTH_NOTE);
    length = length ? length : stint_notes_get(profile, NOTE_FACT, STEP_LENGTH_NOTE);
    const double per_day =
        length && ns_per_step > 0 ? stint_parse_step_length(length) * DAY * 1e9 / ns_per_step : 0;
    const struct time_unit *unit = units;
    while (per_day < unit->seconds && unit + 1 < units + COUNT_OF(units))
        unit++;
    if (per_day > 0)
        fprintf(out, ", or %s simulated %s per day", stint_number(per_day / unit->seconds).text,
                unit->plural);
}

typedef struct trend trend_finder(const struct series *series, double step_ns);

struct culprit {
    const struct row *region; /* It is null for the whole step. */
    const struct series *series;
    struct trend trend;
};

static struct trend trend_of(const struct row *region, trend_finder *find, double step_ns)
{
    return stint_series_of(region) && region->kind != NAME_IMPLICIT_ROOT
               ? find(stint_series_of(region), step_ns)
               : (struct trend){0};
}

static bool is_waiting(const struct row *region)
{
    return 2 * region->stats.ns[TIME_IN_MPI] > region->stats.ns[TIME_TOTAL];
}

/* A parent shares its children's trends, and a rank that waits shares the slow rank's. So the
 * culprit is the briefest region outside MPI among those that have most of the trend. */
static struct culprit culprit_of(const struct profile *profile, trend_finder *find, double step_ns)
{
    const struct rows *regions = &profile->regions;
    struct culprit culprit = {NULL, stint_steps_of(profile),
                              find(stint_steps_of(profile), step_ns)};
    double most = culprit.trend.excess_ns;
    for (const struct row *row = regions->rows; row < regions->rows + regions->count; row++) {
        const double excess = trend_of(row, find, step_ns).excess_ns;
        most = excess > most ? excess : most;
    }
    for (const struct row *row = regions->rows; most > 0 && row < regions->rows + regions->count;
         row++) {
        const struct trend trend = trend_of(row, find, step_ns);
        if (trend.excess_ns < 0.6 * most)
            continue;
        if (!culprit.region || (is_waiting(row) == is_waiting(culprit.region)
                                    ? trend.usual_ns <= culprit.trend.usual_ns
                                    : !is_waiting(row)))
            culprit = (struct culprit){row, stint_series_of(row), trend};
    }
    return culprit;
}

static FILE *begin_finding(struct diagnosis *diagnosis, struct finding finding, const char *label,
                           const struct culprit *culprit)
{
    const struct profile *profile = diagnosis->profile;
    finding.region = culprit->region ? stint_profile_text(profile, culprit->region->name) : NULL;
    FILE *out = stint_finding_begin(diagnosis, finding);
    fprintf(out, "%s: %s", label, culprit->region ? "" : "the whole step");
    if (culprit->region)
        stint_put_region_name(out, profile, culprit->region);
    return out;
}

static void end_finding(FILE *out, const struct diagnosis *diagnosis, double ns, const char *advice)
{
    fputs(". That costs ", out);
    stint_put_cost(out, diagnosis, ns);
    fprintf(out, ". %s", advice);
}

static void diagnose_warm_up(struct diagnosis *diagnosis, double step_ns)
{
    const struct culprit culprit = culprit_of(diagnosis->profile, find_warm_up, step_ns);
    if (!(culprit.trend.excess_ns > 0))
        return;
    const struct finding finding = {FINDING_WARM_UP, .ns = culprit.trend.excess_ns};
    FILE *out = begin_finding(diagnosis, finding, "Warm-up", &culprit);
    fprintf(out, " takes %s up to the end of step 1, and then %s a step",
            stint_duration(culprit.trend.unusual_ns).text,
            stint_duration(culprit.trend.usual_ns).text);
    end_finding(out, diagnosis, finding.ns, "Shorten the set-up, or make more steps in each run.");
}

/* A series lists only its slowest steps. If they have a period, the unlisted ones are spikes too.
 */
static double cost_of_spikes(const struct culprit *culprit, double step_ns)
{
    const struct series *series = culprit->series;
    double ns = 0;
    double least_ns = INFINITY;
    uint64_t count = 0;
    for (const struct slow_step *step = series->slowest;
         step < series->slowest + series->slow_count; step++) {
        const double excess = (double)step->time.value - (double)step->usual_ns;
        if (!stint_is_spike(series, step, step_ns))
            continue;
        ns += excess;
        least_ns = excess < least_ns ? excess : least_ns;
        count++;
    }
    if (culprit->trend.period && count == COUNT_OF(series->slowest))
        ns += least_ns * (double)stint_elapsed(count, series->steps / culprit->trend.period);
    return ns;
}

static void diagnose_spikes(struct diagnosis *diagnosis, double step_ns)
{
    const struct culprit culprit = culprit_of(diagnosis->profile, find_spikes, step_ns);
    const struct series *series = culprit.series;
    FILE *out = NULL;
    int later_count = 0;
    if (!series || !(culprit.trend.excess_ns > 0))
        return;
    const double ns = cost_of_spikes(&culprit, step_ns);
    for (const struct slow_step *step = series->slowest;
         step < series->slowest + series->slow_count; step++) {
        if (!stint_is_spike(series, step, step_ns))
            continue;
        if (out) {
            fprintf(out, "%s%" PRIu64, later_count++ ? ", " : "; also at ", step->number);
            continue;
        }
        out = begin_finding(
            diagnosis,
            (struct finding){FINDING_SPIKE, ns, .rank = step->time.rank, .has_rank = true}, "Spike",
            &culprit);
        fprintf(out, " takes %s at step %" PRIu64, stint_duration((double)step->time.value).text,
                step->number);
        if (diagnosis->profile->total[TOTAL_RANKS] > 1)
            fprintf(out, " on rank %u", step->time.rank);
        fprintf(out, ", against %s around it", stint_duration((double)step->usual_ns).text);
    }
    if (!out)
        return;
    if (culprit.trend.period)
        fprintf(out, ": a period of %" PRIu64 " steps", culprit.trend.period);
    end_finding(out, diagnosis, ns,
                culprit.trend.period ? "Do that work less often."
                                     : "Look at what the program does only then.");
}

/* The cost is the time above the lower of the two levels. */
static void diagnose_drift(struct diagnosis *diagnosis, double step_ns)
{
    const struct culprit culprit = culprit_of(diagnosis->profile, find_drift, step_ns);
    const struct trend *trend = &culprit.trend;
    if (!(trend->excess_ns > 0))
        return;
    const bool is_rising = trend->unusual_ns > trend->usual_ns;
    const double later = (double)stint_elapsed(trend->step - 1, culprit.series->steps);
    const double later_at_high = trend->is_sudden ? (is_rising ? later : 0) : later / 2;
    const double ns = fabs(trend->unusual_ns - trend->usual_ns) *
                      (later_at_high + (is_rising ? 0 : (double)(trend->step - 1)));
    FILE *out =
        begin_finding(diagnosis, (struct finding){FINDING_DRIFT, .ns = ns}, "Drift", &culprit);
    fprintf(out, " goes from %s to %s a step, %s about step %" PRIu64,
            stint_duration(trend->usual_ns).text, stint_duration(trend->unusual_ns).text,
            trend->is_sudden ? "suddenly at" : "gradually from", trend->step);
    end_finding(out, diagnosis, ns,
                is_rising ? "Look for what grows during the run."
                          : "Look for what makes the early steps dearer.");
}

void stint_diagnose_steps(struct diagnosis *diagnosis)
{
    const struct series *steps = stint_steps_of(diagnosis->profile);
    if (!steps || !steps->bin_count)
        return;
    const double step_ns = stint_usual_step_ns(steps);
    diagnose_warm_up(diagnosis, step_ns);
    diagnose_spikes(diagnosis, step_ns);
    diagnose_drift(diagnosis, step_ns);
}

static void put_step_count(const struct block_context *context)
{
    FILE *out = context->out;
    const struct profile *profile = context->profile;
    const struct series *steps = stint_steps_of(profile);
    const char *region = stint_notes_get(profile, NOTE_RUN, STEP_REGION_NOTE);
    if (!steps && region) {
        fprintf(out, "%sWarning: there are no steps, since no region \"", context->prefix);
        stint_put_cut_text(out, region, NAME_COLUMNS_IN_FINDINGS);
        fputs("\" was stopped.\n", out);
    }
    if (!steps || !steps->bin_count)
        return;
    const struct bin later = stint_later_steps(steps);
    fprintf(out, "%s%" PRIu64 " steps", context->prefix, steps->steps);
    if (later.samples != steps->first.samples * (steps->steps - 1))
        fputs(", though fewer on some ranks", out);
    fprintf(out, "; after the first, %s each", stint_duration(stint_bin_mean(&later)).text);
    put_throughput(out, profile, stint_bin_mean(&later));
    fputs(".\n", out);
}

/* Steps go on between a program's regions too. */
double stint_steps_ns(const struct profile *profile)
{
    const struct series *steps = stint_steps_of(profile);
    if (!steps || !steps->first.samples)
        return 0;
    return (double)(steps->first.ns + stint_later_steps(steps).ns) / (double)steps->first.samples;
}

const struct block stint_steps_blocks[] = {
    {AMONG_FINDINGS, 30, put_step_count},
    {0},
};
