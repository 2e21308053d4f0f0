/* gptl diff. */
#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/comparison.h"
#include "cli/load.h"
#include "cli/table.h"
#include "core/text.h"
#include "profile/notes.h"
#include "profile/shares.h"
#include "report/findings.h"

enum { LISTED_UNASKED = 40, LEVELS_SHOWN = 8 };

static const char help[] =
    "usage: gptl diff [OPTION...] BEFORE AFTER\n"
    "Lines up two runs by call path, the largest change first. Each is a file or a folder.\n"
    "\n"
    "      --fail-above N%   exit with 1 if the whole run, or any path, is slower by more than "
    "this\n"
    "      --min-time TIME   for that, pass over what takes less in both runs (10ms)\n"
    "      --flat            line up by region, as is done for GPTL's reports without whole paths\n"
    "      --skip-warm-up    compare only the steps after the first, by region\n"
    "      --all             list every row, not only the 40 largest changes\n"
    "  -h, --help\n";

static int by_size(const void *a, const void *b)
{
    const struct change *first = a;
    const struct change *second = b;
    const double lead = __builtin_fabs(growth(first)) - __builtin_fabs(growth(second));
    return lead != 0 ? (lead < 0) - (lead > 0)
                     : (first->position > second->position) - (first->position < second->position);
}

/* The innermost name first, since a terminal cuts the end. */
static const char *name_of(struct comparison *comparison, const struct change *change)
{
    const int side = change->rows[AFTER] ? AFTER : BEFORE;
    const struct profile *profile = &comparison->runs[side].profile;
    const struct row *row = change->rows[side];
    assert(row);
    if (comparison->is_flat)
        return stint_profile_text(profile, row->name);
    free(comparison->name);
    comparison->name = text_of("%s", stint_path_name(profile, row));
    for (int level = 1; level <= LEVELS_SHOWN && row->parent != NO_PARENT; level++) {
        row = &profile->paths.rows[row->parent];
        if (profile->regions.rows[row->region].kind == NAME_UMBRELLA)
            continue;
        char *longer = text_of("%s < %s", comparison->name,
                               level < LEVELS_SHOWN ? stint_path_name(profile, row) : "...");
        free(comparison->name);
        comparison->name = longer;
    }
    return comparison->name;
}

static struct quantity relative(double before, double after)
{
    return before > 0 ? cell_text("%+.1f%%", 100 * (after - before) / before) : cell_text("-");
}

static struct table_row fill(const void *context, size_t number, struct quantity *cells)
{
    struct comparison *comparison = *(struct comparison *const *)context;
    const struct change *change = &comparison->changes[number];
    const double ns = growth(change);
    cells[0] = cell_text("%s%s",
                         ns > 0   ? "+"
                         : ns < 0 ? "-"
                                  : "",
                         stint_duration(__builtin_fabs(ns)).text);
    cells[1] = cell_text("%s", !change->rows[BEFORE]         ? "new"
                               : !change->rows[AFTER]        ? "gone"
                               : ns != 0 && is_noise(change) ? "noise"
                               : ns > 0                      ? "slower"
                               : ns < 0                      ? "faster"
                                                             : "same");
    cells[2] =
        change->rows[AFTER] ? relative(change->ns[BEFORE], change->ns[AFTER]) : cell_text("-");
    for (int side = 0; side < SIDES; side++) {
        cells[3 + side] = change->rows[side] ? stint_duration(change->ns[side]) : cell_text("-");
        cells[5 + side] = change->rows[side]
                              ? stint_number((double)change->rows[side]->stats.count[COUNT_CALLS])
                              : cell_text("-");
    }
    cells[7] = change->noise_ns > 0 ? stint_duration(change->noise_ns) : cell_text("-");
    return (struct table_row){name_of(comparison, change), 0,
                              fails_gate(comparison, change) ? '!' : 0,
                              ns == 0 || is_noise(change) ? STYLE_PLAIN
                              : ns > 0                    ? STYLE_RED
                                                          : STYLE_GREEN};
}

/* Returns how many rows fail the gate. They are all listed. */
static size_t put_changes(struct comparison *comparison)
{
    static const char *const headings[] = {"change", "is",           "by",          "before",
                                           "after",  "calls before", "calls after", "noise"};
    const bool has_steps =
        comparison->runs[BEFORE].profile.steps && comparison->runs[AFTER].profile.steps;
    size_t listed = 0;
    size_t failures = 0;
    qsort(comparison->changes, comparison->count, sizeof *comparison->changes, by_size);
    for (size_t i = 0; i < comparison->count; i++) {
        const struct change *change = &comparison->changes[i];
        const bool fails = fails_gate(comparison, change);
        comparison->noisy_failures += is_noise(change) && is_over_limit(comparison, change);
        failures += fails;
        if (fails || comparison->lists_all || i < LISTED_UNASKED)
            comparison->changes[listed++] = comparison->changes[i];
    }
    put_table(&(struct table){comparison->is_flat ? "region" : "region < caller", headings,
                              COUNT_OF(headings) - !has_steps, listed, fill, &comparison});
    if (listed < comparison->count)
        printf("%zu smaller change(s) are left out; --all lists them.\n",
               comparison->count - listed);
    return failures;
}

static void read_options(int argc, char **argv, struct comparison *comparison)
{
    enum { FAIL_ABOVE = 256, MIN_TIME, FLAT, ALL, SKIP_WARM_UP };
    static const struct option options[] = {{"fail-above", required_argument, NULL, FAIL_ABOVE},
                                            {"min-time", required_argument, NULL, MIN_TIME},
                                            {"flat", no_argument, NULL, FLAT},
                                            {"all", no_argument, NULL, ALL},
                                            {"skip-warm-up", no_argument, NULL, SKIP_WARM_UP},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    for (int option = 0; (option = next_option(argc, argv, ":h", options, help)) != -1;) {
        if (option == FAIL_ABOVE)
            comparison->allowance = parse_percentage("--fail-above", optarg);
        if (option == MIN_TIME)
            comparison->least_ns = parse_duration("--min-time", optarg);
        comparison->has_gate |= option == FAIL_ABOVE;
        comparison->is_flat |= option == FLAT || option == SKIP_WARM_UP;
        comparison->skips_warm_up |= option == SKIP_WARM_UP;
        comparison->lists_all |= option == ALL;
    }
    if (argc - optind != SIDES)
        fail("diff takes two runs, each a file or a folder; see gptl diff --help");
}

/* Returns whether the whole run fails the gate. */
static bool put_totals(const struct comparison *comparison)
{
    struct change whole = {0};
    double *ns = whole.ns;
    bool has_tree[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const struct profile *profile = &comparison->runs[side].profile;
        ns[side] = stint_whole_ns(profile) / (double)profile->total[TOTAL_RANKS];
        whole.series[side] = profile->steps;
        if (comparison->skips_warm_up) {
            const struct bin later = stint_later_steps(profile->steps);
            ns[side] = stint_bin_mean(&later) * (double)(whole.series[BEFORE]->steps - 1);
        }
        has_tree[side] = !stint_has_shape(profile, "summary");
        printf("%-8s", side == BEFORE ? "Before:" : "After:");
        stint_put_text(stdout, comparison->runs[side].files.all[0]);
        fputs(comparison->runs[side].files.count > 1 ? " and others, " : ", ", stdout);
        stint_put_headline(stdout, profile);
    }
    /* Without a tree the whole is only the longest region. */
    const bool is_comparable = has_tree[BEFORE] == has_tree[AFTER] && ns[BEFORE] > 0;
    whole.noise_ns = noise_of(comparison, whole.series, ns);
    if (comparison->skips_warm_up)
        printf("Steps 2 to %" PRIu64 "%s\n", whole.series[BEFORE]->steps,
               whole.series[BEFORE]->steps == whole.series[AFTER]->steps
                   ? ""
                   : ", with the later run scaled to as many");
    if (is_comparable)
        printf("Change: %s%s\n", relative(ns[BEFORE], ns[AFTER]).text,
               is_noise(&whole) ? ", which is within the noise" : "");
    putchar('\n');
    return is_comparable && is_over_limit(comparison, &whole) && !is_noise(&whole);
}

int command_diff(int argc, char **argv)
{
    struct comparison comparison = {.least_ns = 10e6};
    read_options(argc, argv, &comparison);
    for (int side = 0; side < SIDES; side++) {
        comparison.runs[side] = load_run(argv + optind + side, 1);
        const struct profile *profile = &comparison.runs[side].profile;
        if (comparison.skips_warm_up)
            require_steps(&comparison.runs[side]);
        comparison.is_flat |= stint_notes_get(profile, NOTE_RUN, SHAPE_NOTE) != NULL;
    }
    compare(&comparison);

    size_t shared = 0;
    for (size_t i = 0; i < comparison.count; i++)
        shared += comparison.changes[i].rows[BEFORE] && comparison.changes[i].rows[AFTER];
    const bool is_whole_slower = put_totals(&comparison);
    const size_t failures = put_changes(&comparison);
    if (comparison.has_gate && shared == 0)
        fail("the runs have nothing in common, so there is nothing to pass or fail");
    if (comparison.noisy_failures)
        printf("%zu row(s) over the limit are within the noise, and pass.\n",
               comparison.noisy_failures);
    if (comparison.has_gate)
        printf("%s: %s%zu row(s) of %s or more are over %g%% slower.\n",
               failures || is_whole_slower ? "FAIL" : "PASS",
               is_whole_slower ? "the whole run and " : "", failures,
               stint_duration(comparison.least_ns).text, 100 * comparison.allowance);
    for (int side = 0; side < SIDES; side++)
        free_run(&comparison.runs[side]);
    free(comparison.changes);
    free(comparison.name);
    return failures || is_whole_slower ? STATUS_REGRESSION : 0;
}
