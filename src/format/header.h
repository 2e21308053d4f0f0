/* The header of this process's arena, through which a reader finds everything else. */
#pragma once

#include "format/layout.h"

/* Returns the version of the arena's layout, which is never 0. Raw files of another version are
 * refused. */
uint32_t stint_arena_version(void);

/* Creates the header if need be. It must precede any other use of the arena; hold LOCK_RUN. */
bool stint_header_create(void);

static inline struct arena_header *stint_header(void)
{
    return stint_at(ARENA_HEADER_REF);
}

/* Enters a tree under a thread number, or with 0 removes it. Hold LOCK_RUN. */
bool stint_header_set_tree(uint32_t number, stint_ref tree);

/* A blob keeps any number of bytes in the arena, where a reader finds them after the process has
 * gone. */

/* A zeroed blob is empty. */
struct blob {
    struct pool pool;
    stint_ref first, last;
    bool has_failed;
};

void stint_blob_add(struct blob *blob, const void *bytes, size_t size);
/* Points *place at `new`, which takes over from `held`. If memory ran out, the old one stays. */
void stint_blob_publish(stint_ref *place, struct blob *held, struct blob new);
