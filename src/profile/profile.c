#include "profile/profile.h"

#include <stdlib.h>
#include <string.h>

/* Returns the array as it was if it cannot grow, and clears *ok. */
static void *grown(void *array, size_t count, size_t more, size_t size, bool *ok)
{
    if (more == 0)
        return array;
    void *larger = count + more <= SIZE_MAX / size ? realloc(array, (count + more) * size) : NULL;
    if (!larger)
        *ok = false;
    return larger ? larger : array;
}

bool stint_profile_reserve(struct profile *profile, struct room room)
{
    struct rows *regions = &profile->regions;
    struct rows *paths = &profile->paths;
    bool ok = regions->count + room.regions < NO_PARENT && paths->count + room.paths < NO_PARENT;
    if (!ok)
        return false;
    regions->rows = grown(regions->rows, regions->count, room.regions, sizeof(struct row), &ok);
    paths->rows = grown(paths->rows, paths->count, room.paths, sizeof(struct row), &ok);
    profile->tallies =
        grown(profile->tallies, (size_t)profile->tally_blocks * profile->metric_count,
              room.tally_blocks * profile->metric_count, sizeof(struct merged_tally), &ok);
    profile->text = grown(profile->text, profile->text_bytes, room.text_bytes, 1, &ok);
    return ok;
}

text_offset stint_profile_add_text(struct profile *profile, const char *text, size_t length)
{
    const text_offset offset = profile->text_bytes;
    memcpy(profile->text + offset, text, length);
    profile->text[offset + length] = '\0';
    profile->text_bytes += length + 1;
    return offset;
}

static void free_rows(struct rows *rows)
{
    for (uint32_t i = 0; i < rows->count; i++)
        stint_sections_free(rows->rows[i].sections);
    free(rows->rows);
}

void stint_profile_free(struct profile *profile)
{
    free_rows(&profile->regions);
    free_rows(&profile->paths);
    stint_sections_free(profile->sections);
    free(profile->metrics);
    free(profile->tallies);
    free(profile->text);
    *profile = (struct profile){0};
}
