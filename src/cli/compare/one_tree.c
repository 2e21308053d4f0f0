/* This file moves the paths of a profile's workers under those of its first thread. */
#include "cli/compare/one_tree.h"

#include <stdlib.h>

#include "base/failure.h"
#include "base/word_table.h"
#include "modules/openmp/sums.h"

/* No path has either of these as its hash, since those are odd. */
enum { TOP_LEVEL = 2, SEVERAL_PLACES = 4 };

static bool is_workers_root(const struct row *path)
{
    return path->parent == NO_PARENT && path->stats.first_seen.thread != 0;
}

bool has_one_tree(const struct profile *profile)
{
    return stint_team_sums(profile->sections) != NULL;
}

bool has_workers_apart(const struct profile *profile)
{
    for (uint32_t i = 0; !has_one_tree(profile) && i < profile->paths.count; i++)
        if (is_workers_root(&profile->paths.rows[i]))
            return true;
    return false;
}

static uint64_t key_of(const struct profile *profile, const struct row *path, uint64_t above)
{
    const char *name = stint_path_name(profile, path);
    return stint_mix(above, stint_hash(name, strlen(name))) | 1;
}

/* Only one of the profiles may have an implicit root, so that is no part of a hash. */
static uint64_t *hashes_of(const struct profile *profile)
{
    uint64_t *hashes = allocate(profile->paths.count, sizeof *hashes);
    for (uint32_t i = 0; i < profile->paths.count; i++) {
        const struct row *path = &profile->paths.rows[i];
        const uint64_t above = path->parent == NO_PARENT ? TOP_LEVEL : hashes[path->parent];
        const bool is_root = profile->regions.rows[path->region].kind == NAME_IMPLICIT_ROOT;
        hashes[i] = is_root ? above : key_of(profile, path, above);
    }
    return hashes;
}

static uint64_t *entry_at(struct word_table *table, uint64_t key)
{
    uint64_t *entry = stint_word_at(table, key);
    need_memory(entry != NULL);
    return entry;
}

static bool has_workers(const struct row *path)
{
    return path->stats.threads > path->stats.ranks || path->stats.extreme[SLOWEST].thread != 0;
}

/* The result leads from the name of each region that workers begin with to its parent's hash. */
static struct word_table forking_paths(const struct profile *guide)
{
    struct word_table places = {NULL, 0, 0};
    uint64_t *hashes = hashes_of(guide);
    for (const struct row *path = guide->paths.rows; path < guide->paths.rows + guide->paths.count;
         path++) {
        const bool is_top = path->parent == NO_PARENT;
        if (!has_workers(path) || (!is_top && has_workers(&guide->paths.rows[path->parent])))
            continue;
        uint64_t *place = entry_at(&places, key_of(guide, path, 0));
        const uint64_t parent = is_top ? TOP_LEVEL : hashes[path->parent];
        *place = *place && *place != parent ? SEVERAL_PLACES : parent;
    }
    free(hashes);
    return places;
}

/* Sets the new parent of each path. Returns false if one has several. */
static bool find_parents(const struct profile *profile, const struct profile *guide,
                         uint32_t *parents)
{
    struct word_table places = forking_paths(guide);
    struct word_table own = {NULL, 0, 0};
    uint64_t *hashes = hashes_of(profile);
    for (uint32_t i = 0; i < profile->paths.count; i++)
        if (profile->paths.rows[i].stats.first_seen.thread == 0)
            *entry_at(&own, hashes[i]) = i + 1;
    bool is_clear = true;
    for (uint32_t i = 0; i < profile->paths.count; i++) {
        const struct row *path = &profile->paths.rows[i];
        const uint64_t place =
            is_workers_root(path) ? stint_word_get(&places, key_of(profile, path, 0)) : 0;
        is_clear &= place != SEVERAL_PLACES;
        parents[i] = place ? (uint32_t)stint_word_get(&own, place) - 1 : path->parent;
    }
    free(hashes);
    stint_word_table_release(&own);
    stint_word_table_release(&places);
    return is_clear;
}

/* The two rows are of the same ranks, each of which has the time of its slowest thread. */
static void join_rows(struct row *into, const struct row *from)
{
    const struct merged_stats longer =
        into->stats.rank_sum_ns < from->stats.rank_sum_ns ? from->stats : into->stats;
    struct merged_stats *stats = &into->stats;
    stint_stats_merge(stats, &from->stats);
    stats->ranks = longer.ranks;
    stats->rank_sum_ns = longer.rank_sum_ns;
    stats->rank_busy_sum_ns = longer.rank_busy_sum_ns;
    stats->rank_squares = longer.rank_squares;
    stats->extreme[FASTEST_RANK] = longer.extreme[FASTEST_RANK];
    memcpy(stats->rank_bins, longer.rank_bins, sizeof stats->rank_bins);
    stint_sections_free(from->sections);
}

/* The paths that stay are placed first, so that each parent still comes before its children. */
static void move_paths(struct rows *paths, const uint32_t *parents)
{
    struct row *old = allocate(paths->count, sizeof *old);
    uint32_t *places = allocate(paths->count, sizeof *places);
    bool *moves = allocate(paths->count, sizeof *moves);
    struct word_table index = {NULL, 0, 0};
    const uint32_t count = paths->count;
    for (uint32_t i = 0; i < count; i++) {
        old[i] = paths->rows[i];
        moves[i] = old[i].parent == NO_PARENT ? parents[i] != NO_PARENT : moves[old[i].parent];
    }
    paths->count = 0;
    for (uint64_t turn = 0; turn < 2 * (uint64_t)count; turn++) {
        const uint32_t i = (uint32_t)(turn % count);
        if (moves[i] != (turn >= count))
            continue;
        old[i].parent = parents[i] == NO_PARENT ? NO_PARENT : places[parents[i]];
        uint64_t *number = entry_at(&index, (uint64_t)(old[i].region + 1) << 32 | old[i].parent);
        if (*number) {
            join_rows(&paths->rows[*number - 1], &old[i]);
        } else {
            paths->rows[paths->count] = old[i];
            *number = ++paths->count;
        }
        places[i] = (uint32_t)*number - 1;
    }
    stint_word_table_release(&index);
    free(moves);
    free(places);
    free(old);
}

bool join_workers(struct profile *profile, const struct profile *guide)
{
    uint32_t *parents = allocate(profile->paths.count, sizeof *parents);
    const bool is_clear = find_parents(profile, guide, parents);
    if (is_clear)
        move_paths(&profile->paths, parents);
    free(parents);
    return is_clear;
}
