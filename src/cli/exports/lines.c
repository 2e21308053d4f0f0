/* The formats that have a line for each path: CSV, and folded stacks. */
#include <string.h>

#include "base/text.h"
#include "cli/exports/formats.h"
#include "io/json/keys.h"
#include "io/json/values.h"
#include "profile/tallies.h"

/* Whole paths would make the output grow with the square of the depth. */
enum { MOST_LEVELS = 256 };

static void put_csv_text(const char *text)
{
    while (*text) {
        const struct glyph glyph = stint_next_glyph(&text);
        for (size_t i = 0; i < glyph.length; i++)
            putchar_unlocked(glyph.bytes[i]);
        if (glyph.bytes[0] == '"')
            putchar_unlocked('"');
    }
}

/* A semicolon parts frames. A line that begins with '#' is a comment to some readers, and a
 * number after a space is a second count. */
static void put_frame(const char *text)
{
    for (const char *start = text; *text;) {
        const bool is_special = *text == ';' || (text == start && *text == '#');
        const struct glyph glyph = stint_next_glyph(&text);
        if (glyph.bytes[0] == ' ' && *text != '.' && *text && !text[strspn(text, "0123456789.")]) {
            fputs("\u2423", stdout);
            continue;
        }
        if (is_special)
            printf("\\x%02x", glyph.bytes[0]);
        for (size_t i = 0; !is_special && i < glyph.length; i++)
            putchar_unlocked(glyph.bytes[i]);
    }
}

/* Outermost first. A deeper path begins with "...". Returns how many. */
static size_t names_on(const struct report *report, const struct line *line,
                       const char *names[MOST_LEVELS])
{
    size_t count = 0;
    for (; line && count < MOST_LEVELS;
         line = line->parent == NO_PARENT ? NULL : &report->view.lines[line->parent])
        names[MOST_LEVELS - ++count] = line_name(report->profile, line);
    if (line)
        names[0] = "...";
    memmove(names, names + MOST_LEVELS - count, count * sizeof *names);
    return count;
}

void write_folded(const struct report *report)
{
    for (const struct line *line = report->view.lines;
         line < report->view.lines + report->view.count; line++) {
        const char *names[MOST_LEVELS];
        const size_t count = line->row->stats.ns[TIME_SELF] ? names_on(report, line, names) : 0;
        for (size_t i = 0; i < count; i++) {
            put_frame(names[i]);
            putchar_unlocked(i + 1 < count ? ';' : ' ');
        }
        if (count) {
            stint_json_integer(stdout, "", line->row->stats.ns[TIME_SELF]);
            putchar_unlocked('\n');
        }
    }
}

/* A spreadsheet takes a cell for a formula by its first character, unless an apostrophe comes
 * before. */
void put_csv_cell(const char *const *texts, size_t count, const char *ending)
{
    const char first = texts[0][strspn(texts[0], " ")];
    fputs(first && strchr("=+-@", first) ? "\"'" : "\"", stdout);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "/" : "", stdout);
        put_csv_text(texts[i]);
    }
    printf("%s\"", ending);
}

static void put_csv_figures(const struct stats *stats)
{
    stint_json_integer(stdout, ",", stats->count[COUNT_CALLS]);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        stint_json_integer(stdout, ",", stats->bytes[direction]);
    if (stats->ranks && !stats->threads) { /* See struct exclusion. */
        stint_json_seconds(stdout, ",", stint_stats_mean_ns(stats));
        fputs(",,,,", stdout);
    } else if (stats->ranks) {
        stint_json_seconds(stdout, ",", stint_stats_mean_ns(stats));
        stint_json_seconds(stdout, ",", stats->extreme[FASTEST_RANK].value);
        stint_json_seconds(stdout, ",", stats->extreme[SLOWEST].value);
        stint_json_integer(stdout, ",", stats->extreme[SLOWEST].rank);
        stint_json_seconds(stdout, ",", stint_stats_deviation_ns(stats));
    } else {
        fputs(",,,,,", stdout);
    }
    stint_json_integer(stdout, ",", stats->ranks);
    if (stats->ranks && !stats->threads)
        putchar_unlocked(',');
    else
        stint_json_integer(stdout, ",", stats->threads);
    stint_json_seconds(stdout, ",", stats->ns[TIME_TOTAL]);
    stint_json_seconds(stdout, ",", stats->ns[TIME_SELF]);
    stint_json_seconds(stdout, ",", stats->ns[TIME_IN_MPI]);
    stint_json_integer(stdout, ",", stint_timed_calls(stats->count));
    stint_json_seconds(stdout, ",",
                       stats->count[COUNT_VARIANCE_US2] ? stint_error_ns(stats->count) : 0);
}

static void put_csv_metrics(const struct profile *profile, const struct row *row)
{
    for (int i = 0; i < (int)profile->metric_count; i++) {
        const struct metric *metric = &profile->metrics[i];
        const struct tally *tally = stint_row_tally(profile, row, i);
        void (*const put_sum)(FILE *, const char *, stint_wide) =
            metric->form == METRIC_NANOSECONDS ? stint_json_seconds : stint_json_integer;
        if (!tally)
            fputs(metric->has_self ? ",," : ",", stdout);
        else if (metric->form == METRIC_RATIO)
            printf(",%.9g", stint_metric_value(metric, tally->numerator, tally->denominator));
        else
            put_sum(stdout, ",", tally->total);
        if (tally && metric->has_self)
            put_sum(stdout, ",", tally->self);
    }
}

void write_csv(const struct report *report)
{
    const struct profile *profile = report->profile;
    fputs("path,region,calls,bytes_sent,bytes_received,mean_s,min_s,max_s,max_rank,std_dev_s,ranks,"
          "threads,"
          "total_s,self_s,mpi_s,timed_calls,error_s,depth,kind",
          stdout);
    for (uint32_t i = 0; i < profile->metric_count; i++) {
        for (int form = 0; form <= profile->metrics[i].has_self; form++) {
            putchar_unlocked(',');
            put_csv_cell((const char *[]){profile->metrics[i].name}, 1, form ? "_self" : "");
        }
    }
    fputs(",parent\n", stdout);
    for (const struct line *line = report->view.lines;
         line < report->view.lines + report->view.count; line++) {
        const char *name = line_name(profile, line);
        const char *kind = stint_kind(line->region->kind)->word;
        const char *names[MOST_LEVELS];
        put_csv_cell(names, names_on(report, line, names), "");
        putchar_unlocked(',');
        put_csv_cell(&name, 1, "");
        put_csv_figures(&line->row->stats);
        printf(",%u,%s", line->depth, kind);
        put_csv_metrics(profile, line->row);
        if (line->parent == NO_PARENT)
            putchar_unlocked(',');
        else
            stint_json_integer(stdout, ",", line->parent);
        putchar_unlocked('\n');
    }
}
