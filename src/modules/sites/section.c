/* Merges, packs and stores a path's sites. */
#include "modules/sites/list.h"

#include <stdlib.h>
#include <string.h>

#include "io/json/document.h"
#include "io/json/values.h"

static const char *const byte_keys[DIRECTIONS] = {
    [SENT] = "bytes_sent", [RECEIVED] = "bytes_received"};
static const char *const message_keys[DIRECTIONS] = {
    [SENT] = "messages_sent", [RECEIVED] = "messages_received"};

static void *merge_sites(const void *ours, const void *theirs)
{
    const struct site_list *first = ours;
    const struct site_list *second = theirs;
    const size_t own_count = first ? first->count : 0;
    struct listed_site *all = calloc(own_count + second->count + 1, sizeof *all);
    if (!all)
        return NULL;
    if (first)
        memcpy(all, first->all, own_count * sizeof *all);
    memcpy(all + own_count, second->all, second->count * sizeof *all);
    struct site_list *sum = stint_site_list_of(all, own_count + second->count);
    free(all);
    return sum;
}

static void walk_site(struct cursor *cursor, struct listed_site *site)
{
    struct site_figures *figures = &site->figures;
    site->call = stint_walk_text(cursor, site->call);
    WALK(cursor, site->key);
    WALK(cursor, figures->calls);
    WALK(cursor, figures->total_ns);
    WALK(cursor, figures->wait_ns);
    WALK(cursor, figures->threads);
    WALK(cursor, figures->useful_ns);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        WALK(cursor, figures->bytes[direction]);
        WALK(cursor, figures->messages[direction]);
    }
    site->frame_count = stint_walk_below(cursor, (uint32_t)site->frame_count, MAX_SITE_FRAMES + 1);
    for (struct site_frame *frame = site->frames; frame < site->frames + site->frame_count;
         frame++) {
        frame->function = stint_walk_text(cursor, frame->function);
        frame->source = stint_walk_text(cursor, frame->source);
        frame->address = stint_walk_text(cursor, frame->address);
    }
}

static void walk_sites(struct cursor *cursor, void **data)
{
    const struct site_list *list = *data;
    const size_t count = stint_walk_below(cursor, list ? (uint32_t)list->count : 0,
                                          stint_min(stint_count_bound(cursor), 2 * MAX_SITES));
    if (list) {
        for (size_t i = 0; i < count; i++) {
            struct listed_site copy = list->all[i];
            walk_site(cursor, &copy);
        }
        return;
    }
    struct listed_site *all = calloc(count + 1, sizeof *all);
    for (size_t i = 0; all && i < count && !cursor->has_failed; i++)
        walk_site(cursor, &all[i]);
    *data = all && !cursor->has_failed ? stint_site_list_of(all, count) : NULL;
    cursor->has_failed |= !*data;
    free(all);
}

static void write_text(FILE *out, const char *key, const char *text)
{
    if (*text)
        stint_json_string(out, stint_json_key(out, key), text);
}

static void write_site(FILE *out, const struct listed_site *site)
{
    const struct site_figures *figures = &site->figures;
    stint_json_integer(out, "{\"calls\":", figures->calls);
    stint_json_seconds(out, stint_json_key(out, "total_s"), figures->total_ns);
    if (figures->wait_ns)
        stint_json_seconds(out, stint_json_key(out, "wait_s"), figures->wait_ns);
    if (figures->threads) {
        stint_json_integer(out, stint_json_key(out, "team_sizes"), figures->threads);
        stint_json_seconds(out, stint_json_key(out, "useful_s"), figures->useful_ns);
    }
    for (int i = 0; i < DIRECTIONS; i++) {
        if (!figures->messages[i] && !figures->bytes[i])
            continue;
        stint_json_integer(out, stint_json_key(out, byte_keys[i]), figures->bytes[i]);
        stint_json_integer(out, stint_json_key(out, message_keys[i]), figures->messages[i]);
    }
    write_text(out, "call", site->call);
    fputs(",\"callers\":[", out);
    for (size_t i = 0; i < site->frame_count; i++) {
        stint_json_string(out, i ? ",{\"function\":" : "{\"function\":", site->frames[i].function);
        write_text(out, "source", site->frames[i].source);
        write_text(out, "address", site->frames[i].address);
        fputc('}', out);
    }
    fputs("]}", out);
}

static void write_sites(struct json_object object, const void *data)
{
    const struct site_list *list = data;
    stint_json_member(object, "sites");
    fputc('[', object.out);
    for (size_t i = 0; i < list->count; i++) {
        fputs(i ? "," : "", object.out);
        write_site(object.out, &list->all[i]);
    }
    fputc(']', object.out);
}

static const char *text_or_empty(struct fields object, const char *key)
{
    const char *text = stint_field_text(object, key);
    return text ? text : "";
}

static void read_site(struct fields object, struct listed_site *site)
{
    struct site_figures *figures = &site->figures;
    stint_field_expect_object(object, "a site");
    site->call = text_or_empty(object, "call");
    figures->calls = stint_field_count(object, "calls", UINT64_MAX);
    figures->total_ns = stint_field_ns(object, "total_s");
    figures->wait_ns = stint_field_ns(object, "wait_s");
    figures->threads = stint_field_count(object, "team_sizes", UINT64_MAX);
    figures->useful_ns = stint_field_ns(object, "useful_s");
    for (int i = 0; i < DIRECTIONS; i++) {
        const struct fields bytes = stint_field(object, byte_keys[i]);
        figures->bytes[i] =
            bytes.value ? stint_field_number(bytes, byte_keys[i], 1, LARGEST_SUM) : 0;
        figures->messages[i] = stint_field_count(object, message_keys[i], UINT64_MAX);
    }
    for (struct fields frame = stint_field_first(stint_field_array(object, "callers"));
         frame.value && site->frame_count < MAX_SITE_FRAMES; frame = stint_field_next(frame)) {
        stint_field_expect_object(frame, "a caller");
        stint_field_require(frame, "function");
        site->frames[site->frame_count++] =
            (struct site_frame){text_or_empty(frame, "function"), text_or_empty(frame, "source"),
                                text_or_empty(frame, "address")};
    }
}

static bool read_sites(struct fields object, void **data)
{
    const struct fields sites = stint_field_array(object, "sites");
    const size_t count = stint_field_length(sites);
    if (count == 0)
        return true;
    if (count >= (size_t)2 * MAX_SITES)
        stint_field_refuse(sites, "a path has too many \"sites\": the limit is %d", MAX_SITES);
    struct listed_site *all = calloc(count, sizeof *all);
    struct listed_site *site = all;
    for (struct fields one = stint_field_first(sites); all && one.value;
         one = stint_field_next(one))
        read_site(one, site++);
    *data = all ? stint_site_list_of(all, count) : NULL;
    free(all);
    return *data != NULL;
}

const struct section stint_site_sections[] = {
    {.name = "sites",
     .merge = merge_sites,
     .walk = walk_sites,
     .write = write_sites,
     .read = read_sites,
     .from_snapshot = stint_name_sites},
    {0},
};
