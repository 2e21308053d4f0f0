#include "profile/rank.h"

#include "profile/merge.h"

static bool profile_of_thread(const struct thread_snapshot *thread, uint32_t rank, uint32_t number,
                              struct profile *profile)
{
    struct room room = {.regions = thread->region_count, .paths = thread->path_count};
    for (uint32_t i = 0; i < thread->region_count; i++) {
        room.text_bytes += thread->regions[i].name->length + 1U;
        room.histograms += thread->regions[i].sizes != NULL;
    }
    if (!stint_profile_reserve(profile, room))
        return false;

    for (uint32_t i = 0; i < thread->region_count; i++) {
        const struct snapshot_region *region = &thread->regions[i];
        profile->regions.rows[profile->regions.count++] = (struct row){
            .stats = stint_stats_of_thread(&region->figures, (struct place){i, rank, number}),
            .name = stint_profile_add_text(profile, region->name->text, region->name->length)};
        stint_profile_add_sizes(profile, &profile->regions.rows[i], region->sizes);
    }
    for (uint32_t i = 0; i < thread->path_count; i++) {
        const struct snapshot_path *path = &thread->paths[i];
        profile->paths.rows[profile->paths.count++] = (struct row){
            .stats = stint_stats_of_thread(&path->figures, (struct place){i, rank, number}),
            .parent = path->parent,
            .region = path->region};
    }
    return true;
}

/* By halves, since each merge costs as much as the larger side: the depth is log2 of `count`. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool profile_of_threads(const struct snapshot *snapshot, uint32_t rank, uint32_t first,
                               uint32_t count, struct profile *profile)
{
    if (count <= 1)
        return count == 0 || profile_of_thread(&snapshot->threads[first], rank, first, profile);
    const uint32_t half = count / 2;
    struct profile rest = {0};
    const bool ok = profile_of_threads(snapshot, rank, first, half, profile) &&
                    profile_of_threads(snapshot, rank, first + half, count - half, &rest) &&
                    (rest.paths.count == 0 || stint_profile_merge(profile, &rest));
    stint_profile_free(&rest);
    return ok;
}

bool stint_profile_of_rank(const struct snapshot *snapshot, uint32_t rank, struct profile *profile)
{
    *profile = (struct profile){0};
    if (!profile_of_threads(snapshot, rank, 0, snapshot->thread_count, profile)) {
        stint_profile_free(profile);
        return false;
    }
    for (uint32_t i = 0; i < profile->regions.count; i++)
        stint_stats_close_rank(&profile->regions.rows[i].stats);
    for (uint32_t i = 0; i < profile->paths.count; i++)
        stint_stats_close_rank(&profile->paths.rows[i].stats);
    profile->total[TOTAL_RANKS] = 1;
    profile->total[TOTAL_THREADS] = snapshot->thread_count;
    profile->lowest_rank = rank;
    profile->threads_on_lowest_rank = snapshot->thread_count;
    return true;
}
