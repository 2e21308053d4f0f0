/* gptl report as text: the findings, then a table of the rows. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/cli.h"
#include "cli/exports/formats.h"
#include "format/metrics.h"
#include "profile/notes.h"
#include "profile/shares.h"
#include "profile/tallies.h"
#include "report/findings.h"
#include "report/table.h"

/* In the order in which they keep their place on a narrow terminal. Metrics follow. */
enum column {
    TIME,
    SHARE,
    SELF,
    CALLS,
    RANKS,
    SLOWEST_TIME,
    SLOWEST_RANK,
    FASTEST_TIME,
    IN_MPI,
    BYTES_SENT,
    BYTES_RECEIVED,
    CPU,
    ERROR,
    FIXED_COLUMNS
};

struct layout {
    const struct report *report;
    double whole_ns;
    int *columns; /* From FIXED_COLUMNS on, a metric. */
    size_t count;
};

char *findings_text(const struct profile *profile, const char *prefix)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    need_memory(out != NULL);
    stint_put_headline(out, profile);
    stint_put_findings_as_named(out, profile, prefix);
    need_memory(fclose(out) == 0);
    return text;
}

static const struct quantity nothing = {"-"};

static struct quantity metric_cell(const struct profile *profile, const struct row *row, int column)
{
    const struct metric *metric = &profile->metrics[column];
    const struct tally *tally = stint_row_tally(profile, row, column);
    if (!tally)
        return nothing;
    if (metric->form == METRIC_NANOSECONDS)
        return stint_duration(stint_per_rank(&row->stats, (double)tally->total));
    const double value = stint_metric_value(metric, tally->total, tally->denominator);
    return strcmp(metric->unit, "B") == 0 ? stint_size(value) : stint_number(value);
}

static struct quantity time_cell(const struct layout *layout, const struct stats *stats, int column)
{
    const bool has_extremes = stats->threads != 0;
    switch (column) {
    case TIME:
        return stint_duration(stint_per_rank(stats, (double)stats->rank_sum_ns));
    case SHARE:
        return percentage(layout->whole_ns > 0 ? (double)stats->rank_sum_ns / layout->whole_ns : 0);
    case SELF:
        return stint_duration(stint_per_rank(stats, stint_part_over_ranks(stats, TIME_SELF)));
    case SLOWEST_TIME:
        return has_extremes ? stint_duration((double)stats->extreme[SLOWEST].value) : nothing;
    case SLOWEST_RANK:
        return has_extremes ? cell_text("%u", stats->extreme[SLOWEST].rank) : nothing;
    case FASTEST_TIME:
        return has_extremes ? stint_duration((double)stats->extreme[FASTEST_RANK].value) : nothing;
    case IN_MPI:
        return stats->ns[TIME_IN_MPI]
                   ? percentage((double)stats->ns[TIME_IN_MPI] / (double)stats->ns[TIME_TOTAL])
                   : nothing;
    case CPU:
        return has_extremes
                   ? stint_duration(stint_per_rank(
                         stats, (double)(stats->ns[TIME_CPU_USER] + stats->ns[TIME_CPU_SYSTEM])))
                   : nothing;
    default:
        return stats->count[COUNT_UNTIMED_CALLS]
                   ? stint_duration(stint_per_rank(stats, (double)stint_error_ns(stats->count)))
                   : nothing;
    }
}

static struct quantity cell_of(const struct layout *layout, const struct line *line, int column)
{
    const struct stats *stats = &line->row->stats;
    if (column >= FIXED_COLUMNS)
        return metric_cell(layout->report->profile, line->row, column - FIXED_COLUMNS);
    if (column == CALLS)
        return stint_number((double)stats->count[COUNT_CALLS]);
    if (column == RANKS)
        return cell_text("%" PRIu64 "/%" PRIu64, stats->ranks,
                         layout->report->profile->total[TOTAL_RANKS]);
    if (column == BYTES_SENT || column == BYTES_RECEIVED)
        return stats->bytes[column - BYTES_SENT]
                   ? stint_size((double)stats->bytes[column - BYTES_SENT])
                   : nothing;
    return line->region && !stint_kind(line->region->kind)->has_wall_time
               ? nothing
               : time_cell(layout, stats, column);
}

static struct table_row fill(const void *context, size_t number, struct quantity *cells)
{
    const struct layout *layout = context;
    const struct line *line = &layout->report->view.lines[number];
    const struct stats *stats = &line->row->stats;
    for (size_t i = 0; i < layout->count; i++)
        cells[i] = cell_of(layout, line, layout->columns[i]);
    const bool is_irregular =
        line->region && stint_is_irregular(stint_kind(line->region->kind), stats->count);
    const bool is_caller = layout->report->options->kind == VIEW_CALLERS && line->depth > 0;
    const bool is_heavy =
        !is_caller && stint_part_over_ranks(stats, TIME_SELF) > 0.1 * layout->whole_ns;
    return (struct table_row){line_name(layout->report->profile, line), line->depth,
                              (char)(is_irregular                        ? '!'
                                     : stats->count[COUNT_UNTIMED_CALLS] ? '~'
                                                                         : 0),
                              is_caller  ? STYLE_DIM
                              : is_heavy ? STYLE_BOLD
                                         : STYLE_PLAIN};
}

static bool has_row_of_some_ranks(const struct report *report)
{
    for (size_t i = 0; i < report->view.count; i++) {
        const uint64_t ranks = report->view.lines[i].row->stats.ranks;
        if (ranks && ranks < report->profile->total[TOTAL_RANKS])
            return true;
    }
    return false;
}

static bool is_worth_showing(const struct report *report, int column)
{
    const struct profile *profile = report->profile;
    if (column >= FIXED_COLUMNS)
        return profile->metrics[column - FIXED_COLUMNS].role == ROLE_EVENT;
    if (column == RANKS)
        return has_row_of_some_ranks(report);
    if (column == SELF)
        return !stint_has_shape(profile, "summary");
    if (column == SLOWEST_TIME || column == SLOWEST_RANK || column == FASTEST_TIME)
        return profile->total[TOTAL_RANKS] > 1;
    return column == CPU ? profile->total[TOTAL_RANKS_WITH_CPU_TIME] != 0 : column <= CALLS;
}

static bool has_figures(const struct layout *layout, int column)
{
    const struct view *view = &layout->report->view;
    const struct profile *profile = layout->report->profile;
    if (column >= FIXED_COLUMNS ? profile->metrics[column - FIXED_COLUMNS].role != ROLE_GPU
                                : column < IN_MPI || column == CPU)
        return false;
    for (size_t i = 0; i < view->count; i++)
        if (strcmp(cell_of(layout, &view->lines[i], column).text, nothing.text) != 0)
            return true;
    return false;
}

void write_rows(const struct report *report)
{
    static const char *const fixed[FIXED_COLUMNS] = {"time",     "share", "self", "calls",  "ranks",
                                                     "max",      "rank",  "min",  "in MPI", "sent",
                                                     "received", "CPU",   "error"};
    const struct profile *profile = report->profile;
    const int most = FIXED_COLUMNS + (int)profile->metric_count;
    struct layout layout = {report, stint_whole_ns(profile),
                            allocate((size_t)most, sizeof *layout.columns), 0};
    char **headings = allocate((size_t)most, sizeof *headings);
    for (int column = 0; column < most; column++) {
        const struct metric *metric =
            column < FIXED_COLUMNS ? NULL : &profile->metrics[column - FIXED_COLUMNS];
        if (!is_worth_showing(report, column) && !has_figures(&layout, column))
            continue;
        headings[layout.count] =
            metric ? text_of("%s%s", metric->is_estimate ? "~" : "", stint_metric_heading(metric))
                   : text_of("%s", fixed[column]);
        layout.columns[layout.count++] = column;
    }
    put_table(&(struct table){
        report->options->kind == VIEW_CALLERS ? "region, then its callers" : "region",
        (const char *const *)headings, layout.count, report->view.count, fill, &layout});
    for (size_t i = 0; i < layout.count; i++)
        free(headings[i]);
    free(headings);
    free(layout.columns);
}

void put_headline(const struct profile *profile)
{
    const char *command = stint_notes_get(profile, NOTE_RUN, "command");
    if (command && *command) {
        stint_put_text(stdout, command);
        fputs(": ", stdout);
    }
    stint_put_headline(stdout, profile);
}

void write_text(const struct report *report)
{
    put_style(STYLE_BOLD);
    put_headline(report->profile);
    put_style(STYLE_PLAIN);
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
    write_step_plots(report, report->has_all_steps);
}
