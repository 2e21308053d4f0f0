#include "format/header.h"

#include <string.h>

_Static_assert(sizeof(struct node) == 2 * (size_t)CACHE_LINE, "a node is two cache lines");

static struct pool header_pool;

bool stint_header_create(void)
{
    if (header_pool.chunk_count > 0)
        return true;
    struct arena_header *header = stint_at(stint_pool_take(&header_pool, sizeof *header));
    if (!header)
        return false;
    memcpy(header->magic, ARENA_MAGIC, sizeof header->magic);
    header->version = ARENA_VERSION;
    return true;
}

bool stint_header_set_tree(uint32_t number, stint_ref tree)
{
    struct arena_header *header = stint_header();
    if (!stint_table_set(&header->trees, &header_pool, number, tree))
        return false;
    if (tree && number >= header->thread_count)
        STORE(header->thread_count, number + 1);
    return true;
}

bool stint_header_add_metric(uint32_t number, const struct metric *metric)
{
    const stint_ref ref = stint_pool_take(&header_pool, sizeof *metric);
    if (!ref)
        return false;
    *(struct metric *)stint_at(ref) = *metric;
    return stint_table_set(&stint_header()->metrics, &header_pool, number, ref);
}
