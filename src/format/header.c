#include "format/header.h"

#include <string.h>

#include "base/description.h"
#include "base/key.h"

_Static_assert(sizeof(struct node) == 2 * (size_t)CACHE_LINE, "a node is two cache lines");

static struct pool header_pool;

static uint64_t add_sizes(uint64_t hash, const size_t *sizes)
{
    for (; sizes && *sizes; sizes++)
        hash = stint_mix(hash, *sizes);
    return hash;
}

/* The release is a part of it, since a record can change and keep its size. So is the order of the
 * modules, which decides their slots and the numbers of their kinds. */
uint32_t stint_arena_version(void)
{
    static const size_t sizes[] = {sizeof(struct arena_header),
                                   sizeof(struct process),
                                   sizeof(struct metric),
                                   sizeof(struct name),
                                   sizeof(struct region),
                                   sizeof(struct node),
                                   sizeof(struct extras),
                                   sizeof(struct meter_sums),
                                   sizeof(struct tree),
                                   sizeof(struct blob_piece),
                                   0};
    uint64_t hash = add_sizes(stint_hash(PACKAGE_VERSION, strlen(PACKAGE_VERSION)), sizes);
    for (const struct description *const *module = stint_descriptions; *module; module++) {
        hash = stint_mix(hash, stint_hash((*module)->name, strlen((*module)->name)));
        hash = add_sizes(hash, (*module)->record_sizes);
    }
    return (uint32_t)hash | 1;
}

bool stint_header_create(void)
{
    if (header_pool.chunk_count > 0)
        return true;
    struct arena_header *header = stint_at(stint_pool_take(&header_pool, sizeof *header));
    if (!header)
        return false;
    memcpy(header->magic, ARENA_MAGIC, sizeof header->magic);
    header->version = stint_arena_version();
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
