/* This file defines the fixed columns, and adds those of a profile's metrics and of the modules. */
#include "report/columns.h"

#include <string.h>

#include "base/description.h"
#include "base/failure.h"
#include "profile/shares.h"

enum exact_figure {
    CALLS,
    TIMED_CALLS,
    RANKS,
    THREADS,
    MEAN,
    DEVIATION,
    LEAST,
    MOST,
    SLOWEST_RANK,
    ERROR
};

/* A row that --exclude has joined from several has ranks but no threads, and its spread over the
 * ranks is unknown. */
static struct value exact_figure(const struct value_source *source)
{
    const struct merged_stats *stats = &source->row->stats;
    const bool has_spread = stats->ranks && stats->threads;
    switch (source->column->which) {
    case CALLS:
        return stint_exact_value(stats->count[COUNT_CALLS], true);
    case TIMED_CALLS:
        return stint_exact_value(stint_timed_calls(stats->count), true);
    case RANKS:
        return stint_exact_value(stats->ranks, true);
    case THREADS:
        return stint_exact_value(stats->threads, stats->threads || !stats->ranks);
    case MEAN:
        return stint_exact_value(stint_stats_mean_ns(stats), stats->ranks);
    case DEVIATION:
        return stint_exact_value(has_spread ? stint_stats_deviation_ns(stats) : 0, has_spread);
    case LEAST:
        return stint_exact_value(stats->extreme[FASTEST_RANK].value, has_spread);
    case MOST:
        return stint_exact_value(stats->extreme[SLOWEST].value, has_spread);
    case SLOWEST_RANK:
        return stint_exact_value(stats->extreme[SLOWEST].rank, has_spread);
    default:
        return stint_exact_value(
            stats->count[COUNT_VARIANCE_US2] ? stint_error_ns(stats->count) : 0, true);
    }
}

static struct value time_of_all(const struct value_source *source)
{
    return stint_exact_value(source->row->stats.ns[source->column->which], true);
}

/* In a sparse column, 0 bytes count as a missing value. */
static struct value bytes_of_all(const struct value_source *source)
{
    const stint_wide bytes = source->row->stats.bytes[source->column->which];
    return stint_exact_value(bytes, bytes || !source->column->is_sparse);
}

enum derived_figure { RANK_TIME, RANK_SELF, RANK_CPU, RANK_ERROR, SHARE_OF_WHOLE, SHARE_IN_MPI };

static struct value derived_figure(const struct value_source *source)
{
    const struct merged_stats *stats = &source->row->stats;
    const stint_wide *ns = stats->ns;
    switch (source->column->which) {
    case RANK_TIME:
        return stint_real_value(stint_per_rank(stats, (double)stats->rank_sum_ns), true);
    case RANK_SELF:
        return stint_real_value(stint_per_rank(stats, stint_part_over_ranks(stats, TIME_SELF)),
                                true);
    case RANK_CPU:
        return stint_real_value(
            stint_per_rank(stats, (double)(ns[TIME_CPU_USER] + ns[TIME_CPU_SYSTEM])),
            stats->threads);
    case RANK_ERROR:
        return stint_real_value(stint_per_rank(stats, (double)stint_error_ns(stats->count)),
                                stats->count[COUNT_UNTIMED_CALLS]);
    case SHARE_OF_WHOLE:
        return stint_real_value(
            source->whole_ns > 0 ? (double)stats->rank_sum_ns / source->whole_ns : 0, true);
    default:
        return stint_real_value((double)ns[TIME_IN_MPI] / (double)ns[TIME_TOTAL], ns[TIME_IN_MPI]);
    }
}

static bool has_self_times(const struct profile *profile)
{
    return !stint_has_shape(profile, "summary");
}

static bool has_several_ranks(const struct profile *profile)
{
    return profile->total[TOTAL_RANKS] > 1;
}

static bool has_cpu_time(const struct profile *profile)
{
    return profile->total[TOTAL_RANKS_WITH_CPU_TIME];
}

/* The columns with a heading are in order of importance, since a narrow terminal drops the last.
 * The columns with a key are in the order of the CSV, on which scripts depend, so a new figure must
 * be a module's column. */
static const struct column fixed_columns[] = {
    {NULL, "time", UNIT_TIME, RANK_TIME, derived_figure, .is_wall_time = true},
    {NULL, "share", UNIT_SHARE, SHARE_OF_WHOLE, derived_figure, .is_wall_time = true},
    {NULL, "self", UNIT_TIME, RANK_SELF, derived_figure, has_self_times, .is_wall_time = true},
    {"calls", "calls", UNIT_COUNT, CALLS, .value = exact_figure},
    {NULL, "ranks", UNIT_RANKS, RANKS, exact_figure, .is_sparse = true},
    {NULL, "max", UNIT_TIME, MOST, exact_figure, has_several_ranks, .is_wall_time = true},
    {NULL, "rank", UNIT_RANK, SLOWEST_RANK, exact_figure, has_several_ranks, .is_wall_time = true},
    {NULL, "min", UNIT_TIME, LEAST, exact_figure, has_several_ranks, .is_wall_time = true},
    {NULL, "in MPI", UNIT_SHARE, SHARE_IN_MPI, derived_figure, .is_sparse = true,
     .is_wall_time = true},
    {NULL, "sent", UNIT_BYTES, SENT, bytes_of_all, .is_sparse = true},
    {NULL, "received", UNIT_BYTES, RECEIVED, bytes_of_all, .is_sparse = true},
    {NULL, "CPU", UNIT_TIME, RANK_CPU, derived_figure, has_cpu_time, .is_wall_time = true},
    {NULL, "error", UNIT_TIME, RANK_ERROR, derived_figure, .is_sparse = true, .is_wall_time = true},
    {"bytes_sent", NULL, UNIT_BYTES, SENT, .value = bytes_of_all},
    {"bytes_received", NULL, UNIT_BYTES, RECEIVED, .value = bytes_of_all},
    {"mean_s", NULL, UNIT_TIME, MEAN, .value = exact_figure},
    {"min_s", NULL, UNIT_TIME, LEAST, .value = exact_figure},
    {"max_s", NULL, UNIT_TIME, MOST, .value = exact_figure},
    {"max_rank", NULL, UNIT_RANK, SLOWEST_RANK, .value = exact_figure},
    {"std_dev_s", NULL, UNIT_TIME, DEVIATION, .value = exact_figure},
    {"ranks", NULL, UNIT_RANKS, RANKS, .value = exact_figure},
    {"threads", NULL, UNIT_COUNT, THREADS, .value = exact_figure},
    {"total_s", NULL, UNIT_TIME, TIME_TOTAL, .value = time_of_all},
    {"self_s", NULL, UNIT_TIME, TIME_SELF, .value = time_of_all},
    {"mpi_s", NULL, UNIT_TIME, TIME_IN_MPI, .value = time_of_all},
    {"timed_calls", NULL, UNIT_COUNT, TIMED_CALLS, .value = exact_figure},
    {"error_s", NULL, UNIT_TIME, ERROR, .value = exact_figure},
    {0},
};

/* A metric that is a time is shown to people as a mean per rank. Programs get its sum. */
static struct value metric_value(const struct value_source *source)
{
    const struct column *column = source->column;
    const struct merged_tally *tally = stint_row_tally(source->profile, source->row, column->which);
    if (!tally)
        return stint_exact_value(0, false);
    const stint_wide sum = column->is_self ? tally->self : tally->total;
    if (column->heading && column->unit == UNIT_TIME)
        return stint_real_value(stint_per_rank(&source->row->stats, (double)sum), true);
    return (struct value){stint_metric_value(column->metric, sum, tally->denominator), sum, false};
}

static void add(struct columns *columns, struct column column)
{
    columns->all = grow(columns->all, columns->count, sizeof *columns->all);
    columns->all[columns->count++] = column;
}

static void add_table(struct columns *columns, const struct column *table, enum audience audience)
{
    for (const struct column *column = table; column && column->value; column++)
        if ((audience == FOR_PEOPLE ? column->heading : column->key) &&
            (!column->is_present || column->is_present(columns->profile)))
            add(columns, *column);
}

static void add_metric(struct columns *columns, int number, enum audience audience)
{
    static const enum unit units[METRIC_FORMS] = {[METRIC_COUNT] = UNIT_COUNT,
                                                  [METRIC_NANOSECONDS] = UNIT_TIME,
                                                  [METRIC_RATIO] = UNIT_NUMBER};
    const struct metric *metric = &columns->profile->metrics[number];
    struct column column = {metric->name,    NULL,         units[metric->form],
                            number,          metric_value, .is_sparse = metric->role != ROLE_EVENT,
                            .metric = metric};
    if (audience == FOR_PEOPLE) {
        column.heading = stint_metric_heading(metric);
        if (column.unit != UNIT_TIME && strcmp(metric->unit, "B") == 0)
            column.unit = UNIT_BYTES;
    }
    if (audience == FOR_PROGRAMS || metric->role != ROLE_TERM)
        add(columns, column);
    column.is_self = true;
    if (audience == FOR_PROGRAMS && metric->has_self)
        add(columns, column);
}

struct columns columns_of(const struct profile *profile, enum audience audience)
{
    struct columns columns = {.profile = profile, .whole_ns = stint_whole_ns(profile)};
    add_table(&columns, fixed_columns, audience);
    columns.first_metric = columns.count;
    for (int i = 0; i < (int)profile->metric_count; i++)
        add_metric(&columns, i, audience);
    columns.first_added = columns.count;
    for (const struct description *const *module = stint_descriptions; *module; module++)
        add_table(&columns, (*module)->columns, audience);
    return columns;
}

struct value value_in(const struct columns *columns, const struct column *column,
                      const struct row *row)
{
    return column->value(&(struct value_source){columns->profile, row, column, columns->whole_ns});
}

static const struct column *find(const struct column *table, const char *name)
{
    for (const struct column *column = table; column && column->value; column++)
        if (strcmp(column->key ? column->key : column->heading, name) == 0)
            return column;
    return NULL;
}

const struct column *fixed_column(const char *name)
{
    return find(fixed_columns, name);
}

const struct column *added_column(const char *key)
{
    const struct column *column = NULL;
    for (const struct description *const *module = stint_descriptions; *module && !column; module++)
        column = find((*module)->columns, key);
    return column;
}
