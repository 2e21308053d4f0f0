/* This file manages a profile's memory, its metrics, and its rows' tallies of them. */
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

/* Returns the position that the metric of this name has, or would get. */
static uint32_t position_of(const struct profile *profile, const char *name)
{
    uint32_t position = 0;
    while (position < profile->metric_count && strcmp(profile->metrics[position].name, name) < 0)
        position++;
    return position;
}

int stint_profile_column(const struct profile *profile, const char *name)
{
    const uint32_t position = position_of(profile, name);
    return position < profile->metric_count && strcmp(profile->metrics[position].name, name) == 0
               ? (int)position
               : NO_COLUMN;
}

static bool insert_column(struct profile *profile, size_t position)
{
    const size_t count = profile->metric_count;
    struct metric *metrics = realloc(profile->metrics, (count + 1) * sizeof *metrics);
    profile->metrics = metrics ? metrics : profile->metrics;
    struct merged_tally *tallies =
        metrics ? calloc(profile->tally_blocks * (count + 1) + 1, sizeof *tallies) : NULL;
    if (!tallies)
        return false;
    for (size_t block = 0; block < profile->tally_blocks; block++)
        for (size_t i = 0; i < count; i++)
            tallies[block * (count + 1) + i + (i >= position)] =
                profile->tallies[block * count + i];
    free(profile->tallies);
    profile->tallies = tallies;
    memmove(&metrics[position + 1], &metrics[position], (count - position) * sizeof *metrics);
    profile->metric_count++;
    return true;
}

bool stint_profile_add_metric(struct profile *profile, const struct metric *metric)
{
    const uint32_t position = position_of(profile, metric->name);
    if (stint_profile_column(profile, metric->name) != NO_COLUMN) {
        stint_metric_join(&profile->metrics[position], metric);
        return true;
    }
    if (!insert_column(profile, position))
        return false;
    profile->metrics[position] = *metric;
    return true;
}

void stint_profile_add_tally(struct profile *profile, struct row *row, int column,
                             const struct merged_tally *tally)
{
    const size_t width = profile->metric_count;
    if (!row->tallies) {
        memset(&profile->tallies[profile->tally_blocks * width], 0, width * sizeof *tally);
        row->tallies = ++profile->tally_blocks;
    }
    stint_tally_merge(&profile->tallies[(row->tallies - 1) * width + (size_t)column], tally);
}

/* Doubles that are not negative have the order of their bits. */
union ratio_bits {
    double ratio;
    uint64_t bits;
};

uint64_t stint_ratio_bits(double ratio)
{
    return (union ratio_bits){ratio}.bits;
}

double stint_extreme_value(const struct metric *metric, struct place extreme)
{
    return metric->form == METRIC_RATIO ? (union ratio_bits){.bits = extreme.value}.ratio
                                        : stint_metric_value(metric, extreme.value, 0);
}
