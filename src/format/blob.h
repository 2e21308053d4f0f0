/* A blob keeps any number of bytes in the arena, where a reader finds them after the process has
 * gone. */
#ifndef STINT_FORMAT_BLOB_H
#define STINT_FORMAT_BLOB_H

#include "format/layout.h"

/* A zeroed blob is empty. */
struct blob {
    struct pool pool;
    stint_ref first, last;
    bool has_failed;
};

void stint_blob_add(struct blob *blob, const void *bytes, size_t size);
/* Points *place at `new`, which takes over from `held`. If memory ran out, the old one stays. */
void stint_blob_publish(stint_ref *place, struct blob *held, struct blob new);

#endif
