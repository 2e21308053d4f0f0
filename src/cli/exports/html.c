/* This file writes a page that needs no other file: cli/page/page.html with its style, scripts and
 * data put in. The data is in columns, which parse fast; cli/page/data.js describes them. */
#include "cli/exports/html.h"

#include <stdlib.h>
#include <string.h>

#include "modules/mpi/sizes.h"
#include "modules/steps/series.h"
#include "profile/notes.h"
#include "profile/shares.h"

/* The build makes these arrays from the files in cli/page. */
extern const char page_html[], page_css[], page_js[];

enum array { DEPTH, REGION, SUM, MARK, ARRAYS };

static stint_wide entry_of(const struct profile *profile, const struct line *line, enum array array)
{
    const uint64_t *count = line->row->stats.count;
    if (array == MARK && stint_is_irregular(stint_kind(line->region->kind), count))
        return 2;
    if (array == MARK)
        return count[COUNT_UNTIMED_CALLS] != 0;
    if (array == SUM)
        return line->row->stats.rank_sum_ns;
    return array == DEPTH ? line->depth : (uint32_t)(line->region - profile->regions.rows);
}

/* The page has the terminal's columns. It works out the share from the sum. */
static void put_rows(const char *key, const struct profile *profile, const struct view *view)
{
    static const char *const names[ARRAYS] = {"depth", "region", "sum", "mark"};
    const struct columns columns = shown_columns(profile, view);
    printf(",\n\"%s\":{\"columns\":[", key);
    for (const struct column *column = columns.all; column < columns.all + columns.count;
         column++) {
        printf("%s{\"isEstimate\":%s,\"name\":", column > columns.all ? ",\n" : "",
               column->metric && column->metric->is_estimate ? "true" : "false");
        put_shown_json(column->heading);
        printf(",\"unit\":\"%s\",\"values\":[", page_unit(column->unit));
        const bool is_share = column->value == fixed_column("share")->value &&
                              column->which == fixed_column("share")->which;
        for (size_t i = 0; !is_share && i < view->count; i++)
            put_page_value(i ? "," : "", column->unit,
                           shown_value(&columns, column, &view->lines[i]));
        fputs("]}", stdout);
    }
    for (enum array array = DEPTH; array < ARRAYS; array++) {
        printf("],\n\"%s\":[", names[array]);
        for (size_t i = 0; i < view->count; i++)
            stint_json_integer(stdout, i ? "," : "", entry_of(profile, &view->lines[i], array));
    }
    fputs("]}", stdout);
    free(columns.all);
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

/* As in the findings, the rank that counts is the one that works longest. A rank that only waits in
 * MPI has as long a total. */
static void put_spread(const struct profile *profile, const struct row *region)
{
    const struct merged_stats *stats = &region->stats;
    const unsigned bits = stint_stats_bin_bits(stats);
    const bool is_outside_mpi = stats->ns[TIME_IN_MPI] && !stint_kind(region->kind)->is_mpi;
    const struct place longest = stats->extreme[is_outside_mpi ? BUSIEST : SLOWEST];
    const stint_wide sum = is_outside_mpi ? stats->rank_busy_sum_ns : stats->rank_sum_ns;
    const char *host = stint_notes_host(profile, longest.rank);
    uint64_t bins[RANK_BINS];
    for (int i = 0; i < RANK_BINS; i++)
        bins[i] = stats->rank_bins[i];
    stint_json_integer(stdout,
                       ",\"binsFrom\":", stats->extreme[FASTEST_RANK].value >> bits << bits);
    stint_json_integer(stdout, ",\"binWidth\":", UINT64_C(1) << bits);
    put_counts("bins", bins, RANK_BINS);
    printf(",\"longest\":{\"rank\":%u,\"time\":%.0f,\"mean\":%.0f,\"isOutsideMpi\":%s,\"host\":",
           longest.rank, (double)longest.value, stint_per_rank(stats, (double)sum),
           is_outside_mpi ? "true" : "false");
    put_shown_json(host ? host : "");
    putchar_unlocked('}');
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
        printf("%s{\"hue\":%u,\"hasWallTime\":%s,\"isMpi\":%s}", i ? "," : ",\n\"kinds\":[",
               stint_kind(i)->hue, stint_kind(i)->has_wall_time ? "true" : "false",
               stint_kind(i)->is_mpi ? "true" : "false");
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
            put_spread(profile, row);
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

static void put_data(const struct report *report, const struct matrix *matrix)
{
    const struct profile *profile = report->profile;
    const char *command = stint_notes_get(profile, NOTE_RUN, "command");
    struct view flat = view_of(profile, &(struct view_options){VIEW_FLAT, .order = BY_SELF});
    printf("{\"whole\":%.0f,\"hasTree\":%s,\"command\":", stint_whole_ns(profile),
           stint_has_shape(profile, "summary") ? "false" : "true");
    put_shown_json(command && *command ? command : report->run->files.all[0]);
    stint_json_integer(stdout, ",\"ranks\":", profile->total[TOTAL_RANKS]);
    put_series(stint_steps_of(profile));
    put_page_findings(profile);
    put_page_tables(report);
    put_kinds();
    put_regions(profile);
    put_rows("paths", profile, &report->view);
    put_rows("flat", profile, &flat);
    view_free(&flat);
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
