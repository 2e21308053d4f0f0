/* Adds up the time that devices were busy, counting work that overlaps only once. */
#include "modules/gpu/accounting.h"

#include "base/key.h"
#include "base/system.h"
#include "base/word_table.h"
#include "format/header.h"
#include "modules/gpu/idle_time.h"

static struct interval *heap;
static size_t heap_count;
/* These tables hold where the latest unbroken stretch of work starts and ends, for each path or
 * name on each device. */
static struct word_table stretch_starts, stretch_ends;

/* Returns how much of the interval the scope, a path or a name, has not counted yet. It sets
 * *is_late if the interval begins before the latest stretch, where the overlap is no longer
 * known. */
static uint64_t cover(uint64_t scope, const struct interval *interval, bool *is_late)
{
    const uint64_t key = stint_mix(scope, interval->device) | 1;
    uint64_t *start = stint_word_at(&stretch_starts, key);
    uint64_t *end = stint_word_at(&stretch_ends, key);
    *is_late |= !start || !end || interval->start < *start;
    if (!start || !end || interval->end <= *end)
        return 0;
    if (interval->start > *end)
        *start = *end = interval->start;
    const uint64_t added = interval->end - *end;
    *end = interval->end;
    return added;
}

static void settle(const struct interval *interval)
{
    bool is_late = false;
    stint_devices_settle(interval);
    for (struct gpu_node *node = interval->node; node && node->name; node = node->parent) {
        STORE(node->path_busy_ns, node->path_busy_ns + cover(node->path_hash, interval, &is_late));
        STORE(node->name_busy_ns, node->name_busy_ns + cover(node->name, interval, &is_late));
    }
    if (is_late)
        __atomic_fetch_add(&stint_gpu_faults(stint_header())[GPU_LATE], 1, __ATOMIC_RELAXED);
}

static void settle_earliest(void)
{
    settle(&heap[0]);
    const struct interval last = heap[--heap_count];
    size_t at = 0;
    for (size_t child = 1; child < heap_count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap_count && heap[child + 1].start < heap[child].start;
        if (last.start <= heap[child].start)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
}

void stint_busy_add(struct interval interval)
{
    if (!heap)
        heap = stint_pages_map(WAITING_INTERVALS * sizeof *heap);
    if (!heap) {
        settle(&interval);
        return;
    }
    size_t at = heap_count++;
    for (; at > 0 && heap[(at - 1) / 2].start > interval.start; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = interval;
    if (heap_count == WAITING_INTERVALS)
        settle_earliest();
}

void stint_busy_settle_until(uint64_t ns)
{
    while (heap_count > 0 && heap[0].start < ns)
        settle_earliest();
}

void stint_busy_settle(void)
{
    while (heap_count > 0)
        settle_earliest();
}

void stint_busy_release(void)
{
    stint_pages_unmap(heap, WAITING_INTERVALS * sizeof *heap);
    heap = NULL;
    heap_count = 0;
    stint_word_table_release(&stretch_starts);
    stint_word_table_release(&stretch_ends);
}
