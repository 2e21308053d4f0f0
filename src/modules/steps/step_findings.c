/* This file puts the trends of a run's steps into words, and names the region that is to blame. */
#include "modules/steps/step_findings.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "modules/steps/trends.h"
#include "profile/notes.h"
#include "report/findings.h"
#include "report/units.h"

enum { DAY = 86400 };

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
    const struct culprit culprit = culprit_of(diagnosis->profile, stint_find_warm_up, step_ns);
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
    const struct culprit culprit = culprit_of(diagnosis->profile, stint_find_spikes, step_ns);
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
    const struct culprit culprit = culprit_of(diagnosis->profile, stint_find_drift, step_ns);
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
