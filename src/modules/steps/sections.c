/* This file merges, packs and stores the module's two sections: a series, and a snapshot's count of
 * steps. */
#include <stdlib.h>

#include "io/json/document.h"
#include "io/json/values.h"
#include "modules/steps/series.h"

static void *merge_series(const void *ours, const void *theirs)
{
    return stint_series_merged(ours, theirs);
}

static void walk_bin(struct cursor *cursor, struct bin *bin)
{
    WALK(cursor, bin->ns);
    WALK(cursor, bin->samples);
    WALK(cursor, bin->calls);
    WALK(cursor, bin->longest_call_ns);
    WALK(cursor, bin->least_ns);
    stint_walk_place(cursor, &bin->most);
}

static void walk_series(struct cursor *cursor, void **data)
{
    struct series *series = *data;
    uint64_t steps = series ? series->steps : 0;
    WALK(cursor, steps);
    const uint32_t shift = stint_walk_below(cursor, series ? series->shift : 0, 64);
    if (cursor->is_reading && !cursor->has_failed && steps > 0 && steps <= MOST_STEPS)
        series = *data = stint_series_new(steps, shift);
    if (!series) {
        cursor->has_failed = true;
        return;
    }
    walk_bin(cursor, &series->first);
    walk_bin(cursor, &series->rest);
    for (uint32_t i = 0; i < series->bin_count && !cursor->has_failed; i++)
        walk_bin(cursor, &series->bins[i]);
    series->slow_count = stint_walk_below(cursor, series->slow_count, SLOWEST_STEPS + 1);
    for (uint32_t i = 0; i < series->slow_count; i++) {
        struct slow_step *step = &series->slowest[i];
        WALK(cursor, step->number);
        stint_walk_place(cursor, &step->time);
        WALK(cursor, step->calls);
        WALK(cursor, step->longest_call_ns);
        WALK(cursor, step->usual_ns);
        cursor->has_failed |= step->number < 2 || step->number > steps;
    }
}

static void write_bin(FILE *out, const char *before, const struct bin *bin)
{
    stint_json_integer(out, before, bin->samples);
    stint_json_seconds(out, ",", bin->ns);
    stint_json_seconds(out, ",", bin->least_ns);
    stint_json_seconds(out, ",", bin->most.value);
    stint_json_integer(out, ",", bin->most.rank);
    stint_json_integer(out, ",", bin->most.thread);
    stint_json_integer(out, ",", bin->calls);
    stint_json_seconds(out, ",", bin->longest_call_ns);
    fputc(']', out);
}

static void write_series(struct json_object object, const void *data)
{
    const struct series *series = data;
    FILE *out = object.out;
    stint_json_member(object, "steps");
    stint_json_integer(out, "{\"count\":", series->steps);
    stint_json_integer(out, ",\"width\":", UINT64_C(1) << series->shift);
    write_bin(out, ",\"first\":[", &series->first);
    write_bin(out, ",\"rest\":[", &series->rest);
    for (uint32_t i = 0; i < series->bin_count; i++)
        write_bin(out, i ? ",[" : ",\"bins\":[[", &series->bins[i]);
    fputs(series->bin_count ? "]" : "", out);
    for (uint32_t i = 0; i < series->slow_count; i++) {
        const struct slow_step *step = &series->slowest[i];
        stint_json_integer(out, i ? ",{\"step\":" : ",\"slowest\":[{\"step\":", step->number);
        stint_json_seconds(out, ",\"s\":", step->time.value);
        stint_json_seconds(out, ",\"usual_s\":", step->usual_ns);
        stint_json_integer(out, ",\"calls\":", step->calls);
        stint_json_seconds(out, ",\"longest_call_s\":", step->longest_call_ns);
        stint_json_location(out, step->time);
    }
    fputs(series->slow_count ? "]}" : "}", out);
}

/* Reads one element of an array, and moves on to the next. */
static stint_wide take(struct fields *element, const char *key, uint64_t scale, stint_wide most)
{
    const stint_wide number = stint_field_number(*element, key, scale, most);
    *element = stint_field_next(*element);
    return number;
}

static struct bin read_bin(struct fields numbers, const char *key)
{
    enum { NUMBERS = 8 };
    if (stint_field_length(numbers) < NUMBERS)
        stint_field_refuse(numbers, "a bin of \"%s\" should be an array of %d numbers", key,
                           NUMBERS);
    struct fields at = stint_field_first(numbers);
    struct bin bin = {.samples = (uint64_t)take(&at, key, 1, UINT64_MAX)};
    bin.ns = take(&at, key, NS_PER_SECOND, LARGEST_SUM);
    bin.least_ns = (uint64_t)take(&at, key, NS_PER_SECOND, UINT64_MAX);
    bin.most.value = (uint64_t)take(&at, key, NS_PER_SECOND, UINT64_MAX);
    bin.most.rank = (uint32_t)take(&at, key, 1, UINT32_MAX);
    bin.most.thread = (uint32_t)take(&at, key, 1, UINT32_MAX);
    bin.calls = (uint64_t)take(&at, key, 1, UINT64_MAX);
    bin.longest_call_ns = (uint64_t)take(&at, key, NS_PER_SECOND, UINT64_MAX);
    return bin;
}

static void read_slowest(struct fields list, struct series *series)
{
    for (struct fields one = stint_field_first(list); one.value; one = stint_field_next(one)) {
        stint_field_expect_object(one, "each of the \"slowest\"");
        const struct slow_step step = {
            .number = stint_field_count(one, "step", series->steps),
            .time = stint_field_place(one, stint_field_duration(one, "s")),
            .calls = stint_field_count(one, "calls", UINT64_MAX),
            .longest_call_ns = stint_field_duration(one, "longest_call_s"),
            .usual_ns = stint_field_duration(one, "usual_s")};
        if (step.number < 2)
            stint_field_refuse(one, "each of the \"slowest\" should have a \"step\" from 2 up");
        stint_series_add_slow_step(series, &step);
    }
}

static bool read_series(struct fields object, void **data)
{
    const struct fields steps = stint_field_object(object, "steps");
    if (!steps.value)
        return true;
    const uint64_t count = stint_field_count(steps, "count", MOST_STEPS);
    const uint64_t width = stint_field_count(steps, "width", MOST_STEPS);
    const struct fields bins = stint_field_array(steps, "bins");
    const size_t bin_count = stint_field_length(bins);
    if (count == 0 || __builtin_popcountll(width) != 1 || bin_count > MOST_STEP_BINS ||
        bin_count != stint_bins_for(count, (unsigned)__builtin_ctzll(width)))
        stint_field_refuse(steps,
                           "\"steps\" should have a \"count\", a \"width\" that is a power of two, "
                           "and the \"bins\" that those imply, up to %d",
                           MOST_STEP_BINS);
    struct series *series = stint_series_new(count, (unsigned)__builtin_ctzll(width));
    if (!series)
        return false;
    *data = series;
    series->first = read_bin(stint_field_array(steps, "first"), "first");
    series->rest = read_bin(stint_field_array(steps, "rest"), "rest");
    struct bin *next = series->bins;
    for (struct fields bin = stint_field_first(bins); bin.value; bin = stint_field_next(bin))
        *next++ = read_bin(bin, "bins");
    read_slowest(stint_field_array(steps, "slowest"), series);
    return true;
}

static void *merge_counts(const void *ours, const void *theirs)
{
    const struct step_count *earlier = ours ? ours : theirs;
    const struct step_count *later = theirs;
    struct step_count *sum = malloc(sizeof *sum);
    if (sum)
        *sum = (struct step_count){stint_max(earlier->steps, later->steps),
                                   (uint32_t)stint_max(earlier->bins, later->bins)};
    return sum;
}

static void walk_count(struct cursor *cursor, void **data)
{
    struct step_count *count = stint_walk_block(cursor, data, sizeof *count);
    if (!count)
        return;
    WALK(cursor, count->steps);
    WALK(cursor, count->bins);
    cursor->has_failed |= count->steps > MOST_STEPS || count->bins > MOST_STEP_BINS;
}

/* A profile needs no count, since its series say how long they are. */
static bool leave_count_behind(const struct section_holder *holder, const void *own, void **data)
{
    (void)holder;
    (void)own;
    *data = NULL;
    return true;
}

const struct section stint_steps_sections[] = {
    {.name = "steps",
     .merge = merge_series,
     .walk = walk_series,
     .write = write_series,
     .read = read_series,
     .from_snapshot = stint_series_from_snapshot,
     .before_append = stint_end_last_step},
    {.name = "step count",
     .merge = merge_counts,
     .walk = walk_count,
     .from_snapshot = leave_count_behind},
    {0},
};
