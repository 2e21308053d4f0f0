/* Reading figures out of a tree that its owner may be changing. */
#ifndef STINT_PROFILE_READING_H
#define STINT_PROFILE_READING_H

#include "profile/figures.h"

/* A tree in a copy of an arena, and how many of its first paths were found sound. */
struct checked_tree {
    const struct tree *tree;
    uint32_t path_count;
};

struct source {
    struct arena arena;
    const struct arena_header *header;
    uint64_t tick_scale;
    /* The present, for the time so far of open regions. Null leaves unfinished intervals out. */
    struct instant (*now)(const struct source *source);
    /* For a copy, which never changes, and in which nothing else may be followed. */
    const struct checked_tree *checked; /* By thread number. */
    struct instant copied_at;
};

/* A path's figures, with self time not yet separated: it holds the time spent inside the parent. */
struct thread_figures stint_read_node(const struct source *source, const struct tree *tree,
                                      const struct node *node);
/* The live record, for the references in it; null if there is none, or it awaits a reset. */
const struct extras *stint_read_extras(const struct source *source, const struct tree *tree,
                                       const struct node *node);
/* The sum over a region's paths, without self time. */
struct thread_figures stint_read_region(const struct source *source, const struct tree *tree,
                                        const struct region *region);
bool stint_is_about_to_be_reset(const struct source *source, const struct tree *tree,
                                const struct region *region);
/* A path's longest call since its thread last closed a step. */
uint64_t stint_read_longest_in_step(const struct source *source, const struct node *node);

uint64_t stint_read_latest_ns(const struct source *source, const struct tree *tree,
                              const struct region *region);

#endif
