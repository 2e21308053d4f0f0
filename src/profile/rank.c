/* This file turns a snapshot into the profile of one rank. */

#include <stdlib.h>

#include "profile/graft.h"
#include "profile/merge.h"

/* Sets each metric's column, or NO_COLUMN. */
static bool add_metrics(const struct snapshot *snapshot, struct profile *profile, int *columns)
{
    for (unsigned i = 0; i < MAX_METRICS; i++)
        if (stint_uses_metric(snapshot, i) &&
            !stint_profile_add_metric(profile, &snapshot->metrics[i]))
            return false;
    for (unsigned i = 0; i < MAX_METRICS; i++)
        columns[i] = stint_uses_metric(snapshot, i)
                         ? stint_profile_column(profile, snapshot->metrics[i].name)
                         : NO_COLUMN;
    return true;
}

static void add_amounts(struct profile *profile, struct row *row,
                        const struct thread_amounts *amounts, const int *columns)
{
    for (unsigned i = 0; amounts && i < MAX_METRICS; i++) {
        if (!stint_amount(amounts, i) || columns[i] == NO_COLUMN)
            continue;
        const struct metric *metric = &profile->metrics[columns[i]];
        const struct thread_amount amount = amounts->of[i];
        struct place place = row->stats.first_seen;
        place.value = amount.total;
        if (metric->form == METRIC_RATIO)
            place.value =
                stint_ratio_bits(stint_metric_value(metric, amount.numerator, amount.denominator));
        const struct merged_tally tally = {.total = amount.total,
                                           .self = amount.self,
                                           .threads = 1,
                                           .highest = place,
                                           .lowest = place};
        stint_profile_add_tally(profile, row, columns[i], &tally);
    }
}

static bool add_sections(struct section_list **list, const struct section_holder *holder,
                         const struct section_list *from)
{
    bool ok = true;
    for (const struct section *section = stint_section_after(NULL); ok && section;
         section = stint_section_after(section)) {
        const void *own = stint_section_data(from, section);
        void *data = NULL;
        if (section->from_snapshot)
            ok = section->from_snapshot(holder, own, &data) &&
                 stint_section_set(list, section, data);
        else
            ok = stint_section_add(list, section, own);
    }
    return ok;
}

static struct room room_for(const struct thread_snapshot *thread)
{
    struct room room = {.regions = thread->region_count, .paths = thread->path_count};
    for (uint32_t i = 0; i < thread->region_count; i++) {
        room.text_bytes += thread->regions[i].name->length + 1U;
        room.tally_blocks += thread->regions[i].amounts != NULL;
    }
    for (uint32_t i = 0; i < thread->path_count; i++)
        room.tally_blocks += thread->paths[i].amounts != NULL;
    return room;
}

/* If the snapshot leaves out open intervals, a region that is merely open does not count as
 * entered. */
static struct merged_stats stats_of(const struct snapshot *snapshot, struct thread_figures figures,
                                    struct place first_seen)
{
    const uint64_t open = figures.count[COUNT_OPEN];
    figures.count[COUNT_OPEN] = snapshot->lacks_open_intervals ? 0 : open;
    struct merged_stats stats = stint_stats_of_thread(&figures, first_seen);
    stats.count[COUNT_OPEN] = open;
    return stats;
}

static bool profile_of_thread(const struct snapshot *snapshot, uint32_t rank, uint32_t number,
                              struct profile *profile)
{
    const struct thread_snapshot *thread = &snapshot->threads[number];
    int columns[MAX_METRICS];
    if (!add_metrics(snapshot, profile, columns) ||
        !stint_profile_reserve(profile, room_for(thread)))
        return false;
    for (uint32_t i = 0; i < thread->region_count; i++) {
        const struct snapshot_region *region = &thread->regions[i];
        struct row *row = &profile->regions.rows[profile->regions.count++];
        *row = (struct row){
            .stats = stats_of(snapshot, region->figures, (struct place){i, rank, number}),
            .name = stint_profile_add_text(profile, region->name->text, region->name->length),
            .kind = LOAD(region->name->kind)};
        add_amounts(profile, row, region->amounts, columns);
        const struct section_holder holder = {snapshot, region, NULL, row->stats.first_seen};
        if (!add_sections(&row->sections, &holder, region->sections))
            return false;
    }
    for (uint32_t i = 0; i < thread->path_count; i++) {
        const struct snapshot_path *path = &thread->paths[i];
        struct row *row = &profile->paths.rows[profile->paths.count++];
        *row = (struct row){.stats =
                                stats_of(snapshot, path->figures, (struct place){i, rank, number}),
                            .parent = path->parent,
                            .region = path->region};
        add_amounts(profile, row, path->amounts, columns);
        const struct section_holder holder = {snapshot, NULL, path, row->stats.first_seen};
        if (!add_sections(&row->sections, &holder, path->sections))
            return false;
    }
    return true;
}

/* Merges the threads by halves, since each merge costs as much as its larger side. The recursion is
 * log2 of `count` deep. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool profile_of_threads(const struct snapshot *snapshot, uint32_t rank, uint32_t first,
                               uint32_t count, struct profile *profile)
{
    if (count <= 1)
        return count == 0 || profile_of_thread(snapshot, rank, first, profile);
    const uint32_t half = count / 2;
    struct profile rest = {0};
    const bool ok = profile_of_threads(snapshot, rank, first, half, profile) &&
                    profile_of_threads(snapshot, rank, first + half, count - half, &rest) &&
                    (rest.paths.count == 0 || stint_profile_merge(profile, &rest));
    stint_profile_free(&rest);
    return ok;
}

static bool has_run(const struct thread_snapshot *thread)
{
    for (uint32_t i = 0; i < thread->region_count; i++)
        if (stint_stats_of_thread(&thread->regions[i].figures, (struct place){0}).threads)
            return true;
    return false;
}

/* A child takes as long as its slowest thread. What that has beyond the forking thread's own time
 * in the child, the forking thread has spent waiting, as self time. */
static bool find_covered_time(struct profile *profile)
{
    bool *has_workers = calloc(profile->paths.count + 1, sizeof *has_workers);
    if (!has_workers)
        return false;
    struct row *paths = profile->paths.rows;
    for (uint32_t i = 0; i < profile->paths.count; i++) {
        struct merged_stats *parent =
            paths[i].parent == NO_PARENT ? NULL : &paths[paths[i].parent].stats;
        if (!parent || parent->threads != 1)
            continue;
        const struct place slowest = paths[i].stats.extreme[SLOWEST];
        parent->ns[TIME_COVERED] += slowest.value;
        has_workers[paths[i].parent] |=
            slowest.value && slowest.thread != parent->extreme[SLOWEST].thread;
    }
    for (uint32_t i = 0; i < profile->paths.count; i++) {
        stint_wide *ns = paths[i].stats.ns;
        const uint64_t in_children =
            stint_elapsed((uint64_t)ns[TIME_SELF], (uint64_t)ns[TIME_TOTAL]);
        const uint64_t beyond =
            has_workers[i] ? stint_elapsed(in_children, (uint64_t)ns[TIME_COVERED]) : 0;
        ns[TIME_COVERED] = stint_min(beyond, (uint64_t)ns[TIME_SELF]);
        profile->regions.rows[paths[i].region].stats.ns[TIME_COVERED] += ns[TIME_COVERED];
    }
    free(has_workers);
    return true;
}

static bool profile_of_one_tree(const struct snapshot *snapshot, uint32_t rank,
                                struct profile *profile)
{
    const struct section_holder whole_run = {.snapshot = snapshot, .where.rank = rank};
    if (!profile_of_threads(snapshot, rank, 0, snapshot->thread_count, profile) ||
        !find_covered_time(profile) ||
        !add_sections(&profile->sections, &whole_run, snapshot->sections)) {
        stint_profile_free(profile);
        return false;
    }
    for (uint32_t i = 0; i < profile->regions.count; i++)
        stint_stats_close_rank(&profile->regions.rows[i].stats);
    for (uint32_t i = 0; i < profile->paths.count; i++)
        stint_stats_close_rank(&profile->paths.rows[i].stats);
    profile->total[TOTAL_RANKS] = 1;
    profile->total[TOTAL_THREADS] = snapshot->thread_count;
    for (uint32_t t = 0; t < snapshot->thread_count; t++)
        profile->total[TOTAL_THREADS_THAT_RAN] += t == 0 || has_run(&snapshot->threads[t]);
    profile->total[TOTAL_RANKS_WITH_GPU] = stint_uses_metric(snapshot, METRIC_GPU_TIME);
    for (int i = 0; i < GPU_FAULT_KINDS; i++)
        profile->total[TOTAL_GPU_FAULTS + i] = snapshot->gpu_faults[i];
    profile->lowest_rank = rank;
    profile->threads_on_lowest_rank = snapshot->thread_count;
    return true;
}

bool stint_profile_of_rank(const struct snapshot *snapshot, uint32_t rank, struct profile *profile)
{
    struct snapshot grafted;
    *profile = (struct profile){0};
    const bool ok =
        stint_snapshot_graft(snapshot, &grafted) && profile_of_one_tree(&grafted, rank, profile);
    stint_snapshot_release_shown(snapshot, &grafted);
    return ok;
}
