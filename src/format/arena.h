/* The arena: fixed-size chunks that never move, addressed by 32-bit references. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

/* A reference is an offset into the chunks laid end to end, in units of REF_UNIT bytes. 0 refers to
 * nothing. */
typedef uint32_t stint_ref;

enum {
    REF_UNIT = 8,
    CACHE_LINE = 64,
    CHUNK_BYTES = 256 * 1024,
    REFS_PER_CHUNK = CHUNK_BYTES / REF_UNIT,
    MAX_CHUNKS = 1 << 17
};

/* This says where an arena's chunks lie in this process. A reader needs nothing else. */
struct arena {
    char *const *chunks;
};

/* A pool hands out zeroed records from chunks of its own. Only one thread may use it at a time. */
struct pool {
    stint_ref low, high; /* The free part of the newest chunk. */
    uint32_t newest_chunk;
    uint32_t chunk_count;
};

/* This is a sparse array of references with one writer, which others may read as it grows. */
struct ref_table {
    stint_ref top;
};

enum { REF_TABLE_BITS = 8 };

extern HIDDEN char *stint_chunks[MAX_CHUNKS];

static inline struct arena stint_own_arena(void)
{
    return (struct arena){stint_chunks};
}

static inline void *stint_resolve(struct arena arena, stint_ref ref)
{
    if (!ref)
        return NULL;
    return arena.chunks[ref / REFS_PER_CHUNK] + (size_t)(ref % REFS_PER_CHUNK) * REF_UNIT;
}

static inline void *stint_at(stint_ref ref)
{
    return stint_resolve(stint_own_arena(), ref);
}

/* Returns 0 when memory has run out. A size that is a multiple of CACHE_LINE is so aligned. */
stint_ref stint_pool_take(struct pool *pool, size_t bytes);
/* The pool is passed by value, since it may live in one of its own chunks. */
void stint_pool_release(struct pool pool);
size_t stint_pool_bytes_used(const struct pool *pool);

/* Returns a number that is above every chunk's index. */
uint32_t stint_chunk_count(void);
/* No chunk is freed between these two calls. They serve signal handlers, which can take no lock. A
 * second holder waits for the first. */
void stint_arena_hold(void);
void stint_arena_let_go(void);

bool stint_table_set(struct ref_table *table, struct pool *pool, uint32_t index, stint_ref value);

/* Returns the record at an index, or null. */
static inline void *stint_table_get(struct arena arena, const struct ref_table *table,
                                    uint32_t index)
{
    stint_ref ref = ACQUIRE(table->top);
    for (int shift = 2 * REF_TABLE_BITS; ref && shift >= 0; shift -= REF_TABLE_BITS) {
        const stint_ref *level = stint_resolve(arena, ref);
        ref = ACQUIRE(level[(index >> shift) % (1U << REF_TABLE_BITS)]);
    }
    return stint_resolve(arena, ref);
}
