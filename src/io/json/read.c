/* timing.json, as doc/profile-format.md describes it. */
#include <inttypes.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "base/key.h"
#include "base/word_table.h"
#include "format/stamp.h"
#include "io/json/keys.h"
#include "io/json/rows.h"
#include "io/readers.h"
#include "profile/notes.h"
#include "profile/tallies.h"

enum { MOST_METRICS = 256, MOST_NOTES = 1 << 16, MOST_WORKERS = 8, ROWS_PER_WORKER = 2000 };

/* What a row has besides its figures, until it can be filed. */
struct extra {
    char *name, *source;
    struct histogram *sizes;
    struct tally *tallies;
};

struct reader {
    const struct input *input;
    struct json_outline outline;
    struct profile *profile;
    struct extra *extras; /* The regions', then the paths'. */
};

static struct fields top_member(const struct reader *reader, const char *key, bool is_needed)
{
    const struct span span = json_outline_member(&reader->outline, key);
    if (!span.start && is_needed)
        fail_at(reader->input, reader->outline.start, "the profile has no \"%s\"", key);
    return (struct fields){reader->input, span.start,
                           span.start ? json_span_parse(reader->input, span) : NULL};
}

static void check_version(const struct reader *reader)
{
    const struct fields member = top_member(reader, "format_version", true);
    const uint64_t version =
        (uint64_t)field_value(member, member.object, "format_version", 1, UINT64_MAX);
    if (version > JSON_FORMAT_VERSION)
        fail_at(reader->input, member.place,
                "the format's version is %" PRIu64
                ", and this gptl reads up to %d: use a newer release of Stint",
                version, JSON_FORMAT_VERSION);
    if (version == 0)
        fail_at(reader->input, member.place, "the format has no version 0");
}

static void add_note(const struct reader *reader, struct fields where, enum note_kind kind,
                     uint32_t rank, const char *key, const char *value)
{
    if (reader->profile->note_count == MOST_NOTES && kind != NOTE_HOST)
        fail_at(reader->input, where.place, "a profile may have %d facts and remarks at most",
                MOST_NOTES);
    need_memory(kind == NOTE_MISTAKE ? stint_notes_count(reader->profile, rank, key ? key : "",
                                                         field_count(where, "count", UINT64_MAX))
                                     : stint_notes_set(reader->profile, kind, rank, key ? key : "",
                                                       value ? value : ""));
}

static void read_run(const struct reader *reader)
{
    struct profile *profile = reader->profile;
    const struct fields member = top_member(reader, "run", true);
    const struct fields run = fields_of(member, member.object, "\"run\"");
    for (int i = 0; i < TOTAL_KINDS; i++)
        profile->total[i] =
            field_count(run, stint_total_keys[i], i == TOTAL_RANKS ? UINT32_MAX : UINT64_MAX);
    if (profile->total[TOTAL_RANKS] == 0)
        fail_at(reader->input, run.place, "\"ranks\" should be 1 or more");
    profile->lowest_rank = (uint32_t)field_count(run, "lowest_rank", UINT32_MAX);
    profile->threads_on_lowest_rank =
        (uint32_t)field_count(run, "threads_on_lowest_rank", UINT32_MAX);
    for (void *at = json_object_iter((json_t *)run.object); at;
         at = json_object_iter_next((json_t *)run.object, at))
        if (json_is_string(json_object_iter_value(at)))
            add_note(reader, run, NOTE_RUN, profile->lowest_rank, json_object_iter_key(at),
                     json_string_value(json_object_iter_value(at)));
}

static void read_stamp(const struct reader *reader)
{
    const struct fields stamp = top_member(reader, STAMP_NOTE, false);
    if (json_is_string(stamp.object))
        add_note(reader, stamp, NOTE_RUN, reader->profile->lowest_rank, STAMP_NOTE,
                 json_string_value(stamp.object));
}

static struct fields top_list(const struct reader *reader, const char *key)
{
    const struct fields list = top_member(reader, key, false);
    if (list.object && !json_is_array(list.object))
        fail_at(reader->input, list.place, "\"%s\" should be an array", key);
    return list;
}

static void read_notes(const struct reader *reader, const char *list_key, enum note_kind kind,
                       const char *key_key, const char *value_key)
{
    const struct fields list = top_list(reader, list_key);
    for (size_t i = 0; i < json_array_size(list.object); i++) {
        const struct fields note = fields_of(list, json_array_get(list.object, i), "each entry");
        add_note(reader, note, kind, (uint32_t)field_count(note, "rank", UINT32_MAX),
                 key_key ? field_text(note, key_key) : NULL,
                 value_key ? field_text(note, value_key) : NULL);
    }
}

static void copy_text(struct fields fields, const char *key, char *field, size_t size)
{
    const char *text = field_text(fields, key);
    if (text && (size_t)snprintf(field, size, "%s", text) >= size)
        fail_at(fields.input, fields.place, "a metric's \"%s\" may have %zu bytes at most", key,
                size - 1);
}

static void read_metrics(const struct reader *reader)
{
    const struct fields list = top_list(reader, "metrics");
    if (json_array_size(list.object) > MOST_METRICS)
        fail_at(reader->input, list.place, "a profile may have %d metrics at most", MOST_METRICS);
    for (size_t i = 0; i < json_array_size(list.object); i++) {
        const struct fields one = fields_of(list, json_array_get(list.object, i), "each metric");
        struct metric metric = {
            .form = (uint8_t)field_word(one, "form", stint_form_words, METRIC_FORMS),
            .role = (uint8_t)field_word(one, "role", stint_role_words, METRIC_ROLES),
            .has_self = field_flag(one, "self"),
            .is_estimate = field_flag(one, "estimate"),
            .scale = (uint32_t)field_count(one, "scale", UINT32_MAX)};
        field_require(one, "name");
        copy_text(one, "name", metric.name, sizeof metric.name);
        copy_text(one, "heading", metric.heading, sizeof metric.heading);
        copy_text(one, "unit", metric.unit, sizeof metric.unit);
        need_memory(stint_profile_add_metric(reader->profile, &metric));
    }
}

static void *copy_of(const void *bytes, size_t size)
{
    return memcpy(allocate(size, 1), bytes, size);
}

static struct span span_of(const struct reader *reader, size_t number)
{
    const struct spans *regions = &reader->outline.regions;
    return number < regions->count ? regions->all[number]
                                   : reader->outline.paths.all[number - regions->count];
}

static struct row *row_of(const struct reader *reader, size_t number)
{
    const size_t regions = reader->outline.regions.count;
    return number < regions ? &reader->profile->regions.rows[number]
                            : &reader->profile->paths.rows[number - regions];
}

static void read_row(const struct reader *reader, size_t number)
{
    const struct span span = span_of(reader, number);
    const struct fields fields = fields_of((struct fields){reader->input, span.start, NULL},
                                           json_span_parse(reader->input, span), "a row");
    const size_t regions = reader->outline.regions.count;
    struct row *row = row_of(reader, number);
    struct extra *extra = &reader->extras[number];
    struct histogram sizes;
    struct tally tallies[MOST_METRICS];
    *row = (struct row){.parent = NO_PARENT};
    extra->name = read_name(fields);
    read_stats(fields, &row->stats);
    if (read_tallies(fields, reader->profile, tallies))
        extra->tallies = copy_of(tallies, reader->profile->metric_count * sizeof *tallies);
    if (number < regions) {
        row->kind = (uint8_t)stint_kind_from_word(field_text(fields, "kind"));
        if (stint_kind(row->kind)->is_address)
            row->kind = NAME_REGION;
        if (stint_kind(row->kind)->is_function)
            extra->source =
                text_of("%s", field_text(fields, "source") ? field_text(fields, "source") : "");
        row->series = read_series(field_object(fields, "steps"));
        if (read_sizes(fields, &sizes))
            extra->sizes = copy_of(&sizes, sizeof sizes);
    } else if (field_require(fields, "parent"),
               !json_is_null(json_object_get(fields.object, "parent"))) {
        row->parent = (uint32_t)field_count(fields, "parent", UINT32_MAX - 1);
        if (row->parent >= number - regions)
            fail_at(reader->input, span.start,
                    "\"parent\" should be the index of an earlier path, or null");
    }
}

struct share {
    const struct reader *reader;
    size_t first, end;
    pthread_t thread;
    bool has_thread;
};

static void *read_share(void *own)
{
    const struct share *share = own;
    for (size_t number = share->first; number < share->end; number++)
        read_row(share->reader, number);
    json_span_release();
    return NULL;
}

/* Parsing is most of the time, so the processors share it. */
static void read_rows(const struct reader *reader, size_t count)
{
    cpu_set_t processors;
    const size_t available = sched_getaffinity(0, sizeof processors, &processors) == 0
                                 ? (size_t)CPU_COUNT(&processors)
                                 : 1;
    const size_t workers =
        stint_min(stint_min(available, MOST_WORKERS), 1 + count / ROWS_PER_WORKER);
    struct share shares[MOST_WORKERS];
    for (size_t i = 0; i < workers; i++) {
        shares[i] = (struct share){
            .reader = reader, .first = count * i / workers, .end = count * (i + 1) / workers};
        shares[i].has_thread =
            i > 0 && pthread_create(&shares[i].thread, NULL, read_share, &shares[i]) == 0;
    }
    for (size_t i = 0; i < workers; i++) {
        if (shares[i].has_thread)
            pthread_join(shares[i].thread, NULL);
        else
            read_share(&shares[i]);
    }
}

/* 1 + the number of the region of that name, which is 0 at first. */
static uint64_t *region_slot(const struct reader *reader, struct word_table *index,
                             const char *name)
{
    for (uint64_t key = stint_hash(name, strlen(name)) | 1;; key += 2) {
        uint64_t *slot = stint_word_at(index, key);
        if (!slot)
            fail("out of memory");
        if (!*slot || strcmp(reader->extras[*slot - 1].name, name) == 0)
            return slot;
    }
}

static void file_region(const struct reader *reader, struct word_table *index, size_t number)
{
    const struct extra *extra = &reader->extras[number];
    struct row *row = row_of(reader, number);
    uint64_t *slot = region_slot(reader, index, extra->name);
    if (*slot)
        fail_at(reader->input, span_of(reader, number).start,
                "there is a region \"%.200s\" already", extra->name);
    *slot = number + 1;
    row->name = stint_profile_add_text(reader->profile, extra->name, strlen(extra->name));
    if (extra->source)
        stint_profile_add_text(reader->profile, extra->source, strlen(extra->source));
    stint_profile_add_sizes(reader->profile, row, extra->sizes);
}

static void file_path(const struct reader *reader, struct word_table *index, size_t number)
{
    struct row *row = row_of(reader, number);
    const uint64_t region = *region_slot(reader, index, reader->extras[number].name);
    if (!region)
        fail_at(reader->input, span_of(reader, number).start,
                "this path's name is not among the \"regions\"");
    row->region = (uint32_t)region - 1;
    /* A merge sorts by this, and must leave parents first. */
    if (row->parent != NO_PARENT &&
        stint_stats_compare_order(&row->stats, &reader->profile->paths.rows[row->parent].stats) < 0)
        fail_at(reader->input, span_of(reader, number).start,
                "this path's \"first_seen\" is before its parent's");
}

static void file_rows(const struct reader *reader, size_t count)
{
    struct profile *profile = reader->profile;
    struct room room = {0};
    for (const struct extra *extra = reader->extras; extra < reader->extras + count; extra++) {
        if (extra < reader->extras + profile->regions.count)
            room.text_bytes +=
                strlen(extra->name) + 1 + (extra->source ? strlen(extra->source) + 1 : 0);
        room.histograms += extra->sizes != NULL;
        room.tally_blocks += extra->tallies != NULL;
    }
    need_memory(stint_profile_reserve(profile, room));
    struct word_table index = {NULL, 0, 0};
    for (size_t number = 0; number < count; number++) {
        (number < profile->regions.count ? file_region : file_path)(reader, &index, number);
        for (int i = 0; reader->extras[number].tallies && i < (int)profile->metric_count; i++)
            stint_profile_add_tally(profile, row_of(reader, number), i,
                                    &reader->extras[number].tallies[i]);
    }
    stint_word_table_release(&index);
}

static void read_all_rows(struct reader *reader)
{
    for (const char *key = "regions"; key; key = *key == 'r' ? "paths" : NULL) {
        const struct span span = json_outline_member(&reader->outline, key);
        if (!span.start || *span.start != '[')
            fail_at(reader->input, span.start ? span.start : reader->outline.start,
                    "the profile has no array \"%s\"", key);
    }
    const struct room room = {.regions = reader->outline.regions.count,
                              .paths = reader->outline.paths.count};
    const size_t count = room.regions + room.paths;
    need_memory(stint_profile_reserve(reader->profile, room));
    reader->profile->regions.count = (uint32_t)room.regions;
    reader->profile->paths.count = (uint32_t)room.paths;
    reader->extras = allocate(count, sizeof *reader->extras);
    read_rows(reader, count);
    file_rows(reader, count);
    for (struct extra *extra = reader->extras; extra < reader->extras + count; extra++) {
        free(extra->name);
        free(extra->source);
        free(extra->sizes);
        free(extra->tallies);
    }
    free(reader->extras);
}

bool read_json_profile(const struct input *input, struct profile *profile)
{
    struct reader reader = {.input = input, .profile = profile};
    if (!json_outline_find(input, &reader.outline))
        return false;
    check_version(&reader);
    read_run(&reader);
    read_stamp(&reader);
    read_notes(&reader, "facts", NOTE_FACT, "key", "value");
    read_notes(&reader, "remarks", NOTE_REMARK, "text", NULL);
    read_notes(&reader, "mistakes", NOTE_MISTAKE, "text", NULL);
    read_notes(&reader, "hosts", NOTE_HOST, NULL, "host");
    read_metrics(&reader);
    const struct fields steps = top_member(&reader, "steps", false);
    profile->steps = read_series(fields_of(steps, steps.object, "\"steps\""));
    read_all_rows(&reader);
    json_outline_free(&reader.outline);
    return true;
}
