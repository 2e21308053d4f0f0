/* Copies, packs and stores lists of spreads. */
#include "modules/openmp/spreads.h"

#include <stdlib.h>

#include "base/arrays.h"
#include "io/json/document.h"
#include "io/json/values.h"

static const char *const keys[SITE_FIGURES] = {
    [SITE_CALLS] = "calls",   [SITE_THREADS] = "team_sizes",    [SITE_BARRIERS] = "barriers",
    [SITE_TOTAL] = "total_s", [SITE_USEFUL] = "useful_s",       [SITE_WAIT] = "wait_s",
    [SITE_LOST] = "lost_s",   [SITE_IMBALANCE] = "imbalance_s",
};

struct extent stint_extent_of(const struct spread *spread)
{
    struct extent extent = {.least = spread->threads ? UINT64_MAX : 0};
    stint_wide sum = 0;
    for (uint32_t t = 0; t < spread->threads; t++) {
        extent.slowest = spread->ns[t] > extent.most ? t : extent.slowest;
        extent.most = stint_max(extent.most, spread->ns[t]);
        extent.least = stint_min(extent.least, spread->ns[t]);
        sum += spread->ns[t];
    }
    extent.mean = spread->threads ? (uint64_t)(sum / spread->threads) : 0;
    return extent;
}

static void release_one(const struct spread *spread)
{
    free(spread->path);
    free(spread->name);
    free(spread->function);
    free(spread->source);
    free(spread->ns);
}

void stint_spreads_release(void *data)
{
    struct spreads *list = data;
    for (uint32_t i = 0; list && i < list->count; i++)
        release_one(&list->all[i]);
    free(list ? list->all : NULL);
    free(list);
}

static char *copy_of(const char *text)
{
    return strdup(text ? text : "");
}

struct spread *stint_spreads_add(struct spreads *list, const struct spread *spread)
{
    struct spread copy = *spread;
    copy.path = copy_of(spread->path);
    copy.name = copy_of(spread->name);
    copy.function = copy_of(spread->function);
    copy.source = copy_of(spread->source);
    copy.ns = calloc((size_t)spread->threads + 1, sizeof *copy.ns);
    struct spread *all = stint_with_room(list->all, list->count, sizeof *all);
    list->all = all ? all : list->all;
    if (!all || !copy.path || !copy.name || !copy.function || !copy.source || !copy.ns) {
        release_one(&copy);
        return NULL;
    }
    for (uint32_t t = 0; spread->ns && t < spread->threads; t++)
        copy.ns[t] = LOAD(spread->ns[t]);
    all[list->count] = copy;
    return &all[list->count++];
}

void *stint_spreads_join(const void *ours, const void *theirs)
{
    const struct spreads *const parts[2] = {ours, theirs};
    struct spreads *sum = malloc(sizeof *sum);
    if (!sum)
        return NULL;
    *sum = (struct spreads){NULL, 0, parts[1]->lost_ns, parts[1]->uneven_ns, parts[1]->rank};
    for (size_t part = 0; part < 2; part++) {
        for (uint32_t i = 0; parts[part] && i < parts[part]->count; i++) {
            if (!stint_spreads_add(sum, &parts[part]->all[i])) {
                stint_spreads_release(sum);
                return NULL;
            }
        }
    }
    return sum;
}

static bool is_less_even(const struct spreads *one, const struct spreads *other)
{
    if (one->lost_ns != other->lost_ns)
        return one->lost_ns > other->lost_ns;
    return one->uneven_ns != other->uneven_ns ? one->uneven_ns > other->uneven_ns
                                              : one->rank < other->rank;
}

void *stint_spreads_choose(const void *ours, const void *theirs)
{
    return stint_spreads_join(NULL, ours && !is_less_even(theirs, ours) ? ours : theirs);
}

/* When reading, the spread is empty, and what is read is added to the list. */
static void walk_one(struct cursor *cursor, struct spreads *list, struct spread spread)
{
    char **const texts[] = {&spread.path, &spread.name, &spread.function, &spread.source};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = (char *)stint_walk_text(cursor, *texts[i]);
    for (int i = 0; i < SITE_FIGURES; i++)
        WALK(cursor, spread.figures[i]);
    spread.threads = stint_walk_below(cursor, spread.threads, stint_count_bound(cursor));
    const struct spread *held =
        cursor->is_reading && !cursor->has_failed ? stint_spreads_add(list, &spread) : &spread;
    cursor->has_failed |= !held;
    for (uint32_t t = 0; !cursor->has_failed && t < held->threads; t++)
        WALK(cursor, held->ns[t]);
}

void stint_spreads_walk(struct cursor *cursor, void **data)
{
    struct spreads *list = stint_walk_block(cursor, data, sizeof *list);
    if (!list)
        return;
    WALK(cursor, list->lost_ns);
    WALK(cursor, list->uneven_ns);
    WALK(cursor, list->rank);
    const uint32_t count = stint_walk_below(cursor, list->count, stint_count_bound(cursor));
    for (uint32_t i = 0; i < count && !cursor->has_failed; i++)
        walk_one(cursor, list, cursor->is_reading ? (struct spread){0} : list->all[i]);
}

static void write_one(FILE *out, const struct spread *spread)
{
    stint_json_string(out, "\n{\"path\":", spread->path);
    stint_json_string(out, stint_json_key(out, "name"), spread->name);
    if (stint_is_parallel_region(spread)) {
        stint_json_string(out, stint_json_key(out, "function"), spread->function);
        stint_json_string(out, stint_json_key(out, "source"), spread->source);
        for (int i = 0; i < SITE_FIGURES; i++)
            (i < FIRST_SITE_TIME ? stint_json_integer : stint_json_seconds)(
                out, stint_json_key(out, keys[i]), spread->figures[i]);
    }
    fputs(",\"threads_s\":[", out);
    for (uint32_t t = 0; t < spread->threads; t++)
        stint_json_seconds(out, t ? "," : "", spread->ns[t]);
    fputs("]}", out);
}

void stint_thread_table_write(struct json_object object, const void *data)
{
    const struct spreads *table = data;
    FILE *out = object.out;
    stint_json_member(object, "thread_table");
    stint_json_integer(out, "{\"rank\":", table->rank);
    stint_json_seconds(out, stint_json_key(out, "lost_s"), table->lost_ns);
    stint_json_seconds(out, stint_json_key(out, "uneven_s"), table->uneven_ns);
    fputs(",\"rows\":[", out);
    for (uint32_t i = 0; i < table->count; i++) {
        fputs(i ? "," : "", out);
        write_one(out, &table->all[i]);
    }
    fputs("]}", out);
}

static bool read_one(struct fields row, struct spreads *table)
{
    stint_field_expect_object(row, "a row of \"thread_table\"");
    const struct fields times = stint_field_array(row, "threads_s");
    struct spread spread = {
        (char *)stint_field_text(row, "path"), (char *)stint_field_text(row, "name"),
        (char *)stint_field_text(row, "function"), (char *)stint_field_text(row, "source"),
        .threads = (uint32_t)stint_field_length(times)};
    for (int i = 0; i < SITE_FIGURES; i++)
        spread.figures[i] = i < FIRST_SITE_TIME ? stint_field_count(row, keys[i], UINT64_MAX)
                                                : stint_field_duration(row, keys[i]);
    const struct spread *added = stint_spreads_add(table, &spread);
    uint64_t *ns = added ? added->ns : NULL;
    for (struct fields time = stint_field_first(times); ns && time.value;
         time = stint_field_next(time))
        *ns++ = (uint64_t)stint_field_number(time, "threads_s", NS_PER_SECOND, UINT64_MAX);
    return added != NULL;
}

bool stint_thread_table_read(struct fields object, void **data)
{
    const struct fields stored = stint_field_object(object, "thread_table");
    struct spreads *table = stored.value ? calloc(1, sizeof *table) : NULL;
    *data = table;
    if (!table)
        return !stored.value;
    table->rank = (uint32_t)stint_field_count(stored, "rank", UINT32_MAX);
    table->lost_ns = stint_field_duration(stored, "lost_s");
    table->uneven_ns = stint_field_duration(stored, "uneven_s");
    for (struct fields row = stint_field_first(stint_field_array(stored, "rows")); row.value;
         row = stint_field_next(row))
        if (!read_one(row, table))
            return false;
    return true;
}
