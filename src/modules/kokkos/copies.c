/* Reads the bytes of deep copies into snapshots, and merges, stores and shows them. */
#include <stdlib.h>

#include "modules/kokkos/records.h"

#define KEY "bytes_copied"

static const struct section *const section = &stint_kokkos_sections[COPIES_SECTION];

bool stint_copies_add_to_rows(const struct tree_reading *reading)
{
    for (uint32_t i = 0; i < reading->node_count; i++) {
        const struct copied *record = stint_read_record(reading, i, SLOT_OF_kokkos);
        const stint_wide bytes = record ? LOAD(record->bytes) : 0;
        struct snapshot_path *path = &reading->thread->paths[i];
        if (bytes &&
            !(stint_section_add(&path->sections, section, &bytes) &&
              stint_section_add(&reading->thread->regions[path->region].sections, section, &bytes)))
            return false;
    }
    return true;
}

void *stint_copies_merge(const void *ours, const void *theirs)
{
    stint_wide *sum = malloc(sizeof *sum);
    if (sum)
        *sum = (ours ? *(const stint_wide *)ours : 0) + *(const stint_wide *)theirs;
    return sum;
}

void stint_copies_walk(struct cursor *cursor, void **data)
{
    stint_wide *bytes_copied = stint_walk_block(cursor, data, sizeof *bytes_copied);
    if (bytes_copied)
        WALK(cursor, *bytes_copied);
}

void stint_copies_write(struct json_object object, const void *data)
{
    stint_json_member(object, KEY);
    stint_json_integer(object.out, "", *(const stint_wide *)data);
}

bool stint_copies_read(struct fields object, void **data)
{
    const stint_wide bytes = stint_field_number(stint_field(object, KEY), KEY, 1, LARGEST_SUM);
    *data = bytes ? stint_copies_merge(NULL, &bytes) : NULL;
    return *data || !bytes;
}

static struct value bytes_of(const struct value_source *source)
{
    const stint_wide *bytes = stint_section_data(source->row->sections, section);
    return stint_exact_value(bytes ? *bytes : 0, bytes != NULL);
}

static bool has_copies(const struct profile *profile)
{
    for (uint32_t i = 0; i < profile->regions.count; i++)
        if (stint_section_data(profile->regions.rows[i].sections, section))
            return true;
    return false;
}

const struct column stint_copies_columns[] = {
    {.key = KEY,
     .heading = "copied",
     .unit = UNIT_BYTES,
     .value = bytes_of,
     .is_present = has_copies,
     .is_sparse = true},
    {0},
};
