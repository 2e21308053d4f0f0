#include "modules/mpi/wrappers/pending.h"

#include <sys/mman.h>

enum { LEVELS = 6, BITS_PER_LEVEL = 3 };

struct bucket stint_first_level[1 << FIRST_LEVEL_BITS];
static struct bucket *levels[LEVELS] = {stint_first_level};

static struct bucket *add_level(int level, int bits)
{
    const size_t bytes = sizeof(struct bucket) << bits;
    struct bucket *mine =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct bucket *theirs = NULL;
    if (mine == MAP_FAILED)
        return NULL;
    if (__atomic_compare_exchange_n(&levels[level], &theirs, mine, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE))
        return mine;
    munmap(mine, bytes);
    return theirs;
}

struct pending *stint_pending_search(uint64_t key, bool may_add)
{
    for (int level = 0; level < LEVELS; level++) {
        const int bits = FIRST_LEVEL_BITS + level * BITS_PER_LEVEL;
        struct bucket *buckets = ACQUIRE(levels[level]);
        if (!buckets && may_add)
            buckets = add_level(level, bits);
        if (!buckets)
            return NULL;
        struct bucket *bucket = &buckets[stint_bucket_index(key, bits)];
        for (int i = 0; i < KEYS_PER_BUCKET; i++) {
            uint64_t held = LOAD(bucket->keys[i]);
            if (!held && !may_add)
                return NULL;
            if (!held && __atomic_compare_exchange_n(&bucket->keys[i], &held, key, false,
                                                     __ATOMIC_RELAXED, __ATOMIC_RELAXED))
                held = key;
            if (held == key)
                return &bucket->records[i].pending;
        }
    }
    return NULL;
}
