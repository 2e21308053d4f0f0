/* Nearly all names are literals, and a name in constant memory is known by its address. So each
 * region remembers the literal that starts it and the one that stops it, which may differ. */
#pragma once

#include "core/spelling.h"

/* No name has this key, not even a null one. */
enum { NO_LITERAL = 1 };

/* One address may spell one name as a C string and another as a field, so their keys differ. */
static ALWAYS_INLINE uintptr_t stint_literal_key(const char *name, size_t width)
{
    return width == TERMINATED ? (uintptr_t)name : -(uintptr_t)name;
}

static ALWAYS_INLINE bool stint_is_literal(const struct region *region, enum literal_use use,
                                           const char *name, size_t width)
{
    if (width == TERMINATED)
        return LIKELY(region->literals[use] == (uintptr_t)name);
    /* A sum of 0 takes one instruction less to test than the key does. */
    return LIKELY(region->literals[use] + (uintptr_t)name == 0) &&
           LIKELY(region->literal_width == (uint32_t)width);
}

/* A region without a literal remembers its buffer instead, if that can be read in blocks. The
 * contents must still be compared, but nothing else need be tested. No other key has these bits on
 * top. */
#define BUFFER_BITS (UINT64_C(2) << 62)

static ALWAYS_INLINE bool stint_is_known_buffer(const struct region *region, enum literal_use use,
                                                const char *name, size_t width)
{
    /* The read is atomic only so that the compiler keeps it apart from the test for a literal. */
    return width == TERMINATED &&
           LIKELY((LOAD(region->literals[use]) ^ BUFFER_BITS) == (uintptr_t)name);
}

/* A name that had to be compared is offered to its region at the first call of a path, and at every
 * 256th. Buffers then pay little for the search, and a region follows the program from one literal
 * to another. */
static ALWAYS_INLINE bool stint_is_time_to_learn(const struct node *node)
{
    return UNLIKELY(node->state % (256 * (uint64_t)ONE_CALL) < ONE_CALL);
}

/* Remembers a name that has proved to be the node's, if it is a literal or such a buffer. The node
 * must not be detached. */
void stint_learn_literal(const char *name, size_t width, enum literal_use use,
                         const struct node *node);

/* The hot path does not ask whether a region that it knows by a literal is owed a stop. */
static inline void stint_forget_start_literal(struct region *region)
{
    region->literals[FOR_START] = NO_LITERAL;
}
