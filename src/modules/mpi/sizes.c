/* Reads the traffic of MPI calls into snapshots, and merges, packs and stores the sizes of
 * messages. */
#include "modules/mpi/sizes.h"

#include <stdlib.h>

#include "io/json/document.h"
#include "io/json/values.h"
#include "modules/mpi/traffic.h"

static const char *const keys[DIRECTIONS] = {[SENT] = "sizes_sent", [RECEIVED] = "sizes_received"};

static void add_sizes(struct histogram *sum, const struct histogram *more)
{
    for (int direction = 0; more && direction < DIRECTIONS; direction++)
        for (int i = 0; i < SIZE_CLASSES; i++)
            sum->messages[direction][i] += more->messages[direction][i];
}

static void *merge_sizes(const void *ours, const void *theirs)
{
    struct histogram *sum = calloc(1, sizeof *sum);
    if (sum) {
        add_sizes(sum, ours);
        add_sizes(sum, theirs);
    }
    return sum;
}

static void walk_sizes(struct cursor *cursor, void **data)
{
    struct histogram *sizes = stint_walk_block(cursor, data, sizeof *sizes);
    for (int direction = 0; sizes && direction < DIRECTIONS; direction++)
        for (int i = 0; i < SIZE_CLASSES; i++)
            WALK(cursor, sizes->messages[direction][i]);
}

static void write_sizes(struct json_object object, const void *data)
{
    const struct histogram *sizes = data;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const char *before = "[";
        stint_json_member(object, keys[direction]);
        fputc('[', object.out);
        for (int i = 0; i < SIZE_CLASSES; i++) {
            if (!sizes->messages[direction][i])
                continue;
            stint_json_integer(object.out, before, stint_smallest_of_class(i));
            stint_json_integer(object.out, ",", sizes->messages[direction][i]);
            fputc(']', object.out);
            before = ",[";
        }
        fputc(']', object.out);
    }
}

static void read_class(struct fields pair, const char *key, uint64_t *messages)
{
    const struct fields first = stint_field_first(pair);
    const uint64_t from =
        (uint64_t)stint_field_number(first, key, 1, stint_smallest_of_class(SIZE_CLASSES - 1));
    if (stint_field_length(pair) != 2 || from & (from - 1))
        stint_field_refuse(pair, "\"%s\" should hold pairs of a power of two and a count", key);
    messages[from ? __builtin_ctzll(from) + 1 : 0] =
        (uint64_t)stint_field_number(stint_field_next(first), key, 1, UINT64_MAX);
}

static bool read_sizes(struct fields object, void **data)
{
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const struct fields classes = stint_field_array(object, keys[direction]);
        if (!classes.value)
            continue;
        if (!*data)
            *data = calloc(1, sizeof(struct histogram));
        struct histogram *sizes = *data;
        if (!sizes)
            return false;
        for (struct fields pair = stint_field_first(classes); pair.value;
             pair = stint_field_next(pair))
            read_class(pair, keys[direction], sizes->messages[direction]);
    }
    return true;
}

const struct section stint_mpi_sections[] = {
    {.name = "sizes",
     .merge = merge_sizes,
     .walk = walk_sizes,
     .write = write_sizes,
     .read = read_sizes},
    {0},
};

static bool read_bytes(const struct tree_reading *reading)
{
    for (uint32_t path = 0; path < reading->node_count; path++)
        for (const struct traffic *traffic = stint_first_site(reading, path); traffic;
             traffic = stint_next_site(reading->source, traffic))
            for (int i = 0; i < DIRECTIONS; i++)
                reading->thread->paths[path].figures.bytes[i] += stint_bytes_of(traffic, i);
    return true;
}

static bool add_messages(struct snapshot_region *region, const struct traffic *traffic)
{
    struct histogram sizes;
    bool has_any = false;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        for (int i = 0; i < SIZE_CLASSES; i++) {
            sizes.messages[direction][i] = LOAD(traffic->by_owner[direction].messages[i]) +
                                           LOAD(traffic->by_others[direction].messages[i]);
            has_any |= sizes.messages[direction][i] != 0;
        }
    }
    return !has_any || stint_section_add(&region->sections, SIZES_SECTION, &sizes);
}

static bool add_site(const struct tree_reading *reading, uint32_t path,
                     const struct traffic *traffic)
{
    struct thread_snapshot *thread = reading->thread;
    struct snapshot_region *region = &thread->regions[thread->paths[path].region];
    const bool has_bytes = stint_bytes_of(traffic, SENT) || stint_bytes_of(traffic, RECEIVED);
    if (stint_kind_of(region)->is_mpi && !add_messages(region, traffic))
        return false;
    return !has_bytes || !stint_uses_metric(reading->snapshot, METRIC_DEVICE_BYTES_SENT) ||
           (stint_add_to_row(thread, path, METRIC_DEVICE_BYTES_RECEIVED,
                             LOAD(traffic->device_bytes[RECEIVED])) &&
            stint_add_to_row(thread, path, METRIC_DEVICE_BYTES_SENT,
                             LOAD(traffic->device_bytes[SENT])));
}

static bool add_traffic(const struct tree_reading *reading)
{
    for (uint32_t path = 0; path < reading->node_count; path++)
        for (const struct traffic *traffic = stint_first_site(reading, path); traffic;
             traffic = stint_next_site(reading->source, traffic))
            if (!add_site(reading, path, traffic))
                return false;
    return true;
}

static bool is_sound_path(struct raw_copy *copy, const struct tree *tree, const struct node *node)
{
    (void)tree;
    for (stint_ref ref = stint_copy_node_record(copy, node, SLOT_OF_mpi); ref;) {
        const struct traffic *traffic = stint_copy_record(copy, ref, sizeof *traffic);
        if (!traffic || !stint_copy_spend(copy))
            return false;
        ref = traffic->site.next_of_path;
    }
    return true;
}

const struct reader stint_mpi_reader = {
    .correct_paths = read_bytes, .add_to_rows = add_traffic, .is_sound_path = is_sound_path};
