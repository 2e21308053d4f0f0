/* A cursor walks over data to size it, write it or read it. One walk serves for all three, so they
 * cannot disagree. Numbers take seven bits a byte, since most are small.
 *
 * The ranks of a coupled job may carry different releases, so a packet ends with its version. That
 * is a hash of the names of the fields that were walked, in their order, so nobody has to raise
 * it. */
#pragma once

#include "base/key.h"
#include "profile/stats.h"

struct packet {
    unsigned char *bytes; /* From malloc. */
    size_t size;
};

struct cursor {
    struct packet packet; /* It has no bytes while it is being sized. */
    size_t at;
    uint64_t layout; /* The hash of what has been walked so far. */
    bool is_reading;
    bool has_failed;
};

/* This is inline so that the compiler hashes a literal name. */
static ALWAYS_INLINE void stint_note_layout(struct cursor *cursor, const char *name)
{
    cursor->layout = stint_mix(cursor->layout, stint_hash(name, strlen(name)));
}

/* Writes a field of any unsigned type, or reads it. */
#define WALK(cursor, field) \
    do { \
        stint_note_layout(cursor, #field); \
        if ((cursor)->is_reading) \
            (field) = (__typeof__(field))stint_unpack_number(cursor); \
        else \
            stint_pack_number(cursor, field); \
    } while (0)

stint_wide stint_unpack_number(struct cursor *cursor);
void stint_pack_number(struct cursor *cursor, stint_wide value);

/* These write a value and return it, or return what they read.
 * A number that is not below the bound fails the walk, and reads as 0. */
uint32_t stint_walk_below(struct cursor *cursor, uint32_t value, uint64_t bound);
/* Bytes and text that are read stay in the packet. If that is too short, they are null and "". */
const char *stint_walk_bytes(struct cursor *cursor, const char *bytes, size_t size);
const char *stint_walk_text(struct cursor *cursor, const char *text);

/* Returns the block. When reading it makes a zeroed one, or fails the walk and returns null. */
void *stint_walk_block(struct cursor *cursor, void **block, size_t size);
void stint_walk_place(struct cursor *cursor, struct place *place);
void stint_walk_metric(struct cursor *cursor, struct metric *metric);

/* Walks twice, to size and to write. The packet is empty when memory has run out. */
struct packet stint_pack(void (*walk)(struct cursor *cursor, void *data), void *data);
/* Returns false if the packet is malformed or of another version, or memory has run out. */
bool stint_unpack(struct packet packet, void (*walk)(struct cursor *cursor, void *data),
                  void *data);

/* Each entry takes some bytes, so a count beyond the packet's size is a lie. */
static inline uint64_t stint_count_bound(const struct cursor *cursor)
{
    return cursor->is_reading ? cursor->packet.size : UINT64_MAX;
}
