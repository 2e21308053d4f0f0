/* This file writes a page that needs no other file: cli/page/page.html with its style, scripts and
 * data put in. The data is in columns, which parse fast; cli/page/data.js describes them. */
#include <stdlib.h>
#include <string.h>

#include "cli/exports/formats.h"
#include "io/json/values.h"
#include "modules/mpi/sizes.h"
#include "modules/steps/series.h"
#include "profile/notes.h"

/* The build makes these arrays from the files in cli/page. */
extern const char page_html[], page_css[], page_js[];

enum { DEPTH, REGION, SUM, MARK, FIRST_COLUMN };

static stint_wide place_or_mark(const struct line *line, size_t which)
{
    const uint64_t *count = line->row->stats.count;
    if (which == MARK && stint_is_irregular(stint_kind(line->region->kind), count))
        return 2;
    if (which == MARK)
        return count[COUNT_UNTIMED_CALLS] != 0;
    if (which == SUM)
        return line->row->stats.rank_sum_ns;
    return which == DEPTH ? line->depth : line->row->region;
}

/* The scripts know these arrays by name. The later ones hold columns of the table. */
static void put_paths(const struct view *view, const struct columns *columns)
{
    static const struct {
        const char *name, *column;
    } arrays[] = {{"depth", NULL},         {"region", NULL},    {"sum", NULL},    {"mark", NULL},
                  {"calls", "calls"},      {"mean", "mean_s"},  {"self", "self"}, {"max", "max_s"},
                  {"maxRank", "max_rank"}, {"entered", "ranks"}};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        const struct column *column = i >= FIRST_COLUMN ? fixed_column(arrays[i].column) : NULL;
        printf(",\n\"%s\":[", arrays[i].name);
        for (const struct line *line = view->lines; line < view->lines + view->count; line++)
            stint_json_integer(stdout, line == view->lines ? "" : ",",
                               column ? value_in(columns, column, line->row).whole
                                      : place_or_mark(line, i));
        putchar_unlocked(']');
    }
}

/* The page shows the metrics and the modules' columns without knowing them. */
static void put_further_columns(const struct view *view, const struct columns *columns)
{
    static const char *const units[UNIT_RANKS + 1] = {
        [UNIT_TIME] = "s", [UNIT_BYTES] = "B", [UNIT_SHARE] = "%"};
    fputs(",\n\"columns\":[", stdout);
    for (size_t i = columns->first_metric; i < columns->count; i++) {
        const struct column *column = &columns->all[i];
        printf("%s{\"isEstimate\":%s,\"name\":", i > columns->first_metric ? ",\n" : "",
               column->metric && column->metric->is_estimate ? "true" : "false");
        put_shown_json(column->heading);
        printf(",\"unit\":\"%s\",\"values\":[", units[column->unit] ? units[column->unit] : "");
        for (const struct line *line = view->lines; line < view->lines + view->count; line++) {
            const struct value value = value_in(columns, column, line->row);
            printf(value.is_missing ? "%snull" : "%s%.6g", line == view->lines ? "" : ",",
                   value.real);
        }
        fputs("]}", stdout);
    }
    putchar_unlocked(']');
}

static void put_counts(const char *key, const uint64_t *counts, size_t count)
{
    while (count > 1 && !counts[count - 1])
        count--;
    stint_json_key(stdout, key);
    for (size_t i = 0; i < count; i++)
        stint_json_integer(stdout, i ? "," : ":[", counts[i]);
    putchar_unlocked(']');
}

static void put_spread(const struct profile *profile, const struct merged_stats *stats)
{
    const unsigned bits = stint_stats_bin_bits(stats);
    const char *host = stint_notes_host(profile, stats->extreme[SLOWEST].rank);
    uint64_t bins[RANK_BINS];
    for (int i = 0; i < RANK_BINS; i++)
        bins[i] = stats->rank_bins[i];
    stint_json_integer(stdout,
                       ",\"binsFrom\":", stats->extreme[FASTEST_RANK].value >> bits << bits);
    stint_json_integer(stdout, ",\"binWidth\":", UINT64_C(1) << bits);
    stint_json_integer(stdout, ",\"slowestRank\":", stats->extreme[SLOWEST].rank);
    put_counts("bins", bins, RANK_BINS);
    fputs(",\"host\":", stdout);
    put_shown_json(host ? host : "");
}

static void put_series(const struct series *series)
{
    static const char *const keys[] = {"mean", "min", "max", "rank"};
    if (!series || !series->bin_count)
        return;
    stint_json_integer(stdout, ",\"steps\":{\"count\":", series->steps);
    stint_json_integer(stdout, ",\"width\":", UINT64_C(1) << series->shift);
    printf(",\"first\":%.0f", stint_bin_mean(&series->first));
    for (size_t key = 0; key < COUNT_OF(keys); key++) {
        stint_json_key(stdout, keys[key]);
        for (const struct bin *bin = series->bins; bin < series->bins + series->bin_count; bin++) {
            const stint_wide values[] = {bin->ns / stint_max(bin->samples, 1), bin->least_ns,
                                         bin->most.value, bin->most.rank};
            stint_json_integer(stdout, bin == series->bins ? ":[" : ",", values[key]);
        }
        putchar_unlocked(']');
    }
    for (uint32_t i = 0; i < series->slow_count; i++) {
        stint_json_integer(stdout, i ? "],[" : ",\"slowest\":[[", series->slowest[i].number);
        stint_json_integer(stdout, ",", series->slowest[i].time.value);
    }
    fputs(series->slow_count ? "]]}" : "}", stdout);
}

static void put_kinds(void)
{
    for (kind_number i = 0; i < stint_kind_count(); i++)
        printf("%s{\"hue\":%u,\"hasWallTime\":%s}", i ? "," : ",\n\"kinds\":[", stint_kind(i)->hue,
               stint_kind(i)->has_wall_time ? "true" : "false");
    putchar_unlocked(']');
}

static void put_regions(const struct profile *profile)
{
    fputs(",\n\"regions\":[", stdout);
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *row = &profile->regions.rows[i];
        const struct histogram *sizes = stint_sizes_of(row);
        printf("%s{\"kind\":%d,\"name\":", i ? ",\n" : "", row->kind);
        put_shown_json(stint_profile_text(profile, row->name));
        if (stint_row_source(profile, row)) {
            fputs(",\"source\":", stdout);
            put_shown_json(stint_row_source(profile, row));
        }
        if (row->stats.ranks > 1 && row->stats.rank_bins[0] && stint_kind(row->kind)->has_wall_time)
            put_spread(profile, &row->stats);
        put_series(stint_series_of(row));
        if (sizes) {
            put_counts("sent", sizes->messages[SENT], SIZE_CLASSES);
            put_counts("received", sizes->messages[RECEIVED], SIZE_CLASSES);
        }
        putchar_unlocked('}');
    }
    putchar_unlocked(']');
}

static void put_matrix(const struct matrix *matrix)
{
    stint_json_integer(stdout, ",\n\"matrix\":{\"side\":", matrix->side);
    stint_json_integer(stdout, ",\"ranks\":", matrix->ranks);
    stint_json_integer(stdout, ",\"ranksPerCell\":", matrix->ranks_per_cell);
    for (int is_bytes = 0; is_bytes < 2; is_bytes++) {
        fputs(is_bytes ? "],\"bytes\":[" : ",\"messages\":[", stdout);
        for (uint64_t i = 0; i < matrix->side * matrix->side; i++)
            printf("%s%.0f", i ? "," : "", (is_bytes ? matrix->bytes : matrix->messages)[i]);
    }
    fputs("]}", stdout);
}

/* The findings hold no control characters, so only what is special in JSON or HTML is escaped. */
static void put_findings(const struct profile *profile)
{
    char *text = findings_text(profile, "");
    fputs(",\n\"findings\":[\"", stdout);
    for (const char *at = text; at[1]; at++) {
        if (*at == '\n')
            fputs("\",\"", stdout);
        else
            printf(strchr("\"\\<", *at) ? "\\u%04x" : "%c", *at);
    }
    fputs("\"]", stdout);
    free(text);
}

static void put_data(const struct report *report, const struct matrix *matrix)
{
    const struct profile *profile = report->profile;
    const char *command = stint_notes_get(profile, NOTE_RUN, "command");
    const struct columns columns = columns_of(profile, FOR_PEOPLE);
    printf("{\"whole\":%.0f,\"command\":", columns.whole_ns);
    put_shown_json(command && *command ? command : report->run->files.all[0]);
    stint_json_integer(stdout, ",\"ranks\":", profile->total[TOTAL_RANKS]);
    put_series(stint_steps_of(profile));
    put_findings(profile);
    put_kinds();
    put_regions(profile);
    put_paths(&report->view, &columns);
    put_further_columns(&report->view, &columns);
    free(columns.all);
    put_matrix(matrix);
    putchar_unlocked('}');
}

void write_html(const struct report *report)
{
    struct matrix matrix = matrix_read(report->run);
    const char *rest = page_html;
    for (const char *slot = NULL; (slot = strstr(rest, "{{")); rest = strstr(slot, "}}") + 2) {
        fwrite(rest, 1, (size_t)(slot - rest), stdout);
        if (strncmp(slot, "{{data", 6) == 0)
            put_data(report, &matrix);
        else
            fputs(strncmp(slot, "{{style", 7) == 0 ? page_css : page_js, stdout);
    }
    fputs(rest, stdout);
    matrix_free(&matrix);
}
