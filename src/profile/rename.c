/* This file gives a snapshot's functions their names in place of their addresses. */
#include <stdlib.h>

#include "base/word_table.h"
#include "profile/reader.h"
#include "profile/snapshot.h"

bool stint_name_addresses(const struct name **names, size_t count)
{
    for (unsigned slot = 0; slot < MAX_MODULES; slot++)
        if (stint_reader(slot)->name_addresses && !stint_reader(slot)->name_addresses(names, count))
            return false;
    return true;
}

static size_t count_addresses(const struct snapshot *snapshot)
{
    size_t count = 0;
    for (uint32_t t = 0; t < snapshot->thread_count; t++)
        for (uint32_t i = 0; i < snapshot->threads[t].region_count; i++)
            count += stint_kind_of(&snapshot->threads[t].regions[i])->is_address;
    return count;
}

/* Lists each address once, and sets its position in the list, plus 1, under its id. */
static size_t list_addresses(const struct snapshot *snapshot, const struct name **names,
                             struct word_table *positions)
{
    size_t count = 0;
    for (uint32_t t = 0; t < snapshot->thread_count; t++) {
        for (uint32_t i = 0; i < snapshot->threads[t].region_count; i++) {
            const struct snapshot_region *region = &snapshot->threads[t].regions[i];
            if (!stint_kind_of(region)->is_address)
                continue;
            uint64_t *position = stint_word_at(positions, region->name->id);
            if (!position)
                return 0;
            if (!*position) {
                names[count] = region->name;
                *position = ++count;
            }
        }
    }
    return count;
}

/* One form of a C++ destructor calls another. Under one name that is recursion, and is timed once.
 */
static void count_nested_once(struct thread_snapshot *thread, const struct metric *metrics)
{
    for (uint32_t i = 0; i < thread->path_count; i++) {
        const struct snapshot_path *path = &thread->paths[i];
        uint32_t above = path->parent;
        while (above != NO_PARENT && thread->paths[above].region != path->region)
            above = thread->paths[above].parent;
        if (above == NO_PARENT)
            continue;
        struct thread_figures *sum = &thread->regions[path->region].figures;
        for (int kind = 0; kind < TIME_KINDS; kind++)
            sum->ns[kind] -= kind == TIME_SELF ? 0 : path->figures.ns[kind];
        sum->count[COUNT_RECURSIVE_CALLS] +=
            path->figures.count[COUNT_CALLS] - path->figures.count[COUNT_RECURSIVE_CALLS];
        sum->count[COUNT_UNTIMED_CALLS] -= path->figures.count[COUNT_UNTIMED_CALLS];
        sum->count[COUNT_VARIANCE_US2] -= path->figures.count[COUNT_VARIANCE_US2];
        stint_amounts_take_totals(thread->regions[path->region].amounts, path->amounts, metrics);
    }
}

static bool rename_thread(struct thread_snapshot *thread, const struct metric *metrics,
                          const struct name **names, const struct word_table *positions)
{
    for (uint32_t i = 0; i < thread->region_count; i++) {
        const uint64_t position = stint_word_get(positions, thread->regions[i].name->id);
        if (position)
            thread->regions[i].name = names[position - 1];
    }
    struct thread_snapshot joined = {0};
    const bool ok = stint_thread_snapshot_append(&joined, thread);
    if (ok && joined.region_count < thread->region_count)
        count_nested_once(&joined, metrics);
    stint_thread_snapshot_free(thread);
    *thread = joined;
    return ok;
}

bool stint_snapshot_rename(struct snapshot *snapshot,
                           bool (*resolve)(const struct name **names, size_t count))
{
    const size_t most = count_addresses(snapshot);
    if (most == 0)
        return true;
    struct word_table positions = {NULL, 0, 0};
    const struct name **names = calloc(most, sizeof(const struct name *));
    const size_t count = names ? list_addresses(snapshot, names, &positions) : 0;
    bool ok = count > 0 && resolve(names, count);
    for (uint32_t t = 0; ok && t < snapshot->thread_count; t++)
        ok = rename_thread(&snapshot->threads[t], snapshot->metrics, names, &positions);
    stint_word_table_release(&positions);
    free(names);
    return ok;
}
