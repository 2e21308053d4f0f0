/* Merges, packs and stores the sizes of messages. */
#include "modules/mpi/sizes.h"

#include <stdlib.h>

#include "io/json/document.h"
#include "io/json/values.h"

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
