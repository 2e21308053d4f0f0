/* Makes the sampled stacks rows of the tree, so that every writer of flame graphs can draw them. */
#include <stdlib.h>

#include "base/failure.h"
#include "modules/hotspots/spots.h"

struct maker {
    struct profile profile;
    /* These lead from a function's name to 1 + its region, and from a parent and a region to 1 + a
     * path. */
    struct word_table regions, paths;
};

static uint32_t add_row(struct rows *rows, struct row row)
{
    rows->rows = grow(rows->rows, rows->count, sizeof row);
    rows->rows[rows->count] = row;
    return rows->count++;
}

static uint32_t add_region(struct profile *profile, const char *name)
{
    profile->text = realloc(profile->text, profile->text_bytes + strlen(name) + 1);
    need_memory(profile->text != NULL);
    return add_row(&profile->regions,
                   (struct row){.name = stint_profile_add_text(profile, name, strlen(name))});
}

static uint32_t path_for(struct maker *maker, uint32_t parent, const char *name)
{
    uint64_t *region = stint_word_at(&maker->regions, (uintptr_t)name);
    need_memory(region != NULL);
    *region = *region ? *region : add_region(&maker->profile, name) + 1U;
    uint64_t *path = stint_word_at(&maker->paths, *region << 32 | parent);
    need_memory(path != NULL);
    if (!*path)
        *path = 1U + add_row(&maker->profile.paths,
                             (struct row){.parent = parent, .region = (uint32_t)*region - 1});
    return (uint32_t)*path - 1;
}

static void add_samples(struct maker *maker, uint32_t under, const struct samples *samples)
{
    uint32_t *paths = allocate(samples->frame_count, sizeof *paths);
    for (uint32_t i = 0; i < samples->frame_count; i++) {
        const struct sampled_frame *frame = &samples->frames[i];
        paths[i] = path_for(maker, frame->caller == NO_PARENT ? under : paths[frame->caller],
                            stint_function_of(samples, i)->name);
        maker->profile.paths.rows[paths[i]].stats.ns[TIME_SELF] += frame->ns;
    }
    free(paths);
}

struct profile profile_of_samples(const struct profile *profile)
{
    struct maker maker = {.profile = {.sections = profile->sections}};
    struct rows *paths = &maker.profile.paths;
    for (uint32_t i = 0; i < profile->regions.count; i++)
        add_region(&maker.profile, stint_profile_text(profile, profile->regions.rows[i].name));
    for (uint32_t i = 0; i < profile->paths.count; i++)
        add_row(paths, (struct row){.parent = profile->paths.rows[i].parent,
                                    .region = profile->paths.rows[i].region});
    for (uint32_t i = 0; i <= profile->paths.count; i++)
        if (stint_samples_at(profile, i))
            add_samples(&maker, i < profile->paths.count ? i : NO_PARENT,
                        stint_samples_at(profile, i));
    for (uint32_t i = paths->count; i-- > 0;) {
        struct merged_stats *stats = &paths->rows[i].stats;
        stats->ns[TIME_TOTAL] += stats->ns[TIME_SELF];
        stats->rank_sum_ns = stats->ns[TIME_TOTAL];
        if (paths->rows[i].parent != NO_PARENT)
            paths->rows[paths->rows[i].parent].stats.ns[TIME_TOTAL] += stats->ns[TIME_TOTAL];
    }
    stint_word_table_release(&maker.regions);
    stint_word_table_release(&maker.paths);
    return maker.profile;
}

void profile_of_samples_free(struct profile *made)
{
    free(made->regions.rows);
    free(made->paths.rows);
    free(made->text);
}
