/* This file reads what the meters (core/meters.h) counted. */
#include <stdlib.h>

#include "profile/reader.h"

/* These are the counts of one path, by meter. */
struct counts {
    uint64_t measured;
    uint64_t total[MAX_METERS], in_parent[MAX_METERS];
};

/* Returns false if the path has no intervals of its own. */
static bool read_counts(const struct source *source, const struct tree *tree,
                        const struct node *node, struct counts *counts)
{
    const struct extras *extras = stint_read_extras(source, tree, node);
    const struct metered *metered =
        extras ? stint_resolve(source->arena, ACQUIRE(extras->metered)) : NULL;
    for (int attempt = 0; metered; attempt++) {
        const uint64_t state = ACQUIRE(node->state);
        const bool is_open = source->now && stint_phase(state) == PHASE_OPEN;
        const bool is_detached = source->now && stint_phase(state) == PHASE_DETACHED;
        counts->measured =
            ~LOAD(metered->missed) & (is_open ? LOAD(tree->latest_readings.valid) : UINT64_MAX);
        for (uint32_t i = 0; i < source->header->meter_count; i++) {
            const struct meter_sums *sums = &metered->of[i];
            const uint64_t start = LOAD(sums->at_start);
            const uint64_t end = is_open       ? LOAD(tree->latest_readings.values[i])
                                 : is_detached ? LOAD(sums->at_detach)
                                               : start;
            counts->total[i] = stint_elapsed(start, LOAD(sums->total) + end);
            counts->in_parent[i] = stint_elapsed(LOAD(sums->beside_parent), counts->total[i]);
        }
        __atomic_thread_fence(__ATOMIC_ACQUIRE);
        /* A busy thread may never hold still. The counts are then off by its latest call at
         * most. */
        if (attempt == 100 || (LOAD(node->state) == state && stint_phase(state) != PHASE_CHANGING))
            return state != 0 || LOAD(node->total) != 0;
    }
    return false;
}

/* A child takes its part from the self count of its parent, which has been read before it. */
static bool add_path(const struct arena_header *header, struct thread_snapshot *thread,
                     uint32_t number, const struct counts *counts)
{
    struct snapshot_path *path = &thread->paths[number];
    struct thread_amounts *parent =
        path->parent == NO_PARENT ? NULL : thread->paths[path->parent].amounts;
    for (uint32_t i = header->meter_count; i-- > 0;) {
        const unsigned metric = header->meter_metrics[i];
        if (!(counts->measured >> i & 1) || metric == NO_METRIC)
            continue;
        if (!stint_amount_add(
                &path->amounts, metric,
                (struct thread_amount){.total = counts->total[i], .self = counts->total[i]}))
            return false;
        if (stint_amount(parent, metric))
            parent->of[metric].self -= stint_min(parent->of[metric].self, counts->in_parent[i]);
    }
    return true;
}

static bool sum_regions(const struct arena_header *header, struct thread_snapshot *thread,
                        const uint64_t *missed)
{
    for (const struct snapshot_path *path = thread->paths;
         path < thread->paths + thread->path_count; path++) {
        for (uint32_t i = header->meter_count; i-- > 0;) {
            const struct thread_amount *amount =
                stint_amount(path->amounts, header->meter_metrics[i]);
            if (amount && !(missed[path->region] >> i & 1) &&
                !stint_amount_add(&thread->regions[path->region].amounts, header->meter_metrics[i],
                                  *amount))
                return false;
        }
    }
    return true;
}

bool stint_add_metered(const struct source *source, const struct tree *tree,
                       struct thread_snapshot *thread)
{
    uint64_t *missed = calloc(thread->region_count + 1, sizeof *missed);
    bool ok = missed != NULL;
    for (uint32_t i = 0; ok && i < thread->path_count; i++) {
        struct counts counts;
        if (read_counts(source, tree, stint_table_get(source->arena, &tree->nodes, i), &counts)) {
            missed[thread->paths[i].region] |= ~counts.measured;
            ok = add_path(source->header, thread, i, &counts);
        }
    }
    ok = ok && sum_regions(source->header, thread, missed);
    free(missed);
    return ok;
}

uint64_t stint_read_metered(const struct source *source, const struct tree *tree,
                            const struct region *region, uint64_t totals[MAX_METERS])
{
    uint64_t measured = UINT64_MAX;
    for (uint32_t i = 0; i < MAX_METERS; i++)
        totals[i] = 0;
    for (const struct node *node = stint_resolve(source->arena, ACQUIRE(region->newest_node)); node;
         node = stint_resolve(source->arena, node->older_node)) {
        struct counts counts;
        if (!read_counts(source, tree, node, &counts))
            continue;
        measured &= counts.measured;
        for (uint32_t i = 0; i < source->header->meter_count; i++)
            totals[i] += counts.total[i];
    }
    return measured;
}
