#include "modules/steps/step_findings.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "modules/steps/series.h"
#include "modules/steps/trends.h"
#include "profile/notes.h"
#include "report/findings.h"
#include "report/units.h"

enum { DAY = 86400 };

static const struct unit {
    const char *symbol, *plural;
    double seconds;
} units[] = {{"y", "years", 365.0 * DAY}, {"d", "days", DAY},  {"h", "hours", 3600},
             {"min", "minutes", 60},      {"s", "seconds", 1}, {"ms", "ms", 1e-3},
             {"us", "us", 1e-6},          {"ns", "ns", 1e-9},  {"ps", "ps", 1e-12},
             {"fs", "fs", 1e-15}};

/* By hand, since strtod would follow the program's locale. */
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
    for (const struct unit *unit = units; amount < 1e18 && unit < units + COUNT_OF(units); unit++)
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
    const struct unit *unit = units;
    while (per_day < unit->seconds && unit + 1 < units + COUNT_OF(units))
        unit++;
    if (per_day > 0)
        fprintf(out, ", or %s simulated %s per day", stint_number(per_day / unit->seconds).text,
                unit->plural);
}

typedef struct trend trend_finder(const struct series *series, double step_ns);

struct culprit {
    const struct row *region; /* Null for the whole step. */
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

/* Parents have their children's trends, and ranks that wait have the slow rank's. So of the regions
 * that have most of it, this is the briefest outside MPI. */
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

static void put_subject(FILE *out, const struct profile *profile, const char *prefix,
                        const char *label, const struct culprit *culprit)
{
    fprintf(out, "%s%s: ", prefix, label);
    stint_put_cut_text(out,
                       culprit->region ? stint_profile_text(profile, culprit->region->name)
                                       : "the whole step",
                       NAME_COLUMNS_IN_FINDINGS);
}

static void put_warm_up(FILE *out, const struct profile *profile, const char *prefix,
                        double step_ns)
{
    const struct culprit culprit = culprit_of(profile, stint_warm_up, step_ns);
    if (!(culprit.trend.excess_ns > 0))
        return;
    put_subject(out, profile, prefix, "Warm-up", &culprit);
    fprintf(out, " takes %s up to the end of step 1, and then %s a step.\n",
            stint_duration(culprit.trend.unusual_ns).text,
            stint_duration(culprit.trend.usual_ns).text);
}

static void put_spikes(FILE *out, const struct profile *profile, const char *prefix, double step_ns)
{
    const struct culprit culprit = culprit_of(profile, stint_spikes, step_ns);
    const struct series *series = culprit.series;
    int count = 0;
    if (!series || !(culprit.trend.excess_ns > 0))
        return;
    for (const struct slow_step *step = series->slowest;
         step < series->slowest + series->slow_count; step++) {
        if (!stint_is_spike(series, step, step_ns))
            continue;
        if (count++) {
            fprintf(out, "%s%" PRIu64, count == 2 ? "; also at " : ", ", step->number);
            continue;
        }
        put_subject(out, profile, prefix, "Spike", &culprit);
        fprintf(out, " takes %s at step %" PRIu64, stint_duration((double)step->time.value).text,
                step->number);
        if (profile->total[TOTAL_RANKS] > 1)
            fprintf(out, " on rank %u", step->time.rank);
        fprintf(out, ", against %s around it", stint_duration((double)step->usual_ns).text);
    }
    if (count && culprit.trend.period)
        fprintf(out, ": a period of %" PRIu64 " steps", culprit.trend.period);
    fputs(count ? ".\n" : "", out);
}

static void put_drift(FILE *out, const struct profile *profile, const char *prefix, double step_ns)
{
    const struct culprit culprit = culprit_of(profile, stint_drift, step_ns);
    const struct trend *trend = &culprit.trend;
    if (!(trend->excess_ns > 0))
        return;
    put_subject(out, profile, prefix, "Drift", &culprit);
    fprintf(out, " goes from %s to %s a step, %s about step %" PRIu64 ".\n",
            stint_duration(trend->usual_ns).text, stint_duration(trend->unusual_ns).text,
            trend->is_sudden ? "suddenly at" : "gradually from", trend->step);
}

static void put_findings(const struct block_context *context)
{
    FILE *out = context->out;
    const struct profile *profile = context->profile;
    const char *prefix = context->prefix;
    const struct series *steps = stint_steps_of(profile);
    const char *region = stint_notes_get(profile, NOTE_RUN, STEP_REGION_NOTE);
    if (!steps && region) {
        fprintf(out, "%sWarning: there are no steps, since no region \"", prefix);
        stint_put_cut_text(out, region, NAME_COLUMNS_IN_FINDINGS);
        fputs("\" was stopped.\n", out);
    }
    if (!steps || !steps->bin_count)
        return;
    const struct bin later = stint_later_steps(steps);
    fprintf(out, "%s%" PRIu64 " steps", prefix, steps->steps);
    if (later.samples != steps->first.samples * (steps->steps - 1))
        fputs(", though fewer on some ranks", out);
    fprintf(out, "; after the first, %s each", stint_duration(stint_bin_mean(&later)).text);
    put_throughput(out, profile, stint_bin_mean(&later));
    fputs(".\n", out);

    const double step_ns = stint_usual_step_ns(steps);
    put_warm_up(out, profile, prefix, step_ns);
    put_spikes(out, profile, prefix, step_ns);
    put_drift(out, profile, prefix, step_ns);
}

/* Steps go on between a program's regions too. */
double stint_steps_ns(const struct profile *profile)
{
    const struct series *steps = stint_steps_of(profile);
    return steps && steps->first.samples ? (double)(steps->first.ns + stint_later_steps(steps).ns) /
                                               (double)steps->first.samples
                                         : 0;
}

const struct block stint_steps_blocks[] = {
    {AMONG_FINDINGS, 30, put_findings},
    {0},
};
