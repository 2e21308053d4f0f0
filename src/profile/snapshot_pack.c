/* This file has the walk that packs a snapshot and unpacks it. */
#include <stdlib.h>

#include "core/names.h"
#include "profile/pack.h"
#include "profile/snapshot.h"

/* Walks a count, and when reading makes an array of that many. */
static void *array(struct cursor *cursor, void *entries, uint32_t *count, size_t size)
{
    const uint32_t wanted = stint_walk_below(cursor, *count, stint_count_bound(cursor));
    if (!cursor->is_reading)
        return entries;
    entries = cursor->has_failed ? NULL : calloc((size_t)wanted + 1, size);
    cursor->has_failed |= !entries;
    *count = entries ? wanted : 0;
    return entries;
}

static void walk_figures(struct cursor *cursor, struct thread_figures *figures)
{
    for (int i = 0; i < COUNT_KINDS; i++)
        WALK(cursor, figures->count[i]);
    for (int i = 0; i < TIME_KINDS; i++)
        WALK(cursor, figures->ns[i]);
    for (int i = 0; i < DIRECTIONS; i++)
        WALK(cursor, figures->bytes[i]);
    WALK(cursor, figures->shortest_ns);
    WALK(cursor, figures->longest_ns);
}

static void walk_amounts(struct cursor *cursor, struct thread_amounts **amounts)
{
    uint64_t measured = *amounts ? (*amounts)->measured : 0;
    WALK(cursor, measured);
    for (; measured && !cursor->has_failed; measured &= measured - 1) {
        const unsigned metric = (unsigned)__builtin_ctzll(measured);
        struct thread_amount amount = !cursor->is_reading && *amounts
                                          ? (*amounts)->of[metric]
                                          : (struct thread_amount){.total = 0};
        WALK(cursor, amount.total);
        WALK(cursor, amount.self);
        cursor->has_failed |= cursor->is_reading && !stint_amount_add(amounts, metric, amount);
    }
}

static void walk_region(struct cursor *cursor, struct snapshot_region *region)
{
    const struct name *name = region->name;
    const uint32_t kind = stint_walk_below(cursor, name ? LOAD(name->kind) : 0, stint_kind_count());
    const uint32_t length = stint_walk_below(cursor, name ? name->length : 0, MAX_NAME_BYTES + 1);
    const char *text = stint_walk_bytes(cursor, name ? name->text : "", length);
    if (!name && text)
        region->name = stint_name_adopt(text, length, kind);
    cursor->has_failed |= !region->name;
    walk_figures(cursor, &region->figures);
    walk_amounts(cursor, &region->amounts);
    stint_sections_walk(cursor, &region->sections);
}

static void walk_thread(struct cursor *cursor, struct thread_snapshot *thread)
{
    thread->regions =
        array(cursor, thread->regions, &thread->region_count, sizeof *thread->regions);
    thread->paths = array(cursor, thread->paths, &thread->path_count, sizeof *thread->paths);
    cursor->has_failed |= thread->region_count > thread->path_count;
    for (uint32_t i = 0; i < thread->region_count && !cursor->has_failed; i++)
        walk_region(cursor, &thread->regions[i]);
    for (uint32_t i = 0; i < thread->path_count && !cursor->has_failed; i++) {
        struct snapshot_path *path = &thread->paths[i];
        path->parent = stint_walk_below(cursor, path->parent + 1, i + 1) - 1; /* NO_PARENT wraps. */
        path->region = stint_walk_below(cursor, path->region, thread->region_count);
        walk_figures(cursor, &path->figures);
        walk_amounts(cursor, &path->amounts);
        stint_sections_walk(cursor, &path->sections);
    }
}

static void walk(struct cursor *cursor, void *data)
{
    struct snapshot *snapshot = data;
    uint64_t metrics = snapshot->metrics_in_use;
    WALK(cursor, metrics);
    for (; metrics && !cursor->has_failed; metrics &= metrics - 1) {
        const unsigned number = (unsigned)__builtin_ctzll(metrics);
        struct metric metric = cursor->is_reading ? (struct metric){0} : snapshot->metrics[number];
        stint_walk_metric(cursor, &metric);
        cursor->has_failed |=
            cursor->is_reading && !stint_snapshot_add_metric(snapshot, number, &metric);
    }
    for (int i = 0; i < GPU_FAULT_KINDS; i++)
        WALK(cursor, snapshot->gpu_faults[i]);
    stint_sections_walk(cursor, &snapshot->sections);
    snapshot->threads =
        array(cursor, snapshot->threads, &snapshot->thread_count, sizeof *snapshot->threads);
    for (uint32_t t = 0; t < snapshot->thread_count && !cursor->has_failed; t++)
        walk_thread(cursor, &snapshot->threads[t]);
}

struct packet stint_snapshot_pack(const struct snapshot *snapshot)
{
    struct snapshot view = *snapshot;
    return stint_pack(walk, &view);
}

bool stint_snapshot_unpack(struct packet packet, struct snapshot *snapshot)
{
    *snapshot = (struct snapshot){0};
    if (stint_unpack(packet, walk, snapshot))
        return true;
    stint_snapshot_free(snapshot);
    return false;
}
