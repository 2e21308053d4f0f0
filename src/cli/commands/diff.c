/* gptl diff reads the runs, and checks that they can be compared at all. */
#include "cli/commands/diff.h"

#include <stdlib.h>

#include "cli/compare/conditions.h"
#include "cli/compare/one_tree.h"
#include "modules/functions/old_names.h"
#include "modules/steps/series.h"
#include "profile/notes.h"
#include "profile/shares.h"

static const char help[] =
    "usage: gptl diff [OPTION...] OLD... NEW\n"
    "Lines up runs by call path, the largest change first. Each is a file or a folder.\n"
    "With several old runs, their spread is the noise.\n"
    "\n"
    "      --fail-above N%   exit with 1 if the whole run, or any path, is slower by more than "
    "this\n"
    "      --min-time TIME   for that, pass over what takes less in both runs (10ms)\n"
    "      --allow-different for that, accept other ranks, fewer steps or regions left on\n"
    "      --flat            line up by region, as is done for GPTL's reports without whole paths\n"
    "      --skip-warm-up    compare only the steps after the first, by region\n"
    "      --all             list every row, not only the 40 largest changes\n"
    "  -f, --format FORMAT   " SHEET_FORMATS "\n"
    "  -o, --output FILE\n"
    "  -h, --help\n";

static void read_options(int argc, char **argv, struct diff *diff)
{
    enum { FAIL_ABOVE = 256, MIN_TIME, ALLOW_DIFFERENT, FLAT, ALL, SKIP_WARM_UP };
    static const struct option options[] = {{"fail-above", required_argument, NULL, FAIL_ABOVE},
                                            {"min-time", required_argument, NULL, MIN_TIME},
                                            {"allow-different", no_argument, NULL, ALLOW_DIFFERENT},
                                            {"flat", no_argument, NULL, FLAT},
                                            {"all", no_argument, NULL, ALL},
                                            {"skip-warm-up", no_argument, NULL, SKIP_WARM_UP},
                                            {"format", required_argument, NULL, 'f'},
                                            {"output", required_argument, NULL, 'o'},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    for (int option = 0; (option = next_option(argc, argv, ":hf:o:", options, help)) != -1;) {
        if (option == FAIL_ABOVE)
            diff->rules.allowance = parse_percentage("--fail-above", optarg);
        if (option == MIN_TIME)
            diff->rules.least_ns = parse_duration("--min-time", optarg);
        if (option == 'f')
            diff->format = (enum sheet_format)choose("--format", optarg, SHEET_FORMATS);
        if (option == 'o')
            diff->output = optarg;
        diff->rules.is_on |= option == FAIL_ABOVE;
        diff->rules.skips_warm_up |= option == SKIP_WARM_UP;
        diff->allows_different |= option == ALLOW_DIFFERENT;
        diff->is_flat |= option == FLAT || option == SKIP_WARM_UP;
        diff->lists_all |= option == ALL;
    }
    if (argc - optind < 2)
        fail("diff takes two runs or more, each a file or a folder; see gptl diff --help");
}

/* A run whose workers have trees of their own is given the one tree that another run has. */
static void give_all_one_tree(struct diff *diff)
{
    const struct profile *guide = NULL;
    for (size_t i = 0; i < diff->run_count; i++)
        guide = has_one_tree(&diff->runs[i].profile) ? &diff->runs[i].profile : guide;
    for (size_t i = 0; guide && i < diff->run_count; i++)
        if (has_workers_apart(&diff->runs[i].profile))
            diff->is_flat |= !join_workers(&diff->runs[i].profile, guide);
}

/* An incomplete baseline is left out if there is another, and cannot serve a gate. */
static void load_runs(struct diff *diff, char **names, size_t count)
{
    diff->runs = allocate(count, sizeof *diff->runs);
    for (size_t i = 0; i < count; i++) {
        struct loaded_run run = load_run(names + i, 1);
        update_old_names(&run.profile);
        char *fault = why_incomplete(&run);
        const bool is_new = i + 1 == count;
        const bool is_left_out = fault && !is_new && (diff->run_count > 0 || i + 2 < count);
        if (fault && !is_new && !is_left_out && diff->rules.is_on)
            fail("%s %s, so it cannot be a baseline", names[i], fault);
        if (fault)
            add_text(&diff->sheet.warnings,
                     text_of("%s %s%s.", names[i], fault, is_left_out ? ", and is left out" : ""));
        if (fault && is_new)
            diff->obstacle = text_of("the new run %s", fault);
        free(fault);
        if (is_left_out) {
            free_run(&run);
            continue;
        }
        if (diff->rules.skips_warm_up)
            require_steps(&run);
        diff->is_flat |= lacks_paths(&run.profile);
        diff->runs[diff->run_count++] = run;
    }
    give_all_one_tree(diff);
}

/* One text report of one process does not say how many ranks its job had. */
static bool knows_its_ranks(const struct profile *profile)
{
    return profile->total[TOTAL_RANKS] > 1 || stint_has_shape(profile, "summary") ||
           stint_notes_get(profile, NOTE_RUN, "command");
}

/* A run of another size could be faster just because it did less. */
static bool is_of_other_size(const struct diff *diff, enum condition kind,
                             const struct profile *before)
{
    const struct profile *after = &new_run(diff)->profile;
    if (kind == CONDITION_RANKS)
        return knows_its_ranks(before) == knows_its_ranks(after);
    return kind == CONDITION_STEPS && !diff->rules.skips_warm_up &&
           (double)stint_steps_of(after)->steps * (1 + diff->rules.allowance) <
               (double)stint_steps_of(before)->steps;
}

static void refuse_unless_allowed(struct diff *diff, const char *what, const char *detail)
{
    if (!diff->obstacle && !diff->allows_different)
        diff->obstacle = text_of("%s %s; --allow-different accepts that", what, detail);
}

static void check_conditions(struct diff *diff)
{
    struct conditions after = conditions_of(&new_run(diff)->profile);
    bool is_told[CONDITION_KINDS] = {false};
    for (size_t i = 0; i + 1 < diff->run_count; i++) {
        const struct profile *profile = &diff->runs[i].profile;
        struct conditions before = conditions_of(profile);
        for (int kind = 0; kind < CONDITION_KINDS; kind++) {
            char *difference = difference_in((enum condition)kind, &before, &after);
            if (difference && !is_told[kind])
                add_text(&diff->sheet.warnings, text_of("the runs differ in %s.", difference));
            if (difference && is_of_other_size(diff, (enum condition)kind, profile))
                refuse_unless_allowed(diff, "the runs differ in", difference);
            is_told[kind] |= difference != NULL;
            free(difference);
        }
        conditions_free(&before);
    }
    conditions_free(&after);
}

/* A program that gives up and calls exit is not cut short, but it leaves its regions on. */
static void check_open_regions(struct diff *diff)
{
    const struct comparison *comparison = &diff->comparison;
    for (size_t entry = comparison->lineup.count; entry-- > 0;) {
        const struct row *before =
            measure_of(&comparison->runs[comparison->baseline_count - 1], entry)->row;
        const struct row *after =
            measure_of(&comparison->runs[comparison->baseline_count], entry)->row;
        if (!before || !after || after->stats.first_seen.thread != 0 ||
            before->stats.count[COUNT_OPEN] || !after->stats.count[COUNT_OPEN])
            continue;
        const char *name = comparison->lineup.entries[entry].name;
        add_text(&diff->sheet.warnings,
                 text_of("the new run seems to have ended early: it alone left %s on.", name));
        refuse_unless_allowed(diff, "the new run ended within", name);
        return;
    }
}

int command_diff(int argc, char **argv)
{
    struct diff diff = {.rules.least_ns = 10e6};
    read_options(argc, argv, &diff);
    load_runs(&diff, argv + optind, (size_t)(argc - optind));
    const struct profile **profiles = allocate(diff.run_count, sizeof(const struct profile *));
    for (size_t i = 0; i < diff.run_count; i++)
        profiles[i] = &diff.runs[i].profile;
    diff.comparison = compare_runs(profiles, diff.run_count, diff.is_flat, diff.rules);
    check_conditions(&diff);
    if (!diff.obstacle)
        check_open_regions(&diff);
    const bool fails = write_differences(&diff);

    comparison_free(&diff.comparison);
    for (size_t i = 0; i < diff.run_count; i++)
        free_run(&diff.runs[i]);
    free(diff.runs);
    free(profiles);
    free(diff.obstacle);
    return fails ? STATUS_REGRESSION : 0;
}
