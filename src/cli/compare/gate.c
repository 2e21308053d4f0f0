/* This file holds the rules by which gptl diff fails a run. doc/comparing.md explains them. */
#include "cli/compare/gate.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/failure.h"
#include "cli/compare/shifts.h"
#include "modules/steps/series.h"
#include "profile/shares.h"

/* The spread of fewer baselines than this may be small by chance. */
enum { ENOUGH_BASELINES = 5 };
/* A wait takes up the jitter of all the work, so this part of the run is noise for it. */
#define WAIT_NOISE_SHARE 0.01
/* A culprit's own growth is at least this part of the worst one's. */
#define CULPRIT_SHARE 0.2

enum quantity_kind { JUDGED_TIME, OWN_TIME, LEAST_TIME, WORK, WORK_OF_ALL_RANKS, BYTES_MOVED };

double growth_ns(const struct change *change)
{
    return change->after_ns - change->before_ns;
}

static const struct measured_run *new_run(const struct comparison *comparison)
{
    return &comparison->runs[comparison->baseline_count];
}

static double quantity_in(const struct lineup *lineup, const struct measured_run *run, size_t entry,
                          enum quantity_kind quantity)
{
    const struct measure *measure = measure_of(run, entry);
    const struct row *row = measure->row;
    switch (quantity) {
    case JUDGED_TIME:
        return judged_ns(lineup, run, entry);
    case OWN_TIME:
        return lineup->entries[entry].role == ROLE_WAIT ? measure->total_ns : measure->own_ns;
    case LEAST_TIME:
        return measure->least_ns;
    case WORK:
        return measure->work_ns;
    case WORK_OF_ALL_RANKS:
        return row ? (double)row->stats.rank_busy_sum_ns : 0;
    default:
        return row ? (double)(row->stats.bytes[SENT] + row->stats.bytes[RECEIVED]) : 0;
    }
}

/* Returns the median over the baselines, and sets *deviation unless that is null. */
static double in_baselines(const struct comparison *comparison, enum quantity_kind quantity,
                           size_t entry, double *deviation)
{
    double *values = allocate(comparison->baseline_count, sizeof *values);
    for (size_t i = 0; i < comparison->baseline_count; i++)
        values[i] = quantity_in(&comparison->lineup, &comparison->runs[i], entry, quantity);
    const double median = median_of(values, comparison->baseline_count);
    if (deviation)
        *deviation = deviation_of(values, comparison->baseline_count);
    free(values);
    return median;
}

static double growth_of(const struct comparison *comparison, enum quantity_kind quantity,
                        size_t entry)
{
    return quantity_in(&comparison->lineup, new_run(comparison), entry, quantity) -
           in_baselines(comparison, quantity, entry, NULL);
}

/* Keeps the steps after the first, and brings their number to that of the first baseline. */
static void skip_warm_up(const struct lineup *lineup, struct measured_run *run, uint64_t steps)
{
    struct measure *whole = &run->all[WHOLE_RUN];
    const double stretch = (double)(steps - 1) / (double)(whole->series->steps - 1);
    const struct bin whole_steps = stint_later_steps(whole->series);
    whole->total_ns = whole->work_ns = stint_bin_mean(&whole_steps) * (double)(steps - 1);
    for (size_t entry = WHOLE_RUN + 1; entry < run->count; entry++) {
        struct measure *measure = &run->all[entry];
        const struct series *series = measure->series;
        const double later = series ? (double)stint_later_steps(series).ns : 0;
        if (!series || later == 0) {
            *measure = (struct measure){0};
            continue;
        }
        const double kept =
            stretch * later / (later + (double)(series->first.ns + series->rest.ns));
        measure->total_ns *= kept;
        measure->work_ns *= kept;
        measure->own_ns *= kept;
        measure->least_ns *= kept;
        if (lineup->entries[entry].role == ROLE_WAIT)
            whole->work_ns -= measure->least_ns;
    }
}

static bool exceeds(const struct comparison *comparison, double growth, double before)
{
    return growth > before * (comparison->rules.allowance + 1e-12);
}

/* Rare long calls may have been timed in one run and not in the other. The caller was timed either
 * way, so its growth shows whether they are new. */
static double doubt_ns(const struct comparison *comparison, const struct change *change,
                       const struct measure *before, const struct measure *after)
{
    const size_t parent = comparison->lineup.entries[change->entry].parent;
    const struct change *caller = &comparison->changes[parent];
    const bool is_confirmed =
        caller->is_over_limit && !caller->is_noise && growth_ns(change) > growth_ns(caller) / 2;
    return is_confirmed ? 0 : unseen_calls_ns(before, after);
}

/* Added work brings jitter too. The growth of waits is left out, or one could excuse itself. */
static double wait_jitter_ns(const struct comparison *comparison)
{
    const double added_work_ns = fmax(0, growth_of(comparison, WORK, WHOLE_RUN));
    return WAIT_NOISE_SHARE * (comparison->changes[WHOLE_RUN].before_ns + added_work_ns);
}

static double noise_of(const struct comparison *comparison, const struct change *change,
                       double deviation_ns, double stall_ns)
{
    const size_t count = comparison->baseline_count;
    const struct measure *before = measure_of(&comparison->runs[count - 1], change->entry);
    const struct measure *after = measure_of(new_run(comparison), change->entry);
    double noise_ns = STANDARD_ERRORS * deviation_ns * sqrt(1 + 1 / (double)count);
    if (count < ENOUGH_BASELINES)
        noise_ns = fmax(noise_ns, step_noise_ns(before, after, change->before_ns, stall_ns));
    if (comparison->lineup.entries[change->entry].role == ROLE_WAIT && after->row &&
        after->row->stats.threads > 1)
        noise_ns = fmax(noise_ns, wait_jitter_ns(comparison));
    return fmax(noise_ns,
                sampling_noise_ns(before, after) + doubt_ns(comparison, change, before, after));
}

/* A new path may be an old one renamed, or old work that has been given a region. It fails only if
 * its parent does, and answers only for what it does not replace. */
static void judge_new_path(const struct comparison *comparison, struct change *change)
{
    const struct entry *about = &comparison->lineup.entries[change->entry];
    if (about->role != ROLE_WORK) {
        change->is_over_limit &= about->role == ROLE_WAIT && comparison->changes[WHOLE_RUN].fails;
        return;
    }
    const struct change *parent = &comparison->changes[about->parent];
    const double added_ns = change->after_ns - parent->gone_ns + fmin(0, parent->own_growth_ns);
    change->own_growth_ns = fmax(0, fmin(change->own_growth_ns, added_ns));
    change->is_over_limit &= parent->fails && added_ns > CULPRIT_SHARE * change->after_ns;
}

/* Parents have been judged already, and paths that are gone come before those that are new. */
static void judge(const struct comparison *comparison, size_t entry, double stall_ns)
{
    const struct entry *about = &comparison->lineup.entries[entry];
    struct change *change = &comparison->changes[entry];
    double deviation_ns = 0;
    change->entry = entry;
    change->before_ns = in_baselines(comparison, JUDGED_TIME, entry, &deviation_ns);
    change->after_ns = judged_ns(&comparison->lineup, new_run(comparison), entry);
    change->own_growth_ns = growth_of(comparison, OWN_TIME, entry);
    change->is_in_after = entry == WHOLE_RUN || measure_of(new_run(comparison), entry)->row;
    for (size_t i = 0; i < comparison->baseline_count; i++)
        change->is_in_before |= entry == WHOLE_RUN || measure_of(&comparison->runs[i], entry)->row;
    change->noise_ns = noise_of(comparison, change, deviation_ns, stall_ns);
    change->is_noise = fabs(growth_ns(change)) < change->noise_ns;
    change->is_over_limit = comparison->rules.is_on && about->role != ROLE_START_UP &&
                            change->after_ns >= comparison->rules.least_ns &&
                            exceeds(comparison, growth_ns(change), change->before_ns);
    if (!change->is_in_after && about->role == ROLE_WORK)
        comparison->changes[about->parent].gone_ns += change->before_ns;
    if (!change->is_in_before)
        judge_new_path(comparison, change);
    change->fails = change->is_over_limit && !change->is_noise;
}

struct wait {
    struct change *change;
    double least_growth_ns;
};

static int by_least_growth(const void *a, const void *b)
{
    const struct wait *first = a;
    const struct wait *second = b;
    if (first->least_growth_ns != second->least_growth_ns)
        return first->least_growth_ns < second->least_growth_ns ? 1 : -1;
    return first->change < second->change ? -1 : 1;
}

/* When a different rank is late at each step, every rank waits for the extra work of all. */
static double most_caused_waiting_ns(const struct comparison *comparison)
{
    double caused_ns = 0;
    for (size_t entry = WHOLE_RUN + 1; entry < comparison->lineup.count; entry++) {
        const struct change *change = &comparison->changes[entry];
        if (change->fails && comparison->lineup.entries[entry].role != ROLE_WAIT)
            caused_ns += fmax(0, growth_of(comparison, WORK_OF_ALL_RANKS, entry)) *
                         fmax(0, fmin(1, change->own_growth_ns / growth_ns(change)));
    }
    return caused_ns;
}

/* A wait fails only for the part of the run's growth that no work explains. That part goes first to
 * the waits in which even the fastest rank got slower. */
static void excuse_waits(const struct comparison *comparison)
{
    struct wait *waits = allocate(comparison->lineup.count, sizeof *waits);
    size_t count = 0;
    for (size_t entry = 0; entry < comparison->lineup.count; entry++) {
        struct change *change = &comparison->changes[entry];
        if (comparison->lineup.entries[entry].role == ROLE_WAIT && growth_ns(change) > 0)
            waits[count++] = (struct wait){change, growth_of(comparison, LEAST_TIME, entry)};
    }
    qsort(waits, count, sizeof *waits, by_least_growth);
    const double run_ns = growth_ns(&comparison->changes[WHOLE_RUN]);
    const double caused_ns = most_caused_waiting_ns(comparison);
    double unexplained_ns = run_ns - growth_of(comparison, WORK, WHOLE_RUN);
    /* Waits that shrank leave room for others to grow. */
    for (size_t entry = 0; entry < comparison->lineup.count; entry++)
        if (comparison->lineup.entries[entry].role == ROLE_WAIT &&
            growth_ns(&comparison->changes[entry]) < 0)
            unexplained_ns -= fmin(0, growth_of(comparison, LEAST_TIME, entry));
    for (size_t i = 0; i < count; i++) {
        struct change *change = waits[i].change;
        const bool moves_more =
            exceeds(comparison, growth_of(comparison, BYTES_MOVED, change->entry),
                    in_baselines(comparison, BYTES_MOVED, change->entry, NULL));
        double own = fmax(0, fmin(growth_ns(change), unexplained_ns));
        unexplained_ns -= own;
        if (caused_ns > 0 && !moves_more)
            own = fmin(own, fmax(0, run_ns - caused_ns));
        change->own_growth_ns = own;
        change->fails &= own >= change->noise_ns && exceeds(comparison, own, change->before_ns) &&
                         change->before_ns + own >= comparison->rules.least_ns;
        change->is_waiting = !change->fails && own < growth_ns(change) / 2;
    }
    free(waits);
}

struct comparison compare_runs(const struct profile *const *profiles, size_t count, bool is_flat,
                               struct gate_rules rules)
{
    struct comparison comparison = {.lineup.is_flat = is_flat,
                                    .rules = rules,
                                    .baseline_count = count - 1,
                                    .runs = allocate(count, sizeof *comparison.runs)};
    for (size_t i = 0; i < count; i++) {
        comparison.runs[i] = lineup_measure(&comparison.lineup, profiles[i]);
        if (rules.skips_warm_up)
            skip_warm_up(&comparison.lineup, &comparison.runs[i],
                         stint_steps_of(profiles[0])->steps);
    }
    assert(count >= 2 && comparison.lineup.entries);
    const struct profile *before = profiles[count - 2];
    const struct profile *after = profiles[count - 1];
    const double stall_ns = baseline_stall_ns(stint_steps_of(before), stint_steps_of(after));
    comparison.changes = allocate(comparison.lineup.count, sizeof *comparison.changes);
    judge(&comparison, WHOLE_RUN, stall_ns);
    /* Without a tree the whole is only the longest region. */
    struct change *whole = &comparison.changes[WHOLE_RUN];
    if (stint_has_shape(before, "summary") != stint_has_shape(after, "summary") ||
        !(whole->before_ns > 0))
        whole->is_in_before = whole->is_over_limit = whole->fails = false;
    for (size_t entry = WHOLE_RUN + 1; entry < comparison.lineup.count; entry++)
        judge(&comparison, entry, stall_ns);
    excuse_waits(&comparison);
    return comparison;
}

void comparison_free(struct comparison *comparison)
{
    for (size_t i = 0; i <= comparison->baseline_count; i++)
        free(comparison->runs[i].all);
    free(comparison->runs);
    free(comparison->changes);
    lineup_free(&comparison->lineup);
}

/* A summary has no tree, so a parent seems to own its child's growth. The child's is the larger
 * part of its time, which breaks the tie. */
static double guilt(const struct change *change)
{
    return change->own_growth_ns * (1 + growth_ns(change) / change->after_ns);
}

size_t find_culprits(const struct comparison *comparison, const struct change **culprits,
                     size_t most)
{
    size_t count = 0;
    for (size_t entry = WHOLE_RUN + 1; entry < comparison->lineup.count; entry++) {
        const struct change *change = &comparison->changes[entry];
        if (!change->fails || change->own_growth_ns < CULPRIT_SHARE * growth_ns(change) ||
            (count == most && guilt(change) <= guilt(culprits[most - 1])))
            continue;
        size_t at = count < most ? count++ : most - 1;
        for (; at > 0 && guilt(culprits[at - 1]) < guilt(change); at--)
            culprits[at] = culprits[at - 1];
        culprits[at] = change;
    }
    while (count > 1 &&
           culprits[count - 1]->own_growth_ns < CULPRIT_SHARE * culprits[0]->own_growth_ns)
        count--;
    return count;
}
