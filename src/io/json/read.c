/* This file reads timing.json, as doc/profile-format.md describes it. A member that neither this
 * file nor a section asks for is ignored. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/word_table.h"
#include "format/stamp.h"
#include "io/json/document.h"
#include "io/json/keys.h"
#include "io/readers.h"
#include "profile/notes.h"

enum { MOST_METRICS = 256, MOST_NOTES = 1 << 16 };

static bool skips_sections;

void json_skip_sections_of_rows(void)
{
    skips_sections = true;
}

static const char *text_or_empty(struct fields object, const char *key)
{
    const char *text = key ? stint_field_text(object, key) : NULL;
    return text ? text : "";
}

static struct fields needed_member(struct fields root, const char *key)
{
    const struct fields member = stint_field(root, key);
    if (!member.value)
        stint_field_refuse(root, "the profile has no \"%s\"", key);
    return member;
}

static void check_version(struct fields root)
{
    const struct fields member = needed_member(root, "format_version");
    const uint64_t version = stint_field_count(root, "format_version", UINT64_MAX);
    if (version > JSON_FORMAT_VERSION)
        stint_field_refuse(member,
                           "the format's version is %" PRIu64
                           ", and this gptl reads up to %d: use a newer release of Stint",
                           version, JSON_FORMAT_VERSION);
    if (version == 0)
        stint_field_refuse(member, "the format has no version 0");
}

static void add_note(struct profile *profile, struct fields where, enum note_kind kind,
                     uint32_t rank, const char *key, const char *value)
{
    if (stint_notes_of(profile).count == MOST_NOTES && kind != NOTE_HOST)
        stint_field_refuse(where, "a profile may have %d facts and remarks at most", MOST_NOTES);
    if (kind == NOTE_MISTAKE)
        need_memory(
            stint_notes_count(profile, rank, key, stint_field_count(where, "count", UINT64_MAX)));
    else
        need_memory(stint_notes_set(profile, kind, rank, key, value));
}

/* Only a member that is a string is a note. */
static void read_run_note(struct fields member, struct profile *profile)
{
    const char *strings = member.document->strings;
    if (member.value && member.value->type == JSON_STRING)
        add_note(profile, member, NOTE_RUN, profile->lowest_rank, strings + member.value->key,
                 strings + member.value->text);
}

static void read_run(struct fields root, struct profile *profile)
{
    const struct fields run = needed_member(root, "run");
    stint_field_expect_object(run, "\"run\"");
    for (int i = 0; i < TOTAL_KINDS; i++)
        profile->total[i] =
            stint_field_count(run, stint_total_keys[i], i == TOTAL_RANKS ? UINT32_MAX : UINT64_MAX);
    if (profile->total[TOTAL_RANKS] == 0)
        stint_field_refuse(run, "\"ranks\" should be 1 or more");
    profile->lowest_rank = (uint32_t)stint_field_count(run, "lowest_rank", UINT32_MAX);
    profile->threads_on_lowest_rank =
        (uint32_t)stint_field_count(run, "threads_on_lowest_rank", UINT32_MAX);
    for (struct fields member = stint_field_first_member(run); member.value;
         member = stint_field_next(member))
        read_run_note(member, profile);
    read_run_note(stint_field(root, STAMP_NOTE), profile);
}

static void read_notes(struct fields list, struct profile *profile, enum note_kind kind,
                       const char *key_member, const char *value_member)
{
    for (struct fields note = stint_field_first(list); note.value; note = stint_field_next(note)) {
        stint_field_expect_object(note, "each entry");
        add_note(profile, note, kind, (uint32_t)stint_field_count(note, "rank", UINT32_MAX),
                 text_or_empty(note, key_member), text_or_empty(note, value_member));
    }
}

/* Returns the position of a member's text among the words, of which some may be null. */
static uint8_t read_word(struct fields object, const char *key, const char *const *words,
                         uint8_t count)
{
    const char *word = stint_field_text(object, key);
    if (!word)
        return 0;
    for (uint8_t i = 0; i < count; i++)
        if (words[i] && strcmp(words[i], word) == 0)
            return i;
    stint_field_refuse(object, "\"%s\" cannot be \"%.80s\"", key, word);
}

static void copy_text(struct fields metric, const char *key, char *field, size_t size)
{
    if ((size_t)snprintf(field, size, "%s", text_or_empty(metric, key)) >= size)
        stint_field_refuse(metric, "a metric's \"%s\" may have %zu bytes at most", key, size - 1);
}

static void read_metrics(struct fields list, struct profile *profile)
{
    if (stint_field_length(list) > MOST_METRICS)
        stint_field_refuse(list, "a profile may have %d metrics at most", MOST_METRICS);
    for (struct fields one = stint_field_first(list); one.value; one = stint_field_next(one)) {
        stint_field_expect_object(one, "each metric");
        struct metric metric = {.form = read_word(one, "form", stint_form_words, METRIC_FORMS),
                                .role = read_word(one, "role", stint_role_words, METRIC_ROLES),
                                .has_self = stint_field_flag(one, "self"),
                                .is_estimate = stint_field_flag(one, "estimate"),
                                .scale = (uint32_t)stint_field_count(one, "scale", UINT32_MAX)};
        stint_field_require(one, "name");
        copy_text(one, "name", metric.name, sizeof metric.name);
        copy_text(one, "heading", metric.heading, sizeof metric.heading);
        copy_text(one, "unit", metric.unit, sizeof metric.unit);
        need_memory(stint_profile_add_metric(profile, &metric));
    }
}

static void read_sections(struct fields object, struct section_list **list)
{
    for (const struct section *section = stint_section_after(NULL); section;
         section = stint_section_after(section)) {
        void *data = NULL;
        if (section->read)
            need_memory(section->read(object, &data) && stint_section_set(list, section, data));
    }
}

static stint_wide read_sum(struct fields object, const char *key)
{
    return stint_field_number(stint_field(object, key), key, 1, LARGEST_SUM);
}

/* The widest sums are stored as strings of digits. */
static stint_wide read_digits(struct fields object, const char *key)
{
    const char *digits = stint_field_text(object, key);
    if (!digits)
        return 0;
    if (!*digits || strlen(digits) > 39 || digits[strspn(digits, "0123456789")])
        stint_field_refuse(object, "\"%s\" should be a string of up to 39 digits", key);
    stint_wide value = 0;
    for (; *digits; digits++)
        if (__builtin_mul_overflow(value, 10U, &value) ||
            __builtin_add_overflow(value, *digits - '0', &value))
            stint_field_refuse(object, "\"%s\" should be under 2^128", key);
    return value;
}

static void read_spread(struct fields row, struct merged_stats *stats)
{
    for (int i = 0; i < EXTREME_KINDS; i++) {
        const struct fields extreme = stint_field_object(row, stint_extreme_keys[i]);
        if (extreme.value)
            stats->extreme[i] = stint_field_place(extreme, stint_field_duration(extreme, "s"));
        else if (i == BUSIEST) /* Without the wrappers, all time is outside MPI. */
            stats->extreme[i] = stats->extreme[SLOWEST];
        else
            stint_field_require(row, stint_extreme_keys[i]);
    }
    stint_field_require(row, "rank_sum_ns");
    stats->rank_sum_ns = read_digits(row, "rank_sum_ns");
    stats->rank_squares = read_digits(row, "rank_squares");
    stats->rank_busy_sum_ns = stint_field(row, "rank_busy_sum_ns").value
                                  ? read_digits(row, "rank_busy_sum_ns")
                                  : stats->rank_sum_ns;
    const struct fields bins = stint_field_array(row, "rank_bins");
    if (stint_field_length(bins) > RANK_BINS)
        stint_field_refuse(row, "\"rank_bins\" may have %d numbers at most", RANK_BINS);
    stats->rank_bins[0] = stats->ranks == 1;
    uint32_t *count = stats->rank_bins;
    for (struct fields bin = stint_field_first(bins); bin.value; bin = stint_field_next(bin))
        *count++ = (uint32_t)stint_field_number(bin, "rank_bins", 1, stats->ranks);
}

static void read_stats(struct fields row, struct merged_stats *stats)
{
    static const char *const needed[] = {"calls", "total_s", "self_s",
                                         "ranks", "threads", "first_seen"};
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        stint_field_require(row, needed[i]);
    for (int i = 0; i < COUNT_KINDS; i++)
        stats->count[i] = stint_field_count(row, stint_count_keys[i], UINT64_MAX);
    for (int i = 0; i < TIME_KINDS; i++)
        stats->ns[i] = stint_field_ns(row, stint_time_keys[i]);
    if (!stint_field(row, stint_time_keys[TIME_RAW]).value)
        stats->ns[TIME_RAW] = stats->ns[TIME_TOTAL];
    if (stats->ns[TIME_SELF] > stats->ns[TIME_TOTAL] ||
        stats->ns[TIME_IN_MPI] > stats->ns[TIME_TOTAL])
        stint_field_refuse(row, "\"self_s\" and \"mpi_s\" cannot be more than \"total_s\"");
    for (int i = 0; i < DIRECTIONS; i++)
        stats->bytes[i] = read_sum(row, stint_bytes_keys[i]);
    stats->shortest_ns = stint_field(row, "shortest_call_s").value
                             ? stint_field_duration(row, "shortest_call_s")
                             : NEVER_TIMED;
    stats->longest_ns = stint_field_duration(row, "longest_call_s");
    stats->ranks = stint_field_count(row, "ranks", UINT32_MAX);
    stats->threads = stint_field_count(row, "threads", INT64_MAX);
    const struct fields first_seen = stint_field_object(row, "first_seen");
    stats->first_seen =
        stint_field_place(first_seen, stint_field_count(first_seen, "position", UINT64_MAX));
    if (stats->ranks)
        read_spread(row, stats);
}

static stint_wide read_amount(struct fields object, const struct metric *metric, const char *key)
{
    return metric->form == METRIC_NANOSECONDS ? stint_field_ns(object, key) : read_sum(object, key);
}

static struct place read_extreme(struct fields extreme, const struct metric *metric)
{
    if (metric->form != METRIC_RATIO)
        return stint_field_place(extreme, (uint64_t)read_amount(extreme, metric, "value"));
    const struct fields ratio = stint_field(extreme, "value");
    stint_field_number(ratio, "value", 0, 0); /* A scale of 0 only checks the number. */
    const char *text = ratio.value ? ratio.document->input->bytes + ratio.value->start : "0";
    return stint_field_place(extreme, stint_ratio_bits(strtod(text, NULL)));
}

static void read_tallies(struct fields all, struct profile *profile, struct row *row)
{
    size_t known = 0;
    for (int i = 0; i < (int)profile->metric_count; i++) {
        const struct metric *metric = &profile->metrics[i];
        const struct fields one = stint_field_object(all, metric->name);
        if (!one.value)
            continue;
        const bool is_ratio = metric->form == METRIC_RATIO;
        const struct merged_tally tally = {
            .total = read_amount(one, metric, is_ratio ? "numerator" : "value"),
            .self = read_amount(one, metric, is_ratio ? "denominator" : "self"),
            .threads = stint_field_count(one, "threads", INT64_MAX),
            .highest = read_extreme(stint_field_object(one, "max"), metric),
            .lowest = read_extreme(stint_field_object(one, "min"), metric)};
        stint_profile_add_tally(profile, row, i, &tally);
        known++;
    }
    if (all.value && known != all.value->length)
        stint_field_refuse(all,
                           "this row has a metric that is not among the profile's \"metrics\"");
}

/* Returns the name, from malloc. One that is not UTF-8 is stored in hexadecimal too. */
static char *read_name(struct fields row)
{
    stint_field_require(row, "name");
    const char *hex = stint_field_text(row, "name_hex");
    const size_t length = hex ? strlen(hex) / 2 : 0;
    char *name = hex ? allocate(length, 1) : strdup(text_or_empty(row, "name"));
    need_memory(name != NULL);
    for (size_t i = 0; i < length; i++)
        name[i] = (char)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    if (hex &&
        (strspn(hex, "0123456789abcdefABCDEF") != strlen(hex) || 2 * strlen(name) != strlen(hex)))
        stint_field_refuse(row, "\"name_hex\" should be pairs of hexadecimal digits, and none 00");
    if (!*name || strlen(name) > MAX_NAME_BYTES)
        stint_field_refuse(row, "a name should have from 1 to %d bytes", MAX_NAME_BYTES);
    return name;
}

/* The slot holds 1 + the number of the region of that name, and is 0 at first. */
static uint64_t *region_slot(const struct profile *profile, struct word_table *index,
                             const char *name)
{
    for (uint64_t key = stint_hash(name, strlen(name)) | 1;; key += 2) {
        uint64_t *slot = stint_word_at(index, key);
        need_memory(slot != NULL);
        if (!*slot ||
            strcmp(stint_profile_text(profile, profile->regions.rows[*slot - 1].name), name) == 0)
            return slot;
    }
}

static void identify_region(struct fields object, struct profile *profile, struct row *region,
                            const char *name, uint64_t *slot)
{
    if (*slot)
        stint_field_refuse(object, "there is a region \"%.200s\" already", name);
    *slot = profile->regions.count;
    region->name = stint_profile_add_text(profile, name, strlen(name));
    region->kind = (uint8_t)stint_kind_from_word(stint_field_text(object, "kind"));
    if (stint_kind(region->kind)->is_address)
        region->kind = NAME_REGION;
    if (stint_kind(region->kind)->is_function) {
        const char *source = text_or_empty(object, "source");
        stint_profile_add_text(profile, source, strlen(source));
    }
}

static void identify_path(struct fields object, const struct rows *paths, struct row *path,
                          uint64_t slot)
{
    const struct json_value *parent = stint_field(object, "parent").value;
    stint_field_require(object, "parent");
    if (parent && parent->type != JSON_NULL) {
        path->parent = (uint32_t)stint_field_count(object, "parent", UINT32_MAX - 1);
        if (path->parent >= paths->count - 1)
            stint_field_refuse(object,
                               "\"parent\" should be the index of an earlier path, or null");
    }
    if (!slot)
        stint_field_refuse(object, "this path's name is not among the \"regions\"");
    path->region = (uint32_t)slot - 1;
    /* A merge sorts by first appearance, and must leave parents first. */
    if (path->parent != NO_PARENT &&
        stint_stats_compare_order(&path->stats, &paths->rows[path->parent].stats) < 0)
        stint_field_refuse(object, "this path's \"first_seen\" is before its parent's");
}

static void read_rows(struct fields list, struct profile *profile, struct rows *rows,
                      struct word_table *index)
{
    for (struct fields one = stint_field_first(list); one.value; one = stint_field_next(one)) {
        one.place = one.document->input->bytes + one.value->start;
        stint_field_expect_object(one, "a row");
        struct row *row = &rows->rows[rows->count++];
        *row = (struct row){.parent = NO_PARENT};
        char *name = read_name(one);
        read_stats(one, &row->stats);
        read_tallies(stint_field_object(one, "metrics"), profile, row);
        if (!skips_sections)
            read_sections(one, &row->sections);
        uint64_t *slot = region_slot(profile, index, name);
        if (rows == &profile->regions)
            identify_region(one, profile, row, name, slot);
        else
            identify_path(one, rows, row, *slot);
        free(name);
    }
}

static struct fields list_of_rows(struct fields root, const char *key)
{
    const struct fields list = stint_field(root, key);
    if (!list.value || list.value->type != JSON_ARRAY)
        stint_field_refuse(list, "the profile has no array \"%s\"", key);
    return list;
}

static size_t count_rows_with_metrics(struct fields list)
{
    size_t count = 0;
    for (struct fields row = stint_field_first(list); row.value; row = stint_field_next(row))
        count += stint_field(row, "metrics").value != NULL;
    return count;
}

static void read_all_rows(struct fields root, struct profile *profile)
{
    const struct fields regions = list_of_rows(root, "regions");
    const struct fields paths = list_of_rows(root, "paths");
    struct room room = {.regions = stint_field_length(regions),
                        .paths = stint_field_length(paths),
                        .text_bytes = root.document->string_bytes};
    if (profile->metric_count)
        room.tally_blocks = count_rows_with_metrics(regions) + count_rows_with_metrics(paths);
    need_memory(stint_profile_reserve(profile, room));
    struct word_table index = {NULL, 0, 0};
    read_rows(regions, profile, &profile->regions, &index);
    read_rows(paths, profile, &profile->paths, &index);
    stint_word_table_release(&index);
}

bool read_json_profile(const struct input *input, struct profile *profile)
{
    struct json_document document;
    if (!json_parse_profile(input, &document))
        return false;
    const struct fields root = {&document, document.values, input->bytes + document.values->start};
    check_version(root);
    read_run(root, profile);
    read_notes(stint_field_array(root, "facts"), profile, NOTE_FACT, "key", "value");
    read_notes(stint_field_array(root, "remarks"), profile, NOTE_REMARK, "text", NULL);
    read_notes(stint_field_array(root, "mistakes"), profile, NOTE_MISTAKE, "text", NULL);
    read_notes(stint_field_array(root, "hosts"), profile, NOTE_HOST, NULL, "host");
    read_metrics(stint_field_array(root, "metrics"), profile);
    read_sections(root, &profile->sections);
    read_all_rows(root, profile);
    json_document_free(&document);
    return true;
}
