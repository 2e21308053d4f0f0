/* gptl diff checks that runs can be compared at all, and prints how the new one differs. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/compare/conditions.h"
#include "cli/compare/gate.h"
#include "cli/compare/one_tree.h"
#include "cli/compare/parts.h"
#include "cli/compare/sheet.h"
#include "modules/functions/old_names.h"
#include "modules/steps/series.h"
#include "profile/notes.h"
#include "profile/shares.h"
#include "report/findings.h"

enum { LISTED_UNASKED = 40, MOST_CULPRITS = 3 };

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

struct diff {
    struct gate_rules rules;
    bool is_flat, lists_all, allows_different;
    enum sheet_format format;
    const char *output;

    struct loaded_run *runs; /* The new run follows the baselines. */
    size_t run_count;
    struct comparison comparison;
    const struct change **listed;
    struct sheet sheet;
    struct columns before, after; /* They are those of the last two runs. */
    char *obstacle;               /* Why the new run cannot pass, whatever its times. */
};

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

static const struct loaded_run *new_run(const struct diff *diff)
{
    return &diff->runs[diff->run_count - 1];
}

/* An incomplete baseline is left out if there is another, and cannot serve a gate. */
static void give_all_one_tree(struct diff *diff)
{
    const struct profile *guide = NULL;
    for (size_t i = 0; i < diff->run_count; i++)
        guide = has_one_tree(&diff->runs[i].profile) ? &diff->runs[i].profile : guide;
    for (size_t i = 0; guide && i < diff->run_count; i++)
        if (has_workers_apart(&diff->runs[i].profile))
            diff->is_flat |= !join_workers(&diff->runs[i].profile, guide);
}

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

static char *describe_run(const char *side, const struct loaded_run *run)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    need_memory(out != NULL);
    fprintf(out, "%-8s%s%s, ", side, run->files.all[0], run->files.count > 1 ? " and others" : "");
    stint_put_headline(out, &run->profile);
    need_memory(fclose(out) == 0);
    text[length - 1] = '\0';
    struct conditions conditions = conditions_of(&run->profile);
    if (conditions.facts)
        append_text(&text, " ", text_of("(%s)", conditions.facts));
    conditions_free(&conditions);
    return text;
}

static double relative_growth(const struct change *change)
{
    return change->is_in_after && change->before_ns > 0 ? growth_ns(change) / change->before_ns
                                                        : NAN;
}

static void add_changed_parts(struct diff *diff)
{
    const size_t last = diff->run_count - 1;
    struct parts *parts = allocate(diff->run_count, sizeof *parts);
    for (size_t i = 0; i <= last; i++)
        parts[i] = parts_of(&diff->runs[i].profile);
    char *changed = changed_parts(median_parts(parts, last), parts[last]);
    if (changed)
        add_text(&diff->sheet.opening, text_of("What changed: %s.", changed));
    free(changed);
    free(parts);
}

static void add_opening(struct diff *diff)
{
    struct texts *opening = &diff->sheet.opening;
    const struct change *whole = &diff->comparison.changes[WHOLE_RUN];
    for (const struct loaded_run *run = diff->runs; run <= new_run(diff); run++)
        add_text(opening, describe_run(run == new_run(diff) ? "After:" : "Before:", run));
    if (diff->rules.skips_warm_up) {
        const uint64_t steps = stint_steps_of(&diff->runs->profile)->steps;
        add_text(opening, text_of("Steps 2 to %" PRIu64 "%s", steps,
                                  steps == stint_steps_of(&new_run(diff)->profile)->steps
                                      ? ""
                                      : ", with the later run scaled to as many"));
    }
    if (whole->is_in_before)
        add_text(opening,
                 text_of("Change: %s%s", shown(CELL_SHARE_CHANGE, relative_growth(whole)).text,
                         whole->is_noise ? ", which is within the noise" : ""));
    if (!whole->is_noise && !diff->rules.skips_warm_up)
        add_changed_parts(diff);
    if (new_run(diff)->profile.total[TOTAL_RANKS] > 1)
        add_text(opening, text_of("A row's time is its slowest rank's, less the waits in it, "
                                  "which have rows of their own."));
}

static const char *word_for(const struct lineup *lineup, const struct change *change)
{
    if (!change->is_in_before || !change->is_in_after)
        return change->is_in_after ? "new" : "gone";
    if (growth_ns(change) == 0)
        return "same";
    if (lineup->entries[change->entry].role == ROLE_START_UP)
        return "start-up";
    if (change->is_noise)
        return "noise";
    if (change->is_waiting)
        return "waiting";
    return growth_ns(change) > 0 ? "slower" : "faster";
}

static struct cell cell_in(const struct columns *run, const struct column *column,
                           const struct measure *measure)
{
    const bool has_it = measure->row && (!column->is_present || column->is_present(run->profile));
    const struct value value =
        has_it ? value_in(run, column, measure->row) : stint_exact_value(0, false);
    return number_cell(column->unit == UNIT_TIME ? CELL_TIME : CELL_NUMBER,
                       value.is_missing ? NAN : value.real);
}

/* Sets two cells to a column's values before and after, and returns the next cell. */
static struct cell *fill_pair(const struct diff *diff, const struct column *column, size_t entry,
                              struct cell *cells)
{
    const struct measured_run *after = &diff->comparison.runs[diff->comparison.baseline_count];
    *cells++ = cell_in(&diff->before, column, measure_of(after - 1, entry));
    *cells++ = cell_in(&diff->after, column, measure_of(after, entry));
    return cells;
}

static struct table_row fill(const void *context, size_t number, struct cell *cells)
{
    const struct diff *diff = context;
    const struct comparison *comparison = &diff->comparison;
    const struct lineup *lineup = &comparison->lineup;
    const struct change *change = diff->listed[number];
    *cells++ = owned_cell(is_for_people(diff->format) ? name_with_callers(lineup, change->entry)
                                                      : path_of(lineup, change->entry));
    *cells++ = text_cell(lineup->entries[change->entry].name);
    *cells++ = number_cell(CELL_TIME_CHANGE, growth_ns(change));
    *cells++ = text_cell(word_for(lineup, change));
    *cells++ = number_cell(CELL_SHARE_CHANGE, relative_growth(change));
    *cells++ = number_cell(CELL_TIME, change->is_in_before ? change->before_ns : NAN);
    *cells++ = number_cell(CELL_TIME, change->is_in_after ? change->after_ns : NAN);
    cells = fill_pair(diff, fixed_column("calls"), change->entry, cells);
    *cells++ = number_cell(CELL_TIME, change->noise_ns > 0 ? change->noise_ns : NAN);
    *cells++ =
        number_cell(CELL_TIME_CHANGE, change->entry == WHOLE_RUN ? NAN : change->own_growth_ns);
    *cells++ = number_cell(CELL_SWITCH, change->fails);
    for (size_t i = diff->after.first_added; i < diff->after.count; i++)
        cells = fill_pair(diff, &diff->after.all[i], change->entry, cells);
    struct table_row row = {.mark = change->fails ? '!' : 0};
    if (growth_ns(change) != 0 && !change->is_noise && !change->is_waiting)
        row.style = growth_ns(change) > 0 ? STYLE_RED : STYLE_GREEN;
    return row;
}

static int by_size(const void *a, const void *b)
{
    const struct change *first = *(const struct change *const *)a;
    const struct change *second = *(const struct change *const *)b;
    const double lead = fabs(growth_ns(first)) - fabs(growth_ns(second));
    return lead > 0 || (lead == 0 && first < second) ? -1 : 1;
}

/* CSV and JSON have every row, after one for the whole run. Rows that fail are always listed. */
static void list_rows(struct diff *diff)
{
    const struct comparison *comparison = &diff->comparison;
    const bool is_brief = is_for_people(diff->format) && !diff->lists_all;
    const size_t first = !is_for_people(diff->format) && comparison->changes->is_in_before;
    size_t count = first;
    diff->listed = allocate(comparison->lineup.count, sizeof(const struct change *));
    diff->listed[0] = &comparison->changes[WHOLE_RUN];
    for (size_t entry = WHOLE_RUN + 1; entry < comparison->lineup.count; entry++)
        if (comparison->changes[entry].is_in_before || comparison->changes[entry].is_in_after)
            diff->listed[count++] = &comparison->changes[entry];
    qsort(diff->listed + first, count - first, sizeof(const struct change *), by_size);
    for (size_t i = 0; i < count; i++)
        if (!is_brief || i < LISTED_UNASKED || diff->listed[i]->fails)
            diff->listed[diff->sheet.row_count++] = diff->listed[i];
    if (diff->sheet.row_count < count)
        add_text(&diff->sheet.closing,
                 text_of("%zu smaller change(s) are left out; --all lists them.",
                         count - diff->sheet.row_count));
}

static void add_blame(struct diff *diff)
{
    const struct comparison *comparison = &diff->comparison;
    const struct change *culprits[MOST_CULPRITS];
    const size_t count = find_culprits(comparison, culprits, MOST_CULPRITS);
    for (size_t i = 0; i < count; i++) {
        const size_t entry = culprits[i]->entry;
        const enum role role = comparison->lineup.entries[entry].role;
        const struct merged_stats *stats =
            &measure_of(&comparison->runs[comparison->baseline_count], entry)->row->stats;
        const struct place place = stats->extreme[role == ROLE_WAIT ? SLOWEST : BUSIEST];
        char *text = role == ROLE_ROOT ? text_of("the time outside all regions")
                                       : name_with_callers(&comparison->lineup, entry);
        append_text(&text, ", by ",
                    text_of("%s", shown(CELL_TIME, culprits[i]->own_growth_ns).text));
        if (new_run(diff)->profile.total[TOTAL_RANKS] > 1)
            append_text(&text, ", most on ", text_of("rank %" PRIu32, place.rank));
        if (stats->threads > stats->ranks)
            append_text(&text, ", ", text_of("thread %" PRIu32, place.thread));
        add_text(&diff->sheet.closing, text_of("To blame: %s.", text));
        free(text);
    }
}

/* Returns whether the new run fails. */
static bool add_verdict(struct diff *diff)
{
    const struct comparison *comparison = &diff->comparison;
    const struct change *whole = &comparison->changes[WHOLE_RUN];
    struct texts *closing = &diff->sheet.closing;
    size_t shared = 0;
    size_t excused = 0;
    size_t failures = 0;
    for (const struct change *change = whole + 1; change < whole + comparison->lineup.count;
         change++) {
        shared += change->is_in_before && change->is_in_after;
        excused += change->is_over_limit && change->is_noise;
        failures += change->fails;
    }
    if (shared == 0 && !diff->obstacle)
        fail("the runs have nothing in common, so there is nothing to pass or fail");
    if (excused)
        add_text(closing,
                 text_of("%zu row(s) over the limit are within the noise, and pass.", excused));
    if (whole->is_in_before && whole->noise_ns > diff->rules.allowance * whole->before_ns)
        add_text(closing, text_of("The noise would hide a whole run that is %.1f%% slower.",
                                  100 * whole->noise_ns / whole->before_ns));
    add_blame(diff);
    const bool is_slower = failures || whole->fails;
    if (is_slower || !diff->obstacle)
        add_text(closing,
                 text_of("%s: %s%zu row(s) of %s or more are over %g%% slower.%s",
                         is_slower ? "FAIL" : "PASS", whole->fails ? "the whole run and " : "",
                         failures, stint_duration(diff->rules.least_ns).text,
                         100 * diff->rules.allowance,
                         diff->sheet.warnings.count ? " But see the warnings." : ""));
    if (diff->obstacle)
        add_text(closing, text_of("FAIL: %s.", diff->obstacle));
    diff->sheet.verdict = is_slower || diff->obstacle ? "FAIL" : "PASS";
    return is_slower || diff->obstacle;
}

static void write_diff(struct diff *diff)
{
    bool has_noise = false;
    for (size_t i = 0; i < diff->sheet.row_count; i++)
        has_noise |= diff->listed[i]->noise_ns > 0;
    const struct sheet_column fixed[] = {{diff->is_flat ? "region" : "region < caller", "path"},
                                         {NULL, "region"},
                                         {"change", "change_s"},
                                         {"is", "is"},
                                         {"by", "relative_change"},
                                         {"before", "before_s"},
                                         {"after", "after_s"},
                                         {"calls before", "calls_before"},
                                         {"calls after", "calls_after"},
                                         {has_noise ? "noise" : NULL, "noise_s"},
                                         {NULL, "own_change_s"},
                                         {NULL, "fails"}};
    diff->before = columns_of(&new_run(diff)[-1].profile, FOR_PROGRAMS);
    diff->after = columns_of(&new_run(diff)->profile, FOR_PROGRAMS);
    struct sheet_column *columns =
        allocate(COUNT_OF(fixed) + 2 * diff->after.count, sizeof *columns);
    struct texts names = {NULL, 0};
    struct sheet sheet = diff->sheet;
    sheet.columns = memcpy(columns, fixed, sizeof fixed);
    sheet.column_count = COUNT_OF(fixed);
    for (size_t i = 2 * diff->after.first_added; i < 2 * diff->after.count; i++) {
        const struct column *column = &diff->after.all[i / 2];
        const char *side = i % 2 ? "after" : "before";
        add_text(&names, text_of("%s %s", column->heading ? column->heading : "", side));
        add_text(&names, text_of("%s_%s", column->key, side));
        columns[sheet.column_count++] = (struct sheet_column){
            column->heading ? names.all[names.count - 2] : NULL, names.all[names.count - 1]};
    }
    output_begin(diff->output);
    write_sheet(&sheet, diff->format);
    output_end();
    texts_free(&names);
    free(columns);
    free(diff->before.all);
    free(diff->after.all);
}

int command_diff(int argc, char **argv)
{
    struct diff diff = {.rules.least_ns = 10e6, .sheet = {.fill = fill, .context = &diff}};
    read_options(argc, argv, &diff);
    load_runs(&diff, argv + optind, (size_t)(argc - optind));
    const struct profile **profiles = allocate(diff.run_count, sizeof(const struct profile *));
    for (size_t i = 0; i < diff.run_count; i++)
        profiles[i] = &diff.runs[i].profile;
    diff.comparison = compare_runs(profiles, diff.run_count, diff.is_flat, diff.rules);
    check_conditions(&diff);
    if (!diff.obstacle)
        check_open_regions(&diff);
    add_opening(&diff);
    list_rows(&diff);
    const bool fails = diff.rules.is_on && add_verdict(&diff);
    write_diff(&diff);

    comparison_free(&diff.comparison);
    for (size_t i = 0; i < diff.run_count; i++)
        free_run(&diff.runs[i]);
    free(diff.runs);
    free(profiles);
    free(diff.listed);
    free(diff.obstacle);
    return fails ? STATUS_REGRESSION : 0;
}
