/* A reader brings a module's records into a snapshot. The command reads raw files too, so a reader
 * belongs to the module's description. */
#pragma once

#include <stdio.h>

#include "profile/snapshot.h"

/* This describes one tree while it is being read into a snapshot. */
struct tree_reading {
    const struct source *source;
    const struct tree *tree;
    const struct snapshot *snapshot;
    struct thread_snapshot *thread;
    uint32_t node_count; /* So many paths are the tree's nodes. Readers may add more after them. */
};

/* This is a copy of another process's arena, which may be torn, damaged or forged. */
struct raw_copy {
    struct source source; /* Its arena and its header are set. */
    size_t size;
    size_t budget; /* Records still to be visited. Shared ones must not multiply the work. */
    uint64_t lost_paths;
};

/* A module leaves null what it does not need. */
struct reader {
    /* These three come in this order, and return false when memory has run out. */
    bool (*read_process)(const struct source *source, struct snapshot *snapshot);
    /* The paths are as stint_read_node gives them, and the regions have only their names. */
    bool (*correct_paths)(const struct tree_reading *reading);
    /* The figures are final. The module adds its metrics, its sections and any rows of its own. */
    bool (*add_to_rows)(const struct tree_reading *reading);

    /* This replaces each name that is an address, and returns false when memory has run out. */
    bool (*name_addresses)(const struct name **names, size_t count);

    /* This writes a phrase, or nothing, on what a thread of a checked copy was doing. If that is
     * past, it returns how many nanoseconds ago it was, and otherwise UNTIMED. */
    uint64_t (*put_stay)(FILE *out, const struct raw_copy *copy, uint32_t thread);
    /* This returns such a thread's real stack, as a phrase from malloc, or null. */
    char *(*stack_of)(const struct source *source, uint32_t thread);

    /* These prove that every reference that the functions above follow stays within the copy. The
     * first returns what is wrong, or null. */
    const char *(*check_header)(struct raw_copy *copy);
    bool (*is_sound_tree)(struct raw_copy *copy, const struct tree *tree);
    bool (*is_sound_path)(struct raw_copy *copy, const struct tree *tree, const struct node *node);
};

/* Returns the reader of the module in that slot, which is empty if there is none. */
const struct reader *stint_reader(unsigned slot);

/* Returns a module's record of a path; null if there is none, or if it awaits a reset. */
const void *stint_read_record(const struct tree_reading *reading, uint32_t path, unsigned slot);

/* Adds to a metric of a path and of its region. Returns false when memory has run out. */
bool stint_add_to_row(struct thread_snapshot *thread, uint32_t path, unsigned metric,
                      uint64_t total);

/* These follow a reference in a copy. The first returns null unless the whole record is there. For
 * a damaged table, the second returns a reference that the first refuses. */
const void *stint_copy_record(const struct raw_copy *copy, stint_ref ref, size_t bytes);
stint_ref stint_copy_entry(const struct raw_copy *copy, struct ref_table table, uint32_t index);
/* The node's extras must be sound. */
stint_ref stint_copy_node_record(const struct raw_copy *copy, const struct node *node,
                                 unsigned slot);
bool stint_copy_has_name(const struct raw_copy *copy, stint_ref ref);
/* Counts a visit to a record. Returns false once the budget is used up. */
bool stint_copy_spend(struct raw_copy *copy);

/* Gives the rows what the meters counted. An open interval counts up to its thread's latest start
 * or stop. A row lacks a metric unless every interval of it was measured. */
bool stint_add_metered(const struct source *source, const struct tree *tree,
                       struct thread_snapshot *thread);
/* Reads a region's totals over finished calls, by meter. Returns a bit for each meter that was
 * measured. */
uint64_t stint_read_metered(const struct source *source, const struct tree *tree,
                            const struct region *region, uint64_t totals[MAX_METERS]);
