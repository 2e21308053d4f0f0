#include "profile/snapshot.h"

#include <stdlib.h>

/* Children before parents: a parent that is read later cannot show less time than they do. */
static void read_paths(const struct source *source, const struct tree *tree,
                       struct thread_snapshot *thread)
{
    for (uint32_t i = thread->path_count; i-- > 0;) {
        const struct node *node = stint_table_get(source->arena, &tree->nodes, i);
        struct snapshot_path *path = &thread->paths[i];
        const uint64_t in_children = path->figures.ns[TIME_SELF]; /* They left it here. */
        *path = (struct snapshot_path){(uint32_t)node->parent_number - 1, node->region_index,
                                       stint_read_node(source, tree, node)};
        uint64_t *ns = path->figures.ns;
        if (path->parent != NO_PARENT) {
            uint64_t *in_siblings = &thread->paths[path->parent].figures.ns[TIME_SELF];
            *in_siblings = stint_saturating_sum(*in_siblings, ns[TIME_SELF]);
        }
        ns[TIME_SELF] = ns[TIME_TOTAL] - stint_min(in_children, ns[TIME_TOTAL]);
        if (path->region >= thread->region_count)
            thread->region_count = path->region + 1;
    }
}

static void sum_regions(const struct source *source, const struct tree *tree,
                        struct thread_snapshot *thread)
{
    for (uint32_t i = 0; i < thread->region_count; i++) {
        const struct region *region = stint_table_get(source->arena, &tree->regions, i);
        thread->regions[i] =
            (struct snapshot_region){stint_resolve(source->arena, region->name), NO_FIGURES};
    }
    for (uint32_t i = 0; i < thread->path_count; i++)
        stint_figures_add(&thread->regions[thread->paths[i].region].figures,
                          &thread->paths[i].figures);
}

static bool take_thread(const struct source *source, const struct tree *tree,
                        struct thread_snapshot *thread)
{
    thread->lookup_slots = LOAD(tree->lookup_slots);
    thread->lookup_collisions = LOAD(tree->lookup_collisions);
    thread->tree_bytes = stint_pool_bytes_used(&tree->pool);
    thread->path_count = ACQUIRE(tree->node_count);
    thread->paths = calloc(thread->path_count + 1, sizeof *thread->paths);
    if (!thread->paths)
        return false;
    read_paths(source, tree, thread);
    thread->regions = calloc(thread->region_count + 1, sizeof *thread->regions);
    if (!thread->regions)
        return false;
    sum_regions(source, tree, thread);
    return true;
}

bool stint_snapshot_take(const struct source *source, struct snapshot *snapshot)
{
    const uint32_t count = LOAD(source->header->thread_count);
    snapshot->threads = calloc(count, sizeof *snapshot->threads);
    snapshot->thread_count = snapshot->threads ? count : 0;
    for (uint32_t number = 0; number < snapshot->thread_count; number++) {
        const struct tree *tree = stint_table_get(source->arena, &source->header->trees, number);
        if (tree && !take_thread(source, tree, &snapshot->threads[number]))
            stint_snapshot_free(snapshot);
    }
    return snapshot->threads != NULL;
}

void stint_snapshot_free(struct snapshot *snapshot)
{
    for (uint32_t number = 0; number < snapshot->thread_count; number++) {
        free(snapshot->threads[number].paths);
        free(snapshot->threads[number].regions);
    }
    free(snapshot->threads);
    *snapshot = (struct snapshot){NULL, 0};
}
