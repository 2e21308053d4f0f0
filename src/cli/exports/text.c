/* This file writes gptl report's text format: the findings, then a table of the rows. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/exports/formats.h"
#include "profile/notes.h"
#include "profile/shares.h"
#include "report/findings.h"
#include "report/table.h"

struct layout {
    const struct report *report;
    struct columns columns;
};

char *findings_text(const struct profile *profile, const char *prefix)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    need_memory(out != NULL);
    stint_put_headline(out, profile);
    stint_put_findings(out, profile, prefix);
    need_memory(fclose(out) == 0);
    return text;
}

static struct value shown_value(const struct layout *layout, const struct column *column,
                                const struct line *line)
{
    if (column->is_wall_time && line->region && !stint_kind(line->region->kind)->has_wall_time)
        return stint_exact_value(0, false);
    return value_in(&layout->columns, column, line->row);
}

static struct quantity cell_of(const struct layout *layout, const struct column *column,
                               const struct line *line)
{
    const struct value value = shown_value(layout, column, line);
    if (column->unit == UNIT_RANKS && !value.is_missing)
        return cell_text("%" PRIu64 "/%" PRIu64, (uint64_t)value.whole,
                         layout->report->profile->total[TOTAL_RANKS]);
    return value.is_missing ? cell_text("-") : shown_in(column->unit, value.real);
}

static struct table_row fill(const void *context, size_t number, struct quantity *cells)
{
    const struct layout *layout = context;
    const struct line *line = &layout->report->view.lines[number];
    const struct merged_stats *stats = &line->row->stats;
    for (size_t i = 0; i < layout->columns.count; i++)
        cells[i] = cell_of(layout, &layout->columns.all[i], line);
    struct table_row row = {.name = line_name(layout->report->profile, line), .depth = line->depth};
    if (line->region && stint_is_irregular(stint_kind(line->region->kind), stats->count))
        row.mark = '!';
    else if (stats->count[COUNT_UNTIMED_CALLS])
        row.mark = '~';
    if (layout->report->options->kind == VIEW_CALLERS && line->depth > 0)
        row.style = STYLE_DIM;
    else if (stint_part_over_ranks(stats, TIME_SELF) > 0.1 * layout->columns.whole_ns)
        row.style = STYLE_BOLD;
    return row;
}

/* A count of ranks says nothing if it is all of them, or none. */
static bool is_worth_showing(const struct layout *layout, const struct column *column)
{
    const struct report *report = layout->report;
    for (size_t i = 0; column->is_sparse && i < report->view.count; i++) {
        const struct value value = shown_value(layout, column, &report->view.lines[i]);
        const bool is_some = value.whole && value.whole < report->profile->total[TOTAL_RANKS];
        if (column->unit == UNIT_RANKS ? is_some : !value.is_missing)
            return true;
    }
    return !column->is_sparse;
}

void write_rows(const struct report *report)
{
    struct layout layout = {report, columns_of(report->profile, FOR_PEOPLE)};
    struct column *columns = layout.columns.all;
    struct texts headings = {NULL, 0};
    for (const struct column *column = columns; column < columns + layout.columns.count; column++) {
        if (!is_worth_showing(&layout, column))
            continue;
        add_text(&headings,
                 text_of("%s%s", column->metric && column->metric->is_estimate ? "~" : "",
                         column->heading));
        columns[headings.count - 1] = *column;
    }
    layout.columns.count = headings.count;
    put_table(&(struct table){
        report->options->kind == VIEW_CALLERS ? "region, then its callers" : "region",
        (const char *const *)headings.all, headings.count, report->view.count, fill, &layout});
    texts_free(&headings);
    free(columns);
}

void put_headline(const struct profile *profile)
{
    const char *command = stint_notes_get(profile, NOTE_RUN, "command");
    put_style(STYLE_BOLD);
    if (command && *command) {
        stint_put_text(stdout, command);
        fputs(": ", stdout);
    }
    stint_put_headline(stdout, profile);
    put_style(STYLE_PLAIN);
}

void write_text(const struct report *report)
{
    put_headline(report->profile);
    char *findings = findings_text(report->profile, "- ");
    put_wrapped(strchr(findings, '\n') + 1);
    free(findings);
    putchar('\n');
    if (report->view.count == 0)
        puts(report->profile->paths.count ? "No row is left by these filters."
                                          : "The profile has no regions.");
    else
        write_rows(report);
    if (report->view.below_threshold) {
        char *note = text_of("%zu row(s) under %g%% are left out; --threshold 0 shows all.\n",
                             report->view.below_threshold, 100 * report->options->threshold);
        put_wrapped(note);
        free(note);
    }
    if (report->view.count && report->profile->total[TOTAL_RANKS] > 1)
        put_wrapped("Times are means over the ranks that entered a region. Calls, bytes and counts "
                    "are sums.\n");
    write_step_plots(report);
}
