/* This file reads the runs of a history one at a time, and traces each change to the path that
 * caused it. */
#include "cli/compare/past.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/compare/one_tree.h"
#include "io/readers.h"
#include "modules/functions/old_names.h"

enum { MOST_WARNINGS_OF_A_KIND = 3, WIDESPREAD = 5 };
/* A change is not worth telling if it is below this part of the run, or below this time. */
#define SLIGHT_SHARE 0.0002
#define SLIGHT_NS 100e3

/* A wait counts for what even the last rank spends in it, since the rest is others' work. */
static struct times times_of(struct lineup *lineup, const struct profile *profile)
{
    const struct measured_run measures = lineup_measure(lineup, profile);
    const struct times times = {allocate(measures.count, sizeof *times.ns), measures.count};
    for (size_t entry = 0; entry < measures.count; entry++) {
        const struct measure *measure = &measures.all[entry];
        if (entry != WHOLE_RUN && !measure->row)
            times.ns[entry] = NAN;
        else if (lineup->entries[entry].role == ROLE_WAIT)
            times.ns[entry] = fmin(measure->least_ns, communication_ns(&measures));
        else
            times.ns[entry] = judged_ns(lineup, &measures, entry);
    }
    free(measures.all);
    return times;
}

static int by_name(const void *a, const void *b)
{
    return strverscmp(((const struct past_run *)a)->name, ((const struct past_run *)b)->name);
}

static int by_date(const void *a, const void *b)
{
    const struct past_run *first = a;
    const struct past_run *second = b;
    const int order = strcmp(first->conditions.date, second->conditions.date);
    if (order == 0 && first->began_ns != second->began_ns)
        return first->began_ns < second->began_ns ? -1 : 1;
    return order ? order : first->position < second->position ? -1 : 1;
}

/* A shell's pattern puts run10 before run2, so a list in that order is sorted by its numbers. */
static void order_runs(const struct past *past)
{
    bool is_from_pattern = true;
    bool has_dates = true;
    for (size_t i = 0; i < past->run_count; i++) {
        is_from_pattern &= i == 0 || strcmp(past->runs[i - 1].name, past->runs[i].name) < 0;
        has_dates &= past->runs[i].conditions.date != NULL;
    }
    if (is_from_pattern)
        qsort(past->runs, past->run_count, sizeof *past->runs, by_name);
    for (size_t i = 0; i < past->run_count; i++)
        past->runs[i].position = i;
    if (has_dates)
        qsort(past->runs, past->run_count, sizeof *past->runs, by_date);
}

char *label_of(const struct past_run *run)
{
    const char *facts = run->conditions.facts;
    const char *date = run->conditions.date;
    if (!facts && !date)
        return text_of("%s", run->name);
    return text_of("%s (%s%s%.10s)", run->name, facts ? facts : "", facts && date ? "; " : "",
                   date ? date : "");
}

static void warn_of_differences(const struct past *past, enum condition kind,
                                struct texts *warnings)
{
    const struct conditions *known = &past->runs->conditions;
    size_t count = 0;
    for (const struct past_run *run = past->runs; run < past->runs + past->run_count; run++) {
        char *difference = difference_in(kind, known, &run->conditions);
        if (difference && ++count <= MOST_WARNINGS_OF_A_KIND)
            add_text(warnings,
                     text_of("%s differs from the run before in %s.", run->name, difference));
        known = run->conditions.values[kind] ? &run->conditions : known;
        free(difference);
    }
    if (count > MOST_WARNINGS_OF_A_KIND)
        append_text(&warnings->all[warnings->count - 1], " ",
                    text_of("That changes %zu more time(s).", count - MOST_WARNINGS_OF_A_KIND));
}

/* A job that died at once leaves an empty file, or a folder without reports. */
static bool holds_no_report(const char *name)
{
    struct stat status;
    if (stat(name, &status) != 0)
        return false;
    if (!S_ISDIR(status.st_mode))
        return S_ISREG(status.st_mode) && status.st_size == 0;
    return !folder_has_reports(name);
}

/* Adds a run and returns null, or returns from malloc the reason why it is left out. */
static char *add_run(struct past *past, char *name)
{
    if (holds_no_report(name))
        return text_of("holds no report");
    struct loaded_run run = load_run(&name, 1);
    update_old_names(&run.profile);
    char *fault = why_incomplete(&run);
    if (!fault) {
        struct past_run *added = &past->runs[past->run_count++];
        *added = (struct past_run){.name = name,
                                   .began_ns = run.began_ns,
                                   .conditions = conditions_of(&run.profile),
                                   .parts = parts_of(&run.profile),
                                   .by_region = times_of(&past->regions, &run.profile)};
        past->has_one_tree |= has_one_tree(&run.profile);
        past->has_workers_apart |= has_workers_apart(&run.profile);
        if (lacks_paths(&run.profile) || (past->has_one_tree && past->has_workers_apart))
            past->lineup = &past->regions;
        if (past->lineup == &past->paths)
            added->by_path = times_of(&past->paths, &run.profile);
    }
    free_run(&run);
    return fault;
}

void past_load(struct past *past, char **names, size_t count, bool is_flat, bool keeps_order,
               struct texts *warnings)
{
    *past = (struct past){.runs = allocate(count, sizeof *past->runs),
                          .regions.is_flat = true,
                          .lineup = is_flat ? &past->regions : &past->paths};
    size_t left_out = 0;
    json_skip_sections_of_rows();
    for (size_t i = 0; i < count; i++) {
        char *fault = add_run(past, names[i]);
        if (fault && ++left_out <= MOST_WARNINGS_OF_A_KIND)
            add_text(warnings, text_of("%s %s, and is left out.", names[i], fault));
        free(fault);
    }
    if (past->run_count == 0)
        fail("none of the runs is complete, so there is no history");
    if (left_out > MOST_WARNINGS_OF_A_KIND)
        add_text(warnings, text_of("%zu more incomplete run(s) are left out.",
                                   left_out - MOST_WARNINGS_OF_A_KIND));
    if (!keeps_order)
        order_runs(past);
    for (int kind = 0; kind < CONDITION_KINDS; kind++)
        warn_of_differences(past, (enum condition)kind, warnings);
}

double past_ns(const struct past *past, size_t entry, size_t run)
{
    const struct times *times =
        past->lineup->is_flat ? &past->runs[run].by_region : &past->runs[run].by_path;
    return entry < times->count ? times->ns[entry] : NAN;
}

static double mean_of(const double *values, size_t begin, size_t end)
{
    double sum = 0;
    for (size_t i = begin; i < end; i++)
        sum += values[i];
    return sum / (double)(end - begin);
}

/* Returns how much a course grows from the first part of the shift's stretch to the second. */
static double growth_over(const struct shift *shift, const double *course)
{
    const size_t turn = shift->is_drift ? (shift->since + shift->until) / 2 : shift->first;
    return mean_of(course, turn, shift->until) - mean_of(course, shift->since, turn);
}

static size_t changes_at(const struct past *past, size_t run)
{
    size_t count = 0;
    for (size_t i = 0; i < past->change_count; i++)
        count += past->changes[i].shift.first == run;
    return count;
}

/* `below` is the summed course of the descendants that changed, or null if none did. */
static bool is_explained(const struct past *past, size_t entry, const struct shift *shift,
                         const double *below)
{
    /* Where many paths change at once, as on a new machine, the whole run is the news. */
    if (!below || (entry == WHOLE_RUN && changes_at(past, shift->first) >= WIDESPREAD))
        return false;
    return growth_over(shift, below) / growth_over(shift, past->fitted[entry]) > 0.5;
}

static bool is_absent(const struct past *past, size_t entry, size_t begin, size_t end)
{
    size_t absences = 0;
    for (size_t run = begin; run < end; run++)
        absences += isnan(past_ns(past, entry, run)) != 0;
    return 2 * absences > end - begin;
}

static bool comes_or_goes(const struct past *past, size_t entry, const struct shift *shift)
{
    return !shift->is_drift && is_absent(past, entry, shift->since, shift->first) !=
                                   is_absent(past, entry, shift->first, shift->until);
}

/* Where a path comes or goes, it is named in place of all that is below it. */
static void add_change(struct past *past, size_t entry, struct shift shift, const double *below)
{
    if (comes_or_goes(past, entry, &shift)) {
        if (comes_or_goes(past, past->lineup->entries[entry].parent, &shift))
            return;
        if (shift.after > shift.before)
            shift.before = 0;
        else
            shift.after = 0;
    } else if (is_explained(past, entry, &shift, below)) {
        return;
    }
    past->changes = grow(past->changes, past->change_count, sizeof *past->changes);
    past->changes[past->change_count++] = (struct past_change){entry, shift};
}

/* Looks for changes in an entry's times, and keeps its fitted course only if there are some. */
static void examine(struct past *past, size_t entry, double least_share, double slight_ns,
                    const double *below)
{
    double *values = allocate(past->run_count, sizeof *values);
    for (size_t run = 0; run < past->run_count; run++)
        values[run] = fmax(past_ns(past, entry, run), slight_ns / 10);
    past->fitted[entry] = allocate(past->run_count, sizeof(double));
    const struct shifts shifts =
        find_shifts(values, past->run_count, least_share, past->fitted[entry]);
    bool has_changed = false;
    for (size_t i = 0; i < shifts.count; i++) {
        if (fabs(shifts.all[i].after - shifts.all[i].before) >= slight_ns) {
            has_changed = true;
            add_change(past, entry, shifts.all[i], below);
        }
    }
    if (!has_changed) {
        free(past->fitted[entry]);
        past->fitted[entry] = NULL;
    }
    free(shifts.all);
    free(values);
}

static int by_size(const void *a, const void *b)
{
    const struct past_change *first = a;
    const struct past_change *second = b;
    const double lead = fabs(first->shift.after - first->shift.before) -
                        fabs(second->shift.after - second->shift.before);
    if (lead != 0)
        return lead > 0 ? -1 : 1;
    if (first->entry != second->entry)
        return first->entry < second->entry ? -1 : 1;
    return first->shift.first < second->shift.first ? -1 : 1;
}

/* Children come first, so that a parent is named only for what they do not explain. */
void past_find_changes(struct past *past, double least_share)
{
    const struct lineup *lineup = past->lineup;
    double *whole = allocate(past->run_count, sizeof *whole);
    for (size_t run = 0; run < past->run_count; run++)
        whole[run] = past_ns(past, WHOLE_RUN, run);
    const double slight_ns = fmax(SLIGHT_NS, SLIGHT_SHARE * median_of(whole, past->run_count));
    free(whole);

    double **below = allocate(lineup->count, sizeof *below);
    past->fitted = allocate(lineup->count, sizeof *past->fitted);
    for (size_t entry = lineup->count; entry-- > 0;) {
        const struct entry *about = &lineup->entries[entry];
        if (about->role == ROLE_WORK || about->role == ROLE_WAIT)
            examine(past, entry, least_share, slight_ns, below[entry]);
        /* A wait is no part of its parent's work, but it is part of the run. */
        const size_t parent = about->role == ROLE_WAIT ? WHOLE_RUN : about->parent;
        const double *course = past->fitted[entry] ? past->fitted[entry] : below[entry];
        if (course && entry != WHOLE_RUN) {
            if (!below[parent])
                below[parent] = allocate(past->run_count, sizeof(double));
            for (size_t run = 0; run < past->run_count; run++)
                below[parent][run] += course[run];
        }
        free(below[entry]);
    }
    free(below);
    if (past->changes)
        qsort(past->changes, past->change_count, sizeof *past->changes, by_size);
}

void past_free(struct past *past)
{
    for (struct past_run *run = past->runs; run < past->runs + past->run_count; run++) {
        conditions_free(&run->conditions);
        free(run->by_path.ns);
        free(run->by_region.ns);
    }
    for (size_t entry = 0; entry < past->lineup->count; entry++)
        free(past->fitted[entry]);
    free(past->fitted);
    free(past->changes);
    free(past->runs);
    lineup_free(&past->paths);
    lineup_free(&past->regions);
}
