/* This file finds the rows of a thread's snapshot through a hash table that never has to grow. */
#include "profile/snapshot.h"

#include <stdlib.h>

/* An entry maps a key other than 0 to 1 + a row number. */
struct builder_entry {
    uint64_t key;
    uint32_t row;
};

static uint32_t *row_for(const struct builder *builder, uint64_t key)
{
    for (size_t at = stint_mix(key, 0);; at++) {
        struct builder_entry *entry = &builder->entries[at & builder->mask];
        if (!entry->key || entry->key == key) {
            entry->key = key;
            return &entry->row;
        }
    }
}

/* A region's key is the id of its name, and a path's key lies above all of those. */
static uint64_t path_key(uint32_t parent, uint32_t region)
{
    return (uint64_t)(region + 1) << 32 | parent;
}

bool stint_builder_open(struct builder *builder, struct thread_snapshot *thread, size_t more)
{
    struct snapshot_path *paths =
        realloc(thread->paths, (thread->path_count + more + 1) * sizeof *paths);
    thread->paths = paths ? paths : thread->paths;
    struct snapshot_region *regions =
        realloc(thread->regions, (thread->region_count + more + 1) * sizeof *regions);
    thread->regions = regions ? regions : thread->regions;
    size_t size = 4;
    while (size < 4 * (stint_max(thread->path_count, thread->region_count) + more))
        size *= 2;
    *builder = (struct builder){thread, calloc(size, sizeof *builder->entries), size - 1};
    if (!paths || !regions || !builder->entries)
        return false;
    for (uint32_t i = 0; i < thread->region_count; i++)
        *row_for(builder, regions[i].name->id) = i + 1;
    for (uint32_t i = 0; i < thread->path_count; i++)
        *row_for(builder, path_key(paths[i].parent, paths[i].region)) = i + 1;
    return true;
}

void stint_builder_close(struct builder *builder)
{
    free(builder->entries);
}

uint32_t stint_builder_region(struct builder *builder, const struct name *name)
{
    struct thread_snapshot *thread = builder->thread;
    uint32_t *row = row_for(builder, name->id);
    if (!*row) {
        thread->regions[thread->region_count++] =
            (struct snapshot_region){.name = name, .figures = NO_FIGURES};
        *row = thread->region_count;
    }
    return *row - 1;
}

uint32_t stint_builder_path(struct builder *builder, uint32_t parent, uint32_t region)
{
    struct thread_snapshot *thread = builder->thread;
    uint32_t *row = row_for(builder, path_key(parent, region));
    if (!*row) {
        thread->paths[thread->path_count++] =
            (struct snapshot_path){.parent = parent, .region = region, .figures = NO_FIGURES};
        *row = thread->path_count;
    }
    return *row - 1;
}
