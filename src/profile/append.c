/* This file adds one snapshot to another, matching their rows by name and by parent. */
#include "profile/snapshot.h"

#include <stdlib.h>

bool stint_region_add(struct snapshot_region *sum, const struct snapshot_region *more)
{
    stint_figures_add(&sum->figures, &more->figures);
    return stint_amounts_add(&sum->amounts, more->amounts) &&
           stint_sections_add(&sum->sections, more->sections);
}

bool stint_path_add(struct snapshot_path *sum, const struct snapshot_path *more)
{
    stint_figures_add(&sum->figures, &more->figures);
    return stint_amounts_add(&sum->amounts, more->amounts) &&
           stint_sections_add(&sum->sections, more->sections);
}

static bool append_regions(struct builder *into, const struct thread_snapshot *from)
{
    bool ok = true;
    for (uint32_t i = 0; i < from->region_count; i++) {
        const struct snapshot_region *region = &from->regions[i];
        ok &= stint_region_add(&into->thread->regions[stint_builder_region(into, region->name)],
                               region);
    }
    return ok;
}

static bool append_paths(struct builder *into, const struct thread_snapshot *from,
                         uint32_t *new_numbers)
{
    bool ok = true;
    for (uint32_t i = 0; i < from->path_count; i++) {
        const struct snapshot_path *path = &from->paths[i];
        new_numbers[i] = stint_builder_path(
            into, path->parent == NO_PARENT ? NO_PARENT : new_numbers[path->parent],
            stint_builder_region(into, from->regions[path->region].name));
        ok &= stint_path_add(&into->thread->paths[new_numbers[i]], path);
    }
    return ok;
}

bool stint_thread_snapshot_append(struct thread_snapshot *into, const struct thread_snapshot *from)
{
    if (from->hook_costs.timed)
        into->hook_costs = from->hook_costs;
    if (from->tree_bytes >= into->tree_bytes) { /* The largest tree stands for all runs. */
        into->tree_bytes = from->tree_bytes;
        into->lookup_slots = from->lookup_slots;
        into->lookup_collisions = from->lookup_collisions;
    }
    struct builder builder;
    uint32_t *new_numbers = calloc(from->path_count + 1, sizeof *new_numbers);
    const bool ok =
        stint_builder_open(&builder, into, stint_max(from->path_count, from->region_count)) &&
        new_numbers && append_regions(&builder, from) && append_paths(&builder, from, new_numbers);
    stint_builder_close(&builder);
    free(new_numbers);
    return ok;
}

static bool append_metrics(struct snapshot *earlier, const struct snapshot *later)
{
    for (unsigned metric = 0; metric < MAX_METRICS; metric++)
        if (stint_uses_metric(later, metric) &&
            !stint_snapshot_add_metric(earlier, metric, &later->metrics[metric]))
            return false;
    for (int i = 0; i < GPU_FAULT_KINDS; i++)
        earlier->gpu_faults[i] += later->gpu_faults[i];
    return true;
}

static bool append_sections(struct snapshot *earlier, const struct snapshot *later)
{
    for (const struct section *section = stint_section_after(NULL); section;
         section = stint_section_after(section))
        if (section->before_append && !section->before_append(earlier, later))
            return false;
    return stint_sections_add(&earlier->sections, later->sections);
}

bool stint_snapshot_append(struct snapshot *earlier, const struct snapshot *later)
{
    if (!append_metrics(earlier, later) || !append_sections(earlier, later))
        return false;
    if (later->thread_count > earlier->thread_count) {
        struct thread_snapshot *threads =
            realloc(earlier->threads, later->thread_count * sizeof *threads);
        if (!threads)
            return false;
        earlier->threads = threads;
        while (earlier->thread_count < later->thread_count)
            threads[earlier->thread_count++] = (struct thread_snapshot){0};
    }
    bool ok = true;
    for (uint32_t t = 0; t < later->thread_count; t++)
        ok &= stint_thread_snapshot_append(&earlier->threads[t], &later->threads[t]);
    return ok;
}

static void visit_figures(struct snapshot *snapshot,
                          void (*visit)(const struct kind *, struct thread_figures *))
{
    for (uint32_t t = 0; t < snapshot->thread_count; t++) {
        struct thread_snapshot *thread = &snapshot->threads[t];
        for (uint32_t i = 0; i < thread->path_count; i++) {
            struct snapshot_region *region = &thread->regions[thread->paths[i].region];
            visit(stint_kind_of(region), &thread->paths[i].figures);
            visit(stint_kind_of(region), &region->figures);
        }
    }
}

/* The implicit root is one call, though each run holds a piece of it. So is a function that was
 * running when a run ended. */
static void mark_as_continued(const struct kind *kind, struct thread_figures *figures)
{
    uint64_t *count = figures->count;
    if (kind->is_implicit_root) {
        count[COUNT_OPEN] = count[COUNT_CALLS] = count[COUNT_MISSED_STOPS] = 0;
    } else if (kind->is_address) {
        count[COUNT_CALLS] -= count[COUNT_OPEN];
        count[COUNT_OPEN] = 0;
    }
}

bool stint_snapshot_continue(struct snapshot *earlier, const struct snapshot *later)
{
    visit_figures(earlier, mark_as_continued);
    return stint_snapshot_append(earlier, later);
}

static void mark_as_one_call(const struct kind *kind, struct thread_figures *figures)
{
    if (kind->is_implicit_root && figures->count[COUNT_CALLS])
        figures->shortest_ns = figures->longest_ns = figures->ns[TIME_TOTAL];
}

void stint_snapshot_conclude(struct snapshot *snapshot)
{
    visit_figures(snapshot, mark_as_one_call);
}
