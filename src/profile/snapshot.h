/* A snapshot holds one process's figures at one moment, thread by thread. This header also declares
 * the reading of single figures, from which a snapshot is made. */
#pragma once

#include "profile/section.h"

/* This is a tree in a copy of an arena, with the number of its first paths that were found
 * sound. */
struct checked_tree {
    const struct tree *tree;
    uint32_t path_count;
};

struct source {
    struct arena arena;
    const struct arena_header *header;
    uint64_t tick_scale;
    /* Returns the present, up to which open regions count. If it is null, unfinished intervals are
     * left out. */
    struct instant (*now)(const struct source *source);
    /* Only a copy has these. It never changes, and only its checked trees may be followed. */
    const struct checked_tree *checked; /* By thread number. */
    struct instant copied_at;
};

/* Reads a path's figures while its thread may be changing them. The self time is not yet separated:
 * it holds the time spent inside the parent. */
struct thread_figures stint_read_node(const struct source *source, const struct tree *tree,
                                      const struct node *node);
/* Returns a node's live extras, for the references in them, or null if it has none or awaits a
 * reset. */
const struct extras *stint_read_extras(const struct source *source, const struct tree *tree,
                                       const struct node *node);
/* Returns the sum over a region's paths, without self time. */
struct thread_figures stint_read_region(const struct source *source, const struct tree *tree,
                                        const struct region *region);
bool stint_is_about_to_be_reset(const struct source *source, const struct tree *tree,
                                const struct region *region);
/* Returns a path's longest call since its thread last closed a step. */
uint64_t stint_read_longest_in_step(const struct source *source, const struct node *node);

uint64_t stint_read_latest_ns(const struct source *source, const struct tree *tree,
                              const struct region *region);

struct snapshot_path {
    uint32_t parent; /* An earlier path, or NO_PARENT. */
    uint32_t region;
    struct thread_figures figures;
    struct thread_amounts *amounts;
    struct section_list *sections;
};

struct snapshot_region {
    const struct name *name; /* In the source's arena, where names last for ever. */
    struct thread_figures figures;
    struct thread_amounts *amounts;
    struct section_list *sections;
};

/* These are the picoseconds that the two hooks of one call take. */
struct hook_costs {
    uint64_t untimed, timed, passive;
    uint64_t within_timed; /* The part of `timed` that the call's own time includes. */
};

/* Both lists are in order of first start. */
struct thread_snapshot {
    struct snapshot_path *paths;
    struct snapshot_region *regions;
    uint32_t path_count, region_count;
    uint32_t lookup_slots;
    uint64_t lookup_collisions;
    size_t tree_bytes;
    struct hook_costs hook_costs;
};

struct snapshot {
    struct thread_snapshot *threads; /* By number, idle ones too. */
    uint32_t thread_count;
    uint64_t metrics_in_use; /* A bit for each metric number. */
    struct metric *metrics;  /* MAX_METRICS of them, or null if none is in use. */
    uint64_t gpu_faults[GPU_FAULT_KINDS];
    struct section_list *sections;
    bool lacks_open_intervals;
};

static inline const struct kind *stint_kind_of(const struct snapshot_region *region)
{
    return stint_kind(LOAD(region->name->kind));
}

static inline bool stint_uses_metric(const struct snapshot *snapshot, unsigned metric)
{
    return snapshot->metrics_in_use & stint_metric_bit(metric);
}

static inline bool stint_snapshot_has_rows(const struct snapshot *snapshot)
{
    for (uint32_t t = 0; t < snapshot->thread_count; t++)
        if (snapshot->threads[t].path_count)
            return true;
    return false;
}

/* Returns false, and an empty snapshot, when memory has run out. No tree may be freed meanwhile. */
bool stint_snapshot_take(const struct source *source, struct snapshot *snapshot);
void stint_thread_snapshot_free(struct thread_snapshot *thread);
void stint_snapshot_free(struct snapshot *snapshot);
bool stint_snapshot_add_metric(struct snapshot *snapshot, unsigned number,
                               const struct metric *metric);

/* Replaces each name that is an address by the name that a module finds for it. Returns false when
 * memory has run out. Hold no lock. */
bool stint_name_addresses(const struct name **names, size_t count);
/* `resolve` replaces each of the addresses. Those that get the same name become one region. When
 * memory has run out the result is false, and the snapshot only fit to be freed. */
bool stint_snapshot_rename(struct snapshot *snapshot,
                           bool (*resolve)(const struct name **names, size_t count));

/* These functions join the snapshots of a process's successive runs. */

/* Adds the later run's figures to the earlier's, thread by thread. Both must come from one arena.
 * When memory runs out the result is false, and `earlier` holds a part of them. */
bool stint_snapshot_append(struct snapshot *earlier, const struct snapshot *later);
/* Appends a run into which the implicit root and the running functions went on, so that their calls
 * are not counted twice. */
bool stint_snapshot_continue(struct snapshot *earlier, const struct snapshot *later);
/* Makes the pieces of the implicit root count as one call, once the last run has been added. */
void stint_snapshot_conclude(struct snapshot *snapshot);
bool stint_thread_snapshot_append(struct thread_snapshot *into, const struct thread_snapshot *from);
/* These add one row's figures, amounts and sections to another's. */
bool stint_region_add(struct snapshot_region *sum, const struct snapshot_region *more);
bool stint_path_add(struct snapshot_path *sum, const struct snapshot_path *more);

/* A builder finds the rows of a thread's snapshot, and adds those that are missing. */

struct builder {
    struct thread_snapshot *thread;
    struct builder_entry *entries;
    size_t mask;
};

/* Makes room for so many more paths, and as many regions. Returns false when memory has run out.
 * The caller closes the builder either way. */
bool stint_builder_open(struct builder *builder, struct thread_snapshot *thread, size_t more);
void stint_builder_close(struct builder *builder);

/* These return the row's number. A new row has no figures. */
uint32_t stint_builder_region(struct builder *builder, const struct name *name);
uint32_t stint_builder_path(struct builder *builder, uint32_t parent, uint32_t region);
