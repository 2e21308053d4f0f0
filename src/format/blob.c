/* Stores a blob as a chain of pieces from a pool of its own. */
#include "format/header.h"

#include <string.h>

static struct blob_piece *piece_with_room(struct blob *blob)
{
    struct blob_piece *last = stint_at(blob->last);
    if (last && last->length < sizeof last->bytes)
        return last;
    const stint_ref ref = stint_pool_take(&blob->pool, sizeof *last);
    blob->has_failed = !ref;
    if (!ref)
        return NULL;
    stint_ref *link = last ? &last->next : &blob->first;
    *link = blob->last = ref;
    return stint_at(ref);
}

void stint_blob_add(struct blob *blob, const void *bytes, size_t size)
{
    struct blob_piece *piece = NULL;
    for (size_t done = 0; done < size && !blob->has_failed && (piece = piece_with_room(blob));) {
        const size_t room = sizeof piece->bytes - piece->length;
        const size_t part = size - done < room ? size - done : room;
        memcpy(piece->bytes + piece->length, (const char *)bytes + done, part);
        piece->length += (uint32_t)part;
        done += part;
    }
}

void stint_blob_publish(stint_ref *place, struct blob *held, struct blob new)
{
    if (new.has_failed) {
        stint_pool_release(new.pool);
        return;
    }
    PUBLISH(*place, new.first);
    stint_pool_release(held->pool);
    *held = new;
}
