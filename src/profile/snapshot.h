/* A snapshot: one process's figures at one moment, thread by thread. */
#ifndef STINT_PROFILE_SNAPSHOT_H
#define STINT_PROFILE_SNAPSHOT_H

#include "profile/reading.h"

struct snapshot_path {
    uint32_t parent; /* An earlier path, or NO_PARENT. */
    uint32_t region;
    struct figures figures;
};

struct snapshot_region {
    const struct name *name; /* In the source's arena, where names last for ever. */
    struct figures figures;
    struct histogram *sizes; /* Null without traffic. */
};

/* Both lists are in order of first start. */
struct thread_snapshot {
    struct snapshot_path *paths;
    struct snapshot_region *regions;
    uint32_t path_count, region_count;
    uint32_t lookup_slots;
    uint64_t lookup_collisions;
    size_t tree_bytes;
};

struct snapshot {
    struct thread_snapshot *threads; /* By number, idle ones too. */
    uint32_t thread_count;
};

/* Returns false, and an empty snapshot, when memory has run out. No tree may be freed meanwhile. */
bool stint_snapshot_take(const struct source *source, struct snapshot *snapshot);
/* Adds to a region's message sizes. False when memory has run out. */
bool stint_region_add_sizes(struct snapshot_region *region, const struct histogram *sizes);
void stint_snapshot_free(struct snapshot *snapshot);

#endif
