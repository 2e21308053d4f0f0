/* Maps the arena's chunks, and hands out records from them through pools. */
#include "format/arena.h"

#include <unistd.h>

#include "base/locks.h"
#include "base/system.h"

char *stint_chunks[MAX_CHUNKS];

/* The header takes the first cache line of a chunk, which also keeps any record from having the
 * reference 0. */
struct chunk_header {
    uint32_t older_chunk;
};

static uint32_t lowest_free_chunk;

static uint32_t chunk_count;
/* The holder is known by its pid, since a forked child does not inherit the thread that holds the
 * arena. */
static pid_t holder;

uint32_t stint_chunk_count(void)
{
    return ACQUIRE(chunk_count);
}

static void wait_for_holder(void)
{
    while (__atomic_load_n(&holder, __ATOMIC_SEQ_CST) && LOAD(holder) == getpid())
        stint_pause_ms(1);
}

void stint_arena_hold(void)
{
    for (pid_t none = 0; !__atomic_compare_exchange_n(&holder, &none, getpid(), false,
                                                      __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
         none = 0)
        stint_pause_ms(1);
}

void stint_arena_let_go(void)
{
    PUBLISH(holder, 0);
}

/* A pool's chunks ascend, so a copy made in order meets each count before what it counts. */
static uint32_t free_index_for(const struct pool *pool)
{
    while (lowest_free_chunk < MAX_CHUNKS && stint_chunks[lowest_free_chunk])
        lowest_free_chunk++;
    uint32_t index =
        lowest_free_chunk > pool->newest_chunk ? lowest_free_chunk : pool->newest_chunk;
    while (index < MAX_CHUNKS && stint_chunks[index])
        index++;
    return index;
}

static bool add_chunk(struct pool *pool)
{
    stint_lock(LOCK_CHUNKS);
    const uint32_t index = free_index_for(pool);
    struct chunk_header *chunk =
        index < MAX_CHUNKS && stint_upcalls ? stint_upcalls->map_chunk(index) : NULL;
    if (!chunk && index < MAX_CHUNKS)
        chunk = stint_pages_map(CHUNK_BYTES);
    if (chunk)
        PUBLISH(stint_chunks[index], (char *)chunk);
    if (chunk && index >= chunk_count)
        PUBLISH(chunk_count, index + 1);
    stint_unlock(LOCK_CHUNKS);
    if (!chunk)
        return false;
    chunk->older_chunk = pool->newest_chunk;
    pool->newest_chunk = index;
    STORE(pool->chunk_count, pool->chunk_count + 1);
    STORE(pool->low, index * REFS_PER_CHUNK + CACHE_LINE / REF_UNIT);
    STORE(pool->high, index * REFS_PER_CHUNK + (REFS_PER_CHUNK - 1));
    return true;
}

stint_ref stint_pool_take(struct pool *pool, size_t bytes)
{
    const uint32_t units = (uint32_t)((bytes + REF_UNIT - 1) / REF_UNIT);
    if (pool->high - pool->low < units && !add_chunk(pool))
        return 0;
    /* Whole cache lines come from one end of the chunk and other sizes from the other, so that
     * nothing is padded. */
    if (bytes % CACHE_LINE == 0) {
        STORE(pool->low, pool->low + units);
        return pool->low - units;
    }
    STORE(pool->high, pool->high - units);
    return pool->high;
}

void stint_pool_release(struct pool pool)
{
    uint32_t index = pool.newest_chunk;
    stint_lock(LOCK_CHUNKS);
    wait_for_holder();
    for (uint32_t left = pool.chunk_count; left > 0; left--) {
        struct chunk_header *chunk = (void *)stint_chunks[index];
        __atomic_store_n(&stint_chunks[index], NULL, __ATOMIC_SEQ_CST);
        wait_for_holder();
        if (index < lowest_free_chunk)
            lowest_free_chunk = index;
        index = chunk->older_chunk;
        stint_pages_unmap(chunk, CHUNK_BYTES);
    }
    stint_unlock(LOCK_CHUNKS);
}

size_t stint_pool_bytes_used(const struct pool *pool)
{
    const size_t held = (size_t)LOAD(pool->chunk_count) * CHUNK_BYTES;
    /* The modulus keeps the estimate sane if the owner moves to a new chunk meanwhile. */
    const size_t unused =
        (size_t)((LOAD(pool->high) - LOAD(pool->low)) % REFS_PER_CHUNK) * REF_UNIT;
    return held > unused ? held - unused : 0;
}

bool stint_table_set(struct ref_table *table, struct pool *pool, uint32_t index, stint_ref value)
{
    stint_ref *slot = &table->top;
    for (int shift = 2 * REF_TABLE_BITS; shift >= 0; shift -= REF_TABLE_BITS) {
        if (!*slot) {
            const stint_ref level = stint_pool_take(pool, sizeof(stint_ref) << REF_TABLE_BITS);
            if (!level)
                return false;
            PUBLISH(*slot, level);
        }
        slot = (stint_ref *)stint_at(*slot) + (index >> shift) % (1U << REF_TABLE_BITS);
    }
    PUBLISH(*slot, value);
    return true;
}
