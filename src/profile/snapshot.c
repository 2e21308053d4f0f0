/* This file reads every thread's tree into a snapshot, and lets the modules add to it. */
#include "profile/snapshot.h"

#include <stdlib.h>

#include "profile/reader.h"

/* Children are read before their parents, so that a running parent cannot show less time than they
 * do. */
static void read_paths(const struct source *source, const struct tree *tree,
                       struct thread_snapshot *thread)
{
    for (uint32_t i = thread->path_count; i-- > 0;) {
        const struct node *node = stint_table_get(source->arena, &tree->nodes, i);
        thread->paths[i] =
            (struct snapshot_path){(uint32_t)node->parent_number - 1, node->region_index,
                                   stint_read_node(source, tree, node), NULL, NULL};
        if (node->region_index >= thread->region_count)
            thread->region_count = node->region_index + 1;
    }
}

/* Parents come first, so that each has its own total in place before its children take theirs
 * off. */
static void separate_self_time(struct thread_snapshot *thread)
{
    for (uint32_t i = 0; i < thread->path_count; i++) {
        struct snapshot_path *path = &thread->paths[i];
        uint64_t *ns = path->figures.ns;
        if (path->parent != NO_PARENT) {
            uint64_t *left = &thread->paths[path->parent].figures.ns[TIME_SELF];
            *left -= stint_min(ns[TIME_SELF], *left);
        }
        ns[TIME_SELF] = ns[TIME_TOTAL];
    }
}

static void pass_mpi_time_up(struct thread_snapshot *thread)
{
    for (uint32_t i = thread->path_count; i-- > 0;) {
        struct snapshot_path *path = &thread->paths[i];
        uint64_t *ns = path->figures.ns;
        if (stint_kind_of(&thread->regions[path->region])->is_mpi ||
            ns[TIME_IN_MPI] > ns[TIME_TOTAL])
            ns[TIME_IN_MPI] = ns[TIME_TOTAL];
        if (path->parent != NO_PARENT)
            thread->paths[path->parent].figures.ns[TIME_IN_MPI] += ns[TIME_IN_MPI];
    }
}

static bool add_up(const struct tree_reading *reading)
{
    const struct arena arena = reading->source->arena;
    struct thread_snapshot *thread = reading->thread;
    for (uint32_t i = 0; i < thread->region_count; i++) {
        const struct region *region = stint_table_get(arena, &reading->tree->regions, i);
        thread->regions[i] = (struct snapshot_region){.name = stint_resolve(arena, region->name),
                                                      .figures = NO_FIGURES};
    }
    for (unsigned slot = 0; slot < MAX_MODULES; slot++)
        if (stint_reader(slot)->correct_paths && !stint_reader(slot)->correct_paths(reading))
            return false;
    separate_self_time(thread);
    pass_mpi_time_up(thread);
    for (uint32_t i = 0; i < thread->path_count; i++)
        stint_figures_add(&thread->regions[thread->paths[i].region].figures,
                          &thread->paths[i].figures);
    return true;
}

static bool add_ratio(const struct metric *ratio, unsigned number,
                      const struct thread_figures *figures, struct thread_amounts **amounts)
{
    const struct thread_amount wall_time = {.total = figures->ns[TIME_TOTAL]};
    const struct thread_amount *above = stint_amount(*amounts, ratio->numerator);
    const struct thread_amount *below = ratio->denominator == WALL_TIME_METRIC
                                            ? &wall_time
                                            : stint_amount(*amounts, ratio->denominator);
    return !above || !below ||
           stint_amount_add(
               amounts, number,
               (struct thread_amount){.numerator = above->total, .denominator = below->total});
}

/* Gives each row the ratios of which it has both terms. This is done thread by thread, so that a
 * rank that measured only one term adds to neither. */
static bool add_ratios(const struct snapshot *snapshot, struct thread_snapshot *thread)
{
    bool ok = true;
    for (unsigned number = 0; number < MAX_METRICS; number++) {
        if (!stint_uses_metric(snapshot, number) || snapshot->metrics[number].form != METRIC_RATIO)
            continue;
        const struct metric *ratio = &snapshot->metrics[number];
        for (uint32_t i = 0; i < thread->path_count; i++)
            ok &= add_ratio(ratio, number, &thread->paths[i].figures, &thread->paths[i].amounts);
        for (uint32_t i = 0; i < thread->region_count; i++)
            ok &=
                add_ratio(ratio, number, &thread->regions[i].figures, &thread->regions[i].amounts);
    }
    return ok;
}

static bool take_thread(const struct source *source, const struct tree *tree,
                        const struct snapshot *snapshot, struct thread_snapshot *thread)
{
    thread->lookup_slots = LOAD(tree->lookup_slots);
    thread->lookup_collisions = LOAD(tree->lookup_collisions);
    thread->tree_bytes = stint_pool_bytes_used(&tree->pool);
    thread->path_count = source->checked ? source->checked[thread - snapshot->threads].path_count
                                         : ACQUIRE(tree->node_count);
    thread->paths = calloc(thread->path_count + 1, sizeof *thread->paths);
    if (!thread->paths)
        return false;
    read_paths(source, tree, thread);
    thread->regions = calloc(thread->region_count + 1, sizeof *thread->regions);
    const struct tree_reading reading = {source, tree, snapshot, thread, thread->path_count};
    bool ok = thread->regions && add_up(&reading) &&
              (!source->header->meter_count || stint_add_metered(source, tree, thread));
    for (unsigned slot = 0; ok && slot < MAX_MODULES; slot++)
        ok = !stint_reader(slot)->add_to_rows || stint_reader(slot)->add_to_rows(&reading);
    return ok && add_ratios(snapshot, thread);
}

bool stint_snapshot_add_metric(struct snapshot *snapshot, unsigned number,
                               const struct metric *metric)
{
    if (!snapshot->metrics)
        snapshot->metrics = calloc(MAX_METRICS, sizeof *snapshot->metrics);
    if (!snapshot->metrics)
        return false;
    const struct metric earlier = snapshot->metrics[number];
    snapshot->metrics[number] = *metric;
    stint_metric_join(&snapshot->metrics[number], &earlier);
    snapshot->metrics_in_use |= stint_metric_bit(number);
    return true;
}

static bool take_metrics(const struct source *source, struct snapshot *snapshot)
{
    const struct arena_header *header = source->header;
    const uint64_t in_run = ACQUIRE(header->metrics_in_run);
    for (unsigned number = 0; number < MAX_METRICS; number++)
        if (in_run & stint_metric_bit(number) &&
            !stint_snapshot_add_metric(snapshot, number,
                                       stint_table_get(source->arena, &header->metrics, number)))
            return false;
    return true;
}

bool stint_snapshot_take(const struct source *source, struct snapshot *snapshot)
{
    const uint32_t count = LOAD(source->header->thread_count);
    *snapshot = (struct snapshot){.threads = calloc(count, sizeof *snapshot->threads)};
    snapshot->thread_count = snapshot->threads ? count : 0;
    snapshot->lacks_open_intervals = !source->now;
    bool ok = snapshot->threads && take_metrics(source, snapshot);
    for (unsigned slot = 0; ok && slot < MAX_MODULES; slot++)
        ok =
            !stint_reader(slot)->read_process || stint_reader(slot)->read_process(source, snapshot);
    for (uint32_t number = 0; ok && number < count; number++) {
        const struct tree *tree =
            source->checked ? source->checked[number].tree
                            : stint_table_get(source->arena, &source->header->trees, number);
        ok = !tree || take_thread(source, tree, snapshot, &snapshot->threads[number]);
    }
    if (!ok)
        stint_snapshot_free(snapshot);
    return ok;
}

void stint_thread_snapshot_free(struct thread_snapshot *thread)
{
    for (uint32_t i = 0; thread->regions && i < thread->region_count; i++) {
        stint_sections_free(thread->regions[i].sections);
        free(thread->regions[i].amounts);
    }
    for (uint32_t i = 0; thread->paths && i < thread->path_count; i++) {
        stint_sections_free(thread->paths[i].sections);
        free(thread->paths[i].amounts);
    }
    free(thread->paths);
    free(thread->regions);
}

void stint_snapshot_free(struct snapshot *snapshot)
{
    for (uint32_t number = 0; number < snapshot->thread_count; number++)
        stint_thread_snapshot_free(&snapshot->threads[number]);
    free(snapshot->threads);
    free(snapshot->metrics);
    stint_sections_free(snapshot->sections);
    *snapshot = (struct snapshot){0};
}
