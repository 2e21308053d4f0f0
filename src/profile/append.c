#include "profile/append.h"

#include <stdlib.h>

#include "core/key.h"

/* From a key other than 0 to 1 + a row number. */
struct index {
    struct entry {
        uint64_t key;
        uint32_t row;
    } * entries;
    size_t mask;
};

static uint32_t *row_for(const struct index *index, uint64_t key)
{
    size_t at = stint_mix(key, 0);
    while (index->entries[at & index->mask].key && index->entries[at & index->mask].key != key)
        at++;
    index->entries[at & index->mask].key = key;
    return &index->entries[at & index->mask].row;
}

/* Regions go by their name's id; this is above all of those. */
static uint64_t path_key(const struct snapshot_path *path)
{
    return (uint64_t)(path->region + 1) << 32 | path->parent;
}

static bool append_regions(struct thread_snapshot *into, const struct thread_snapshot *from,
                           const struct index *index)
{
    for (uint32_t i = 0; i < into->region_count; i++)
        *row_for(index, into->regions[i].name->id) = i + 1;
    bool ok = true;
    for (uint32_t i = 0; i < from->region_count; i++) {
        const struct snapshot_region *region = &from->regions[i];
        uint32_t *row = row_for(index, region->name->id);
        if (!*row) {
            into->regions[into->region_count++] =
                (struct snapshot_region){region->name, NO_FIGURES, NULL};
            *row = into->region_count;
        }
        struct snapshot_region *sum = &into->regions[*row - 1];
        stint_figures_add(&sum->figures, &region->figures);
        ok &= !region->sizes || stint_region_add_sizes(sum, region->sizes);
    }
    return ok;
}

static void append_paths(struct thread_snapshot *into, const struct thread_snapshot *from,
                         const struct index *index, uint32_t *new_numbers)
{
    for (uint32_t i = 0; i < into->path_count; i++)
        *row_for(index, path_key(&into->paths[i])) = i + 1;
    for (uint32_t i = 0; i < from->path_count; i++) {
        const struct snapshot_path *path = &from->paths[i];
        const struct snapshot_path renumbered = {
            path->parent == NO_PARENT ? NO_PARENT : new_numbers[path->parent],
            *row_for(index, from->regions[path->region].name->id) - 1, NO_FIGURES};
        uint32_t *row = row_for(index, path_key(&renumbered));
        if (!*row) {
            into->paths[into->path_count++] = renumbered;
            *row = into->path_count;
        }
        new_numbers[i] = *row - 1;
        stint_figures_add(&into->paths[*row - 1].figures, &path->figures);
    }
}

static bool append_thread(struct thread_snapshot *into, const struct thread_snapshot *from)
{
    /* A thread has no more regions than paths. */
    const size_t most = (size_t)into->path_count + from->path_count + 1;
    struct snapshot_path *paths = realloc(into->paths, most * sizeof *paths);
    into->paths = paths ? paths : into->paths;
    struct snapshot_region *regions = realloc(into->regions, most * sizeof *regions);
    into->regions = regions ? regions : into->regions;
    size_t size = 4;
    while (size < 4 * most)
        size *= 2;
    const struct index index = {calloc(size, sizeof *index.entries), size - 1};
    uint32_t *new_numbers = calloc(most, sizeof *new_numbers);

    bool ok = paths && regions && index.entries && new_numbers;
    if (ok) {
        ok = append_regions(into, from, &index);
        append_paths(into, from, &index, new_numbers);
    }
    free(index.entries);
    free(new_numbers);
    return ok;
}

bool stint_snapshot_append(struct snapshot *earlier, const struct snapshot *later)
{
    if (later->thread_count > earlier->thread_count) {
        struct thread_snapshot *threads =
            realloc(earlier->threads, later->thread_count * sizeof *threads);
        if (!threads)
            return false;
        earlier->threads = threads;
        while (earlier->thread_count < later->thread_count)
            threads[earlier->thread_count++] = (struct thread_snapshot){0};
    }
    bool ok = true;
    for (uint32_t t = 0; t < later->thread_count; t++)
        ok &= append_thread(&earlier->threads[t], &later->threads[t]);
    return ok;
}
