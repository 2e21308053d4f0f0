#include "io/json/rows.h"

#include <stdlib.h>
#include <string.h>

#include "io/json/keys.h"
#include "profile/tallies.h"

static uint64_t field_duration(struct fields fields, const char *key)
{
    return (uint64_t)field_value(fields, json_object_get(fields.object, key), key, 1000000000,
                                 UINT64_MAX);
}

static void read_spread(struct fields row, struct stats *stats)
{
    for (int i = 0; i < EXTREME_KINDS; i++) {
        const struct fields extreme = field_object(row, stint_extreme_keys[i]);
        if (i != BUSIEST)
            field_require(row, stint_extreme_keys[i]);
        /* Without the wrappers, all time is outside MPI. */
        stats->extreme[i] = extreme.object ? field_place(extreme, field_duration(extreme, "s"))
                                           : stats->extreme[SLOWEST];
    }
    field_require(row, "rank_sum_ns");
    stats->rank_sum_ns = field_digits(row, "rank_sum_ns");
    stats->rank_squares = field_digits(row, "rank_squares");
    stats->rank_busy_sum_ns = json_object_get(row.object, "rank_busy_sum_ns")
                                  ? field_digits(row, "rank_busy_sum_ns")
                                  : stats->rank_sum_ns;
    const json_t *bins = field_array(row, "rank_bins");
    if (json_array_size(bins) > RANK_BINS)
        fail_at(row.input, row.place, "\"rank_bins\" may have %d numbers at most", RANK_BINS);
    stats->rank_bins[0] = stats->ranks == 1;
    for (size_t i = 0; i < json_array_size(bins); i++)
        stats->rank_bins[i] =
            (uint32_t)field_value(row, json_array_get(bins, i), "rank_bins", 1, stats->ranks);
}

void read_stats(struct fields row, struct stats *stats)
{
    static const char *const needed[] = {"calls", "total_s", "self_s",
                                         "ranks", "threads", "first_seen"};
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        field_require(row, needed[i]);
    for (int i = 0; i < COUNT_KINDS; i++)
        stats->count[i] = field_count(row, stint_count_keys[i], UINT64_MAX);
    for (int i = 0; i < TIME_KINDS; i++)
        stats->ns[i] = field_ns(row, stint_time_keys[i]);
    if (!json_object_get(row.object, stint_time_keys[TIME_RAW]))
        stats->ns[TIME_RAW] = stats->ns[TIME_TOTAL];
    if (stats->ns[TIME_SELF] > stats->ns[TIME_TOTAL] ||
        stats->ns[TIME_IN_MPI] > stats->ns[TIME_TOTAL])
        fail_at(row.input, row.place, "\"self_s\" and \"mpi_s\" cannot be more than \"total_s\"");
    for (int i = 0; i < DIRECTIONS; i++)
        stats->bytes[i] = field_sum(row, stint_bytes_keys[i]);
    stats->shortest_ns = json_object_get(row.object, "shortest_call_s")
                             ? field_duration(row, "shortest_call_s")
                             : NEVER_TIMED;
    stats->longest_ns = field_duration(row, "longest_call_s");
    stats->ranks = field_count(row, "ranks", UINT32_MAX);
    stats->threads = field_count(row, "threads", INT64_MAX);
    const struct fields first_seen = field_object(row, "first_seen");
    stats->first_seen = field_place(first_seen, field_count(first_seen, "position", UINT64_MAX));
    if (stats->ranks)
        read_spread(row, stats);
}

bool read_sizes(struct fields row, struct histogram *sizes)
{
    bool has_any = false;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const char *key = stint_sizes_keys[direction];
        const json_t *classes = field_array(row, key);
        if (classes && !has_any)
            memset(sizes, 0, sizeof *sizes);
        has_any |= classes != NULL;
        for (size_t i = 0; i < json_array_size(classes); i++) {
            const json_t *pair = json_array_get(classes, i);
            const uint64_t from = (uint64_t)field_value(row, json_array_get(pair, 0), key, 1,
                                                        stint_smallest_of_class(SIZE_CLASSES - 1));
            if (json_array_size(pair) != 2 || from & (from - 1))
                fail_at(row.input, row.place,
                        "\"%s\" should hold pairs of a power of two and a count", key);
            sizes->messages[direction][from ? __builtin_ctzll(from) + 1 : 0] =
                (uint64_t)field_value(row, json_array_get(pair, 1), key, 1, UINT64_MAX);
        }
    }
    return has_any;
}

static stint_wide read_amount(struct fields fields, const struct metric *metric, const char *key)
{
    return metric->form == METRIC_NANOSECONDS ? field_ns(fields, key) : field_sum(fields, key);
}

static struct place read_extreme(struct fields extreme, const struct metric *metric)
{
    if (metric->form != METRIC_RATIO)
        return field_place(extreme, (uint64_t)read_amount(extreme, metric, "value"));
    const json_t *value = json_object_get(extreme.object, "value");
    field_value(extreme, value, "value", 0, 0);
    return field_place(extreme, stint_ratio_bits(json_number_value(value)));
}

bool read_tallies(struct fields row, const struct profile *profile, struct tally *tallies)
{
    const struct fields all = field_object(row, "metrics");
    size_t known = 0;
    for (uint32_t i = 0; all.object && i < profile->metric_count; i++) {
        const struct metric *metric = &profile->metrics[i];
        const struct fields one = field_object(all, metric->name);
        const bool is_ratio = metric->form == METRIC_RATIO;
        known += one.object != NULL;
        tallies[i] =
            (struct tally){.total = read_amount(one, metric, is_ratio ? "numerator" : "value"),
                           .self = read_amount(one, metric, is_ratio ? "denominator" : "self"),
                           .threads = field_count(one, "threads", INT64_MAX),
                           .highest = read_extreme(field_object(one, "max"), metric),
                           .lowest = read_extreme(field_object(one, "min"), metric)};
    }
    if (known != json_object_size(all.object))
        fail_at(row.input, row.place,
                "this row has a metric that is not among the profile's \"metrics\"");
    return known > 0;
}

char *read_name(struct fields row)
{
    field_require(row, "name");
    const char *hex = field_text(row, "name_hex");
    const size_t length = hex ? strlen(hex) / 2 : 0;
    char *name = hex ? allocate(length, 1) : strdup(field_text(row, "name"));
    need_memory(name != NULL);
    for (size_t i = 0; i < length; i++)
        name[i] = (char)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    if (hex &&
        (strspn(hex, "0123456789abcdefABCDEF") != strlen(hex) || 2 * strlen(name) != strlen(hex)))
        fail_at(row.input, row.place,
                "\"name_hex\" should be pairs of hexadecimal digits, and none 00");
    if (!*name || strlen(name) > MAX_NAME_BYTES)
        fail_at(row.input, row.place, "a name should have from 1 to %d bytes", MAX_NAME_BYTES);
    return name;
}

static struct bin read_bin(struct fields steps, const json_t *numbers, const char *key)
{
    enum { SAMPLES, TOTAL, LEAST, MOST, RANK, THREAD, CALLS, LONGEST, NUMBERS };
    static const uint64_t scales[NUMBERS] = {1, 1000000000, 1000000000, 1000000000,
                                             1, 1,          1,          1000000000};
    stint_wide values[NUMBERS];
    if (json_array_size(numbers) < NUMBERS)
        fail_at(steps.input, steps.place, "a bin of \"%s\" should be an array of %d numbers", key,
                NUMBERS);
    for (size_t i = 0; i < NUMBERS; i++)
        values[i] = field_value(steps, json_array_get(numbers, i), key, scales[i],
                                i == TOTAL                 ? LARGEST_SUM
                                : i == RANK || i == THREAD ? UINT32_MAX
                                                           : UINT64_MAX);
    return (struct bin){
        .ns = values[TOTAL],
        .samples = (uint64_t)values[SAMPLES],
        .calls = (uint64_t)values[CALLS],
        .longest_call_ns = (uint64_t)values[LONGEST],
        .least_ns = (uint64_t)values[LEAST],
        .most = {(uint64_t)values[MOST], (uint32_t)values[RANK], (uint32_t)values[THREAD]}};
}

struct series *read_series(struct fields steps)
{
    if (!steps.object)
        return NULL;
    const uint64_t count = field_count(steps, "count", MOST_STEPS);
    const uint64_t width = field_count(steps, "width", MOST_STEPS);
    const json_t *bins = field_array(steps, "bins");
    if (count == 0 || __builtin_popcountll(width) != 1 || json_array_size(bins) > MOST_STEP_BINS ||
        json_array_size(bins) != stint_bins_for(count, (unsigned)__builtin_ctzll(width)))
        fail_at(steps.input, steps.place,
                "\"steps\" should have a \"count\", a \"width\" that is a power of two, and the "
                "\"bins\" that those imply, up to %d",
                MOST_STEP_BINS);
    struct series *series = stint_series_new(count, (unsigned)__builtin_ctzll(width));
    need_memory(series != NULL);
    series->first = read_bin(steps, field_array(steps, "first"), "first");
    series->rest = read_bin(steps, field_array(steps, "rest"), "rest");
    for (uint32_t i = 0; i < series->bin_count; i++)
        series->bins[i] = read_bin(steps, json_array_get(bins, i), "bins");
    const json_t *slowest = field_array(steps, "slowest");
    for (size_t i = 0; i < json_array_size(slowest); i++) {
        const struct fields one =
            fields_of(steps, json_array_get(slowest, i), "each of the \"slowest\"");
        const struct slow_step step = {
            field_count(one, "step", count), field_place(one, field_duration(one, "s")),
            field_count(one, "calls", UINT64_MAX), field_duration(one, "longest_call_s"),
            field_duration(one, "usual_s")};
        if (step.number < 2)
            fail_at(steps.input, steps.place,
                    "each of the \"slowest\" should have a \"step\" from 2 up");
        stint_series_add_slow_step(series, &step);
    }
    return series;
}
