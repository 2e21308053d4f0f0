/* A builder finds the rows of a thread's snapshot, and adds those that are missing. */
#ifndef STINT_PROFILE_BUILDER_H
#define STINT_PROFILE_BUILDER_H

#include "profile/snapshot.h"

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

#endif
