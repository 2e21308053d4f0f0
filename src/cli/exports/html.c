/* One page that needs nothing else: page/page.html, with its style, its scripts and the data put
 * in. The data is in columns, which parse fast; page/data.js describes them. */
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/exports/formats.h"
#include "format/metrics.h"
#include "io/json/values.h"
#include "io/runs/matrix.h"
#include "modules/mpi/sizes.h"
#include "modules/steps/series.h"
#include "profile/notes.h"
#include "profile/shares.h"
#include "profile/tallies.h"

/* Made at build time from the files in page/. */
extern const char page_html[], page_css[], page_js[];

enum column { DEPTH, REGION, CALLS, SUM, MEAN, SELF, MAX, MAX_RANK, ENTERED, MARK, COLUMNS };

static stint_wide value_of(const struct line *line, enum column column)
{
    const struct stats *stats = &line->row->stats;
    switch (column) {
    case DEPTH:
        return line->depth;
    case REGION:
        return line->row->region;
    case CALLS:
        return stats->count[COUNT_CALLS];
    case SUM:
        return stats->rank_sum_ns;
    case MEAN:
        return stint_stats_mean_ns(stats);
    case SELF:
        return (stint_wide)stint_per_rank(stats, stint_part_over_ranks(stats, TIME_SELF));
    case MAX:
        return stats->extreme[SLOWEST].value;
    case MAX_RANK:
        return stats->extreme[SLOWEST].rank;
    case ENTERED:
        return stats->ranks;
    default:
        return stint_is_irregular(stint_kind(line->region->kind), stats->count)
                   ? 2
                   : stats->count[COUNT_UNTIMED_CALLS] != 0;
    }
}

static void put_paths(const struct view *view)
{
    static const char *const keys[COLUMNS] = {"depth", "region", "calls",   "sum",     "mean",
                                              "self",  "max",    "maxRank", "entered", "mark"};
    for (int column = 0; column < COLUMNS; column++) {
        printf(",\n\"%s\":[", keys[column]);
        for (size_t i = 0; i < view->count; i++)
            stint_json_integer(stdout, i ? "," : "",
                               value_of(&view->lines[i], (enum column)column));
        putchar_unlocked(']');
    }
}

static void put_metrics(const struct report *report)
{
    const struct profile *profile = report->profile;
    const char *before = "";
    fputs(",\n\"metrics\":[", stdout);
    for (int column = 0; column < (int)profile->metric_count; column++) {
        const struct metric *metric = &profile->metrics[column];
        if (metric->role == ROLE_TERM)
            continue;
        printf("%s{\"isEstimate\":%s,\"name\":", before, metric->is_estimate ? "true" : "false");
        put_shown_json(stint_metric_heading(metric));
        fputs(",\"unit\":", stdout);
        put_shown_json(metric->unit);
        fputs(",\"values\":[", stdout);
        for (size_t i = 0; i < report->view.count; i++) {
            const struct row *row = report->view.lines[i].row;
            const struct tally *tally = stint_row_tally(profile, row, column);
            fputs(i ? "," : "", stdout);
            if (!tally)
                fputs("null", stdout);
            else
                printf("%.6g", metric->form == METRIC_NANOSECONDS
                                   ? stint_per_rank(&row->stats, (double)tally->total)
                                   : stint_metric_value(metric, tally->total, tally->denominator));
        }
        fputs("]}", stdout);
        before = ",\n";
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

static void put_spread(const struct profile *profile, const struct stats *stats)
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

/* The findings have been made fit to show already. */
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
    printf("{\"whole\":%.0f,\"command\":", stint_whole_ns(profile));
    put_shown_json(command && *command ? command : report->run->files.all[0]);
    stint_json_integer(stdout, ",\"ranks\":", profile->total[TOTAL_RANKS]);
    put_series(stint_steps_of(profile));
    put_findings(profile);
    put_kinds();
    put_regions(profile);
    put_paths(&report->view);
    put_metrics(report);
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
