/* This file writes timing.json, as doc/profile-format.md describes it. A row takes one line. */
#include <string.h>

#include "format/stamp.h"
#include "io/json/keys.h"
#include "io/json/values.h"
#include "io/writers.h"
#include "profile/notes.h"

static void put_notes(FILE *out, const struct profile *profile, enum note_kind kind,
                      const char *before_first)
{
    const char *before = before_first;
    for (uint32_t i = 0; i < stint_notes_of(profile).count; i++) {
        const struct note *note = &stint_notes_of(profile).all[i];
        const char *key = note->key;
        const char *value = note->value;
        if (note->kind != kind || (kind == NOTE_RUN && strcmp(key, STAMP_NOTE) == 0))
            continue;
        if (kind == NOTE_RUN) {
            stint_json_string(out, before, key);
            stint_json_string(out, ": ", value);
        } else {
            fputs(before, out);
            stint_json_integer(out, "{\"rank\": ", note->rank);
            if (kind == NOTE_FACT)
                stint_json_string(out, ", \"key\": ", key);
            if (kind == NOTE_MISTAKE)
                stint_json_integer(out, ", \"count\": ", note->count);
            if (kind == NOTE_REMARK || kind == NOTE_MISTAKE)
                stint_json_string(out, ", \"text\": ", key);
            else
                stint_json_string(out, kind == NOTE_FACT ? ", \"value\": " : ", \"host\": ", value);
            fputc('}', out);
        }
        before = ",\n  ";
    }
}

static void put_run(FILE *out, const struct profile *profile)
{
    fputs(",\n\"run\": {", out);
    for (int i = 0; i < TOTAL_KINDS; i++) {
        /* The earliest kinds of GPU fault are written even when they are 0. */
        const bool is_early_fault = i >= TOTAL_GPU_FAULTS && i < TOTAL_GPU_FAULTS + GPU_MISSING;
        if (i < TOTAL_RANKS_CUT_SHORT ||
            profile->total[is_early_fault ? TOTAL_RANKS_WITH_GPU : i]) {
            stint_json_string(out, i ? ",\n  " : "\n  ", stint_total_keys[i]);
            stint_json_integer(out, ": ", profile->total[i]);
        }
    }
    stint_json_integer(out, ",\n  \"lowest_rank\": ", profile->lowest_rank);
    stint_json_integer(out, ",\n  \"threads_on_lowest_rank\": ", profile->threads_on_lowest_rank);
    put_notes(out, profile, NOTE_RUN, ",\n  ");
    fputs("\n},\n\"facts\": [", out);
    put_notes(out, profile, NOTE_FACT, "\n  ");
    fputs("\n],\n\"remarks\": [", out);
    put_notes(out, profile, NOTE_REMARK, "\n  ");
    if (profile->total[TOTAL_ERRORS]) {
        fputs("\n],\n\"mistakes\": [", out);
        put_notes(out, profile, NOTE_MISTAKE, "\n  ");
    }
    fputs("\n],\n\"hosts\": [", out);
    put_notes(out, profile, NOTE_HOST, "\n  ");
    fputs("\n]", out);
}

static void put_metrics(FILE *out, const struct profile *profile)
{
    fputs(",\n\"metrics\": [", out);
    for (uint32_t i = 0; i < profile->metric_count; i++) {
        const struct metric *metric = &profile->metrics[i];
        stint_json_string(out, i ? ",\n  {\"name\": " : "\n  {\"name\": ", metric->name);
        stint_json_string(out, ", \"form\": ", stint_form_words[metric->form]);
        stint_json_string(out, ", \"role\": ", stint_role_words[metric->role]);
        stint_json_string(out, ", \"unit\": ", metric->unit);
        if (metric->heading[0])
            stint_json_string(out, ", \"heading\": ", metric->heading);
        if (metric->form == METRIC_RATIO)
            stint_json_integer(out, ", \"scale\": ", metric->scale);
        fputs(metric->has_self ? ", \"self\": true" : "", out);
        fputs(metric->is_estimate ? ", \"estimate\": true}" : "}", out);
    }
    fputs("\n]", out);
}

static void put_sum(FILE *out, const char *before, const struct metric *metric, stint_wide value)
{
    if (metric->form == METRIC_NANOSECONDS)
        stint_json_seconds(out, before, value);
    else
        stint_json_integer(out, before, value);
}

static void put_extreme(FILE *out, const char *before, const struct metric *metric,
                        struct place place)
{
    if (metric->form == METRIC_RATIO)
        fprintf(out, "%s%.17g", before, stint_extreme_value(metric, place));
    else
        put_sum(out, before, metric, place.value);
    stint_json_location(out, place);
}

static void put_tally(FILE *out, const struct metric *metric, const struct merged_tally *tally)
{
    if (metric->form == METRIC_RATIO) {
        fprintf(out, ":{\"value\":%.17g",
                stint_metric_value(metric, tally->numerator, tally->denominator));
        stint_json_integer(out, ",\"numerator\":", tally->numerator);
        stint_json_integer(out, ",\"denominator\":", tally->denominator);
    } else {
        put_sum(out, ":{\"value\":", metric, tally->total);
    }
    if (metric->has_self)
        put_sum(out, ",\"self\":", metric, tally->self);
    stint_json_integer(out, ",\"threads\":", tally->threads);
    put_extreme(out, ",\"max\":{\"value\":", metric, tally->highest);
    put_extreme(out, ",\"min\":{\"value\":", metric, tally->lowest);
    fputc('}', out);
}

static void put_tallies(FILE *out, const struct profile *profile, const struct row *row)
{
    bool has_any = false;
    for (int i = 0; row->tallies && i < (int)profile->metric_count; i++) {
        const struct merged_tally *tally = stint_row_tally(profile, row, i);
        if (!tally)
            continue;
        stint_json_string(out, has_any ? "," : ",\"metrics\":{", profile->metrics[i].name);
        put_tally(out, &profile->metrics[i], tally);
        has_any = true;
    }
    if (has_any)
        fputc('}', out);
}

static bool has_time(const struct profile *profile, enum time kind)
{
    static const enum total needed[TIME_KINDS] = {
        [TIME_IN_MPI] = TOTAL_RANKS_WITH_WRAPPERS,     [TIME_CPU_USER] = TOTAL_RANKS_WITH_CPU_TIME,
        [TIME_CPU_SYSTEM] = TOTAL_RANKS_WITH_CPU_TIME, [TIME_RAW] = TOTAL_RANKS_WITH_HOOKS,
        [TIME_IN_HOOKS] = TOTAL_RANKS_WITH_HOOKS,
    };
    return kind == TIME_TOTAL || kind == TIME_SELF || profile->total[needed[kind]];
}

static void put_sums(FILE *out, const struct profile *profile, const struct merged_stats *stats)
{
    for (int i = 0; i < COUNT_KINDS; i++)
        if (i == COUNT_CALLS || stats->count[i])
            stint_json_integer(out, stint_json_key(out, stint_count_keys[i]), stats->count[i]);
    for (int i = 0; i < TIME_KINDS; i++)
        if (i == TIME_COVERED ? stats->ns[i] != 0 : has_time(profile, (enum time)i))
            stint_json_seconds(out, stint_json_key(out, stint_time_keys[i]), stats->ns[i]);
    for (int i = 0; profile->total[TOTAL_RANKS_WITH_WRAPPERS] && i < DIRECTIONS; i++)
        stint_json_integer(out, stint_json_key(out, stint_bytes_keys[i]), stats->bytes[i]);
    if (profile->total[TOTAL_RANKS_WITH_HOOKS])
        stint_json_integer(out, ",\"timed_calls\":", stint_timed_calls(stats->count));
    if (stats->count[COUNT_UNTIMED_CALLS])
        stint_json_seconds(out, ",\"error_s\":", stint_error_ns(stats->count));
    if (stats->shortest_ns != NEVER_TIMED) {
        stint_json_seconds(out, ",\"shortest_call_s\":", stats->shortest_ns);
        stint_json_seconds(out, ",\"longest_call_s\":", stats->longest_ns);
    }
}

static void put_sections(struct json_object object, const struct section_list *list)
{
    for (; list; list = list->next)
        if (list->section->write)
            list->section->write(object, list->data);
}

static void put_rank_bins(FILE *out, const struct merged_stats *stats)
{
    int count = RANK_BINS;
    while (count > 0 && !stats->rank_bins[count - 1])
        count--;
    if (stats->ranks < 2 || count == 0)
        return;
    for (int i = 0; i < count; i++)
        stint_json_integer(out, i ? "," : ",\"rank_bins\":[", stats->rank_bins[i]);
    fputc(']', out);
}

static void put_spread(FILE *out, const struct merged_stats *stats, bool has_wrappers)
{
    stint_json_integer(out, ",\"ranks\":", stats->ranks);
    stint_json_integer(out, ",\"threads\":", stats->threads);
    if (stats->ranks == 0)
        return;
    stint_json_seconds(out, ",\"mean_s\":", stint_stats_mean_ns(stats));
    stint_json_seconds(out, ",\"std_dev_s\":", stint_stats_deviation_ns(stats));
    for (int i = 0; i < EXTREME_KINDS; i++) {
        if (i == BUSIEST && !has_wrappers)
            continue;
        stint_json_key(out, stint_extreme_keys[i]);
        stint_json_seconds(out, ":{\"s\":", stats->extreme[i].value);
        stint_json_location(out, stats->extreme[i]);
    }
    if (has_wrappers)
        fprintf(out, ",\"load_balance\":%.6g,\"communication_efficiency\":%.6g",
                stint_stats_load_balance(stats), stint_stats_communication_efficiency(stats));
    /* These sums are strings, because a later merge needs every digit and readers round large
     * numbers. */
    stint_json_integer(out, ",\"rank_sum_ns\":\"", stats->rank_sum_ns);
    stint_json_integer(out, "\",\"rank_squares\":\"", stats->rank_squares);
    if (has_wrappers)
        stint_json_integer(out, "\",\"rank_busy_sum_ns\":\"", stats->rank_busy_sum_ns);
    fputc('"', out);
    put_rank_bins(out, stats);
}

static void put_rows(FILE *out, const struct profile *profile, const struct rows *rows)
{
    const bool are_paths = rows == &profile->paths;
    fputs(are_paths ? ",\n\"paths\": [" : ",\n\"regions\": [", out);
    for (uint32_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->rows[i];
        const struct row *region = are_paths ? &profile->regions.rows[row->region] : row;
        const char *name = stint_profile_text(profile, region->name);
        if (!stint_json_string(out, i ? ",\n  {\"name\":" : "\n  {\"name\":", name))
            stint_json_hex_string(out, ",\"name_hex\":", name);
        if (are_paths && row->parent == NO_PARENT)
            fputs(",\"parent\":null", out);
        else if (are_paths)
            stint_json_integer(out, ",\"parent\":", row->parent);
        if (region->kind != NAME_REGION)
            stint_json_string(out, ",\"kind\":", stint_kind(region->kind)->word);
        if (!are_paths && stint_row_source(profile, row))
            stint_json_string(out, ",\"source\":", stint_row_source(profile, row));
        put_sums(out, profile, &row->stats);
        put_tallies(out, profile, row);
        put_sections((struct json_object){out, false}, row->sections);
        put_spread(out, &row->stats, profile->total[TOTAL_RANKS_WITH_WRAPPERS]);
        stint_json_integer(out, ",\"first_seen\":{\"position\":", row->stats.first_seen.value);
        stint_json_location(out, row->stats.first_seen);
        fputc('}', out);
    }
    fputs("\n]", out);
}

bool stint_write_json(FILE *out, const struct profile *profile)
{
    stint_json_integer(
        out, "{\n\"format\": \"" JSON_FORMAT "\",\n\"format_version\": ", JSON_FORMAT_VERSION);
    /* The stamp comes near the top, so that a glance at a large file finds it. */
    const char *stamp = stint_notes_get(profile, NOTE_RUN, STAMP_NOTE);
    if (stamp)
        stint_json_string(out, ",\n\"" STAMP_NOTE "\": ", stamp);
    put_run(out, profile);
    put_metrics(out, profile);
    put_sections((struct json_object){out, true}, profile->sections);
    put_rows(out, profile, &profile->regions);
    put_rows(out, profile, &profile->paths);
    fputs("\n}\n", out);
    return true;
}
