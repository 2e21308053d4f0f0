/* This file writes what gptl diff has found: the opening, the rows and the verdict. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/diff.h"
#include "cli/compare/conditions.h"
#include "cli/compare/parts.h"
#include "modules/steps/series.h"
#include "report/findings.h"

enum { LISTED_UNASKED = 40, MOST_CULPRITS = 3 };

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

bool write_differences(struct diff *diff)
{
    diff->sheet.fill = fill;
    diff->sheet.context = diff;
    add_opening(diff);
    list_rows(diff);
    const bool fails = diff->rules.is_on && add_verdict(diff);
    write_diff(diff);
    free(diff->listed);
    return fails;
}
