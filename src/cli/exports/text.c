/* This file writes gptl report's text format: the findings, then a table of the rows. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/exports/formats.h"
#include "format/demangle.h"
#include "modules/hotspots/spots.h"
#include "profile/notes.h"
#include "profile/shares.h"
#include "report/findings.h"
#include "report/table.h"

/* A region whose self time is this share of the whole shows its hottest functions. */
#define LEAST_SHARE_WITH_SPOTS 0.05
#define LEAST_SHARE_OF_SPOT 0.01
enum { SPOTS_OF_REGION = 3, SPOTS_OF_MOST_OF_RUN = 5 };

/* A row of the table is a line of the view, or a sampled function under one. */
struct shown_row {
    const struct line *line;
    char *spot;          /* The function and its source line, from malloc, or null. */
    double part_of_self; /* The function's share of the line's samples. */
};

struct layout {
    const struct report *report;
    struct columns columns;
    struct shown_row *rows;
    size_t row_count;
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

static struct quantity cell_of(const struct layout *layout, const struct column *column,
                               const struct line *line)
{
    const struct value value = shown_value(&layout->columns, column, line);
    if (column->unit == UNIT_RANKS && !value.is_missing)
        return cell_text("%" PRIu64 "/%" PRIu64, (uint64_t)value.whole,
                         layout->report->profile->total[TOTAL_RANKS]);
    return value.is_missing ? cell_text("-") : shown_in(column->unit, value.real);
}

/* A function gets its part of the region's self time, so that the column adds up. */
static struct table_row fill_spot(const struct layout *layout, const struct shown_row *row,
                                  struct quantity *cells)
{
    const struct merged_stats *stats = &row->line->row->stats;
    const double ns = row->part_of_self * stint_part_over_ranks(stats, TIME_SELF);
    for (size_t i = 0; i < layout->columns.count; i++) {
        const char *heading = layout->columns.all[i].heading;
        cells[i] = strcmp(heading, "share") == 0
                       ? shown_in(UNIT_SHARE, ns / layout->columns.whole_ns)
                   : strcmp(heading, "time") == 0 ? shown_in(UNIT_TIME, stint_per_rank(stats, ns))
                                                  : cell_text("%s", "");
    }
    return (struct table_row){row->spot, row->line->depth + 1, .style = STYLE_DIM};
}

static struct table_row fill(const void *context, size_t number, struct quantity *cells)
{
    const struct layout *layout = context;
    if (layout->rows[number].spot)
        return fill_spot(layout, &layout->rows[number], cells);
    const struct line *line = layout->rows[number].line;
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

static void add_row(struct layout *layout, struct shown_row row)
{
    layout->rows = grow(layout->rows, layout->row_count, sizeof row);
    layout->rows[layout->row_count++] = row;
}

static void add_spots(struct layout *layout, const struct line *line)
{
    const struct view_options *options = layout->report->options;
    const double share =
        stint_part_over_ranks(&line->row->stats, TIME_SELF) / layout->columns.whole_ns;
    struct spots spots;
    if (options->kind != VIEW_TREE || !(share >= LEAST_SHARE_WITH_SPOTS) ||
        line->depth + 1 == options->depth || stint_kind(line->region->kind)->is_mpi)
        return;
    need_memory(stint_spots_of_path(line->row->sections, &spots));
    const size_t most = share > 0.5 ? SPOTS_OF_MOST_OF_RUN : SPOTS_OF_REGION;
    for (size_t i = 0; i < spots.count && i < most; i++) {
        const struct spot *spot = &spots.all[i];
        const struct name_parts parts = stint_name_parts(spot->function->name);
        const double part = (double)spot->ns / (double)spots.ns;
        if (part * share < LEAST_SHARE_OF_SPOT)
            break;
        char *text =
            text_of("* %s", parts.parameters && options->with_whole_names ? parts.brief
                                                                          : spot->function->name);
        if (*spot->source)
            append_text(&text, " ", text_of("at %s", stint_base_name(spot->source)));
        add_row(layout, (struct shown_row){line, text, part});
    }
    free(spots.all);
}

void write_rows(const struct report *report)
{
    struct layout layout = {report, shown_columns(report->profile, &report->view), NULL, 0};
    for (size_t i = 0; i < report->view.count; i++) {
        add_row(&layout, (struct shown_row){.line = &report->view.lines[i]});
        add_spots(&layout, &report->view.lines[i]);
    }
    struct column *columns = layout.columns.all;
    struct texts headings = {NULL, 0};
    for (const struct column *column = columns; column < columns + layout.columns.count; column++) {
        add_text(&headings,
                 text_of("%s%s", column->metric && column->metric->is_estimate ? "~" : "",
                         column->heading));
    }
    put_table(&(struct table){
        report->options->kind == VIEW_CALLERS ? "region, then its callers" : "region",
        (const char *const *)headings.all, headings.count, layout.row_count, fill, &layout});
    if (layout.row_count > report->view.count)
        put_wrapped("Rows with * divide a region's self time by its samples; --view hotspots has "
                    "them all.\n");
    for (size_t i = 0; i < layout.row_count; i++)
        free(layout.rows[i].spot);
    free(layout.rows);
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
    need_memory(stint_put_blocks(AFTER_FINDINGS, stdout, "", report->profile, NULL));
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
